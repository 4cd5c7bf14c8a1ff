"""Products that differ from one in a wished direction, and the trade-offs that a set really has."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pickwise.engine.bits import Bits, Selection, within
from pickwise.engine.matching import Matcher
from pickwise.knowledge_base.model import Attribute, KnowledgeBase
from pickwise.knowledge_base.rules import tree
from pickwise.quantities import is_currency

Direction = Literal["less", "more"]
MAX_TRADE_OFFS = 3
_MAX_ATTRIBUTES = 5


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
        ranked = sorted(
            self.attributes.values(), key=lambda each: (each.name not in products.show, not (each.less or each.more))
        )
        gains = (Wish(each.name, way) for each in ranked if (way := _better(matcher.kb, each)))
        self._gains = list(gains)[:_MAX_ATTRIBUTES]

    def meeting(self, row: int, wish: Wish) -> Selection:
        value = self._matcher.stock.columns[wish.attribute].cell(row)
        return self._matcher.sets.certain(self._tests[wish], {"": value})

    def narrow(self, bits: Bits, critiques: Sequence[Critique]) -> Bits:
        for row, wish in critiques:
            bits = within(bits, self.meeting(row, wish))
        return bits

    def trade_offs(self, bits: Bits, row: int) -> list[TradeOff]:
        """Compound critiques (Reilly et al., 2004): for each gain, the loss and further gain that most often go with it."""
        stock = self._matcher.stock
        better = {wish: self.meeting(row, wish) for wish in self._gains}
        worse = {loss: self.meeting(row, loss) for loss in map(_opposite, self._gains)}

        def commonest(among: Bits, size: int, wishes: dict[Wish, Selection], used: set[str]) -> tuple[Wish | None, int]:
            free = {wish: selection for wish, selection in wishes.items() if wish.attribute not in used}
            sizes = stock.count_each(among, size, list(free.values()))
            return max(zip(free, sizes, strict=True), key=lambda pair: pair[1], default=(None, 0))

        found: dict[frozenset[Wish], TradeOff] = {}
        for gain, selection in better.items():
            among = within(bits, selection)
            if not (size := stock.count(among)):
                continue
            gains: tuple[Wish, ...] = (gain,)
            loss, losing = commonest(among, size, worse, {gain.attribute})
            if loss and losing:
                among, size = within(among, worse[loss]), losing
            second, gaining = commonest(among, size, better, {gain.attribute, loss.attribute if loss else ""})
            if second and gaining * 2 >= size:
                gains, size = (gain, second), gaining
            found.setdefault(frozenset(gains), TradeOff(gains, loss if losing else None, size))
            if len(found) == MAX_TRADE_OFFS:
                break
        return list(found.values())


_SIGNS: dict[Direction, str] = {"less": "<", "more": ">"}


def _opposite(wish: Wish) -> Wish:
    return Wish(wish.attribute, "more" if wish.direction == "less" else "less")


def _better(kb: KnowledgeBase, attribute: Attribute) -> Direction | None:
    """Which way shoppers want an attribute to go, as far as the knowledge base shows it."""
    for scoring in (scoring for dimension in kb.utility.values() for scoring in dimension.scorings):
        if scoring.attribute != attribute.name:
            continue
        if isinstance(scoring.scale, str):
            return "more" if scoring.scale == "higher" else "less"
        points = [points for _, points in sorted(scoring.scale.items())]
        if attribute.kind == "number" and points[0] != points[-1] and points in (sorted(points), sorted(points)[::-1]):
            return "more" if points[0] < points[-1] else "less"
    matches = {question.match for question in kb.questions.values() if question.attribute is attribute}
    if is_currency(attribute.unit) or "at_most" in matches or (attribute.less and not attribute.more):
        return "less"
    return "more" if attribute.order or "at_least" in matches or (attribute.more and not attribute.less) else None
