"""Each column of a table, typed and with a guess at what it means."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pickwise.authoring.drafting import concepts
from pickwise.authoring.drafting.concepts import Concept, concept_of
from pickwise.authoring.drafting.grades import order_of
from pickwise.authoring.drafting.headers import free_name, label_and_unit, label_of
from pickwise.authoring.drafting.words import draft_words, header_pattern
from pickwise.catalog.arrow import Array
from pickwise.catalog.cells import ColumnSpec, read_column
from pickwise.catalog.columns import Cell, Column
from pickwise.catalog.table import Table, in_parallel
from pickwise.language import in_any_table
from pickwise.quantities import conversion, is_currency, parse_quantity, readings
from pickwise.text import fold, name_key, quoted

_SAMPLE = 5000
_MOST_GRADES = 50
_LINK = r"(https?:)?//|www\.|\S+\.(jpe?g|png|webp|gif)$"
_YEAR, _MONTH = ("".join(in_any_table(kind)) for kind in ("YEAR_MARK", "MONTH_MARK"))
_DATE = (
    rf"\d{{4}}[-/{_YEAR}]\d\d?[-/{_MONTH}]"
    r"|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?[ -][A-Za-z]{3,9}[ -]\d{2,4}|[A-Za-z]{3,9} \d\d?, \d{4}"
)
_DISTANCE_PER_FUEL = r"mpg|kmpl|km/l"
_DATA_SIZE = r"[\d.]+ ?[MGT]B"


@dataclass(eq=False)
class Feature:
    """A column that may become an attribute. `column`, and so every statistic, covers only the sampled rows."""

    spec: ColumnSpec
    column: Column
    label: str
    concept: Concept
    name: str = ""
    remark: str | None = None  # what the author should know of its cells

    @property
    def kind(self) -> str:
        return self.column.kind

    @cached_property
    def cells(self) -> list[Cell]:
        return [self.column.cells[code] for code in self.column.codes.tolist()]

    @cached_property
    def known(self) -> Array:
        return np.array([cell is not None and cell != () for cell in self.cells])

    @property
    def coverage(self) -> float:
        return float(self.known.mean())

    @cached_property
    def items(self) -> list[tuple[Cell, ...]]:
        """Each row's list items, or its one value, with text folded."""
        rows = (cell if isinstance(cell, tuple) else (cell,) for cell in self.cells)
        return [tuple(fold(item) if isinstance(item, str) else item for item in row) for row in rows]

    @cached_property
    def counts(self) -> Counter[Cell]:
        return Counter(item for row in self.items for item in row if item is not None)

    @property
    def distinct_share(self) -> float:
        return len(self.counts) / max(1, self.counts.total())

    @cached_property
    def mean_length(self) -> float:
        return sum(len(str(value)) * count for value, count in self.counts.items()) / max(1, self.counts.total())

    def share_matching(self, pattern: str) -> float:
        fitting = (count for value, count in self.counts.items() if re.match(pattern, str(value), re.IGNORECASE))
        return sum(fitting) / max(1, self.counts.total())

    @cached_property
    def holds_links(self) -> bool:
        return self.kind != "number" and self.share_matching(_LINK) > 0.8

    @cached_property
    def is_prose(self) -> bool:
        """Whether the cells hold long text, dates or markup, among which nobody can choose."""
        return self.kind in ("text", "list") and (
            self.mean_length > 80 or self.share_matching(rf"{_DATE}|<\w|[\[{{]") > 0.5
        )


def read_features(table: Table, notes: list[str]) -> list[Feature]:
    rows = _sample(table)
    spellings = Counter(name.strip() for name in table.names)
    repeated = {name: count for name, count in spellings.items() if name and count > 1}
    notes += [f"Left out the {count} columns called {quoted(name)}: rename them." for name, count in repeated.items()]
    headers = [name for name in table.names if name.strip() and spellings[name.strip()] == 1]
    found = in_parallel(lambda header: _feature(table, header, rows), headers)
    features = [feature for feature in found if feature.counts]
    _tell_cost_from_price(features)
    _tell_storage_from_memory(features)
    taken: set[str] = set()
    # An export's facet gets the plain name, rather than the raw column that it was made from.
    for feature in sorted(features, key=lambda each: not (table.shop and each.spec.column in table.shop.facets)):
        feature.name = free_name(feature.label, taken)
        taken.add(feature.name)
    return features


def _sample(table: Table) -> Array:
    """Return the rows on which guesses rest: a sample of the products on offer."""
    rows = np.arange(len(table))
    if table.shop:
        offered = np.array(table.column(table.shop.available).texts()) == "yes"
        rows = rows[offered] if offered.any() else rows
    return rows if len(rows) <= _SAMPLE else np.sort(np.random.default_rng(0).choice(rows, _SAMPLE, replace=False))


def _feature(table: Table, header: str, rows: Array) -> Feature:
    label = label_of(header)
    clerical = concept_of(label, concepts.BOOKKEEPING)
    spec = ColumnSpec(header, "text" if clerical and clerical.key in ("id", "clerical") else None)
    column, unreadable = read_column(table, spec)
    first = Feature(spec, column.take(rows), label, concepts.UNKNOWN)
    refined = _refined(first, column) if spec.kind is None else spec
    if refined != spec:
        column, unreadable = read_column(table, refined)
    spec, remark = replace(refined, kind=column.kind, unit=column.unit), None
    if column.kind == "number":
        label = label_and_unit(header)[0]
        concept = clerical or _number_concept(label, column.unit)
        if not column.unit and re.search(header_pattern("in_minutes"), label) and np.nanmedian(column.numbers()) >= 10:
            spec, remark = replace(spec, unit="min"), f"{quoted(header)} is taken to be in minutes."
            column = replace(column, unit="min")
        if concept.never_zero and 0 in column.values and len(column.values) > 2:
            spec = replace(spec, missing=("0",))
            remark = f"{remark or ''} 0 in {quoted(header)} is taken as not known.".strip()
            column = read_column(table, spec)[0]
    else:
        if column.kind == "boolean" and (offered := re.fullmatch(draft_words().EQUIPPED, label)):
            label, clerical = offered[1], concept_of(offered[1], concepts.BOOKKEEPING)
        concept = clerical or (column.kind != "boolean" and concept_of(label, concepts.CHOICES)) or concepts.UNKNOWN
    if column.kind == "text" and not clerical and len(column.values) <= _MOST_GRADES:
        order, is_quality = order_of(cell for cell in column.values if cell is not None)
        spec = replace(spec, order=order)
        if is_quality and concept.key in ("", "trait"):
            concept = concepts.GRADE
    if unreadable:
        strays = [text for text in dict.fromkeys(unreadable.texts) if parse_quantity(text, column.unit) is None]
        spec = replace(spec, missing=(*spec.missing, *strays[:10]))
        remark = (
            f"{remark or ''} {quoted(header)} has no {column.kind} in {unreadable.count:,} of its cells, such as "
            f"{quoted(unreadable.texts[0])} in row {unreadable.rows[0]}; they count as not known."
        ).strip()
    return Feature(spec, column.take(rows), label, concept, remark=remark)


def _refined(feature: Feature, whole: Column) -> ColumnSpec:
    """Return the feature's spec with what its header adds: a unit, or a kind that the cells alone do not show."""
    spec, measured = feature.spec, concept_of(feature.label, concepts.NUMBERS)
    if feature.kind == "number":
        unit = label_and_unit(spec.column)[1]
        if whole.values[:-1].tolist() == [0, 1] and not (unit or whole.unit):
            return replace(spec, kind="boolean")
        if unit and (whole.unit is None or conversion(whole.unit, unit)):
            return replace(spec, kind="number", unit=unit)
    if (
        feature.kind == "text"
        and measured
        and measured.key == "year"
        and feature.share_matching(r"(19|20)\d\d$") > 0.75
    ):
        return replace(spec, kind="number")  # the rest, such as a wine's "N.V.", is reported
    is_data = measured is not None and measured.dimension == "data"
    if is_data and (feature.kind == "text" and feature.share_matching(_DATA_SIZE) > 0.95):
        return replace(spec, kind="number", unit="GB", extract=_DATA_SIZE)
    return spec


def _number_concept(label: str, unit: str | None) -> Concept:
    if re.fullmatch(_DISTANCE_PER_FUEL, fold(unit or "")):
        label = "economy"  # of such "mileage", more is better
    if named := concept_of(label, concepts.NUMBERS):
        # A size in litres is no screen size.
        dimension = readings(unit)[0].dimension if unit else None
        if not (named.key == "screen" and dimension not in (None, "length")):
            return named
    if is_currency(unit):
        return concepts.PRICE
    measuring = (each for each in concepts.NUMBERS if unit and each.dimension == readings(unit)[0].dimension)
    found = next(measuring, None)
    if found is None:
        return concepts.UNKNOWN_NUMBER
    return replace(concepts.UNKNOWN_NUMBER, interest=0.8, match=found.match if found.key != "screen" else None)


def _tell_cost_from_price(features: list[Feature]) -> None:
    """Make a cost private where there is a price too, as it is then what the seller paid."""
    prices = [feature for feature in features if feature.concept is concepts.PRICE]
    costs = [feature for feature in prices if "cost" in name_key(feature.label).split()]
    if len(costs) < len(prices):
        for feature in costs:
            feature.concept = concepts.BOOKKEEPING[0]


def _tell_storage_from_memory(features: list[Feature]) -> None:
    """Read "memory" as storage where another column is the RAM."""
    storage = concept_of("storage", concepts.NUMBERS)
    if storage and any("RAM" in feature.label.split() for feature in features):
        for feature in features:
            if feature.label in ("memory", "internal memory") and feature.kind == "number":
                feature.label, feature.concept = "storage", storage
