"""Messages and the knowledge base's own words are cut up in the same way, so that they can be compared."""

import re
import unicodedata
from collections.abc import Sequence

_HAN = "\u3005-\u3007\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_HAN}]"
_TOKEN = re.compile(
    rf"(?:(?<![\w)%\"-])-)?(?:\d{{1,3}}(?: \d{{3}})+(?!\d|[.,]\d{{3}})|\d+(?:[.,]\d+)*(?:e\d+\b)?|(?<!\w)\.\d+)"
    rf"|{_LETTER}(?:{_LETTER}|\d)*(?:\+\+|#)?|\.\.+|[^\s_]"
)
_BEFORE = str.maketrans(
    {"，": ", ", "½": ".5", "¼": ".25", "¾": ".75", "″": '"', "”": '"', "“": " ", "’": "'", "。": ". "}
)
_APOSTROPHE = re.compile(r"(?<=[^\W\d])['`](?=[^\W\d])")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SPLIT_THOUSANDS = re.compile(r"(?<=\d)([kw])(\d)(?![\da-z.])")  # 1k5
_HYPHEN = re.compile(rf"(?<={_LETTER})-(?={_LETTER})")


def normalized(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_BEFORE))))
    text = text.casefold().strip()
    return _APOSTROPHE.sub("", text) if "'" in text or "`" in text else text


def tokenize(text: str) -> list[str]:
    """Of normalized text. Each Chinese character is a token."""
    text = _SPLIT_THOUSANDS.sub(r".\2\1", text) if "k" in text or "w" in text else text
    return _TOKEN.findall(_HYPHEN.sub(" ", text) if "-" in text else text)


def joined(key: str, token: str) -> str:
    """Spaces do not count, so "sea food" is "seafood"; but 1 and 2 are not 12."""
    return f"{key} {token}" if token[0].isdigit() and key[-1:].isdigit() else key + token


def key_of(tokens: Sequence[str]) -> str:
    key = ""
    for token in tokens:
        key = joined(key, token)
    return key


def is_han(token: str) -> bool:
    return "\u3005" <= token[0] <= "\u9fff"
