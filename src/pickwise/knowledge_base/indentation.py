"""Finds the line that is indented wrongly. The parser only notices further down, where a line no longer fits."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pickwise.errors import KnowledgeBaseError, Place, Problem
from pickwise.knowledge_base.document import Document
from pickwise.knowledge_base.schema import KnowledgeBaseFile
from pickwise.knowledge_base.structure import read_structure
from pickwise.knowledge_base.yaml_errors import indent_of, lines_upwards

_SHIFTS = (2, -2, 1, -1, 4, -4, 3, -3)
_BUDGET = 2_000_000  # characters read again, over all trials


def relocated(problem: Problem, text: str) -> Problem:
    """Shift each line that may be at fault, and blame the one whose shift leaves the fewest errors."""
    lines, at = text.split("\n"), problem.place.line - 1
    if at >= len(lines):
        return problem
    moves = ((line, shift) for line in _suspects(lines, at) for shift in _SHIFTS if indent_of(lines[line]) + shift >= 0)
    usual = Counter(map(indent_of, lines))
    best, fewest = None, (-problem.place.line - 1.0, 0, 0)
    for line, shift in islice(moves, _BUDGET // len(text)):
        indent = indent_of(lines[line])
        moved = "\n".join([*lines[:line], " " * (indent + shift) + lines[line].lstrip(), *lines[line + 1 :]])
        faults = (*_faults(moved), usual[indent] > usual[indent + shift])  # of equals, the move to a usual column
        if faults < fewest:
            best, fewest = (line, shift), faults
    if best is None:
        return problem
    line, shift = best
    spaces = f"{abs(shift)} space{'s' * (abs(shift) > 1)}"
    message = f"The indentation is off here. Move this line {spaces} to the {'right' if shift > 0 else 'left'}."
    return Problem(Place(problem.place.file, line + 1, indent_of(lines[line]) + 1), problem.code, message)


def _suspects(lines: list[str], at: int) -> Iterator[int]:
    """Yield line `at`, the two above it, those that it is nested under, and the first line under each of those."""
    outermost, below = None, at
    for distance, line in enumerate(lines_upwards(lines, at)):
        indent = indent_of(lines[line])
        is_outer = outermost is None or indent < outermost
        if distance and is_outer:
            outermost = indent
        if distance <= 2 or is_outer:
            yield line
        if is_outer and distance > 3:
            yield below
        below = line


def _faults(text: str) -> tuple[float, int]:
    """Score a text, lower being better: first by how far it can be parsed, then by its wrong keys and values."""
    try:
        document = Document(text, "")
    except KnowledgeBaseError as error:
        return -error.problems[-1].place.line, len(error.problems)
    try:
        read_structure(document, KnowledgeBaseFile)
    except KnowledgeBaseError:
        return -float("inf"), len(document.problems) + 1
    return -float("inf"), len(document.problems)
