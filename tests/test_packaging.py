"""What is built holds the whole product, declares what it imports, and says how to get an extra."""

import ast
import os
import re
import shlex
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from pickwise import extras
from pickwise.errors import missing_extra

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
# Each extra, and a pattern for the only files that may import its packages.
EXTRAS = {
    "server": "interfaces/server/|pickwise/__init__",
    "mcp": "interfaces/mcp/",
    "postgres": "store/postgres",
    "semantic": "language/reading/embedding",
    "reference": "engine/reference/",
}


def names(requirements):
    return {re.sub(r"[_.]", "-", re.match(r"[\w.-]+", each)[0]).lower() for each in requirements}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module]
            yield from {module.partition(".")[0] for module in modules} - {"pickwise", *sys.stdlib_module_names}


def test_every_import_is_declared_and_every_dependency_is_imported():
    providers, used = packages_distributions(), set()
    needs = {extra: names(PROJECT["optional-dependencies"][extra]) for extra in EXTRAS}
    for file in SOURCE.rglob("*.py"):
        optional = [needs[extra] for extra, place in EXTRAS.items() if re.search(place, file.as_posix())]
        declared = names(PROJECT["dependencies"]).union(*optional)
        for module in imported_by(file):
            packages = names(providers.get(module, [module])) & declared
            assert packages, f"{file} imports {module}"
            used |= packages
    assert names(PROJECT["dependencies"]).union(*needs.values()) <= used


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The unpacked sdist, and the unpacked wheel that was built from it."""
    pytest.importorskip("hatchling")
    folder = tmp_path_factory.mktemp("built")

    def build(target, root):
        command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", folder]
        subprocess.run(command, cwd=root, check=True, capture_output=True)

    build("sdist", ROOT)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has none
        archive.extractall(folder)
    build("wheel", sdist := folder / f"pickwise-{PROJECT['version']}")
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as archive:
        archive.extractall(folder / "site")
    return sdist, folder / "site"


def files_in(folder):
    files = (file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
    return {file for file in files if "__pycache__" not in file}


def test_the_wheel_holds_every_file_of_the_package(built):
    packed = files_in(built[1] / "pickwise")
    assert packed == files_in(SOURCE / "pickwise") and "py.typed" in packed


def test_the_sdist_holds_nothing_stray(built):
    kinds = {".py", ".typed", ".md", ".yaml", ".csv", ".gz", ".html", ".css", ".js", ".png", ".toml", ".txt", ".npz"}
    others = {file for file in files_in(built[0]) if Path(file).suffix not in kinds}
    others = {name for name in others if not name.startswith("tests/released/")}
    assert others == {".gitignore", "LICENSE", "PKG-INFO"}


def test_an_example_runs_from_the_wheel(built, tmp_path):
    program = "import pickwise; print(pickwise.__file__, pickwise.load('cars').start().question is not None)"
    environment = os.environ | {"PYTHONPATH": str(built[1])}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.stdout.strip() == f"{built[1] / 'pickwise' / '__init__.py'} True", done.stderr


@pytest.mark.parametrize("has_pip", [True, False])
@pytest.mark.parametrize("extra", EXTRAS)
def test_a_missing_extra_names_its_packages_and_this_python(built, monkeypatch, extra, has_pip):
    monkeypatch.syspath_prepend(built[1])
    monkeypatch.setattr(extras, "find_spec", lambda _: has_pip or None)
    words = shlex.split(str(missing_extra("It", extra)).splitlines()[-1])
    installer = [sys.executable, "-m", "pip", "install"] if has_pip else ["uv", "pip", "install", "-p", sys.executable]
    assert words[: len(installer)] == installer
    assert names(words[len(installer) :]) == names(PROJECT["optional-dependencies"][extra])


WITHOUT_OPTIONAL_PACKAGES = """
import sys
sys.modules.update(dict.fromkeys(["constraint", "implicit", "text_to_num"]))
import pickwise
from pickwise.interfaces.cli import main

advisor = pickwise.load("cars")
print(*(advisor.reply(advisor.start().state, f"at least {mpg} mpg").answers for mpg in ("30", "five hundred")))
main(["test", "cars", "--cross-check"])
"""


def test_it_runs_without_the_packages_that_lack_wheels_and_says_what_is_left_out():
    done = subprocess.run([sys.executable, "-c", WITHOUT_OPTIONAL_PACKAGES], capture_output=True, text=True)
    assert re.fullmatch(r"\{.*30.*\} \{\}\n", done.stdout), done.stdout + done.stderr
    assert done.stderr.count("text2num is not installed") == 1 and 'needs the extra "reference"' in done.stderr
