"""The file of `--save` and `--resume`."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from pickwise.dialog.state import read_state
from pickwise.errors import InputError


def read_conversation(path: Path) -> dict[str, Any]:
    try:
        state: dict[str, Any] = json.loads(path.read_bytes())
        read_state(state)
    except OSError as error:
        reason = error.strerror
    except (ValueError, RecursionError, InputError):
        reason = "it holds no conversation that this pickwise can read"
    else:
        return state
    raise InputError(f"{path} cannot be resumed: {reason}. Name a file that --save wrote.")


def save_conversation(path: Path, state: dict[str, Any]) -> None:
    """Write the file whole or not at all, and for its owner alone: it may hold must answers."""
    try:
        with tempfile.NamedTemporaryFile("w", dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
            json.dump(state, draft)
        Path(draft.name).replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Name another file with --save.") from None


def check_save_target(path: Path) -> None:
    """A slip of the finger must not overwrite a knowledge base."""
    with suppress(InputError):
        if not path.exists() or (path.is_file() and (not path.stat().st_size or read_conversation(path))):
            return
    raise InputError(f"{path} exists and is no saved conversation. Name another file with --save.")
