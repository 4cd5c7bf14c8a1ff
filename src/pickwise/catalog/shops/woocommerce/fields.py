"""The fields that WooCommerce's exporter writes, in their order, and the tests by which a column is known as one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from pickwise.catalog.shops.export import levels_of, trim_zeros
from pickwise.text import fold, truth_of

VISIBILITY = "visible|catalog|search|hidden"
TAX = "taxable|shipping|none"
_COUNT = r"'?-?\d+"
_AMOUNT = r"[\d., ]+"
_MEASURES = ("Weight", "Length", "Width", "Height")


@dataclass(eq=False)
class FileColumn:
    """A column of the file, with the tests that `FIELDS` applies to it."""

    name: str
    texts: list[str]
    types: list[str]  # each row's product type, such as "simple" or "variation"
    following: "FileColumn | None" = None

    @cached_property
    def filled(self) -> list[str]:
        return [trim_zeros(text) for text in self.texts if text]

    def holds(self, pattern: str) -> bool:
        return all(re.fullmatch(pattern, text, re.IGNORECASE) for text in set(self.filled))

    def is_flag(self, others: str = "") -> bool:
        return all(truth_of(text) is not None or re.fullmatch(others, text) for text in set(self.filled))

    def is_mostly_yes(self) -> bool:
        """Tell "In stock?" from "Allow customer reviews?", which is mostly yes too, but never on a variation."""
        yes = [kind for kind, text in zip(self.types, self.texts, strict=True) if truth_of(trim_zeros(text))]
        return len(yes) > len(self.texts) / 2 and ("variation" in yes or "variation" not in self.types)

    def is_text(self) -> bool:
        return not self.filled or not self.holds(rf"{_COUNT}|{_AMOUNT}|{VISIBILITY}|{TAX}")

    def is_only_for(self, word: str) -> bool:
        return all(word in kind for kind, text in zip(self.types, self.texts, strict=True) if text)

    def is_question(self) -> bool:
        return fold(self.name).endswith(("?", "؟"))

    def has_unit(self) -> bool:
        return bool(re.search(r"\(.+\)$", fold(self.name)))

    def is_amount(self, pattern: str = _AMOUNT) -> bool:
        return self.holds(pattern) and not self.has_unit() and not self.is_question()

    def is_mostly_filled(self) -> bool:
        return len(self.filled) > len(self.texts) / 2

    def is_on_every_product(self) -> bool:
        """Tell "Categories": WooCommerce gives every product a default category, and a variation none."""
        pairs = zip(self.types, self.texts, strict=True)
        return sum(bool(text) != ("variation" in kind) for kind, text in pairs) >= 0.9 * len(self.texts)

    def is_price(self) -> bool:
        sold = [text for kind, text in zip(self.types, self.texts, strict=True) if re.match("simple|variation", kind)]
        return self.is_amount() and bool(self.filled) and sum(_amount(text) > 0 for text in sold) >= len(sold) / 2

    def is_sale_price(self) -> bool:
        if not (self.following and self.following.is_price() and self.is_amount()):
            return False
        pairs = zip(self.texts, self.following.texts, strict=True)
        return sum(_amount(sale) <= _amount(price) for sale, price in pairs if sale) >= len(self.filled) / 2

    def shares_a_word_with_next(self) -> bool:
        """Tell the two prices, whose names mostly share a word, as "sale price" and "regular price" do."""
        own, other = fold(self.name), fold(self.following.name if self.following else "")
        start, _, size = SequenceMatcher(None, own, other).find_longest_match()
        return size >= 4 or any(char >= "\u4e00" for char in own[start : start + size])  # or one CJK character

    def is_hierarchy(self) -> bool:
        alone = set(self.filled)
        return any(" > " in text or (len(items := levels_of(text)) > 1 and alone & set(items)) for text in alone)


def _amount(text: str) -> float:
    number = re.fullmatch(r"\d*\.?\d+", text.replace(",", "."))
    return float(number[0]) if number else 0


class ExportField(NamedTuple):
    name: str
    # How likely a partial export is to keep the column, from 1 to 3. Fields with like cells, such as the stock and the
    # sale price, weigh the same, so that a column that could be either makes a tie and is not guessed.
    weight: int
    fits: Callable[[FileColumn], bool]
    is_likely: Callable[[FileColumn], bool] = lambda column: False  # adds to the weight, and so settles such a tie


def _holding(pattern: str) -> Callable[[FileColumn], bool]:
    return lambda column: column.holds(pattern)


_DATE = _holding(r"\d+[-/.]\d+[-/.]\d+.*")
FIELDS = (
    ExportField("ID", 3, _holding(r"\d+")),
    ExportField("Type", 3, lambda column: column.texts == column.types),
    ExportField("SKU", 2, lambda column: True),
    ExportField("GTIN, UPC, EAN, or ISBN", 1, _holding(r".*\d.*")),
    ExportField("Name", 3, lambda column: column.is_mostly_filled() and column.is_text()),
    ExportField("Published", 3, lambda c: c.is_mostly_filled() and c.is_flag("'?-1|2") and not c.is_question()),
    ExportField("Is featured?", 2, FileColumn.is_flag),
    ExportField("Visibility in catalog", 3, lambda column: bool(column.filled) and column.holds(VISIBILITY)),
    ExportField("Short description", 1, FileColumn.is_text),
    ExportField("Description", 1, FileColumn.is_text),
    ExportField("Date sale price starts", 2, _DATE),
    ExportField("Date sale price ends", 2, _DATE),
    ExportField("Tax status", 2, lambda column: bool(column.filled) and column.holds(TAX)),
    ExportField("Tax class", 1, FileColumn.is_text),
    ExportField("In stock?", 2, lambda c: bool(c.filled) and c.is_flag("backorder"), FileColumn.is_mostly_yes),
    ExportField("Stock", 2, lambda column: column.is_amount(f"{_COUNT}|parent")),
    ExportField("Low stock amount", 1, lambda column: column.is_amount(_COUNT)),
    ExportField("Backorders allowed?", 2, lambda column: bool(column.filled) and column.is_flag("notify")),
    ExportField("Sold individually?", 2, FileColumn.is_flag),
    *(ExportField(name, 2, lambda c: c.has_unit() and c.holds(_AMOUNT)) for name in _MEASURES),
    ExportField("Allow customer reviews?", 2, FileColumn.is_flag),
    ExportField("Purchase note", 1, FileColumn.is_text),
    ExportField("Sale price", 2, FileColumn.is_sale_price, FileColumn.shares_a_word_with_next),
    ExportField("Regular price", 3, FileColumn.is_price),
    ExportField("Categories", 3, lambda c: c.is_text() and not c.holds("http.*") and c.is_on_every_product()),
    ExportField("Tags", 2, lambda column: column.is_text() and not (column.filled and column.holds("http.*"))),
    ExportField("Shipping class", 1, FileColumn.is_text),
    ExportField("Images", 2, _holding(r"(https?:)?/.*|.*\.\w{3,4}")),
    ExportField("Download limit", 1, lambda column: column.holds(_COUNT) and column.is_only_for("downloadable")),
    ExportField("Download expiry days", 1, lambda column: column.holds(_COUNT) and column.is_only_for("downloadable")),
    ExportField("Parent", 3, lambda column: bool(column.filled) and column.is_only_for("variation")),
    ExportField("Grouped products", 1, lambda column: column.is_only_for("grouped")),
    ExportField("Upsells", 1, lambda column: True),
    ExportField("Cross-sells", 1, lambda column: True),
    ExportField("External URL", 2, lambda column: column.is_only_for("external") and column.holds("http.*")),
    ExportField("Button text", 1, lambda column: column.is_only_for("external")),
    ExportField("Position", 2, _holding(_COUNT)),
    ExportField("Cost of goods", 2, FileColumn.is_amount),
)
