"""Near misses, for a list that the matching products leave short."""

from typing import NamedTuple

from pickwise.engine.bits import Bits, Selection, both, holds, within
from pickwise.engine.nearness import Nearness
from pickwise.engine.ranking import Order, best_rows
from pickwise.engine.resolution import Resolution
from pickwise.engine.terms import Term


class Miss(NamedTuple):
    row: int
    unmet: list[str]


def find_alternatives(resolution: Resolution, nearness: Nearness, utility: Term, wanted: int) -> list[Miss]:
    """Those that miss the fewest answers; among them the nearest, then the most useful."""
    stock = resolution.matcher.stock
    remaining = resolution.allowed & ~resolution.bits
    if not remaining.any():
        return []
    meeting = _meeting(resolution)
    order = Order(utility, nearness=nearness.to_answers(list(meeting), resolution.kept, resolution.in_force))
    rows: list[int] = []
    at_most = [remaining] * (len(meeting) + 1)  # by answers gone through: who misses no more than are allowed so far
    fewer: list[Bits] | None = None
    while len(rows) < wanted and remaining.any():
        at_most = at_most[:1]
        for at, selection in enumerate(meeting.values()):
            bits = within(at_most[at], selection)
            at_most.append(bits if fewer is None else bits | fewer[at])
        fewer = at_most
        tier = at_most[-1] & remaining
        if size := tier.count():
            rows += best_rows(stock, tier, size, order, wanted - len(rows)).tolist()
            remaining = remaining ^ tier
    unmet = [name for name in resolution.in_force if name in meeting]
    return [Miss(row, [name for name in unmet if not holds(meeting[name], row)]) for row in rows]


def _meeting(resolution: Resolution) -> dict[str, Selection]:
    """Who meets each answer. Where answers only exclude a product together, the least important takes the blame."""
    matcher, earlier = resolution.matcher, dict(resolution.musts)
    meeting = {}
    for name in resolution.by_importance:
        if cluster := matcher.cluster_of.get(name):
            answer = {name: resolution.in_force[name]}
            selection = matcher.selection(cluster, earlier | answer)
            if selection is not False and len(cluster.questions) > 1:
                before = matcher.selection(cluster, earlier)
                if not isinstance(selection, bool) and not isinstance(before, bool):
                    selection = both(matcher.selection(cluster, resolution.musts | answer), selection | ~before)
            meeting[name] = selection
        if name in resolution.kept:
            earlier[name] = resolution.kept[name]
    return meeting
