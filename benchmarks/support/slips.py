"""The slips that people make in a YAML file, each planted at every place where it applies."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

Slip = Callable[[str], Iterator[str]]

_RULE = re.compile(r"\b(when|require|ask_when|available|formula|all): ")
_OPPOSITE = {"<=": ">=", ">=": "<=", ">": "<"}
_FULL_WIDTH = {": ": "：", ", ": "，", "(": "（", "[": "【"}


class Mistake(NamedTuple):
    kind: str
    line: int
    text: str  # of the whole file


def _replacing(pattern: str, by: str | Callable[[re.Match[str]], str], *, in_rules: bool = False) -> Slip:
    def slip(line: str) -> Iterator[str]:
        for match in re.finditer(pattern, line) if not in_rules or _RULE.search(line) else ():
            yield line[: match.start()] + (match.expand(by) if isinstance(by, str) else by(match)) + line[match.end() :]

    return slip


def _misspelt(match: re.Match[str]) -> str:
    """The last group, with its middle letter doubled."""
    word = match[match.re.groups]
    middle = match.start(match.re.groups) - match.start() + len(word) // 2
    return match[0][: middle + 1] + match[0][middle:]


def _slips(keys: set[str]) -> dict[str, Slip]:
    settings = "type|match|attribute|status|column|default|value|language"
    return {
        "misspelt key": _replacing(rf"(?:^ *|{{|, )({'|'.join(sorted(keys))}):", _misspelt),
        "misspelt attribute": _replacing(r"product\.(\w+)", _misspelt),
        "misspelt question": _replacing(r"when: '?(\w+)", _misspelt),
        "misspelt text in a rule": _replacing(r'"([^"]+)"', _misspelt, in_rules=True),
        "misspelt value": _replacing(rf"\b(?:{settings}): ([^\W\d]+)(?=$|[,}}])", _misspelt),
        "= for ==": _replacing("==", "="),
        "lost dash": _replacing(r"^( *)- ", r"\1"),
        "lost colon": _replacing(r"^( *\w+):", r"\1"),
        "lost space after a colon": _replacing(r"^( *\w+:) ", r"\1"),
        "indented one more": _replacing("^", " "),
        "indented two more": _replacing("^", "  "),
        "indented one less": _replacing("^ ", ""),
        "indented two less": _replacing("^  ", ""),
        "tab": _replacing("^ +", "\t"),
        "curly quotes": _replacing(r'"([^"]*)"', r"“\1”"),
        "lost quote": _replacing('"', ""),
        "lost bracket": _replacing(r"[][{}()]", ""),
        "colon in a text": _replacing(r"""^( *(?:ask|help|because|notice|title): )(?!["'])""", r"\1Note: "),
        "flipped comparison": _replacing(r"<=|>=|>", lambda match: _OPPOSITE[match[0]], in_rules=True),
        "full-width punctuation": _replacing(r": |, |\(|\[", lambda match: _FULL_WIDTH[match[0]]),
    }


def mistakes(text: str, keys: set[str]) -> Iterator[Mistake]:
    """`keys` are the format's own; the other keys are names that the author is free to spell."""
    lines = text.splitlines()
    for kind, slip in _slips(keys).items():
        for at, line in enumerate(lines):
            for changed in slip(line.partition("#")[0].rstrip()) if line.partition("#")[0].strip() else ():
                yield Mistake(kind, at + 1, "\n".join([*lines[:at], changed, *lines[at + 1 :], ""]))
