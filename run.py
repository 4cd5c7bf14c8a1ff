"""Run a command in the project's own environment, making that environment first if need be.

python3 run.py pickwise chat diamonds
python3 run.py pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
EXTRAS = {
    "pytest": ["test"],
    "ruff": ["test", "lint"],
    "mypy": ["test", "lint"],
    "lint-imports": ["test", "lint"],
    "python": ["test", "benchmark"],
    "pickwise serve": ["server", "mcp", "postgres"],
    "pickwise mcp": ["mcp"],
}


def install(names: list[str]) -> None:
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    receipts = [ENVIRONMENT / f"installed-{recipe}-{name}" for name in ("pickwise", *names)]
    if all(receipt.exists() for receipt in receipts):
        return
    extras = f"[{','.join(names)}]" if names else ""
    print(f"Installing pickwise{extras} into {ENVIRONMENT}. This happens once.", file=sys.stderr)
    if not (PROGRAMS / "pip").exists():
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The installation failed; pip's messages above say why.")
    for receipt in receipts:
        receipt.touch()


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is the first thing an old Python runs
        sys.exit("pickwise needs Python 3.11 or later.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    install(EXTRAS.get(" ".join(sys.argv[1:3])) or EXTRAS.get(sys.argv[1], []))
    command = [str(PROGRAMS / sys.argv[1]), *sys.argv[2:]]
    if os.name == "nt":  # Windows has no real exec
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
