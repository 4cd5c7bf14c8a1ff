"""Cuts text into tokens. Messages, packs and the author's words are all cut alike, so that they can be compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pickwise.text import fold

_UNSPACED = "\u3005-\u3007\u3040-\u30ff\u3400-\u9fff"  # in these scripts each character is a token
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_NUMBER = r"\d{1,3}(?: \d{3})+(?!\d|[.,]\d{3})|\d+(?:\.\d+|,\d{1,3}(?!\d))*(?:e\d+\b)?|(?<!\w)\.\d+"
_TOKEN = re.compile(
    r"\w{3,5}://\S+"  # an address is one token, lest its parts be read
    rf"|(?:(?<![\w)%\"-])-)?(?:{_NUMBER})"
    rf"|(?<=\d){_LETTER}+|{_LETTER}(?:{_LETTER}|\d)*(?:\+\+|#)?|\.\.+|\n|[^\s_]"
)
_MARKS = str.maketrans(
    {"，": ", ", "½": ".5", "¼": ".25", "¾": ".75", "″": '"', "”": '"', "“": " ", "’": "'", "′": "'", "。": ". "}
)
_INSIDE_WORD = re.compile(rf"(?<={_LETTER})['`](?={_LETTER})|(?<=[^\W_])-(?={_LETTER})")
_NEEDLESS_SPACE = re.compile(rf" (?=[{_UNSPACED}])|(?<=[{_UNSPACED}]) ")
_ACCENTS = re.compile("[\u0300-\u036f]")


class Token(NamedTuple):
    text: str  # without accents
    typed: str
    start: int
    end: int


def prepared(text: str) -> str:
    """Return a text in lower case, with one form for each character."""
    return (text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_MARKS))).lower().strip()


def tokenize(text: str) -> list[Token]:
    """Return the tokens of a prepared text."""
    found = _TOKEN.finditer(_INSIDE_WORD.sub(" ", text))
    return [Token(_without_accents(each[0]), each[0], each.start(), each.end()) for each in found]


def phrase_tokens(text: str) -> list[str]:
    """Return the tokens of a name or a phrase. Brackets do not count in it."""
    if text.isascii() and text.isalpha():
        return [text.lower()]
    return [token.text for token in tokenize(prepared(text[:200])) if token.text not in "()[]" or len(text) == 1]


def plain_words(text: str) -> list[str]:
    """Return the words and numbers of a name, without its marks. "1 200" is two of them."""
    word = text.removesuffix(" ")
    if word.isascii() and (word.isdecimal() or (word.isalnum() and word[0].isalpha())):
        return [word.lower()]  # a catalog has such a code for each product
    return [word for word in phrase_key(fold(text)).split() if word[0].isalnum()]


def phrase_key(text: str) -> str:
    return " ".join(phrase_tokens(text))


@lru_cache(4096)
def padded_key(text: str) -> str:
    """Return a key with a space at each end, so that one is part of another only as whole tokens."""
    return f" {phrase_key(text)} "


def is_unspaced(token: str) -> bool:
    return "\u3005" <= token[:1] <= "\u9fff"


def written_out(tokens: Iterable[str]) -> str:
    """Return tokens as one text, with spaces only where the script has them."""
    text = " ".join(tokens)
    return text if text.isascii() else _NEEDLESS_SPACE.sub("", text)


def _without_accents(token: str) -> str:
    if token.isascii() or is_unspaced(token) or len(token) < 3:  # in so short a word, the accent makes another word
        return token
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", token))).casefold() or token
