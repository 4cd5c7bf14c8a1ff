"""The YAML parser's errors, in an author's words and at the line where the mistake was made."""

import re
from collections.abc import Iterator
from typing import Any

from pickwise.errors import Place, Problem

MISALIGNED = "The indentation is off here. Lines that belong together start in the same column."
_QUOTE_IT = "Put the whole value in single quotes: '...'."
_NARROW = {"：": ": ", "，": ", ", "【": "[", "】": "]"}
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
# A full-width sign, but only where it cannot be part of a sentence.
_WIDE = re.compile(r"(?:^ *(?:- )?|[{,] *)\w+(：)|[:-] [{[].*[]}](，)|(，)\w+: |: (【)[^】]*\]")


def explain_syntax_error(error: Any, lines: list[str], file: str) -> Problem:
    mark, context = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
    if mark is None:
        at = next((at for at, line in enumerate(lines) if _CONTROL.search(line)), 0)
        return Problem(Place(file, at + 1), "yaml", "This line holds a control character. Type it again.")
    doing, problem = error.context or "", error.problem or ""
    at = min(mark.line, len(lines) - 1)
    opened = context.line if context else at
    line, message = _diagnose(doing, problem, lines, at, opened)
    column = mark.column if line == mark.line else indent_of(lines[line])
    return Problem(Place(file, line + 1, column + 1), "yaml", message)


def _diagnose(doing: str, problem: str, lines: list[str], at: int, opened: int) -> tuple[int, str]:
    """Return the faulty line and a message. The parser met `problem` at line `at`, `doing` what began at `opened`."""
    above = _previous(lines, at)
    if re.match(r" *\t", lines[at]) or "tab" in problem.split():
        return at, "This line is indented with a tab. Use spaces."
    if lines[at].startswith("```"):
        return at, "This line is the fence of a Markdown code block. Remove it, and the one at the other end."
    for line in (above, at):
        if re.match(r" *\w+:\xa0", lines[line]):
            return line, "The space after the colon is a no-break space. Type it again."
    for line in range(opened, at + 1) if "flow" in doing or "simple key" in doing else (above, at):
        if wide := _WIDE.search(lines[line]):
            sign = wide[wide.lastindex or 0]
            return line, f'{sign} is a full-width sign. Write "{_NARROW[sign]}" in its place.'
    unclosed = next((n for n in range(opened, at + 1) if _has_open_quote(lines[n])), None)
    if unclosed is not None or ("quoted scalar" in doing and "escape" not in problem):
        return opened if unclosed is None else unclosed, "A quote opens here and does not close. Close it."
    if "escape" in problem:
        return at, f"Inside double quotes a backslash has a meaning of its own. {_QUOTE_IT}"
    if "flow" in doing:
        bracket = "]" if "sequence" in doing else "}"
        if at > opened and not lines[above].rstrip().endswith(","):
            return opened, f'A bracket opens on this line and does not close. Add "{bracket}", or a missing comma.'
        return at, f'A comma or "{bracket}" is missing here. Inside brackets, put text with , : or brackets in quotes.'
    if "mapping values" in problem and not re.search(r":( |$)|^ *- ", lines[above]):
        return above, 'This line lacks the ":" and space after its key, or the "- " of a list item.'
    if re.match(r"""\s*(- )?([^:#]+: +)?("[^"]*"|'[^']*'|\{[^{}]*\}|\[[^][]*\]) *[^\s#:]""", lines[at]):
        return at, f"The value goes on after its closing quote or bracket. {_QUOTE_IT}"
    if "simple key" in doing:
        return opened, 'This line is neither "key: value" nor a list item. Add the ": " or the "- " that it lacks.'
    is_level_with_list = indent_of(lines[at]) <= indent_of(lines[opened]) + 2
    if "mapping values" in problem:
        if re.search(r": .*:( |$)", re.sub(r" #.*", "", lines[at])) and not re.search(r": +[{\[]", lines[at]):
            return at, f'The text on this line holds ": ". {_QUOTE_IT}'
        if indent_of(lines[above]) < indent_of(lines[_previous(lines, above)]) == indent_of(lines[at]):
            at = above
    elif "cannot start any token" in problem or "alias" in doing or "anchor" in doing or "tag" in doing:
        return at, f"A value may not start with this character. {_QUOTE_IT}"
    elif "block collection" in doing and is_level_with_list and lines[at].strip()[:1] != "-":
        return at, 'This line stands in a list. Start it with "- ", or line it up with the keys beside it.'
    elif lines[at].lstrip().startswith("- ") and not lines[above].lstrip().startswith("- "):
        if indent_of(lines[above]) >= indent_of(lines[at]) and not lines[above].rstrip().endswith(":"):
            return above, 'A list item follows this line. Start this one with "- " too, and line them up.'
    elif "block mapping" in doing and (parent := lines[_previous(lines, above)]).rstrip().endswith(":"):
        after = next((line for line in lines[at + 1 :] if line.strip()), "")
        is_between = indent_of(lines[above]) > indent_of(lines[at]) > indent_of(parent)
        if is_between and indent_of(after) <= indent_of(lines[at]) and indent_of(lines[at]) % 2 == 0:
            at = above
    return at, MISALIGNED


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def lines_upwards(lines: list[str], start: int) -> Iterator[int]:
    """Yield the index of each line from `start` up to the first, skipping blank lines and comments."""
    return (at for at in range(start, -1, -1) if lines[at].strip()[:1] not in ("", "#"))


def _previous(lines: list[str], at: int) -> int:
    return next(lines_upwards(lines, at - 1), 0)


def _has_open_quote(line: str) -> bool:
    opening = re.match(r"""\s*(?:- )?(?:[^:#]+: +)?(["'])(.*)""", line)
    return bool(opening and opening[1] not in opening[2])
