"""What the words of a column's name say about how shoppers use it. The words are in each language's drafting.py."""

from dataclasses import dataclass
from typing import Literal

from pickwise.authoring.drafting.words import has_words, header_pattern


@dataclass(frozen=True)
class Concept:
    key: str
    interest: float = 0  # how much shoppers care, where an unknown choice is 1; 0 is never asked
    match: str | None = None
    better: Literal["higher", "lower"] | None = None
    dimension: str | None = None  # of its unit
    never_zero: bool = False  # a clue that a 0 in the column stands for "not known"

    def is_in(self, label: str) -> bool:
        return has_words(label, header_pattern(self.key))

    def counted_in(self, label: str) -> str | None:
        """Return the label's word for what is counted, such as "bedrooms", if this is a count."""
        return next(filter(self.is_in, label.lower().split()), None) if self.key in ("rooms", "count") else None


# In each table the first concept that fits is taken. Bookkeeping columns may be of any type, and are never asked about.
PRIVATE, ID, CLERICAL, STOCK = BOOKKEEPING = (Concept("private"), Concept("id"), Concept("clerical"), Concept("stock"))

PRICE = Concept("price", 10, "at_most", "lower", never_zero=True)
YEAR = Concept("year", 1.1, "at_least", "higher", never_zero=True)
POPULARITY = Concept("popularity", 0, "at_least", "higher")
RATING = Concept("rating", 1.5, "at_least", "higher")
BRAND = Concept("brand", 1.8)
KIND = Concept("kind", 2.2)

NUMBERS = (
    Concept("change", 0.3, "at_least"),
    Concept("unit_price", 0.2, "at_most"),
    Concept("fee", 1.2, "at_most", "lower"),
    PRICE,
    Concept("rank", 0),
    POPULARITY,
    RATING,
    Concept("minimum", 1.1, "at_most"),
    YEAR,
    Concept("memory", 2, "at_least", "higher", dimension="data", never_zero=True),
    Concept("storage", 1.4, "at_least", "higher", dimension="data"),
    Concept("carat", 2, "at_least", "higher", never_zero=True),
    Concept("weight", 1.2, "at_most", dimension="mass", never_zero=True),
    Concept("living_area", 1.8, "at_least", "higher", dimension="area", never_zero=True),
    Concept("rooms", 1.8, "at_least"),
    Concept("count", 0.9, "at_least"),
    Concept("battery", 1.6, "at_least", "higher", never_zero=True),
    Concept("economy", 1.3, "at_least", "higher", dimension="economy", never_zero=True),
    Concept("power", 1.3, "at_least", "higher", dimension="power", never_zero=True),
    Concept("resolution", 1.4, "at_least", "higher", dimension="pixels", never_zero=True),
    Concept("gain", 1.1, "at_least", "higher"),
    Concept("wear", 1.5, "at_most", "lower"),
    Concept("burden", 1.5, "at_most"),
    Concept("duration", 1.3, "at_most", dimension="time", never_zero=True),
    Concept("level", 1.2, "near", never_zero=True),
    Concept("screen", 1.5, "near", dimension="length", never_zero=True),
    Concept("extent", 0.5, dimension="length", never_zero=True),
    Concept("volume", 0.9, "near", dimension="volume", never_zero=True),
    Concept("area", 0.6, "at_least", dimension="area"),
    Concept("code", 0),
)
ABOUT_MONEY = (PRICE.key, "unit_price", "change", "fee", "minimum")  # all that an amount of money can be

CHOICES = (
    Concept("price_band", 2.5),
    Concept("allergen", 2, "none"),
    BRAND,
    Concept("features", 1.3, "all"),
    KIND,
    Concept("place", 1.7),
    Concept("style", 1.9),
    Concept("trait", 1.4),
    Concept("subtype", 1.1),
    Concept("person", 0.2),
)

GRADE = Concept("grade", 1.4, "at_least", "higher")
UNKNOWN = Concept("", 1)
UNKNOWN_NUMBER = Concept("", 0.55)


def concept_of(label: str, among: tuple[Concept, ...]) -> Concept | None:
    return next((concept for concept in among if concept.is_in(label)), None)
