"""Products that differ from one in a wished direction, and the trade-offs that a set really has."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from pickwise.engine.bits import Bits, Selection, cache_size, within
from pickwise.engine.matching import Matcher
from pickwise.knowledge_base.model import Attribute, KnowledgeBase, Scoring
from pickwise.knowledge_base.rules import tree
from pickwise.quantities import is_currency

Direction = Literal["less", "more"]
MAX_TRADE_OFFS = 3
_MAX_ATTRIBUTES = 5
_SIGNS: dict[Direction, str] = {"less": "<", "more": ">"}


class Wish(NamedTuple):
    attribute: str
    direction: Direction


class Critique(NamedTuple):
    row: int
    wish: Wish


class TradeOff(NamedTuple):
    gains: tuple[Wish, ...]
    loss: Wish | None
    size: int


class Critic:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        products = matcher.kb.products
        self.attributes = {
            name: each for name, each in products.attributes.items() if each.is_ordered and not each.private
        }
        self._tests = {
            Wish(name, direction): tree.Test(sign, tree.Attribute(name), tree.Answer(""), each.order)
            for name, each in self.attributes.items()
            for direction, sign in _SIGNS.items()
        }
        self._gains = _gains_to_offer(matcher.kb, list(self.attributes.values()))
        self._losses = [_opposite(gain) for gain in self._gains]
        self.meeting = lru_cache(cache_size(len(matcher.stock)) // 8)(self._meeting)

    def _meeting(self, row: int, wish: Wish) -> Selection:
        value = self._matcher.stock.columns[wish.attribute].cell(row)
        return self._matcher.sets.certain(self._tests[wish], {"": value})

    def narrow(self, bits: Bits, critiques: Sequence[Critique]) -> Bits:
        for row, wish in critiques:
            bits = within(bits, self.meeting(row, wish))
        return bits

    def trade_offs(self, bits: Bits, row: int) -> list[TradeOff]:
        """Compound critiques (Reilly et al., 2004): each gain, with the loss and further gain that go with it."""
        found: dict[frozenset[Wish], TradeOff] = {}
        for gain in self._gains:
            if trade_off := self._trade_off(bits, row, gain):
                found.setdefault(frozenset(trade_off.gains), trade_off)
            if len(found) == MAX_TRADE_OFFS:
                break
        return list(found.values())

    def _trade_off(self, bits: Bits, row: int, gain: Wish) -> TradeOff | None:
        among = within(bits, self.meeting(row, gain))
        if not (size := self._matcher.stock.count(among)):
            return None
        losses = [each for each in self._losses if each.attribute != gain.attribute]
        loss, size = self._commonest(among, size, row, losses)
        if loss:
            among = within(among, self.meeting(row, loss))
        others = [each for each in self._gains if each != gain and not (loss and each.attribute == loss.attribute)]
        second, size = self._commonest(among, size, row, others)
        return TradeOff((gain, second) if second else (gain,), loss, size)

    def _commonest(self, among: Bits, size: int, row: int, wishes: list[Wish]) -> tuple[Wish | None, int]:
        """The wish that most of the products meet, if half of them do, and how many are left with it."""
        sizes = self._matcher.stock.count_each(among, size, [self.meeting(row, wish) for wish in wishes])
        most = max(sizes, default=0)
        return (wishes[sizes.index(most)], most) if most * 2 >= size else (None, size)


def _gains_to_offer(kb: KnowledgeBase, attributes: list[Attribute]) -> list[Wish]:
    """On what the author shows or has words for, unless that is too little to trade."""
    ranked = sorted(attributes, key=lambda each: (each.name not in kb.products.show, not (each.less or each.more)))
    gains = {each: Wish(each.name, way) for each in ranked if (way := _better(kb, each))}
    featured = [wish for each, wish in gains.items() if each.name in kb.products.show or each.less or each.more]
    return (featured if len(featured) >= MAX_TRADE_OFFS else list(gains.values()))[:_MAX_ATTRIBUTES]


def _opposite(wish: Wish) -> Wish:
    return Wish(wish.attribute, "more" if wish.direction == "less" else "less")


def _better(kb: KnowledgeBase, attribute: Attribute) -> Direction | None:
    """Which way shoppers want an attribute to go, as far as the knowledge base shows it."""
    for dimension in kb.utility.values():
        for scoring in dimension.scorings:
            if scoring.attribute == attribute.name and (way := _scored_way(scoring, attribute)):
                return way
    matches = {question.match for question in kb.questions.values() if question.attribute is attribute}
    if is_currency(attribute.unit) or "at_most" in matches or (attribute.less and not attribute.more):
        return "less"
    return "more" if attribute.order or "at_least" in matches or (attribute.more and not attribute.less) else None


def _scored_way(scoring: Scoring, attribute: Attribute) -> Direction | None:
    if isinstance(scoring.scale, str):
        return "more" if scoring.scale == "higher" else "less"
    points = [points for _, points in sorted(scoring.scale.items())]
    if attribute.kind != "number" or points[0] == points[-1]:
        return None
    return "more" if points == sorted(points) else "less" if points == sorted(points, reverse=True) else None
