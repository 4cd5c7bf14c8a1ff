"""The command that adds an extra or a package to this very installation."""

import os
import shlex
import sys
from importlib import metadata
from importlib.util import find_spec


def install_command(extra: str) -> str:
    """Return a command that installs the extra's packages, and not pickwise, whose source may be gone."""
    declared = (each.partition(";") for each in _requirements())
    packages = [package.strip() for package, _, marker in declared if f'"{extra}"' in marker.replace("'", '"')]
    return command_to_install(*(packages or [f".[{extra}]"]))


def command_to_install(*packages: str) -> str:
    has_pip = find_spec("pip") is not None  # uv makes environments without it
    installer = [sys.executable, "-m", "pip", "install"] if has_pip else ["uv", "pip", "install", "-p", sys.executable]
    return " ".join(map(_quoted, [*installer, *packages]))


def _requirements() -> list[str]:
    try:
        return metadata.requires("pickwise") or []
    except metadata.PackageNotFoundError:  # run from a checkout
        return []


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    return f'"{word}"' if set(word) & set(" <>&") else word
