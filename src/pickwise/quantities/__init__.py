"""Numbers with units: `units` reads and converts them, and `notation` writes them as a language does."""

from pickwise.quantities.notation import bare_number, format_quantity, notation_of
from pickwise.quantities.units import (
    MULTIPLIERS,
    MULTIPLYING_LETTERS,
    PRICE_WORDS,
    UNITS,
    Unit,
    affix_conversion,
    conversion,
    is_currency,
    is_known,
    measures_like,
    nice_step,
    parse_quantity,
    readings,
    scaled,
    tidy,
)

__all__ = [
    "MULTIPLIERS",
    "MULTIPLYING_LETTERS",
    "PRICE_WORDS",
    "UNITS",
    "Unit",
    "affix_conversion",
    "bare_number",
    "conversion",
    "format_quantity",
    "is_currency",
    "is_known",
    "measures_like",
    "nice_step",
    "notation_of",
    "parse_quantity",
    "readings",
    "scaled",
    "tidy",
]
