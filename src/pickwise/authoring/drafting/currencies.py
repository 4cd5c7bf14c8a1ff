"""The currency of the price: from its cells, from a column of its own, or from the author."""

import re
from dataclasses import replace

from pickwise.authoring.drafting.concepts import CLERICAL
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.reading import AMOUNT
from pickwise.authoring.drafting.roles import Doubt
from pickwise.authoring.drafting.weighing import Inquiry
from pickwise.errors import InputError
from pickwise.language import in_any_table
from pickwise.quantities import is_currency, is_known, readings
from pickwise.text import quoted


def with_currency(inquiry: Inquiry, price: Feature) -> Feature:
    unit, stated = price.spec.unit, _currency_column(inquiry)
    if "currency" in inquiry.settled:
        code = next(iter(inquiry.settled["currency"]), None)
        if code is None:
            return price
        if not is_currency(code):
            raise InputError(f"{quoted(code)} is no currency that pickwise knows. Give a code such as EUR or USD.")
        if (converted := _in_currency(inquiry, price, code)) is None:
            raise InputError(f"The prices in {quoted(price.header)} are in {unit}, not {code}. Leave the currency out.")
        return converted
    if stated:
        codes = list(dict.fromkeys(readings(str(text))[0].name for text, _ in stated.counts.most_common()))
        if len(codes) > 1:
            why = f"{quoted(stated.header)} names several currencies. Nothing is converted, so keep to one of them."
            inquiry.doubts.append(Doubt("currency", why, {code: price.samples() for code in codes[:4]}))
        return _in_currency(inquiry, price, codes[0]) or price
    if unit and not is_known(unit):
        inquiry.notes.append(
            f"Prices are shown with {quoted(unit)}, as in the table. It is no currency that pickwise knows."
        )
    elif not is_currency(unit):
        inquiry.notes.append(f"Nothing shows the currency of {quoted(price.header)}, so prices are shown without one.")
    elif unit == "USD":
        _doubt_dollars(inquiry, price)
    return price


def _doubt_dollars(inquiry: Inquiry, price: Feature) -> None:
    """Many currencies share the sign, and US dollars are not written with points between the thousands."""
    cells = inquiry.sample.table.column(price.header).head(50).texts()
    if foreign := [found[0] for cell in cells if (found := re.search(r"\$ ?\d+(\.\d{3})+", cell))]:
        why = "The $ is taken as US dollars, but those are not written with points between the thousands."
        inquiry.doubts.append(Doubt("currency", why, dict.fromkeys(("USD", "ARS", "CLP", "COP"), foreign[:3])))


def _currency_column(inquiry: Inquiry) -> Feature | None:
    for each in inquiry.columns:
        if each.kind == "text" and each.coverage > 0.5 and all(is_currency(str(text)) for text in each.counts):
            each.concept = CLERICAL
            return each
    return None


def _in_currency(inquiry: Inquiry, price: Feature, code: str) -> Feature | None:
    """Return the price in this currency, or None if its cells name another."""
    unit = price.spec.unit or ""
    scale = next((each for each in in_any_table("MULTIPLIERS_IN_UNITS") if unit.startswith(each)), "")
    spec = replace(price.spec, unit=scale + readings(code)[0].name)
    if unit and not is_known(unit) and not spec.extract:  # a local word for that currency
        spec = replace(spec, extract=AMOUNT)
    found = inquiry.sample.read(spec)
    return inquiry.swap(price, found) if found.known.sum() >= price.known.sum() / 2 else None
