"""Every way of fitting a scorer, each with the settings worth trying."""

import importlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from pickwise.cf_fallback.customer import Group
from pickwise.cf_fallback.scorers.protocol import Fitted, remembering
from pickwise.training.log import Log
from pickwise.training.methods import associating, counting, factorising, simple

MEMORIES = (None, 20.0, 3.0)
_ON_IMPLICIT = ("ALS", "embeddings")


class Method(NamedTuple):
    fit: Callable[..., Fitted | None]  # takes the log and one of `choices`; None where the history does not suit it
    choices: Sequence[dict[str, Any]] = ({},)
    is_personal: bool = True  # if so it needs the customer's events, and how fast they fade is tuned too


def _each(**settings: Sequence[Any]) -> list[dict[str, Any]]:
    return [dict(zip(settings, values, strict=True)) for values in zip(*settings.values(), strict=True)]


METHODS = {
    "random": Method(simple.chance, is_personal=False),
    "popularity": Method(simple.popularity, _each(half_life=(None, 0.2, 0.05, 0.015)), False),
    "similar answers": Method(simple.similar_answers, _each(sharpness=(1.0, 2.5, 6.0)), False),
    "repeats": Method(simple.repeats),
    "content: attributes": Method(simple.shared_traits),
    "content: text": Method(simple.shared_words),
    "content: nearest": Method(counting.nearest_by_words),
    "co-occurrence": Method(counting.co_occurrence, _each(in_baskets=(False, True, True), half_life=(None, None, 0.1))),
    "association rules": Method(associating.association_rules),
    "item neighbours": Method(counting.item_neighbours, _each(centred=(False, True))),
    "user neighbours": Method(counting.user_neighbours, _each(centred=(False, False, True), count=(40, 200, 100))),
    "next product": Method(counting.next_product, _each(reach=(3, 30))),
    "SVD": Method(factorising.svd, _each(factors=(8, 24, 64))),
    "ALS": Method(factorising.als, _each(confidence=(3.0, 12.0), regularization=(10.0, 60.0))),
    "EASE": Method(factorising.ease, _each(regularization=(60.0, 400.0))),
    "embeddings": Method(factorising.embeddings),
}


def serving(group: Group, names: Iterable[str]) -> list[str]:
    return [name for name in names if group == "known" or not METHODS[name].is_personal]


def loadable() -> tuple[list[str], list[str]]:
    """The methods that can run here, and a note on any that cannot."""
    try:
        importlib.import_module("implicit.cpu.als")
    except (ImportError, OSError) as error:
        note = (
            f"{' and '.join(_ON_IMPLICIT)} were left out, because implicit does not load here ({error}). "
            "On Debian and Ubuntu it needs the package libgomp1."
        )
        return [name for name in METHODS if name not in _ON_IMPLICIT], [note]
    return list(METHODS), []


def fit(name: str, log: Log, choice: dict[str, Any], memory: float | None = None) -> Fitted | None:
    fitted = METHODS[name].fit(log, **choice)
    return fitted and remembering(fitted, memory)
