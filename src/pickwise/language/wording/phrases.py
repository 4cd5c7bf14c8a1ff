"""One language's phrases, with the author's replacements."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from pickwise.text import PLACEHOLDER


def phrases_of(language: str) -> dict[str, str]:
    parts = ("phrases", "reading_phrases", "action_phrases")
    return {
        key: text
        for part in parts
        for key, text in import_module(f"pickwise.language.{language}.{part}").PHRASES.items()
    }


BUILT_IN = phrases_of("en")


class Phrases:
    def __init__(self, language: str, replacements: Mapping[str, str]) -> None:
        phrases = phrases_of(language)
        for key in replacements:
            phrases.pop(f"{key}_one", None)
        # Text and the names of placeholders, in turn. Any other brace stays text.
        self._pieces = {key: PLACEHOLDER.split(text) for key, text in (phrases | dict(replacements)).items()}
        self._formats = {key: _as_format(pieces) for key, pieces in self._pieces.items()}
        self.comma, self.space = self.say("comma"), self.say("space")

    def say(self, key: str, /, **values: Any) -> str:
        if "count" in values:
            key = f"{key}_one" if values["count"] == 1 and f"{key}_one" in self._pieces else key
            values["count"] = f"{values['count']:,}"
        return self._formats[key].format_map(values)

    def pieces(self, key: str, values: Mapping[str, Any]) -> list[Any]:
        """Return a phrase's texts and values in their order, without joining them."""
        pieces = self._pieces[key].copy()
        pieces[1::2] = map(values.__getitem__, pieces[1::2])
        return pieces

    def listed(self, texts: Sequence[str], conjunction: str = "and") -> str:
        if len(texts) < 2:
            return "".join(texts)
        return self.say(conjunction, first=self.comma.join(texts[:-1]), second=texts[-1])

    def sentences(self, *texts: str | None) -> str:
        return self.space.join(filter(None, texts))


def _as_format(pieces: list[str]) -> str:
    return "".join(f"{{{p}}}" if at % 2 else p.replace("{", "{{").replace("}", "}}") for at, p in enumerate(pieces))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(share: float) -> str:
    return f"{share:.0%}"
