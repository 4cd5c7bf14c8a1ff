"""What the shopper pays."""

import re
from dataclasses import replace
from itertools import permutations
from typing import Literal, TypeAlias

import numpy as np

from pickwise.authoring.drafting.concepts import CLERICAL, ID, PRICE, PRIVATE, STOCK, UNKNOWN_NUMBER, YEAR
from pickwise.authoring.drafting.currencies import with_currency
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.headers import free_name
from pickwise.authoring.drafting.rates import is_rate, left_out
from pickwise.authoring.drafting.reading import as_numbers
from pickwise.authoring.drafting.weighing import CLOSE, Inquiry, ranked, unsuitable
from pickwise.authoring.drafting.words import draft_words, header_pattern, is_just, says
from pickwise.catalog.arrow import Array
from pickwise.errors import CatalogError
from pickwise.quantities import is_currency, is_known, readings
from pickwise.text import quoted

_Relation: TypeAlias = Literal["named sale", "named price", "likely sale", "two offers", "likely cost"]

_LIKELY, _CONVINCING = 2.1, 4.0  # points
_COMPARED = 8  # candidates that are compared with each other


def find_price(inquiry: Inquiry) -> Feature | None:
    """Return the price. It alone keeps the concept, and its other forms are marked so that they are never asked."""
    shop = inquiry.sample.table.shop
    points = {each: _points(each, inquiry) for each in inquiry.columns if _may_be_money(each)}
    if "price" in inquiry.settled:
        parts = [_as_price(inquiry, each) for each in inquiry.named("price", most=2)]
        if len(parts) == 2 and (_ratios(*parts) > 1).sum() > (_ratios(*parts) < 1).sum():
            parts.reverse()  # the sale price goes first
    elif shop:
        parts = [each for each in points if each.header == shop.price]
    else:
        parts = _guess(inquiry, points)
    for other in inquiry.features:
        if other not in parts[:1]:
            _set_aside(other, parts)
    if not parts:
        return None
    first, regular = parts[0], parts[-1]
    spec = replace(first.spec, unit=first.spec.unit or regular.spec.unit)
    if 0 in first.counts and len(first.counts) > 2:
        spec = replace(spec, missing=("0", *spec.missing))
        first.remark = f"0 in {quoted(first.header)} is taken as not known."
    if regular is not first:
        missing = tuple(dict.fromkeys(("0", *spec.missing, *regular.spec.missing)))
        spec = replace(spec, otherwise=regular.header, missing=missing, extract=spec.extract or regular.spec.extract)
        inquiry.notes.append(f"The price is {quoted(first.header)} where a row has one, else {quoted(regular.header)}.")
        shared = " ".join(word for word in regular.label.split() if word in first.label.split())
        plain = re.sub(rf"^(?:{header_pattern('former')}) ", "", regular.label)
        first.label = shared if says(shared, "price") else plain
        first.name = free_name(first.label, {each.name for each in inquiry.features if each not in parts})
        regular.name = free_name(regular.label, {each.name for each in inquiry.features if each is not regular})
    price = inquiry.swap(first, inquiry.sample.read(spec))
    price.concept = PRICE
    inquiry.notes += _oddities(price, is_export=bool(shop))
    _refuse_unclear_point(inquiry, price)
    return with_currency(inquiry, price)


def label_as_price(price: Feature | None, language: str) -> None:
    """Shoppers should read "price", and not a code, or the trade's word for a list price or a sale price."""
    if price and (not says(price.label, "price") or is_just(price.label, "former") or says(price.label, "sale")):
        price.label = draft_words(language).TEXTS["price"]


def _unclear_thousands(feature: Feature) -> str | None:
    """Return what to mend, if amounts with three decimals suggest that a mark between thousands was misread."""
    thousandths = np.round(feature.numbers * 1000, 6)
    odd = feature.numbers[(thousandths % 1 == 0) & (thousandths % 10 != 0) & (feature.numbers < 1000)]
    if len(odd) < len(feature.numbers) / 4:
        return None
    return (
        f"{quoted(feature.header)} has amounts with three decimals, such as {odd[0]:g}. If that means "
        f"{odd[0] * 1000:,.0f}, write them in the table without a mark between the thousands."
    )


def _refuse_unclear_point(inquiry: Inquiry, price: Feature) -> None:
    """A measure may have three decimals throughout, but a price seldom does, and a wrong guess is a thousandfold."""
    table = inquiry.sample.table
    cells = table.column(price.header)
    texts = list(filter(None, cells.head(200).texts()))
    pointed = [text for text in texts if re.search(r"\d\.\d{3}(?![\d,.])", text)]
    if not (table.decimal or cells.holds_numbers) and len(pointed) > 0.9 * len(texts) and price.numbers.max() < 1000:
        raise CatalogError(
            f"{quoted(pointed[0])} in column {quoted(price.header)} is ambiguous: its point may mark decimals or "
            'thousands. Set read.decimal to "," if it marks thousands, and otherwise to ".".'
        )


def _oddities(price: Feature, *, is_export: bool) -> list[str]:
    """Return notes on prices that cannot be what shoppers pay, or that are lacking."""
    amounts, header = price.numbers, quoted(price.header)
    notes = list(filter(None, [_unclear_thousands(price)]))
    if not is_export and price.coverage < 0.8:
        notes.append(f"{header} has no price in {1 - price.coverage:.0%} of the rows, which no budget will find.")
    # Money has two decimals or none, and a figure in thousands mostly has one.
    is_in_tenths = (amounts % 1 != 0).mean() > 0.5 and (np.round(amounts * 10, 6) % 1 == 0).mean() > 0.9
    if is_in_tenths and not price.column.unit:
        notes.append(
            f"{header} runs from {amounts.min():g} to {amounts.max():g}. If those are thousands, write them in full "
            "in the table, as shoppers will type them so."
        )
    low, middle, high = np.quantile(amounts, [0.25, 0.5, 0.75])
    if high < 5 * low and len(far := amounts[(amounts < middle / 100) | (amounts > middle * 100)]) > len(amounts) / 50:
        notes.append(
            f"{len(far) / len(amounts):.0%} of {header} is a hundred times above or below the usual price, such as "
            f"{far[0]:,.0f}. If those stand for a price on request, empty their cells."
        )
    return notes


def _may_be_money(feature: Feature) -> bool:
    unit = feature.column.unit
    if feature.kind != "number" or (unit and is_known(unit) and not is_currency(unit)):
        return False
    return bool((feature.numbers < 0).mean() < 0.02 and feature.numbers.max() > 0)


def _as_price(inquiry: Inquiry, feature: Feature) -> Feature:
    if feature.kind in ("text", "list") and (numbers := as_numbers(inquiry.sample, feature, is_money=True)):
        numbers.spec = replace(numbers.spec, unit=numbers.column.unit)
        feature = inquiry.swap(feature, numbers)
    if not _may_be_money(feature):
        raise unsuitable("price", feature, "of amounts of money")
    return feature


def _is_scale(unit: str | None) -> bool:
    """Return whether the unit is a bare multiplier, such as ten thousand, by which money is counted."""
    return bool(unit) and not readings(unit or "")[0].dimension


def _is_money(feature: Feature) -> bool:
    return is_currency(feature.column.unit) or _is_scale(feature.column.unit)


def _points(feature: Feature, inquiry: Inquiry) -> float:
    """Weigh the header, the unit and the shape of the values."""
    label, concept = feature.label, feature.concept
    if concept in (PRIVATE, ID, STOCK, YEAR) or concept.key == "unit_price":
        return -np.inf
    unit = feature.column.unit or ""
    # Under a header that says price, a word that is not known is the currency. With a slash it makes a rate.
    is_counted_otherwise = bool(unit) and not _is_money(feature) and ("/" in unit or not says(label, "price"))
    points = 2.5 * _is_money(feature) - 2 * is_counted_otherwise
    if says(label, "price"):
        points += 3.5 - says(label, "cost") - (concept is not PRICE) - 2 * says(label, "minimum")
    elif re.search(rf"(?:{header_pattern('price')})\b", label.lower()):
        points += 1.5  # the end of a compound
    elif concept.key:
        points -= 3
    is_last = feature is [each for each in inquiry.columns if each.kind == "number"][-1]
    return points + _shape(feature.numbers) + 0.5 * is_last + 2 * (feature.coverage - 1)


def _shape(numbers: Array) -> float:
    """Return up to 3 points for numbers that look like prices: many, widely spread, and ending as prices do."""
    amounts = numbers[numbers > 0]
    distinct = np.unique(amounts)
    low, middle, high = np.quantile(amounts, [0.05, 0.5, 0.95])
    variety = min(1.0, len(distinct) / min(40, 0.8 * len(numbers)))
    spread = 1.5 <= high / low <= 300 and middle >= 5
    is_round = (amounts >= 1000) & (amounts % 50 == 0)
    endings = min(1.0, 2 * max(0, _share_ending_in_nine(amounts) - 0.15) + 0.8 * is_round.mean())
    return float(0.75 * variety + 0.75 * spread + 1.5 * endings * variety - 3 * (1 - len(amounts) / len(numbers)))


def _share_ending_in_nine(amounts: Array) -> float:
    cents = np.rint(amounts * 100)
    return float(np.mean(np.isin(cents % 100, (90, 95, 98, 99)) | ((amounts > 20) & (cents % 1000 == 900))))


def _guess(inquiry: Inquiry, points: dict[Feature, float]) -> list[Feature]:
    """Return the price's column, or the sale price's and the regular one's."""
    for rate, total in _unit_prices(inquiry, ranked(points, 1)[:_COMPARED]).items():
        rate.concept, points[rate] = CLERICAL, -np.inf
        points[total] += 1
        inquiry.notes.append(left_out(rate))
    candidates = ranked(points, -1)[:_COMPARED]
    if not candidates or points[candidates[0]] < _LIKELY + 0.75 * inquiry.knows_headers:
        if likely := _could_be_price(inquiry, points):
            inquiry.doubt("price", "No column is clearly the price, so there is no budget. Is it one of these?", likely)
        return []
    best = candidates[0]
    if not says(best.label, "price") and (mend := _unclear_thousands(best)):
        for each in filter(_unclear_thousands, candidates):
            each.concept = CLERICAL
        inquiry.doubt("price", f"There is no budget yet. {mend}", candidates)
        return []
    twins = [each for each in points if each is not best and _is_twin(each, best) and points[each] > -np.inf]
    parts = _paid(inquiry, best, twins)
    # What is called a price is a rival however it reads, unless it is the regular one beside a sale price.
    explained = (*parts, best, *twins) if says(parts[0].label, "sale") else parts
    called_so = [each for each in inquiry.columns if _is_another_price(each) and each not in explained]
    rivals = list(dict.fromkeys([*called_so, *(each for each in candidates if each not in (*twins, best))]))
    is_called_so = says(best.label, "price") and not says(best.label, "minimum")
    if not (is_called_so or (_is_money(best) and points[best] >= _CONVINCING)):
        why = f"{quoted(parts[0].header)} is taken as the price, but the table does not make that clear."
        inquiry.doubt("price", why, [*parts, *rivals])
    elif close := [each for each in rivals if each in called_so or points[best] - points[each] < CLOSE]:
        inquiry.doubt("price", _fits_as_well(parts[0], close[0]), [*parts, *close])
    return parts


def _could_be_price(inquiry: Inquiry, points: dict[Feature, float]) -> list[Feature]:
    """Return what is called a price, however it reads, and the varied numbers that nothing else explains."""
    called_so = [each for each in inquiry.columns if says(each.label, "price") and each.kind != "boolean"]
    unexplained = [
        each
        for each in ranked(points, -np.inf)
        if _is_money(each)
        or (points[each] > -np.inf and not inquiry.knows_headers)
        or points[each] >= _LIKELY
        or (not each.concept.key and (len(each.counts) > 5 or each.distinct_share > 0.5))
    ]
    # Amounts with cents go first, as counts and most measures have none.
    unexplained.sort(key=lambda each: -points[each] - _has_cents(each))
    return list(dict.fromkeys([*called_so, *unexplained]))


def _has_cents(feature: Feature) -> bool:
    cents = np.round(feature.numbers * 100, 6)
    return bool(not (cents % 1).any() and (cents % 10 != 0).mean() > 0.2)


def _is_another_price(feature: Feature) -> bool:
    """Return whether it may be the price at another shop, or on other terms."""
    label = feature.label
    return feature.concept is PRICE and not (says(label, "cost") or says(label, "former") or says(label, "minimum"))


def _ratios(one: Feature, other: Feature) -> Array:
    ours, theirs = one.column.numbers(), other.column.numbers()
    both = (ours > 0) & (theirs > 0)
    ratios: Array = ours[both] / theirs[both]
    return ratios


def _is_twin(one: Feature, other: Feature) -> bool:
    """Return whether two columns are prices of the same thing: one is never higher, and never far lower."""
    ratios = _ratios(one, other)
    if not len(ratios) or (one.concept.key and not says(one.label, "price") and not says(one.label, "sale")):
        return False
    ratios = ratios if np.median(ratios) <= 1 and ratios.mean() <= 1 else 1 / ratios
    if (ratios <= 1).mean() < 0.95 or np.median(ratios) < 0.3:
        return False
    if says(one.label, "price") or says(one.label, "sale"):
        return True
    # Without a word for it, the two must rise together more closely than chance would have them.
    spread = np.log(other.numbers[other.numbers > 0]).std()
    return len(ratios) >= 3 and bool(np.log(ratios).std() < 0.5 * spread)


def _paid(inquiry: Inquiry, best: Feature, twins: list[Feature]) -> list[Feature]:
    """Return what shoppers pay, of prices that go together. Unless the headers settle it, the author is asked."""
    prices = [each for each in (best, *twins) if not says(each.label, "cost")] or [best]
    if len(prices) == 1:
        return prices
    lower, higher = sorted(prices[:2], key=lambda each: _ratios(each, prices[0]).mean())
    if not len(_ratios(lower, higher)):
        return prices[:1]
    filled = {each: (each.column.numbers() > 0).mean() for each in (lower, higher)}
    reduced = [lower, higher] if filled[lower] < 1 else [lower]  # the higher one fills the gaps
    low, high = quoted(lower.header), quoted(higher.header)
    match _relation(lower, higher):
        case "named sale":
            return reduced
        case "named price":
            return [lower]
        case "likely sale":
            inquiry.doubt("price", f"{low} is taken as a sale price, as it is below {high}.", [lower, higher])
            return reduced
        case "two offers":
            taken, other = sorted((lower, higher), key=lambda each: -filled[each])
            inquiry.doubt("price", _fits_as_well(taken, other), [taken, other])
            return [taken]
        case "likely cost":
            lower.concept = PRIVATE if filled[lower] >= filled[higher] else CLERICAL
            why = f"{high} is taken as the price. {low} is lower: is it what shoppers pay?"
            inquiry.doubt("price", why, [higher, lower])
            return [higher]


def _relation(lower: Feature, higher: Feature) -> _Relation:
    """Tell what the lower of two prices is: by the headers, or else by how the two go together."""
    if says(lower.label, "sale") or says(higher.label, "former"):
        return "named sale"
    is_called_price = says(lower.label, "price")
    # Below a column that is called the price, one that is not may as well be a deposit.
    if (is_called_price or not says(higher.label, "price")) and _is_reduction(lower, higher):
        return "likely sale"
    if is_called_price and not says(higher.label, "price"):
        return "named price"
    if (_ratios(lower, higher) >= 1).any() and all(map(_is_another_price, (lower, higher))):
        return "two offers"
    # A cost seldom ends in 9.
    return "likely sale" if is_called_price and _share_ending_in_nine(lower.numbers) > 0.5 else "likely cost"


def _fits_as_well(taken: Feature, other: Feature) -> str:
    return f"{quoted(taken.header)} is taken as the price, but {quoted(other.header)} fits about as well."


def _is_reduction(lower: Feature, higher: Feature) -> bool:
    """A sale price is never above the regular one, only some products have one, and it saves more than a trifle.

    Either column may be blank where there is no sale, but prices that each have gaps of their own are two offers.
    """
    ratios = _ratios(lower, higher)
    has_lower, has_higher = (each.column.numbers() > 0 for each in (lower, higher))
    if (
        (ratios > 1).any()
        or not (ratios < 1).any()
        or ((has_lower > has_higher).any() and (has_higher > has_lower).any())
    ):
        return False
    is_occasional = (has_lower != has_higher).mean() > 0.1 or (ratios == 1).mean() > 0.1
    return bool(is_occasional and np.median(ratios[ratios < 1]) <= 0.95)


def _unit_prices(inquiry: Inquiry, candidates: list[Feature]) -> dict[Feature, Feature]:
    """Return the columns that are another candidate divided by a size, each with that other."""
    sizes = [each for each in inquiry.columns if each.kind == "number" and len(each.counts) > 2]
    return {
        rate: total
        for total, rate in permutations(candidates, 2)
        for size in sizes
        # Of two factors, the more varied is the rate.
        if size not in (total, rate) and len(rate.counts) >= len(size.counts) and is_rate(rate, size, total)
    }


def _set_aside(feature: Feature, parts: list[Feature]) -> None:
    """Keep a cost private, and any other price from being asked or taken for a trait of the product."""
    if feature.kind != "number" or feature.is_bookkeeping:
        return
    is_twin = bool(parts) and _may_be_money(feature) and _is_twin(feature, parts[0])
    if parts and feature not in parts and feature.concept is PRICE and says(feature.label, "cost"):
        feature.concept = PRIVATE
    elif is_twin or feature in parts or (parts and (feature.concept is PRICE or feature.concept.key == "unit_price")):
        feature.concept = CLERICAL
    elif feature.concept is PRICE:
        feature.concept = UNKNOWN_NUMBER
