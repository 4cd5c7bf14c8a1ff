"""What a conversation has been through. A turn knows only the present, which `back` or a restart replaces."""

from itertools import islice
from typing import Any, TypedDict

from pickwise.catalog.catalog import Catalog
from pickwise.models import Turn

_MAX_SEEN, _MAX_CHOICES = 500, 20  # a conversation may go on without end, and its row must not


class Choice(TypedDict):
    """How things stood when a product was chosen."""

    answers: dict[str, Any]
    dropped: list[str]
    place: int | None  # of its card in the list, from 1


class Journey(TypedDict):
    seen: dict[str, int]  # each product that was listed, with its latest place; the latest list comes last
    longest: int  # of the lists
    answered: dict[str, bool]  # each question that ever had an answer, and whether that was ever more than a waiver
    choices: dict[str, Choice]  # by product
    dropped: list[str]  # after the latest turn
    at_variants: bool  # the latest turn asked which variant


def journey_of(turn: Turn, catalog: Catalog, answers: dict[str, Any], dropped: list[str], shown: list[str]) -> Journey:
    """Return the journey of one turn, given what may be stored of it."""
    choices: dict[str, Choice] = {}
    if turn.chosen:
        place = _place(catalog, turn.chosen.id, turn.state.get("shown", ()))
        choices[turn.chosen.id] = {"answers": answers, "dropped": dropped, "place": place}
    return {
        "seen": {product: place for place, product in enumerate(shown, 1)},
        "longest": len(shown),
        "answered": {name: value is not None for name, value in answers.items()},
        "choices": choices,
        "dropped": dropped,
        "at_variants": turn.state.get("choosing") is not None,
    }


def joined(earlier: Journey | None, later: Journey | None) -> Journey | None:
    """Return both as one. Joining the same turn again changes nothing, so a write may be repeated."""
    if earlier is None or later is None:
        return later or earlier
    seen, choices, answered = earlier["seen"], earlier["choices"], earlier["answered"]
    if answered != later["answered"]:
        answered = answered | later["answered"] | {name: True for name, is_wish in answered.items() if is_wish}
    if latest := later["seen"]:
        seen = {product: place for product, place in seen.items() if product not in latest} | latest
        if len(seen) > _MAX_SEEN:
            seen = dict(list(seen.items())[-_MAX_SEEN:])
    if later["choices"]:  # a choice stays as it was first made, like its event
        choices = dict(islice((choices | later["choices"] | choices).items(), _MAX_CHOICES))
    return {
        "seen": seen,
        "longest": max(earlier["longest"], later["longest"]),
        "answered": answered,
        "choices": choices,
        "dropped": later["dropped"],
        "at_variants": later["at_variants"],
    }


def _place(catalog: Catalog, chosen: str, shown: list[str]) -> int | None:
    """The card may stand for another variant than the one that was chosen."""

    def product_of(variant: str) -> int | None:
        return None if (row := catalog.row_of(variant)) is None else catalog.product_of(row)

    product = product_of(chosen)
    return next((place for place, each in enumerate(shown, 1) if product_of(each) == product), None)
