"""One-shot requests: their arguments checked, the engine asked, and its outcome put in words."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from pickwise.engine.defaults import Votes
from pickwise.engine.engine import Engine, Outcome
from pickwise.engine.resolution import Resolution
from pickwise.engine.tastes import Lessons
from pickwise.errors import InputError
from pickwise.knowledge_base.answers import find_question, is_number, key_of, read_answers
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.language.wording.cards import Cards
from pickwise.language.wording.describing import Describer
from pickwise.models import Exclusion, Extra, Product, Result
from pickwise.recommender.handoff import Handoff, Memory, Shopper
from pickwise.recommender.results import Presenter
from pickwise.text import hint, quoted

if TYPE_CHECKING:
    from pickwise.recommender.extras import Extras
    from pickwise.recommender.variety import Variety

MAX_TOP = 1000


class Recommender:
    def __init__(self, kb: KnowledgeBase, memory: Memory | None = None, twin: "Recommender | None" = None) -> None:
        self.kb = kb
        self.engine: Engine = Engine(kb, twin.engine if twin else None)
        self.handoff = Handoff(self.engine, kb.history, memory) if kb.history and memory else None
        self.describer = Describer(kb)
        self.cards = Cards(self.describer)
        self.presenter = Presenter(self.engine, self.describer, self.cards)
        self._weighable = dict.fromkeys(name for name, dimension in kb.utility.items() if not dimension.private)
        self._count_keys = {name: tuple(map(key_of, each.offered)) for name, each in kb.questions.items()}
        self.extras: Extras | None = None
        if kb.goes_with:
            from pickwise.recommender import extras  # most advisors start without it

            self.extras = extras.Extras(self, twin.extras if twin else None)

    def screen(self, answers: object, product: object = None) -> None:
        """Refuse an unavailable product, and values that only it has, as unknown ones. A shopper's request starts here.

        It may be a product that is not launched yet. The shop's own program may ask about it.
        """
        read_answers(self.kb.questions, answers)
        if (row := self._find(product)) is not None and not self.kb.products.available[row]:
            raise no_such_product(product)

    def recommend(
        self, answers: object, top: int, priorities: object, weights: object, user: str | None, variety: object
    ) -> Result:
        resolution = self.engine.resolve(self._read_answers(answers), self.read_priorities(priorities))
        top, own = read_top(top), self.read_weights(weights)
        if not isinstance(variety, bool):
            raise InputError(f"variety is true or false, not {quoted(variety)}.")
        outcome = self.outcome(resolution, top, own, user)
        if variety and top and not own:
            outcome = self.variety.pages(outcome, 0, top)
        return self.presenter.result(outcome, 1 if variety else None)

    @cached_property
    def variety(self) -> "Variety":
        from pickwise.recommender.variety import Variety  # the first question comes without it

        return Variety(self.engine, self.describer, self.cards)

    def outcome(
        self,
        resolution: Resolution,
        top: int,
        weights: Mapping[str, float] | None,
        user: str | None,
        conversation: str | None = None,
        lessons: Lessons | None = None,
    ) -> Outcome:
        if self.handoff is None:
            return self.engine.recommend(resolution, top, weights, lessons=lessons)
        return self.handoff.outcome(resolution, top, weights, Shopper(user, conversation), lessons)

    def knows(self, user: str | None, conversation: str | None) -> bool:
        return self.handoff is not None and user is not None and self.handoff.knows(Shopper(user, conversation))

    def votes(self, resolution: Resolution) -> Votes | None:
        return self.handoff.votes(resolution) if self.handoff else None

    def counts(self, answers: object, priorities: object) -> dict[str, dict[Any, int]]:
        given, counter = self._read_answers(answers), self.engine.counter
        base = counter.base(self.engine.resolve(given, self.read_priorities(priorities)))
        counted, keys = counter.count_open(base, given), self._count_keys
        return {name: dict(zip(keys[name], counts)) for name, counts in counted.items()}

    def why_not(self, product: object, answers: object) -> list[Exclusion]:
        row = self.row_of(product)
        return self.presenter.exclusions(self.engine.resolve(self._read_answers(answers)), row)

    def similar(self, product: object, answers: object, top: int) -> list[Product]:
        row, resolution = self.row_of(product), self.engine.resolve(self._read_answers(answers))
        ranker = self.handoff.ranker_for_likeness() if self.handoff else None
        learned = ranker.likeness(row, np.arange(len(self.kb.products.catalog))) if ranker else None
        outcome, likeness = self.engine.similar(resolution, row, read_top(top), learned)
        return self.presenter.similar(outcome, row, likeness)

    def goes_with(self, product: object, answers: object, top: int) -> list[Extra]:
        row, resolution, top = self.row_of(product), self.engine.resolve(self._read_answers(answers)), read_top(top)
        return self.extras.of(row, resolution, top) if self.extras else []

    def _read_answers(self, answers: object) -> dict[str, Any]:
        return read_answers(self.kb.questions, answers, for_shopper=False)

    def row_of(self, product: object) -> int:
        if (row := self._find(product)) is None:
            raise no_such_product(product)
        return row

    def _find(self, product: object) -> int | None:
        is_id = isinstance(product, str) or (isinstance(product, int | np.integer) and is_number(product))
        return self.kb.products.catalog.row_of(str(product).strip()) if is_id else None

    def read_priorities(self, priorities: object) -> tuple[str, ...]:
        if priorities is None:
            return ()
        if isinstance(priorities, str) or not isinstance(priorities, Sequence):
            raise InputError("Priorities are a list of question names, the most important first.")
        return tuple(dict.fromkeys(find_question(self.kb.questions, name).name for name in priorities))

    def read_weights(self, weights: object) -> dict[str, float] | None:
        if weights is None:
            return None
        if not isinstance(weights, (dict, Mapping)):
            raise InputError("Weights are a mapping from the utility's dimensions to numbers.")
        checked = {}
        for name, weight in weights.items():
            # With all the weight on a private dimension, the scores would spell out its values.
            if name not in self._weighable:
                raise InputError(f"There is no dimension {quoted(name)}. {hint(str(name), self._weighable)}")
            if not is_number(weight) or weight < 0:
                raise InputError(f"The weight of {quoted(name)} must be finite and not negative, not {quoted(weight)}.")
            checked[name] = float(weight)
        if checked and not any(checked.values()):
            raise InputError("The weights are all zero. Give a dimension a weight above 0.")
        return checked or None


def no_such_product(product: object) -> InputError:
    return InputError(f"There is no product with the id {quoted(product)}. Take an id from a result.")


def read_top(top: object) -> int:
    if not (type(top) is int or isinstance(top, np.integer)) or not 0 <= top <= MAX_TOP:
        raise InputError(f"top is a whole number from 0 to the limit of {MAX_TOP:,}, not {quoted(top)}.")
    return int(top)
