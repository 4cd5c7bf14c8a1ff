"""Finds the file that a path or a bundled example's name stands for."""

import os
from pathlib import Path

from pickwise.catalog.feeds import is_address
from pickwise.errors import InputError
from pickwise.examples import EXAMPLES
from pickwise.text import nearest, quoted


def locate(source: str | os.PathLike[str]) -> Path:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A knowledge base is named by its path, not by {type(source).__name__}.")
    if is_address(source) and not os.path.isfile(source):
        raise InputError("A knowledge base is a file, not an address. For a feed, `pickwise init ADDRESS` writes one.")
    if os.path.isfile(source):
        return Path(source)
    if isinstance(source, str) and source in EXAMPLES:
        return EXAMPLES[source]
    close = nearest(str(source), EXAMPLES)
    advice = f"Did you mean {quoted(close)}?" if close else f"The bundled examples are {', '.join(EXAMPLES)}."
    raise InputError(f"There is no file or example called {quoted(str(source)[-55:])}. {advice}")
