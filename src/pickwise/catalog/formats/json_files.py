"""JSON and JSON Lines."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pickwise.catalog.formats.grid import HEAD_ROWS, TableOutline, likeliest_tables, table_from_rows
from pickwise.catalog.formats.values import cells_of_values, columns_of, fields_of
from pickwise.catalog.table import ReadOptions, Table
from pickwise.errors import CatalogError
from pickwise.text import hint, quoted

_SPACE = re.compile(r"\s*")


def read_json(text: str, options: ReadOptions, source: str) -> Table:
    try:
        documents, lines = _documents(text, source)
        if options.shop and (products := _shopify_products(documents, options.records)):
            from pickwise.catalog.shops.shopify_json import read_products  # other files start without it

            numbers = lines if len(lines) == len(products) > 1 else range(1, len(products) + 1)
            return replace(read_products(products, numbers, source), may_be_plain=True)
        if len(documents) > 1 and not options.records:
            return _table(documents, lines, options, source)
        records = [record for document in documents for record in _records(document, options, source)]
        return _table(records, range(1, len(records) + 1), options, source)
    except RecursionError:
        raise CatalogError(f"{source} is nested too deeply. Give each product as one flat object.") from None


def _documents(text: str, source: str) -> tuple[list[Any], list[int]]:
    """Return every top-level value, and the line on which each starts."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)
    documents, lines, line, counted, at = [], [], 1, 0, 0
    while (gap := _SPACE.match(text, at)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            document, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise CatalogError(f"{source}, {place}: this is not valid JSON ({error.msg}).") from None
        except ValueError as error:
            raise CatalogError(f"{source}, from line {line}: {error}.") from None
        documents.append(document)
        lines.append(line)
    return documents, lines


def _shopify_products(documents: list[Any], path: str | None) -> list[Any]:
    """Return the products of all documents if they are Shopify's, and else none."""
    products: list[Any] = []
    for document in documents:
        held = (_value_at(document, key) for key in ([path] if path else ["products", "product"]))
        found = next((each for each in held if each is not None), None if path else document)
        products += found if isinstance(found, list) else [found]
    for product in products[:HEAD_ROWS]:
        match product:
            case {"price_varies": _}:  # a theme's /products/HANDLE.js, which counts in cents
                break
            case {"handle": str(), "variants": [{"price": str() | int() | float()}, *_]}:
                return products
    return []


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {quoted(key)} stands twice in one object. Remove one")
    return fields


def _records(document: Any, options: ReadOptions, source: str) -> list[Any]:
    """Return the products in a document: the list that `read.records` names, or else the likeliest one."""
    if isinstance(document, list) and not options.records:
        return document
    found = dict(_record_lists(document, ""))
    if options.records:
        if options.records not in found:
            raise CatalogError(f"{source} has no products at {quoted(options.records)}. {hint(options.records, found)}")
        return found[options.records]
    if isinstance(document, dict):
        found[""] = _records_by_id(document) or [document]
    names = {path: fields_of(records[0]) for path, records in found.items() if records}
    if not options.expected:  # a list is likelier to hold the products than whatever holds the list
        names = {path: names[path] for path in names if isinstance(_value_at(document, path), list)} or names
    if "" in names and len(names) > 1 and len(found[""]) == 1 and not set(options.expected) & names[""].keys():
        del names[""]
    outlines = {path: TableOutline(each, len(found[path]), len(each)) for path, each in names.items()}
    paths = likeliest_tables(outlines, options.expected)
    if len(paths) > 1:
        paths = [path for path in paths if path]
    if len(paths) > 1:
        raise CatalogError(f"{source} holds several lists. Name the one to read as read.records. {hint('', paths)}")
    return found[paths[0]] if paths else []


def _value_at(document: Any, path: str) -> Any:
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def _record_lists(node: Any, prefix: str) -> Iterator[tuple[str, list[Any]]]:
    """Yield each list that may hold the products, with its dotted path."""
    for key, value in node.items() if isinstance(node, dict) else ():
        if isinstance(value, list) and all(isinstance(item, dict) for item in value):
            yield prefix + key, value
        elif isinstance(value, dict):
            if keyed := _records_by_id(value):
                yield prefix + key, keyed
            yield from _record_lists(value, f"{prefix}{key}.")


def _records_by_id(node: dict[str, Any]) -> list[Any]:
    """If the object holds products under their ids, return them with the id as the column "key"."""
    values = list(node.values())
    if len(values) > 1 and all(isinstance(value, dict) for value in values) and values[0].keys() & values[1].keys():
        return [{"key": key, **record} for key, record in node.items()]
    return []


def _table(records: list[Any], numbers: Sequence[int], options: ReadOptions, source: str) -> Table:
    if records and all(isinstance(record, list) for record in records):
        return table_from_rows(records, options, source, typed=True)
    for number, record in zip(numbers, records, strict=True):
        if not isinstance(record, dict):
            example = '{"name": ...}'
            raise CatalogError(f"{source}, row {number}: {quoted(record)} is no product. Write each as {example}.")
    columns = columns_of(records, source)
    return Table(source, list(columns), list(map(cells_of_values, columns.values())), np.array(numbers, np.int64))
