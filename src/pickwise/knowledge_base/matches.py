"""Each kind of `match`: how the answer to a question with an attribute is held against a product.

A kind is one record here, and the phrases that it names in each language. Nothing else knows a kind by its name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pickwise.knowledge_base.rules import tree

Sense: TypeAlias = Literal["at_most", "at_least", "range", "near", "equals"]
# From the product's value, the answer and the attribute's order to the rule that the product should meet.
RuleMaker: TypeAlias = Callable[[tree.Attribute, tree.Answer, tuple[str, ...]], tree.Node]


def _test(operator: str) -> RuleMaker:
    return lambda value, answer, order: tree.Test(operator, value, answer, order if operator in tree.ORDERING else ())


def _in_range(value: tree.Attribute, answer: tree.Answer, order: tuple[str, ...]) -> tree.Node:
    low, high = (tree.Answer(answer.name, part) for part in ("min", "max"))
    return tree.And((tree.Test(">=", value, low), tree.Test("<=", value, high)))


def _true_if_wanted(value: tree.Attribute, answer: tree.Answer, order: tuple[str, ...]) -> tree.Node:
    return tree.Or((tree.Not((answer,)), value))


@dataclass(frozen=True, eq=False)
class Match:
    name: str
    suits: tuple[str, ...]  # the types of attribute; text with an `order` is "ordered"
    rule: RuleMaker
    default_for: tuple[str, ...] = ()
    filters: bool = True  # otherwise it ranks: a product scores by how nearly it meets the rule
    sense: Sense | None = None  # what the answer means where values are compared by size
    multiple: bool = False  # whether the question takes several options unless it says otherwise
    demands_each: bool = False  # of several options, each must hold, so relaxation can give them up one by one
    rules_out: bool = False  # the answer names what a product must not have
    # The names of its phrases:
    reason: str = "reason_equals"
    qualifier: str | None = None  # put around the answer, as in "up to 900"
    ask: str | None = None  # the question, where the author gives none

    @property
    def is_by_size(self) -> bool:
        """Whether the answer is one point on a scale."""
        return self.sense in ("at_most", "at_least", "near")


_TEXT, _SCALE = ("text", "ordered", "list"), ("number", "ordered")
_KINDS = (
    Match("equals", (*_TEXT, "boolean", "number"), _test("any"), default_for=("text", "ordered"), sense="equals"),
    Match("if_yes", ("boolean",), _true_if_wanted, default_for=("boolean",), sense="at_least"),
    Match(
        "at_most", _SCALE, _test("<="), sense="at_most", reason="reason_at_most", qualifier="at_most", ask="ask_at_most"
    ),
    Match(
        "at_least", _SCALE, _test(">="), sense="at_least",
        reason="reason_at_least", qualifier="at_least", ask="ask_at_least",
    ),
    Match("range", ("number",), _in_range, default_for=("number",), sense="range", reason="reason_range"),
    Match("all", ("list",), _test("all"), default_for=("list",), multiple=True, demands_each=True),
    Match("any", _TEXT, _test("any"), multiple=True),
    Match(
        "none", _TEXT, _test("none"), multiple=True, demands_each=True, rules_out=True,
        reason="reason_avoids", qualifier="without",
    ),
    Match(
        "near", _SCALE, _test("=="), filters=False, sense="near",
        reason="reason_near", qualifier="about", ask="ask_near",
    ),
    Match("prefer", (*_TEXT, "boolean"), _test("all"), filters=False, reason="reason_prefer"),
)  # fmt: skip
MATCHES = {match.name: match for match in _KINDS}
NO_MATCH = Match("", (), lambda value, answer, order: tree.TRUE)  # of a question about a need, without an attribute


def matches_for(attribute_type: str) -> list[Match]:
    """Return the kinds that suit a type of attribute, with its default first."""
    suiting = [match for match in _KINDS if attribute_type in match.suits]
    return sorted(suiting, key=lambda match: attribute_type not in match.default_for)
