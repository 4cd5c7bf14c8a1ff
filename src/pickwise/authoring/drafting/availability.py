"""Which products are on offer: those that are neither discontinued nor out of stock."""

import json
from typing import NamedTuple

import numpy as np

from pickwise.authoring.drafting.concepts import STOCK
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.roles import Roles
from pickwise.authoring.drafting.weighing import Inquiry, unsuitable
from pickwise.authoring.drafting.words import is_just, says
from pickwise.catalog.arrow import Array
from pickwise.catalog.cells import ColumnSpec
from pickwise.catalog.columns import Column
from pickwise.text import quoted

_RARE = 0.3  # the share of a table's products that is plausibly withdrawn
_IN_A_HEADING = 2  # cells: its text, and perhaps a row number


class _Sign(NamedTuple):
    """What one column says."""

    feature: Feature
    rule: str
    offered: Array  # for each sampled row
    unless: str  # for the author


def find_availability(inquiry: Inquiry) -> Feature | None:
    """Return whether each product is on offer, as a feature whose `rule` follows from its `sources`."""
    found = [sign for each in inquiry.columns if _may_tell(each) and (sign := _sign(each))]
    for sign in found:
        sign.feature.concept = STOCK
    if "available" in inquiry.settled:
        signs = [_settled(each) for each in inquiry.named("available", most=3)]
    else:
        signs = [each for each in found if each.offered.any()]  # a stock that nobody keeps up is 0 throughout
        if not found and not inquiry.knows_headers:
            _ask_about_exceptions(inquiry)
    if not signs:
        return None
    offered = np.logical_and.reduce([each.offered for each in signs])
    inquiry.notes += [f"Products are not offered where {quoted(each.feature.header)} {each.unless}." for each in signs]
    rules = [f"({each.rule})" if len(signs) > 1 and " or " in each.rule else each.rule for each in signs]
    return _availability(" and ".join(rules), offered, tuple(each.feature for each in signs))


def without_headings(inquiry: Inquiry, roles: Roles) -> Feature | None:
    """Return the availability, less a price list's headings: rows with no name, no price and hardly anything else."""
    before, marks = roles.available, tuple(filter(None, (roles.title, roles.price)))
    if not roles.title or (offered := np.logical_or.reduce([each.known for each in marks])).all():
        return before
    if np.sum([each.known[~offered] for each in inquiry.columns], axis=0).max() > _IN_A_HEADING:
        return before  # some of them are products with gaps
    lacking = "neither a name nor a price" if roles.price else "no name"
    inquiry.notes.append(f"Rows with {lacking} are taken as headings or empty rows, and are not offered.")
    rule = " or ".join(f"known(product.{each.name})" for each in marks)
    if before:
        rule, offered = f"({before.rule}) and ({rule})", offered & np.array(before.cells, bool)
    return _availability(rule, offered, (*before.sources, *marks) if before else marks)


def _availability(rule: str, offered: Array, sources: tuple[Feature, ...]) -> Feature:
    first, column = sources[0], Column.of_values("boolean", [False, True], offered)
    spec = ColumnSpec(first.header, "boolean")
    return Feature(spec, column, first.label, STOCK, first.name, rule=rule, sources=sources)


def _may_tell(feature: Feature) -> bool:
    """A text speaks for itself. A number or a flag must be called the stock, and not just have to do with it."""
    if feature.concept is not STOCK or feature.kind == "text":
        return feature.kind == "text"
    is_stock = all(says(word, "stock") or says(word, "stock_count") for word in feature.label.split())
    return is_stock or is_just(feature.label, "on_offer") or is_just(feature.label, "withdrawn")


def _settled(feature: Feature) -> _Sign:
    sign = _sign(feature)
    if sign is None or not sign.offered.any():
        raise unsuitable("available", feature, 'of yes and no, of numbers in stock, or of words such as "sold out"')
    feature.concept = STOCK
    return sign


def _sign(feature: Feature) -> _Sign | None:
    value = f"product.{feature.name}"
    if feature.kind == "number":
        rule, unless, offered = f"{value} > 0", "is 0", feature.column.numbers() > 0
    elif feature.kind == "boolean":
        is_rare = feature.concept is not STOCK and feature.counts[True] < _RARE * len(feature.cells)
        withdraws = is_just(feature.label, "withdrawn") or is_rare
        rule, unless = (f"not {value}", "says yes") if withdraws else (value, "says no")
        offered = np.array([cell is not withdraws for cell in feature.cells])
    elif gone := _words_for_gone(feature):
        rule = f"{value} not in {json.dumps(gone, ensure_ascii=False)}"
        unless, offered = (
            f"says {' or '.join(map(quoted, gone))}",
            np.array([cell not in gone for cell in feature.cells]),
        )
    else:
        return None
    # A blank cell withdraws nothing, also where only a later table has one.
    return _Sign(feature, f"not known({value}) or {rule}", offered | ~feature.known, unless)


def _words_for_gone(feature: Feature) -> list[str]:
    if feature.kind != "text" or len(feature.counts) > 12:
        return []
    texts = (str(cell) for cell in feature.column.values if cell)
    return [text for text in texts if is_just(text.rpartition("/")[2], "withdrawn")]  # also as a schema.org address


def _ask_about_exceptions(inquiry: Inquiry) -> None:
    """Under a header that is not understood, a rare yes, no or 0 may say what is not on offer."""
    if likely := [each for each in inquiry.columns if not each.concept.key and _has_rare_exceptions(each)]:
        inquiry.doubt("available", "All products are offered. Does one of these say which are on offer?", likely)


def _has_rare_exceptions(feature: Feature) -> bool:
    if feature.kind == "boolean":
        exceptions = min(feature.counts[True], feature.counts[False])
    elif feature.kind == "number" and not feature.column.unit and not (feature.numbers % 1).any():
        exceptions = feature.counts[0] or int((~feature.known).sum()) * ("0" in feature.spec.missing)
    else:
        return False
    return 0 < exceptions < _RARE * len(feature.cells)
