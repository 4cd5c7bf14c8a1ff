"""The filters of a conversation: wishes for values of an attribute, which need no question."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pickwise.engine.index import Index, ProductSet
from pickwise.errors import InputError
from pickwise.knowledge_base.answers import is_number, plain, values_in
from pickwise.knowledge_base.model import Attribute, KnowledgeBase
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import Except, Range, place_in
from pickwise.quantities import parse_quantity, tidy
from pickwise.text import fold, hint, printable, quoted, truth_of

MAX_VALUES = 20
_LONGEST_VALUE = 100


class Filter(NamedTuple):
    attribute: str
    wanted: tuple[Any, ...] = ()
    unwanted: tuple[Any, ...] = ()
    low: Any = None
    high: Any = None

    def plain(self) -> Any:
        """Return the filter's value in its JSON form."""
        return plain(self.wanted or (Except(self.unwanted) if self.unwanted else Range(self.low, self.high)))


class NoSuchValue(InputError):
    """No available product has the value. One that only unavailable products have gets the same error."""

    def __init__(self, attribute: str, value: str) -> None:
        super().__init__(f"No product has {quoted(value)} as its {attribute}.")
        self.value = printable(value)


class Filterer:
    def __init__(self, kb: KnowledgeBase, index: Index) -> None:
        self._products, self._index = kb.products, index
        self.attributes = {name: each for name, each in kb.products.attributes.items() if not each.private}
        self._test, self._spelt = cache(self._make_test), lru_cache(1024)(self._find_spelling)

    def attribute(self, name: str) -> Attribute:
        if name not in self.attributes:
            raise InputError(f"There is no attribute {quoted(name)}. {hint(name, self.attributes)}")
        return self.attributes[name]

    def read(self, name: str, value: Any) -> Filter:
        """Check a filter in its JSON form."""
        attribute = self.attribute(name)
        if not isinstance(value, Mapping):
            return Filter(name, self._values(attribute, value))
        if value.keys() == {"not"}:
            return Filter(name, unwanted=self._values(attribute, value["not"], are_unwanted=True))
        bounds = [value.get("min"), value.get("max")]
        if not attribute.is_ordered or not value.keys() <= {"min", "max"} or bounds == [None, None]:
            forms = '{"not": [...]} or {"min", "max"}' if attribute.is_ordered else 'or {"not": [...]}'
            raise InputError(f"A filter on {quoted(name)} takes a value, a list, {forms}, not {quoted(value)}.")
        low, high = (None if each is None else self._bound(attribute, each) for each in bounds)
        return Filter(name, low=low, high=high)

    def passing(self, each: Filter) -> ProductSet:
        """Return the products that are known to meet a filter."""
        products = self._index.available
        for operator, value in (("any", each.wanted), ("not in", each.unwanted), (">=", each.low), ("<=", each.high)):
            if value not in (None, ()):
                products &= self._meeting(each.attribute, operator, value)
        return products

    def _meeting(self, name: str, operator: str, value: Any) -> ProductSet:
        return self._index.rules.certain(self._test(name, operator), {"": value})

    def _make_test(self, name: str, operator: str) -> tree.Test:
        attribute, sides = self.attributes[name], (tree.Attribute(name), tree.Answer(""))
        if attribute.kind != "list":
            return tree.Test(operator, *sides, attribute.order if operator in tree.ORDERING else ())
        if operator == "any":  # one who lists features wants them all
            return tree.Test("all", *sides)
        # One who wants no milk wants no "milk powder" either.
        return tree.Test(operator, *sides, cells_with=self._products.mentions(name).cells_with)

    def _values(self, attribute: Attribute, value: Any, are_unwanted: bool = False) -> tuple[Any, ...]:
        values = value if isinstance(value, list | tuple) else [value]
        if not 0 < len(values) <= MAX_VALUES:
            raise InputError(f"A filter takes from 1 to {MAX_VALUES} values, not {len(values):,}.")
        return tuple(dict.fromkeys(self._value(attribute, each, are_unwanted) for each in values))

    def _value(self, attribute: Attribute, value: Any, is_unwanted: bool) -> Any:
        if attribute.kind == "number":
            return _number(attribute, value)
        if attribute.kind == "boolean":
            truth = truth_of(value) if isinstance(value, str) else value
            if not isinstance(truth, bool):
                raise InputError(f"{quoted(attribute.name)} takes yes or no, not {quoted(value)}.")
            return truth
        text = _text(attribute, value)
        if spelt := self._spelt(attribute.name, text):
            return spelt
        if is_unwanted and attribute.kind == "list" and self._products.mentions(attribute.name).is_in_stock(text):
            return text
        raise NoSuchValue(attribute.name, text)

    def _bound(self, attribute: Attribute, value: Any) -> Any:
        if attribute.kind == "number":
            return _number(attribute, value)
        text = _text(attribute, value)
        if not (place := place_in(attribute.order, value_spelt(attribute, text))) >= 0:
            raise NoSuchValue(attribute.name, text)
        return attribute.order[int(place)]

    def _find_spelling(self, name: str, text: str) -> str | None:
        """Return a value as an available product spells it, if one has it."""
        for value in (text, value_spelt(self.attributes[name], text)):
            if holders := self._meeting(name, "any", (value,)):
                cell: Any = self._products.catalog.columns[name].cell(holders.sample().item(0))
                return next(str(item) for item in values_in(cell) if fold(item) == fold(value))
        return None


def _number(attribute: Attribute, value: Any) -> float:
    number = parse_quantity(value[:_LONGEST_VALUE], attribute.unit) if isinstance(value, str) else value
    if number is None or not is_number(number):
        raise InputError(f"{quoted(attribute.name)} takes a finite number, not {quoted(value)}.")
    return tidy(float(number))


def _text(attribute: Attribute, value: Any) -> str:
    text = str(tidy(float(value))) if is_number(value) else value
    if not isinstance(text, str) or not 0 < len(text.strip()) <= _LONGEST_VALUE:
        limit = f"text of up to {_LONGEST_VALUE} characters"
        raise InputError(f"{quoted(attribute.name)} takes {limit}, not {quoted(value)}.")
    return text.strip()


def value_spelt(attribute: Attribute, text: str) -> str:
    """Return the value that a text stands for, if it is one of the author's other spellings, and else the text."""
    key = fold(text)
    return next((value for value, others in attribute.spellings.items() if key in map(fold, others)), text)
