"""Association rules: who took these products also took those."""

import math
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from pickwise.cf_fallback.scorers.inputs.event_table import EventTable
from pickwise.cf_fallback.scorers.inputs.itemsets import Itemsets
from pickwise.cf_fallback.scorers.inputs.rule_mining import ROUNDING, rules_among, transactions
from pickwise.cf_fallback.store.records import Event
from pickwise.errors import InputError

MAX_RULES = 1_000_000


class AssociationRule(NamedTuple):
    left: list[str]  # product ids
    right: list[str]
    support: float  # the share of transactions that hold both sides
    confidence: float  # the share of those with the left side that hold the right
    lift: float  # the confidence over the right side's own support

    def as_json(self) -> dict[str, Any]:
        return dict(zip(("if", "then", *self._fields[2:]), self, strict=True))


def find_rules(events: Sequence[Event], support: float, confidence: float) -> list[AssociationRule]:
    """Return every rule that reaches both shares, the strongest first: by confidence, support and then brevity."""
    if not 0 < support <= 1:
        raise InputError(f"The support is a share of the transactions, above 0 and at most 1, not {support}.")
    if not 0 <= confidence <= 1:
        raise InputError(f"The confidence is a share, from 0 to 1, not {confidence}.")
    products, matrix = transactions(EventTable.of(events))
    ids, size = np.array(products, object), matrix.shape[0]
    itemsets = Itemsets(matrix, max(1, math.ceil(support * size - ROUNDING)))
    batches, count = [], 0
    for batch in rules_among(itemsets, confidence):
        batches.append(batch)
        if (count := count + len(batch.left)) > MAX_RULES:
            raise InputError(f"That passes the limit of {MAX_RULES:,} rules. Raise the support or the confidence.")
    rules: list[AssociationRule] = []
    for left, right, together, confidences, right_count in batches:
        columns = (
            np.sort(ids[left]),
            np.sort(ids[right]),
            together / size,
            confidences,
            confidences * size / right_count,
        )
        rules += map(AssociationRule, *(column.tolist() for column in columns))
    for field in ("support", "confidence"):
        rules.sort(key=attrgetter(field), reverse=True)
    return rules
