"""Whether the letter after a column's numbers multiplies them. 45k km is thousands, but 3000K and 14K gold are not."""

import re
from collections.abc import Mapping

from pickwise.catalog.arrow import Array

LETTER = re.compile(r"[kmw](?=\s|$)", re.IGNORECASE)
SPELT_OUT = {"k": "thousand", "m": "million", "w": "万"}

_LARGEST_GRADE = 24  # of gold; screens stop below it


def letters_multiply(sizes: Mapping[str, Array]) -> bool:
    """Judge a column with no unit to go by. `sizes` has its numbers by their letter, and those without one under ""."""
    thousands = [numbers for letter, numbers in sizes.items() if letter in ("k", "K")]
    if not thousands:
        return False  # m and W are units
    if min(numbers.min() for numbers in thousands) >= 1000:
        return False  # nobody writes millions so; these are kelvins
    if not sizes.keys() <= {"k", "K", ""} or max(numbers.max() for numbers in thousands) > _LARGEST_GRADE:
        return True
    # Beside 950, 1.2K and 4k count on. Beside 1080, 4K is a name.
    is_count = "k" in sizes or bool((sizes["K"] % 1).any())
    return is_count and "" in sizes and bool(sizes[""].max() >= 100)
