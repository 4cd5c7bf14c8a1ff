"""Customers and products in two dimensions, by principal components.

A customer is what they took and what they answered. Products alone would not do: most shoppers take only one.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from pickwise.authoring.report.figures import FEWEST_ON_MAP, Axis, Map, Spot
from pickwise.authoring.report.history import StoredHistory
from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.event_table import shopper_of
from pickwise.cf_fallback.scorers.inputs.profile import liked_threshold, strength

_SAMPLE, _PRODUCTS = 2000, 150
_SHARED_BY = 2  # what only one customer has relates them to no one


class Trait(NamedTuple):
    question: str | None  # None for a product
    key: Hashable


def customer_map(history: StoredHistory) -> Map | None:
    taken, conversations = _customers(history)
    sample = random.Random(0).sample(list(taken), min(len(taken), _SAMPLE))
    values: dict[Trait, Counter[Any]] = defaultdict(Counter)
    rows = []
    for customer in sample:
        traits = dict.fromkeys(Trait(None, product) for product in taken[customer])
        visits = (history.visits[each] for each in conversations.get(customer, ()) if each in history.visits)
        for answers in (each for visit in visits for each in visit.deciding_answers):
            for name, value in history.still_valid(answers).items():
                if value is not None:
                    traits[trait := Trait(name, history.bands.key(name, value))] = None
                    values[trait][value] += 1
        rows.append(traits)
    counts = Counter(trait for traits in rows for trait in traits)
    shared = [trait for trait, count in counts.most_common() if count >= _SHARED_BY]
    column = {trait: at for at, trait in enumerate(shared)}
    cells = [own for traits in rows if (own := tuple(sorted(column[each] for each in traits if each in column)))]
    if len(cells) < FEWEST_ON_MAP or min(len(shared), len(set(cells))) < 3:
        return None
    starts = np.cumsum([0, *map(len, cells)])
    matrix = sparse.csr_array((np.ones(starts[-1]), np.concatenate(cells), starts), (len(cells), len(shared)))
    analysis = PCA(2, svd_solver="arpack", random_state=0)
    points = analysis.fit_transform(normalize(matrix))
    sums = matrix.T @ points

    def text(at: int) -> str:
        question, key = trait = shared[at]
        if question is None:
            return history.products.name(str(key))
        return history.bands.text(question, dict(values[trait].most_common()))

    def spot(at: int) -> Spot:
        x, y = (sums[at] / counts[shared[at]]).round(4).tolist()
        return Spot(name=text(at), x=x, y=y, customers=counts[shared[at]])

    return Map(
        population=len(taken),
        customers=sorted(points.round(4).tolist()),
        products=[spot(at) for at in [at for at, trait in enumerate(shared) if trait.question is None][:_PRODUCTS]],
        axes=[
            Axis(explained=explained, low=_strongest(-loadings, text), high=_strongest(loadings, text))
            for explained, loadings in zip(analysis.explained_variance_ratio_, analysis.components_, strict=True)
        ],
    )


def _customers(history: StoredHistory) -> tuple[dict[str, list[str]], dict[str, dict[str, None]]]:
    """Return the products that each customer chose, bought or rated highly, and the conversations in which they did."""
    taken: dict[str, list[str]] = defaultdict(list)
    conversations: dict[str, dict[str, None]] = defaultdict(dict)
    liked = liked_threshold(history.events)
    for at, event in enumerate(history.events):
        # An event that is tied to nothing may be that of a customer who is already counted.
        if strength(event, liked) == 1 and (event.user is not None or event.conversation or event.basket):
            taken[customer := shopper_of(event, at)].append(event.product)
            if event.conversation:
                conversations[customer][event.conversation] = None
    return taken, conversations


def _strongest(loadings: Array, text: Callable[[int], str]) -> list[str]:
    return [text(at) for at in np.argsort(-loadings, kind="stable")[:2].tolist() if loadings[at] > 0.05]
