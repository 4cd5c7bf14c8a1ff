"""The columns that say which product a row is: its id and its name."""

import math
import re
from collections import Counter
from dataclasses import replace

import numpy as np

from pickwise.authoring.drafting.concepts import BRAND, CLERICAL, ID, PRIVATE, STOCK, UNKNOWN, YEAR
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.weighing import CLOSE, Inquiry, ranked
from pickwise.authoring.drafting.words import header_pattern, says
from pickwise.catalog.catalog import identify
from pickwise.catalog.table import Table
from pickwise.errors import CatalogError, InputError
from pickwise.text import fold, quoted

_LIKELY, _CONVINCING = 2.4, 3.5  # points
_MOST_PARTS = 5
_FILLED = 0.8  # the share of rows that must have a name


def find_id(inquiry: Inquiry) -> str | None:
    table = inquiry.sample.table
    if "id" in inquiry.settled:
        for feature in inquiry.named("id"):
            if fault := _fault(table, feature.header):
                raise InputError(f"{fault}, so it cannot be the id. Name a column with a value of its own in each row.")
            feature.concept = ID
            return feature.header
        return None
    faults = []
    for feature in sorted((each for each in inquiry.columns if each.concept is ID), key=_id_points, reverse=True):
        if not (fault := _fault(table, feature.header)):
            return feature.header
        faults.append(fault)
    inquiry.notes.append(f"Products are numbered by row, as {faults[0] if faults else 'no column looks like an id'}.")
    return None


def _id_points(feature: Feature) -> int:
    """A running number changes when the table is sorted, so a real id goes first."""
    is_running = feature.share_matching(r"\d+$") == 1 and bool({"0", "1", 0, 1} & feature.counts.keys())
    return 2 * bool(re.search(header_pattern("lasting_id"), feature.label.lower())) - is_running


def _fault(table: Table, header: str) -> str | None:
    try:
        blank = len(table) - len(identify(table, header)[0])
    except CatalogError:
        return f"{quoted(header)} repeats"
    return f"{quoted(header)} is blank in {blank:,} of the rows, which would be left out" if blank else None


def find_name(inquiry: Inquiry) -> tuple[list[Feature], Feature | None]:
    """Return the parts of a product's name, and the title among them."""
    if "name" in inquiry.settled:
        parts = inquiry.named("name", _MOST_PARTS)
        for part in parts:
            part.concept = UNKNOWN if part.concept in (PRIVATE, STOCK) else part.concept
        title = max(parts, key=lambda each: len(each.counts), default=None)
        if title:
            _find_brand(inquiry, title)
        return parts, title
    texts = [each for each in inquiry.columns if _may_name(each)]
    points = {each: _points(each, place) for place, each in enumerate(texts)}
    candidates = [each for each in ranked(points, 0) if _variety(each) >= 0.5 or says(each.label, "name")]
    if not candidates or points[candidates[0]] < _CONVINCING:
        _doubt_gaps(inquiry, candidates)
    if not candidates or points[candidates[0]] < _LIKELY:
        inquiry.doubt("name", "No column looks like a name, so one is made up of other values.", candidates)
        return [], None
    title = _in_full(candidates[0], texts)
    brand = _find_brand(inquiry, title)
    rivals = [each for each in candidates if each not in (title, brand) and not _is_copy(each, title)]
    if points[title] < _CONVINCING or (rivals and points[title] - points[rivals[0]] < CLOSE):
        why = f"{quoted(title.header)} is taken as the name, but the table does not make that clear."
        inquiry.doubt("name", why, [title, *rivals])
    if title.kind == "list":  # its commas are part of the name
        title = inquiry.swap(title, inquiry.sample.read(replace(title.spec, kind="text")))
    for copy in (each for each in texts if _is_copy(each, title)):
        copy.concept = CLERICAL
    inquiry.features[:] = [each for each in inquiry.features if not any(_is_copy(text, title) for text in each.sources)]
    parts = [brand, title] if brand and _needs_brand(title, brand) else [title]
    return _told_apart(inquiry, parts), title


def _doubt_gaps(inquiry: Inquiry, candidates: list[Feature]) -> None:
    """Many tables name a product only in the first of its rows."""
    for each in inquiry.columns:
        if each.kind == "text" and says(each.label, "name") and 0.1 < each.coverage <= _FILLED:
            why = (
                f"{quoted(each.header)} is not taken, as it is blank in {1 - each.coverage:.0%} of the rows. If those "
                "are variants of the row above, fill in the name and the other cells that they share."
            )
            inquiry.doubt("name", why, [*candidates[:3], each])


def _in_full(model: Feature, texts: list[Feature]) -> Feature:
    """Return a column that holds the model's name and tells its versions apart, or else the model."""
    if model.distinct_share > 0.9:
        return model
    for each in texts:
        if each.is_prose or each.kind != "text" or each.distinct_share <= 0.95 or each.share_matching(r"\S+ ") < 0.9:
            continue
        pairs = zip(model.cells, each.cells, strict=True)
        if np.mean([fold(str(part)) in fold(str(whole)) for part, whole in pairs]) > 0.8:
            return each
    return model


def _needs_brand(title: Feature, brand: Feature) -> bool:
    """A model needs its maker. A long title, or one of plain words, that few products share stands by itself."""
    is_in_words = title.share_matching(r"\D+ \D+ \D+$") > 0.6
    stands_alone = (is_in_words or title.mean_length > 30) and title.distinct_share > 0.8
    return brand.coverage > 0.8 and _share_within(brand, title) <= 0.5 and not stands_alone


def _is_copy(other: Feature, title: Feature) -> bool:
    alike = sum(ours == theirs for ours, theirs in zip(title.cells, other.cells, strict=True))
    return other.header != title.header and alike > 0.9 * len(title.cells)


def _may_name(feature: Feature) -> bool:
    if feature.kind not in ("text", "list") or feature.concept in (PRIVATE, STOCK) or feature.holds_links:
        return False
    return feature.coverage > _FILLED and feature.share_matching(r".*[^\W\d]") > 0.6


def _variety(feature: Feature) -> float:
    """Return 0 for one value throughout, and 1 if none repeats."""
    return math.log(len(set(feature.cells) - {None})) / math.log(max(2, int(feature.known.sum())))


def _points(feature: Feature, place: int) -> float:
    """Names hardly repeat, are a few words long, and stand near the front."""
    is_called_so = says(feature.label, "name") and not feature.concept.interest > UNKNOWN.interest
    is_about_else = feature.concept.interest not in (0, UNKNOWN.interest)
    return (
        4 * _variety(feature) ** 2
        + 2.5 * is_called_so
        + 0.75 / (1 + place / 2)
        - 1.5 * is_about_else
        - 2 * (feature.concept is ID)
        - 1 * (feature.concept is CLERICAL)
        - 1.5 * feature.is_prose
        - 1.5 * (feature.kind == "list")
        - feature.share_matching(r"[\d\W]") ** 2
        - feature.share_matching(r"\w+([-_]\w+){2,}$")  # as in an address
    )


def _share_within(part: Feature, title: Feature) -> float:
    """Return the share of titles that hold the first word of the other column."""
    pairs = list(zip(part.cells, title.cells, strict=True))[:: max(1, len(title.cells) // 500)]
    return float(np.mean([fold(str(word)).partition(" ")[0] in fold(str(name)) for word, name in pairs]))


def _find_brand(inquiry: Inquiry, title: Feature) -> Feature | None:
    """Return the product's own brand. That of a part, such as its processor, becomes a plain choice."""
    columns = inquiry.columns
    points = {}
    for each in columns:
        if each.kind != "text" or each is title or each.concept not in (BRAND, UNKNOWN):
            continue
        starts = np.mean([str(name).startswith(str(word)) for word, name in zip(each.cells, title.cells, strict=True)])
        # Where a model comes in versions, they all have one maker, which stands just before it.
        pairs = Counter(zip(title.cells, each.cells, strict=True))
        usual = {name: rows for (name, _), rows in reversed(pairs.most_common())}
        is_fixed = sum(usual.values()) > 0.8 * pairs.total()
        precedes = columns.index(each) == columns.index(title) - 1 and is_fixed and title.mean_length < 25
        points[each] = 2 * (each.concept is BRAND) + 2 * starts + 1.5 * precedes - 0.1 * len(each.label.split())
    fitting = (each for each in ranked(points, 1) if each.concept is BRAND or 1 < len(each.counts) < len(title.counts))
    brand = next(fitting, None)
    for each in points:
        each.concept = BRAND if each is brand else UNKNOWN
    return brand


def _told_apart(inquiry: Inquiry, parts: list[Feature]) -> list[Feature]:
    """Add a variant or a year, where that tells many rows of one name apart."""

    def names(features: list[Feature]) -> int:
        return len(set(zip(*(each.cells for each in features), strict=True)))

    variants = [each for each in inquiry.columns if says(each.label, "variant") and each.kind == "text"]
    years = [each for each in inquiry.columns if each.concept is YEAR and each.coverage > 0.95]
    for each in (*variants, *years[:1]):
        if names([*parts, each]) > (1 if each in variants else 1.3) * names(parts):
            parts = [*parts, each]
    if names(parts) < 0.7 * len(parts[0].cells):
        inquiry.notes.append("Many rows share a name. Add to catalog.name what tells them apart.")
    return parts
