"""The `catalog` section: reads the table, types its attributes, works out formulas and what is available."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import numpy as np

from pickwise.catalog.arrow import Array, release_memory
from pickwise.catalog.catalog import Catalog, group_numbers, identify
from pickwise.catalog.cells import ColumnSpec, Unreadable, check_pattern, read_column
from pickwise.catalog.cells.numbers import NumberReader
from pickwise.catalog.checksum import checksum_of
from pickwise.catalog.columns import Column, Kind
from pickwise.catalog.sources import read_table
from pickwise.catalog.table import Cells, ReadOptions, Table, in_parallel, meanwhile
from pickwise.errors import CatalogError, ExportError, InputError
from pickwise.knowledge_base.mentions import SEPARATORS
from pickwise.knowledge_base.model import Attribute, Products
from pickwise.knowledge_base.rules.parser import RuleError, parse
from pickwise.knowledge_base.rules.rows import rows_meeting
from pickwise.knowledge_base.rules.tree import And, normal_form
from pickwise.knowledge_base.rules.values import value_of
from pickwise.knowledge_base.schema import AttributeSection, CatalogSection
from pickwise.knowledge_base.scope import Scope
from pickwise.knowledge_base.shop_defaults import (
    add_options,
    attribute_for,
    name_for,
    shop_defaults,
    shop_sections,
    with_roles,
)
from pickwise.knowledge_base.templates import Template
from pickwise.text import fold, name_key, quoted, spoken, truth_of

if TYPE_CHECKING:
    from pickwise.catalog.categories import Categories

_ATTRIBUTES = ("catalog", "attributes")
_FEW = 4  # distinct texts, from which a stray one no longer hides that a column holds numbers
_NO_CATEGORY = {
    "number": 'and a category is a text. Name another attribute or, if these are codes, give it "type: text".',
    "list": 'and a product has one category. Name a text attribute. With extract: "^[^,]+" it takes the first item.',
}


def read_products(scope: Scope, written: CatalogSection, folder: Path, frame: object) -> Products | None:
    """Return the products, or None if the table cannot be read."""
    file = folder / written.source if frame is None and written.source else None
    table = _table(scope, written, file if frame is None else frame)
    if table is None:
        scope.damaged.add(_ATTRIBUTES)
        return None
    release_memory()  # that of the file
    checksum = meanwhile(partial(checksum_of, table), len(table))
    scope.any_spelling = not written.attributes
    sections = written.attributes or {name_for(name): AttributeSection(column=name) for name in table.names if name}
    shop, on_sale = table.shop, None
    if shop:
        sections = shop_sections(shop, sections, declared=bool(written.attributes))
        written = shop_defaults(shop, written, sections)
        on_sale = attribute_for(shop.available, sections, AttributeSection(type="boolean", private=True))
    if table.row_names and written.name is None:
        name = attribute_for(table.row_names, sections, AttributeSection(type="text"))
        written = written.model_copy(update={"name": f"{{product.{name}}}"})
    ids = groups = None
    if written.id is not None:
        with scope.reporting(("catalog", "id"), "catalog"):
            if table.column(written.id).blank().all():
                raise CatalogError(
                    f"{table.source} has no id in its column {quoted(written.id)}. Fill it, or name another."
                )
            table, ids = identify(table, written.id)
    if written.group is not None:
        with scope.reporting(("catalog", "group"), "catalog"):
            groups = group_numbers(table, written.group)
    if shop and groups is not None:
        add_options(shop, table, groups, sections)
    scope.undeclared_columns = table.names
    columns, unreadable = _columns(scope, table, {name: s for name, s in sections.items() if s.formula is None})
    _category_as_text(scope, table, written.category, sections, columns)
    _formulas(scope, sections, columns, len(table))
    scope.attributes = {name: scope.attributes[name] for name in sections if name in scope.attributes}
    rule = scope.rule(("catalog", "available"), written.available, product=True, questions=())
    if on_sale:
        shops = scope.rule(("catalog",), f"product.{on_sale}", product=True, questions=())
        rule = replace(rule, tree=And((rule.tree, shops.tree))) if rule and shops else rule or shops
    # What a product's availability hangs on, such as the stock, is not public for that alone.
    public_columns = [written.id, written.group, *((shop.price, *shop.facets) if shop else ())]
    public = {name_key(column) for column in public_columns if column}
    scope.public = {name for name, each in sections.items() if name_key(each.column or name) in public}
    show = []
    for at, name in enumerate(written.show):
        with scope.reporting(("catalog", "show", at)):
            show.append(scope.attribute(name, shown=True).name)
    available = rows_meeting(rule.formula, columns, len(table)) if rule else np.ones(len(table), bool)
    catalog = Catalog(
        table.source, columns, ids, table.row_numbers, table.notes, unreadable, groups, table.guessed_encoding
    )
    return Products(
        with_roles(catalog, shop, sections) if shop else catalog,
        scope.attributes,
        available,
        rule,
        tuple(show),
        _template(scope, "name", written.name),
        _template(scope, "url", written.url),
        _template(scope, "image", written.image),
        file,
        shop.changes_at if shop else None,
        checksum(),
        _categories(scope, written.category, columns, available),
        table.delimiter is not None,
    )


def hide_unnamed(scope: Scope) -> None:
    """Make private what the knowledge base never names, as a table may hold margins and stock."""
    for name, attribute in scope.attributes.items():
        if name not in scope.public and not attribute.private:
            scope.attributes[name] = replace(attribute, private=True, is_unnamed=True)


def _category_as_text(
    scope: Scope, table: Table, category: str | None, sections: dict[str, AttributeSection], columns: dict[str, Column]
) -> None:
    """Read the category again if it was taken for a list: "Brandy, armagnac and calvados" is one category."""
    for name in [name for name in scope.lists_by_chance if category and name_key(name) == name_key(category)]:
        scope.lists_by_chance.remove(name)
        columns |= _columns(scope, table, {name: sections[name].model_copy(update={"type": "text"})})[0]


def _categories(scope: Scope, name: str | None, columns: dict[str, Column], available: Array) -> "Categories | None":
    if name is None:
        return None
    from pickwise.catalog.categories import Categories

    with scope.reporting(("catalog", "category")):
        attribute = scope.attribute(name)
        if attribute.kind not in _NO_CATEGORY:
            return Categories(attribute.name, columns, available)
        raise InputError(f"{quoted(name)} is a {attribute.kind}, {_NO_CATEGORY[attribute.kind]}")
    return None


def _table(scope: Scope, written: CatalogSection, source: object) -> Table | None:
    if source is None:
        if ("catalog", "source") not in scope.damaged:
            scope.report(
                ("catalog",), "missing-key", '"catalog" lacks "source:", a file or address of products. Add it.'
            )
        return None
    expected = [section.column or name for name, section in written.attributes.items() if section.formula is None]
    options = ReadOptions(**written.read.model_dump(), expected=[*expected, *filter(None, [written.id, written.group])])
    if scope.reads_plainly:
        options = replace(options, shop=False, products_in=options.products_in or "rows")
    try:
        if isinstance(source, CatalogError):  # an address gave no table
            raise source
        table = read_table(source, options)
        scope.may_be_plain, scope.table_doubt = table.may_be_plain, table.doubt
        if len(table):
            return table
        raise CatalogError(f"{table.source} has no products. Add a row for each under the column names.")
    except CatalogError as error:
        scope.may_be_plain |= isinstance(error, ExportError)
        scope.report(("catalog", "source"), "catalog", str(error))
        return None


def _template(scope: Scope, key: str, text: str | None) -> Template | None:
    if text in scope.attributes:
        text = f"{{product.{text}}}"
    path = ("catalog", key)
    return scope.product_name(path, text) if key == "name" else scope.template(path, text, answers=False)


def _declare(scope: Scope, name: str, section: AttributeSection, column: Column) -> None:
    place = scope.document.place((*_ATTRIBUTES, name), key=True)
    less, more = tuple(section.less), tuple(section.more)
    label = section.label or spoken(name)
    if column.kind == "list" and not (section.type or section.separator):
        scope.lists_by_chance.add(name)
    scope.attributes[name] = Attribute(
        name, place, label, column.kind, column.unit, column.order, less, more, section.private, section.values,
        section.help,
    )  # fmt: skip


def _spec(scope: Scope, name: str, section: AttributeSection) -> ColumnSpec:
    path = (*_ATTRIBUTES, name)
    if section.order and section.type not in (None, "text"):
        scope.report((*path, "order"), "bad-value", f"Only text takes an order, not a {section.type}. Remove one.")
    if len(set(map(fold, section.order))) < len(section.order):
        scope.report((*path, "order"), "bad-value", "A value stands twice in this order. Remove one.")
    pattern = None
    with scope.reporting((*path, "extract")):
        check_pattern(section.extract or "")
        pattern = section.extract
    kind, blank = section.type or scope.kinds.get(name), section.blank
    if isinstance(blank, list):
        kind, blank = kind or "list", (section.separator or ",").join(blank)
    return ColumnSpec(
        section.column or name, kind, section.unit, section.order, pattern, section.values, section.missing, blank,
        section.separator, section.otherwise,
    )  # fmt: skip


def _columns(
    scope: Scope, table: Table, sections: dict[str, AttributeSection]
) -> tuple[dict[str, Column], dict[str, Unreadable]]:
    def read(job: tuple[str, ColumnSpec]) -> tuple[Column, Unreadable | None] | None:
        name, spec = job
        with scope.reporting((*_ATTRIBUTES, name, "column"), "catalog"):
            return read_column(table, spec)
        return None

    specs = {name: _spec(scope, name, section) for name, section in sections.items()}
    columns, unreadable = {}, {}
    for name, found in zip(specs, in_parallel(read, specs.items(), len(table)), strict=True):
        if found is None:
            scope.damaged.add((*_ATTRIBUTES, name))
            continue
        columns[name], bad_cells = found
        _declare(scope, name, sections[name], columns[name])
        if sections[name].type is None and not sections[name].order:
            scope.other_kinds[name] = partial(_other_kinds, columns[name])
        if bad_cells:
            unreadable[name] = bad_cells
    return columns, unreadable


def _other_kinds(column: Column) -> list[Kind]:
    """Return the other types that the column could be read as. Only one text beside two numbers may be lost."""
    if not column.known.any():
        return [kind for kind in get_args(Kind) if kind != column.kind]
    texts = column.spellings() if column.kind == "text" else []
    if texts and all(truth_of(text) is not None for text in texts):
        return ["boolean"]
    if len(texts) < _FEW and NumberReader(Cells.of(texts)).count_numbers() == len(texts) - 1 > 1:
        return ["number"]
    return ["list"] if any(mark in text for text in texts for mark in SEPARATORS) else []


def _formulas(scope: Scope, sections: dict[str, AttributeSection], columns: dict[str, Column], size: int) -> None:
    """Add the computed attributes to `columns`, each after those that it needs."""
    needs: dict[str, tuple[str, ...]] = {name: () for name, section in sections.items() if section.formula is not None}
    for name in needs:
        with suppress(RuleError):  # reported below
            needs[name] = parse(sections[name].formula or "").attributes
    while needs:
        ready = [name for name, others in needs.items() if needs.keys().isdisjoint(others)]
        name = next(iter(ready or needs))
        if not ready:
            message = f"The formula of {quoted(name)} goes round in a circle: it needs a value that needs it."
            scope.report((*_ATTRIBUTES, name, "formula"), "formula", message)
            scope.damaged.update((*_ATTRIBUTES, other) for other in needs)
            return
        del needs[name]
        if (column := _formula(scope, name, sections[name], columns, size)) is None:
            scope.damaged.add((*_ATTRIBUTES, name))
        else:
            columns[name] = column
            _declare(scope, name, sections[name], column)


def _formula(
    scope: Scope, name: str, section: AttributeSection, columns: dict[str, Column], size: int
) -> Column | None:
    path = (*_ATTRIBUTES, name, "formula")
    node, found = scope.expression(path, section.formula, product=True, questions=(), condition=False)
    if node is None or found is None:
        return None
    if found.several or found.kind == "text" or section.type not in (None, found.kind) or section.column:
        scope.report(path, "formula", "A formula gives a number or yes or no, and takes the place of a column.")
        return None
    if found.kind == "number":
        numbers = value_of(node, {}, lambda attribute: columns[attribute].numbers())
        return Column.of_numbers(np.broadcast_to(numbers, size), unit=section.unit)
    true, false = (rows_meeting(normal_form(node, negated), columns, size) for negated in (False, True))
    return Column.of_values("boolean", [None, True, False], true + 2 * false)
