"""From a column's header to a label, a name that rules can use, and a unit."""

import re
import unicodedata
from collections.abc import Container

from pickwise.authoring.drafting.concepts import NUMBERS, PRICE, concept_of
from pickwise.authoring.drafting.words import draft_words
from pickwise.knowledge_base.rules.parser import FUNCTIONS, KEYWORDS, NAME
from pickwise.language import in_any_table
from pickwise.quantities import UNITS, is_currency, readings
from pickwise.text import fold

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_WORD = re.compile(rf"\d*{NAME}|\d+|[$€£¥₹%]")
_USUAL = draft_words()  # tables in any language have English headers among them
_SCALES = "|".join(in_any_table("SCALES_IN_HEADERS"))


def label_of(header: str) -> str:
    """Return a header as plain words only, so that the label is safe inside a template."""
    text = unicodedata.normalize("NFKC", header).replace("_", " ")
    text = re.sub(
        r"(?<=[A-Za-z][a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", _BRACKETS.sub(" ", text).strip() or text
    )
    words = [word for word in _WORD.findall(text) if word not in "$€£¥₹%"][:8]
    return " ".join(_cased(word) for word in dict.fromkeys(words)) or "value"


def _cased(word: str) -> str:
    is_acronym = word.lower() in _USUAL.ACRONYMS or (word.isupper() and 1 < len(word) <= 3 and word != "AGE")
    return word.upper() if is_acronym else word.lower()


def label_and_unit(header: str) -> tuple[str, str | None]:
    """Return the label and the unit of a column of numbers, such as `Price_euros`, `Weight (kg)` or `Inches`."""
    header = unicodedata.normalize("NFKC", header)
    label = label_of(header)
    for word in (*_BRACKETS.findall(header), *re.findall(r"[$€£¥₹%](?!\s*/)", header)):
        if unit := _unit(word.strip().removeprefix("in "), label):
            return label, unit
    if scale := re.search(rf"[(\[/:]\s*({_SCALES})\s*(?:[)\]/]|$)", header):
        return label, scale[1]
    if driven := re.fullmatch(r"(km|kilomet(?:er|re)|mile)s? driven", label.lower()):
        return "distance driven", "mi" if driven[1] == "mile" else "km"
    words = label.split()
    for length in (2, 1):
        rest = " ".join(words[:-length]).removesuffix(" in")
        if not re.search(r"\b(per|100)$", rest) and (unit := _unit(" ".join(words[-length:]), rest)):
            noun = "price" if is_currency(unit) else measured_by(unit)
            if noun and not concept_of(rest, NUMBERS):
                rest = f"{rest} {noun}".strip()
            return rest or label, unit
    return label, None


def measured_by(unit: str) -> str | None:
    """Return a noun for what the unit measures."""
    nouns: dict[str, str] = _USUAL.MEASURED
    return nouns.get(unit) or nouns.get(readings(unit)[0].dimension)


def _unit(word: str, label: str) -> str | None:
    if re.fullmatch(_SCALES, word):
        return word
    if fold(word) not in UNITS:
        return None
    concept = concept_of(label, NUMBERS)
    for unit in readings(word):
        if concept and (unit.dimension == concept.dimension or (concept is PRICE and is_currency(unit.name))):
            return unit.name
    # A lone letter may stand for anything, and a release year is no duration.
    if word.lower() in _USUAL.UNITS_THAT_ARE_WORDS or (len(word) == 1 and word.isascii() and word.isalpha()):
        return None
    return readings(word)[0].name


def free_name(label: str, taken: Container[str]) -> str:
    name = label.lower().replace(" ", "_")
    if not re.fullmatch(NAME, name):
        name = f"n{name}"
    if name in KEYWORDS or name in FUNCTIONS:
        name = f"{name}_name" if name == "product" else f"{name}_value"
    numbered = (f"{name}_{number}" for number in range(2, 100_000))
    return name if name not in taken else next(each for each in numbered if each not in taken)
