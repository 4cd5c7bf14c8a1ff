"""Replays the same shoppers through two knowledge bases, to show whose results an edit changes."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from pickwise.authoring.shoppers import Shoppers
from pickwise.authoring.testing import Trial
from pickwise.dialog.recommender import Recommender
from pickwise.dialog.state import still_valid
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.models import Model
from pickwise.progress import Progress, silently
from pickwise.wording.results import plain_answers

TOP = 10
_EXAMPLES = 5
_PRODUCTS = 20
_STATUSES = ("matched", "relaxed", "incomplete", "none")  # from best to worst

Source = Literal["test", "simulated", "stored"]
Change = Literal["dead_end", "way_out", "first", "list", "count"]


class Side(Model):
    status: str
    count: int
    products: list[str]
    dropped: list[str]
    refused: list[str]  # answers that this knowledge base does not take


class Example(Model):
    change: Change
    source: Source
    name: str | None
    answers: dict[str, Any]
    old: Side
    new: Side


class Movement(Model):
    id: str
    name: str
    old: int  # the number of shoppers' lists that it is on
    new: int


class Difference(Model):
    shoppers: dict[str, int]  # by source
    changed: int
    changes: dict[str, int]  # by kind
    examples: list[Example]
    gained: list[Movement]
    lost: list[Movement]
    tests_broken: list[str]
    tests_mended: list[str]
    products_added: int
    products_removed: int


class _Shopper(NamedTuple):
    source: Source
    answers: dict[str, Any]  # in JSON form
    name: str | None = None
    priorities: Sequence[str] = ()
    weights: dict[str, float] | None = None


class _Version:
    def __init__(self, kb: KnowledgeBase, by_name: bool) -> None:
        self.kb, self.recommender, self._by_name = kb, Recommender(kb), by_name
        self.shoppers = Shoppers(self.recommender.engine)
        self.listed = Counter[str]()
        self.cards: dict[str, tuple[str, str]] = {}

    def key(self, row: int) -> str:
        card = self.recommender.presenter.cards.of(row)
        self.cards.setdefault(key := card.name if self._by_name else card.id, (card.id, card.name))
        return key

    def offered(self) -> set[str]:
        stock = self.recommender.engine.stock
        if self._by_name:
            return {self.recommender.presenter.cards.make(row).name for row in stock.available.search(1)}
        return {
            product for product, is_on in zip(stock.catalog.all_ids(), self.kb.products.available, strict=True) if is_on
        }

    def passes(self) -> dict[str, bool]:
        return {case.name: not any(Trial(self.recommender, case).failures()) for case in self.kb.tests}

    def serve(self, shopper: _Shopper, facts: dict[str, Any]) -> tuple[Side, list[str]]:
        """`facts` stand in for the required answers that the shopper lacks."""
        engine = self.recommender.engine
        given, refused = still_valid(self.kb, shopper.answers)
        given = still_valid(self.kb, facts)[0] | given
        weights = {name: weight for name, weight in (shopper.weights or {}).items() if name in self.kb.utility}
        resolution = engine.resolve(given, tuple(shopper.priorities))
        outcome = engine.recommend(resolution, TOP, weights if any(weights.values()) else None)
        keys = list(map(self.key, outcome.rows))
        self.listed.update(set(keys))
        names = [self.cards[key][1] for key in keys]
        return Side(
            status=resolution.status, count=outcome.count, products=names, dropped=resolution.dropped, refused=refused
        ), keys


def compare(
    old_kb: KnowledgeBase,
    new_kb: KnowledgeBase,
    stored: Sequence[dict[str, Any]],
    count: int,
    seed: int,
    progress: Progress = silently,
) -> Difference:
    """`stored` are the answers of earlier conversations."""
    # Row numbers shift when a catalog changes, so without ids products go by their names.
    by_name = all(kb.products.catalog.ids is None and kb.products.name for kb in (old_kb, new_kb))
    old, new, chance = _Version(old_kb, by_name), _Version(new_kb, by_name), random.Random(seed)
    shoppers = [
        *_tests(old_kb, new_kb),
        *_simulated(old, new, count, chance),
        *(_Shopper("stored", each) for each in stored),
    ]
    found: dict[Change, list[Example]] = {}
    for shopper in progress(shoppers, "Shoppers"):
        facts = {} if shopper.source == "test" else _facts(new, chance) | _facts(old, chance)
        (before, old_keys), (after, new_keys) = old.serve(shopper, facts), new.serve(shopper, facts)
        if change := _change(before, after, old_keys, new_keys):
            example = Example(
                change=change,
                source=shopper.source,
                name=shopper.name,
                answers=facts | shopper.answers,
                old=before,
                new=after,
            )
            found.setdefault(change, []).append(example)
    cards = old.cards | new.cards
    moves = sorted(cards, key=lambda key: -abs(new.listed[key] - old.listed[key]))
    movements = [
        Movement(id=cards[key][0], name=cards[key][1], old=old.listed[key], new=new.listed[key]) for key in moves
    ]
    passed, passes, offered, offers = old.passes(), new.passes(), old.offered(), new.offered()
    return Difference(
        shoppers=dict(Counter(shopper.source for shopper in shoppers)),
        changed=sum(map(len, found.values())),
        changes={change: len(examples) for change, examples in found.items()},
        examples=[each for examples in found.values() for each in sorted(examples, key=_simplicity)[:_EXAMPLES]],
        gained=[each for each in movements if each.new > each.old][:_PRODUCTS],
        lost=[each for each in movements if each.new < each.old][:_PRODUCTS],
        tests_broken=[name for name, is_passed in passes.items() if not is_passed and passed.get(name, True)],
        tests_mended=[name for name, is_passed in passes.items() if is_passed and not passed.get(name, True)],
        products_added=len(offers - offered),
        products_removed=len(offered - offers),
    )


def _tests(*kbs: KnowledgeBase) -> Iterator[_Shopper]:
    for case in {case.name: case for kb in kbs for case in kb.tests}.values():
        yield _Shopper("test", plain_answers(case.answers), case.name, case.priorities, case.weights)


def _simulated(old: _Version, new: _Version, count: int, chance: random.Random) -> Iterator[_Shopper]:
    """Every answer on its own, then shoppers who give some of theirs; from both sides, so that new options are met."""
    drawn = [{}, *old.shoppers.single_answers(), *new.shoppers.single_answers()]
    for number in range(count):
        wishes = [pair for pair in (old, new)[number % 2].shoppers.draw(chance).items() if pair[1] is not None]
        drawn.append(dict(chance.sample(wishes, chance.randint(min(2, len(wishes)), len(wishes)))))
    for answers in {frozenset(each.items()): each for each in drawn}.values():
        yield _Shopper("simulated", plain_answers(answers))


def _facts(version: _Version, chance: random.Random) -> dict[str, Any]:
    required = version.recommender.engine.matcher.required
    wishes = version.shoppers.draw(chance) if required else {}
    return plain_answers({each.name: wishes[each.name] for each in required if wishes[each.name] is not None})


def _change(old: Side, new: Side, old_keys: list[str], new_keys: list[str]) -> Change | None:
    if old.status != new.status:
        return "dead_end" if _STATUSES.index(new.status) > _STATUSES.index(old.status) else "way_out"
    if old_keys != new_keys:
        return "first" if old_keys[:1] != new_keys[:1] else "list"
    return "count" if old.count != new.count else None


def _simplicity(example: Example) -> tuple[bool, int]:
    return example.source != "test", len(example.answers)
