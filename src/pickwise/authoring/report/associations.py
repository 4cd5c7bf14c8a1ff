"""A few association rules worth reading, at a support that suits the history."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.stats import hypergeom

from pickwise.authoring.report.figures import Association
from pickwise.authoring.report.history import StoredHistory
from pickwise.cf_fallback.scorers.inputs.event_table import EventTable, shopper_of
from pickwise.cf_fallback.scorers.inputs.itemsets import Itemsets, SupportTooLow
from pickwise.cf_fallback.scorers.inputs.rule_mining import rules_among, transactions
from pickwise.cf_fallback.store.clients import one_choice_per_client
from pickwise.cf_fallback.store.records import Event
from pickwise.training.association import AssociationRule

_RULES = 10
_SUPPORTS = (0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001)  # lowered until there are enough rules
_FEWEST = 5  # transactions behind a rule
_CONFIDENCE, _LIFT = 0.2, 1.2
_FALSE_ALARMS = 0.05


def associations(history: StoredHistory) -> list[Association]:
    if not history.events:
        return []
    events = _in_baskets(one_choice_per_client(history.conversations, history.events))
    products, matrix = transactions(EventTable.of(events))
    size, rules = matrix.shape[0], list[AssociationRule]()
    for fewest in dict.fromkeys(max(math.ceil(support * size), _FEWEST) for support in _SUPPORTS):
        try:
            rules = _distinct(list(_beyond_chance(Itemsets(matrix, fewest), products, size)))
        except SupportTooLow:  # the rules of the support before will do
            break
        if len(rules) == _RULES:
            break
    names = history.products.names(product for rule in rules for product in (*rule.left, *rule.right))
    return [
        Association(
            given=[names[product] for product in left],
            then=[names[product] for product in right],
            together=round(support * size),
            support=support,
            confidence=confidence,
            lift=lift,
        )
        for left, right, support, confidence, lift in rules
    ]


def _in_baskets(events: list[Event]) -> list[Event]:
    """Put a conversation's choices in the basket in which one of them was bought, so that the two count once."""
    choices = [each for each in events if each.event == "choose" and each.conversation and not each.basket]
    if not choices:
        return events
    bought = {(shopper_of(each, 0), each.product): each.basket for each in events if each.basket}
    baskets = {
        each.conversation: basket for each in choices if (basket := bought.get((shopper_of(each, 0), each.product)))
    }
    return [
        each._replace(basket=baskets[each.conversation]) if each.conversation in baskets and not each.basket else each
        for each in events
    ]


def _beyond_chance(itemsets: Itemsets, products: list[str], size: int) -> Iterator[AssociationRule]:
    """Yield the rules that pass Fisher's exact test, corrected for how many of their length are possible."""
    for left, right, together, confidence, right_count in rules_among(itemsets, _CONFIDENCE, longest_right=1):
        lift, width = confidence * size / right_count, left.shape[1]
        likely = np.flatnonzero(lift >= _LIFT)
        strongest = likely[np.lexsort((-together[likely], -confidence[likely]))][: 100 * _RULES]
        left_count = np.rint(together / confidence)
        chances = hypergeom.sf(together[strongest] - 1, size, right_count[strongest], left_count[strongest])
        possible = math.comb(len(itemsets.columns), width) * len(itemsets.columns)
        for at in strongest[chances < _FALSE_ALARMS / max(possible, 1)]:
            given, then = ([products[column] for column in side[at]] for side in (left, right))
            yield AssociationRule(given, then, together[at] / size, confidence[at], lift[at])


def _distinct(rules: list[AssociationRule]) -> list[AssociationRule]:
    """Keep the surest rules, but none that shares two products with an earlier one: it says the same."""
    kept: list[AssociationRule] = []
    for rule in sorted(rules, key=lambda each: (-each.confidence, len(each.left), -each.support)):
        if len(kept) < _RULES and all(len({*rule.left, *rule.right} & {*each.left, *each.right}) < 2 for each in kept):
            kept.append(rule)
    return kept
