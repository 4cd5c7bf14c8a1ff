"""A variant in words: the options that its card names."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from pickwise.engine.engine import Engine
from pickwise.engine.resolution import Resolution
from pickwise.engine.variant_options import VariantOptions
from pickwise.engine.variants import fitting_variants
from pickwise.language.wording.describing import Describer
from pickwise.models import Variant, assembled
from pickwise.text import fold

_KEPT = 4096


class _Value(NamedTuple):
    plain: Any  # as `choose` takes it, with a list as one text
    key: str  # as it is compared
    text: str
    named: str  # the text with its option's label


class _Words(NamedTuple):
    options: dict[str, Any]
    label: str
    with_others: str


class _Product(NamedTuple):
    options: list[str]
    has_twins: bool  # whether some variants have the same options


class Variants:
    """Only a catalog with groups has one."""

    def __init__(self, engine: Engine, describer: Describer) -> None:
        self._engine, self._describer, self._products = engine, describer, engine.kb.products
        self._codes = {name: column.codes.data for name, column in self._products.catalog.columns.items()}
        self._value_of_code = lru_cache(_KEPT)(self._make_value)
        self._product_of_first_row = lru_cache(_KEPT)(self._make_product)
        self._words = lru_cache(_KEPT)(self._make_words)  # many products come in the same sizes
        self._card = lru_cache(_KEPT)(self._make_card)

    @cached_property
    def _options(self) -> VariantOptions:
        return VariantOptions(self._engine.kb, self._engine.index)

    @property
    def price(self) -> str | None:
        """The attribute that holds the price, if any does."""
        return self._options.price

    def options_of(self, row: int) -> list[str]:
        """Sold-out variants count here, so that the last size in stock is still named."""
        return self._product(row).options

    def value(self, row: int, attribute: str) -> Any:
        return self._value(row, attribute).plain

    def key(self, row: int, attribute: str) -> str:
        return self._value(row, attribute).key

    def text(self, row: int, attribute: str) -> str:
        return self._value(row, attribute).text

    def label(self, row: int, options: Iterable[str] | None = None) -> str:
        """Return those options that the variant has, as in "color: Red, size: M". By default, all of them."""
        names = self.options_of(row) if options is None else options
        return self._words(*[(name, self._codes[name][row]) for name in names]).label

    def fitting(self, resolution: Resolution, row: int) -> list[int]:
        """Return the variants to choose from. Of those that a shopper cannot tell apart, one stands for all."""
        return self._unlike(row, fitting_variants(self._engine, resolution, [row])[0])

    def _unlike(self, row: int, variants: list[int]) -> list[int]:
        if len(variants) == 1:
            return variants
        names = [name for name in (*self.options_of(row), self.price) if name]

        def look(variant: int) -> tuple[str, ...]:
            return tuple(self.key(variant, name) for name in names)

        by_look: dict[tuple[str, ...], int] = {}
        for each in variants:
            by_look.setdefault(look(each), each)
        return list((by_look | {look(row): row}).values())

    def of(self, resolution: Resolution, rows: list[int]) -> list[Variant | None]:
        """Return what `product.variant` holds for each row."""
        products = resolution.products
        # Usually a product matches and has no twins. Then counting its variants is enough, and much quicker.
        unusual = [row for row in rows if self._card(row)[0] or row not in products]
        fitting = dict(zip(unusual, fitting_variants(self._engine, resolution, unusual), strict=True))
        counts = (
            len(self._unlike(row, fitting[row])) if row in fitting else products.count_variants(row) for row in rows
        )
        return [self._variant(row, count > 1) for row, count in zip(rows, counts, strict=True)]

    def _variant(self, row: int, others_fit: bool) -> Variant | None:
        options, label, with_others = self._card(row)[1]
        if not (label or others_fit):
            return None
        text = with_others if others_fit else label
        return assembled(Variant, [{"options": {**options}, "label": label, "others_fit": others_fit, "text": text}])[0]

    def _make_card(self, row: int) -> tuple[bool, _Words]:
        names, has_twins = self._product(row)
        return has_twins, self._words(*[(name, self._codes[name][row]) for name in names])

    def _make_words(self, *codes: tuple[str, int]) -> _Words:
        values = {name: value for name, code in codes if (value := self._value_of_code(name, code)).plain is not None}
        label, say = self._describer.phrases.comma.join([each.named for each in values.values()]), self._describer.say
        with_others = say("variant_and_others", variant=label) if label else say("variant_others")
        return _Words({name: each.plain for name, each in values.items()}, label, with_others)

    def _product(self, row: int) -> _Product:
        return self._product_of_first_row(self._engine.index.variants_of(row).item(0))

    def _make_product(self, first_row: int) -> _Product:
        return _Product(*self._options.of(self._engine.index.variants_of(first_row).tolist()))

    def _value(self, row: int, attribute: str) -> _Value:
        return self._value_of_code(attribute, self._codes[attribute][row])

    def _make_value(self, attribute: str, code: int) -> _Value:
        cell = self._products.catalog.columns[attribute].cells[code]
        plain, text = ", ".join(cell) if isinstance(cell, tuple) else cell, self._describer.cell(attribute, cell)
        named = self._describer.say("variant_option", option=self._products.attributes[attribute].label, value=text)
        return _Value(plain, key_of(plain), text, named)


def key_of(value: Any) -> str:
    """Return the form in which an option's values are compared, so that 54, 54.0 and "54" are one."""
    if value is None:
        return ""
    return fold(str(int(value) if isinstance(value, float) and value.is_integer() else value))
