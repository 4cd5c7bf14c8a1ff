"""What rules, matches and scores mean for one product. Shares no evaluator with the fast path, which is held to it."""

import operator
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import pairwise
from typing import Any, TypeAlias

from pickwise.engine.reference.words import mentions
from pickwise.knowledge_base.model import Attribute, Constraint, Dimension, KnowledgeBase, Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import NOTHING_TO_AVOID, Except, Range
from pickwise.text import fold

Values: TypeAlias = Mapping[str, Any]
Truth: TypeAlias = bool | None  # None is "undecided"

_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "in": lambda item, whole: item in whole, "not in": lambda item, whole: item not in whole,
    "any": lambda items, others: not set(items).isdisjoint(others),
}  # fmt: skip
_ARITHMETIC: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "min": min, "max": max,
}  # fmt: skip


def product_at(kb: KnowledgeBase, row: int) -> dict[str, Any]:
    return {name: column.cell(row) for name, column in kb.products.catalog.columns.items()}


def variable(node: tree.Answer) -> str:
    return f"{node.name}.{node.part}" if node.part else node.name


def variables(answers: Values) -> dict[str, Any]:
    """The customer variables that have a value. A range is two of them."""
    values: dict[str, Any] = {}
    for name, answer in answers.items():
        values |= {f"{name}.min": answer.min, f"{name}.max": answer.max} if type(answer) is Range else {name: answer}
    return {name: value for name, value in values.items() if value is not None}


class Judge:
    """Kleene's logic over one product and the variables that have a value. Arithmetic is on exact fractions.

    With `guarding`, the rule is a filter of that knowledge base on which a must answer bears.
    """

    def __init__(
        self,
        values: Values,
        product: Values,
        keep_missing: bool = False,
        undecided: Collection[tree.Test] = (),
        guarding: KnowledgeBase | None = None,
    ) -> None:
        self._values, self._product, self._undecided, self._guarding = values, product, undecided, guarding
        self._if_missing: Truth = None if keep_missing else False

    def allows(self, constraint: Constraint) -> bool:
        escaped = constraint.when is not None and self.truth(constraint.when.tree, negated=True) is not False
        return escaped or self.truth(constraint.require.tree) is not False

    def truth(self, node: tree.Node, negated: bool = False) -> Truth:
        if isinstance(node, tree.Not):
            return self.truth(node.parts[0], not negated)
        if isinstance(node, tree.And | tree.Or):
            decisive = isinstance(node, tree.Or) != negated
            truths = [self.truth(part, negated) for part in node.parts]
            return decisive if decisive in truths else None if None in truths else not decisive
        if node in self._undecided or any(variable(answer) not in self._values for answer in node.answers):
            return None
        outcome = self._test(node) if isinstance(node, tree.Test) else self.value(node)
        if outcome is None:
            return self._if_missing
        return outcome != negated and not (isinstance(node, tree.Test) and self._mentions_ruled_out(node, negated))

    def _mentions_ruled_out(self, test: tree.Test, negated: bool) -> bool:
        kb, cells = self._guarding, [side for side in test.children if isinstance(side, tree.Attribute)]
        if kb is None or len(cells) != 1 or test.operator not in (("in", "==", "any") if negated else ("not in", "!=")):
            return False
        if test.operator in ("==", "!=") and _bound_to_musts(kb).isdisjoint(test.questions):
            return False
        other = test.right if cells[0] is test.left else test.left
        question = kb.questions[other.name] if isinstance(other, tree.Answer) else None
        return _mentions_any(kb.products.attributes[cells[0].name], self.value(cells[0]), self.value(other), question)

    def _test(self, test: tree.Test) -> bool | None:
        """None where a value is missing."""
        left, right = self.value(test.left), self.value(test.right)
        if test.operator == "known":
            return left is not None
        if test.order:
            left, right = _size(left, test.order), _size(right, test.order)
        if any(isinstance(part, tree.Calculation) for part in test.walk()):
            left, right = _exact(left), _exact(right)
        sides = (left, right) if test.minds_case else (folded(left), folded(right))
        return None if left is None or right is None else _TESTS[test.operator](*sides)

    def value(self, node: tree.Node) -> Any:
        if isinstance(node, tree.Constant):
            return node.value
        if isinstance(node, tree.Answer):
            return self._values[variable(node)]
        if isinstance(node, tree.Attribute):
            return self._product[node.name]
        parts = tuple(map(self.value, node.children))
        if None in parts:
            return None
        if not isinstance(node, tree.Calculation):
            return parts
        try:
            return (
                abs(_exact(parts[0])) if node.operator == "abs" else reduce(_ARITHMETIC[node.operator], _exact(parts))
            )
        except ZeroDivisionError:
            return None


def _exact(value: Any) -> Any:
    """A number as it is written in decimals, and not as its nearest binary fraction."""
    if isinstance(value, tuple):
        return tuple(map(_exact, value))
    return None if value is None else Fraction(str(value))


def _mentions_any(attribute: Attribute, cell: Any, things: Any, question: Question | None) -> bool:
    if attribute.kind not in ("text", "list"):
        return False
    names = _items(things) - {NOTHING_TO_AVOID}
    if question:
        names |= {
            fold(name) for value in question.domain if folded(value) in names for name in question.names_of(value)
        }
    synonyms = [(value, *others) for value, others in attribute.spellings.items()]
    names.update(text for texts in synonyms if not names.isdisjoint(folded(texts)) for text in texts)
    return any(mentions(cell, name) for name in names)


@lru_cache(8)
def _bound_to_musts(kb: KnowledgeBase) -> set[str]:
    bound = {name for name, question in kb.questions.items() if question.must}
    for _ in kb.compatibility:  # no chain of rules is longer
        bound.update(*(rule.questions for rule in kb.compatibility if not bound.isdisjoint(rule.questions)))
    return bound


def passes(kb: KnowledgeBase, constraint: Constraint, values: Values, product: Values) -> bool:
    if constraint.question and constraint.question.attribute:
        return _matches(constraint.question, constraint.question.attribute, values, product, constraint.keep_missing)
    named = (name for rule in (constraint.when, constraint.require) if rule for name in rule.tree.questions)
    guarding = None if _bound_to_musts(kb).isdisjoint(named) else kb
    return Judge(values, product, constraint.keep_missing, guarding=guarding).allows(constraint)


def _matches(question: Question, attribute: Attribute, values: Values, product: Values, keep_missing: bool) -> bool:
    cell, answer = product[attribute.name], values.get(question.name)
    if question.match in ("range", "at_least", "at_most"):
        low = answer if question.match == "at_least" else values.get(f"{question.name}.min")
        high = answer if question.match == "at_most" else values.get(f"{question.name}.max")
        size, low, high = (_size(value, attribute.order) for value in (cell, low, high))
        if low is None and high is None:
            return True
        return keep_missing if size is None else (low is None or low <= size) and (high is None or size <= high)
    if answer is None or (question.match == "if_yes" and not answer):
        return True
    if question.must and question.match == "none" and _items(answer) == {NOTHING_TO_AVOID}:
        return True
    if cell is None:
        return keep_missing
    if isinstance(answer, Except) or question.match == "none":
        if not question.must:
            return _items(cell).isdisjoint(_items(answer))
        unwanted = _items(answer) - ({NOTHING_TO_AVOID} if question.match == "none" else set())
        return _items(cell).isdisjoint(unwanted) and not _mentions_any(attribute, cell, answer, question)
    return _items(answer) <= _items(cell) if question.match == "all" else bool(_items(answer) & _items(cell))


def utility(
    kb: KnowledgeBase, answers: Values, rows: Iterable[int], weights: Mapping[str, float] | None = None
) -> list[float]:
    """The score of each row, where `answers` are the kept, implied and assumed ones. Leaves out `near` questions."""
    values = variables(answers)
    products = [product_at(kb, row) for row in range(len(kb.products.catalog))]
    on_offer = [product for product in products if is_available(kb, product)]
    weighted = [
        (
            _weight(dimension, values) if weights is None else weights.get(name, 0),
            _scorer(kb, dimension, values, on_offer),
        )
        for name, dimension in kb.utility.items()
        if dimension.question is None or (dimension.question.match == "prefer" and name in values)
    ]
    total = sum(weight for weight, _ in weighted) or 1
    return [sum(weight * score(products[row]) for weight, score in weighted) / total for row in rows]


def is_available(kb: KnowledgeBase, product: Values) -> bool:
    rule = kb.products.available_rule
    return rule is None or Judge({}, product).truth(rule.tree) is True


def _weight(dimension: Dimension, values: Values) -> float:
    judge = Judge(values, {})
    return next((entry.value for entry in dimension.weights if not entry.when or judge.truth(entry.when.tree)), 1)


def _scorer(
    kb: KnowledgeBase, dimension: Dimension, values: Values, on_offer: list[dict[str, Any]]
) -> Callable[[Values], float]:
    if rule := dimension.rule:
        return lambda product: Judge(values, product).truth(rule.tree) is True
    if dimension.question and (preferred := dimension.question.attribute):
        return lambda product: _share(product[preferred.name], values[dimension.name])
    tables = []
    for scoring in dimension.scorings:
        order = kb.products.attributes[scoring.attribute].order
        cells = [product[scoring.attribute] for product in on_offer]
        scale = scoring.scale
        table = {
            cell: _rank(cell, cells, order, scale) if isinstance(scale, str) else _points(cell, scale)
            for cell in set(cells) - {None}
        }
        tables.append((scoring.attribute, table))
    return lambda product: sum(table.get(product[name], 0) for name, table in tables) / len(tables)


def _share(cell: Any, answer: Any) -> float:
    if cell is None:
        return 0
    held = _items(cell) & _items(answer)
    return float(not held) if isinstance(answer, Except) else len(held) / len(_items(answer))


def _rank(cell: Any, cells: list[Any], order: tuple[str, ...], scale: str) -> float:
    size = _size(cell, order)
    if size is None:
        return 0
    sizes = [other for other in (_size(other, order) for other in cells) if other is not None]
    worse: int = sum(other < size if scale == "higher" else other > size for other in sizes)
    return (worse + (sizes.count(size) - 1) / 2) / (len(sizes) - 1) if len(sizes) > 1 else 1


def _points(cell: Any, scale: Mapping[Any, float]) -> float:
    if isinstance(cell, str | bool | tuple):
        return max((points for value, points in scale.items() if folded(value) in _items(cell)), default=0)
    for low, high in pairwise(sorted(scale)):
        if low <= cell <= high:
            return float(scale[low] + (scale[high] - scale[low]) * (cell - low) / (high - low))
    return scale[min(scale) if cell < min(scale) else max(scale)]


def folded(value: Any) -> Any:
    return fold(value) if isinstance(value, str) else tuple(map(folded, value)) if isinstance(value, tuple) else value


def _items(value: Any) -> set[Any]:
    value = value.unwanted if isinstance(value, Except) else value
    return set(folded(value if isinstance(value, tuple) else (value,)))


def _size(value: Any, order: tuple[str, ...]) -> Any:
    """A number is its own size. Text outside the order has none."""
    if not isinstance(value, str):
        return value
    return next((place for place, text in enumerate(order) if fold(text) == fold(value)), None)
