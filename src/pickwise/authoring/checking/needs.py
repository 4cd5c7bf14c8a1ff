"""A `dialog.model` that would stop the advisor from loading."""

from collections.abc import Iterator

from pickwise.authoring.checking.inspection import Inspection, finding
from pickwise.errors import PickwiseError, Problem
from pickwise.language.reading.needs import load_model


def findings(inspection: Inspection) -> Iterator[Problem]:
    try:
        load_model(inspection.kb)
    except PickwiseError as error:
        message = str(error).removeprefix(f"{inspection.kb.path}: ")
        yield finding(inspection.document.place(("dialog", "model")), "unusable-model", message, "error")
