"""Near misses, for a list that the matching products leave short."""

from typing import NamedTuple

from pickwise.engine.bits import Selection, both, holds
from pickwise.engine.nearness import Nearness
from pickwise.engine.ranking import Order, best_rows
from pickwise.engine.resolution import Resolution
from pickwise.engine.terms import Term


class Miss(NamedTuple):
    row: int
    unmet: list[str]


def find_alternatives(resolution: Resolution, nearness: Nearness, utility: Term, wanted: int) -> list[Miss]:
    """The nearest to all the answers. Missing two by a hair may well beat missing one by far."""
    stock = resolution.matcher.stock
    others = stock.apart_from(resolution.allowed, resolution.bits.search(1))
    if not (size := others.count()):
        return []
    meeting = _meeting(resolution)
    order = Order(utility, nearness=nearness.to_answers(list(meeting), resolution.kept, resolution.in_force))
    names = [name for name in resolution.in_force if name in meeting]
    rows = best_rows(stock, others, size, order, wanted)
    return [Miss(row, [name for name in names if not holds(meeting[name], row)]) for row in rows]


def _meeting(resolution: Resolution) -> dict[str, Selection]:
    """Who meets each answer. Where answers only exclude a product together, the least important takes the blame."""
    matcher, earlier = resolution.matcher, dict(resolution.musts)
    meeting = {}
    for name in resolution.by_importance:
        if cluster := matcher.cluster_of.get(name):
            answer = {name: resolution.in_force[name]}
            selection = cluster.select(earlier | answer)
            if selection is not False and len(cluster.questions) > 1:
                before = cluster.select(earlier)
                if not isinstance(selection, bool) and not isinstance(before, bool):
                    selection = both(cluster.select(resolution.musts | answer), selection | ~before)
            meeting[name] = selection
        if name in resolution.kept:
            earlier[name] = resolution.kept[name]
    return meeting
