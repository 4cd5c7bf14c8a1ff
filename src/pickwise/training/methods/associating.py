"""The association rules worth serving. The support is chosen here, so that their number stays small."""

import numpy as np

from pickwise.cf_fallback.features import Matrix
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.training.association import rules_among, transactions
from pickwise.training.itemsets import Itemsets, SupportTooLow
from pickwise.training.log import Log

_PRODUCTS, _PAIRS, _RULES = 1500, 10_000, 30_000
_CONFIDENCE = 0.05


def association_rules(log: Log) -> Fitted | None:
    """One or two products on the left, and one on the right."""
    ids, matrix = transactions(log.events)
    common = np.argsort(-matrix.sum(axis=0), kind="stable")[:_PRODUCTS]
    numbers = np.array([log.space.number_of(ids[column]) for column in common], np.int32)
    batches = list(rules_among(_itemsets(matrix[:, common]), _CONFIDENCE, longest_right=1))
    if not batches:
        return None
    left = np.concatenate([batch.left[:, [0, -1]] for batch in batches])
    right = np.concatenate([batch.right[:, 0] for batch in batches])
    worth = np.concatenate([batch.together * batch.confidence for batch in batches]) / matrix.shape[0]
    kept = np.argsort(-worth, kind="stable")[:_RULES]
    arrays = {"left": numbers[left[kept]], "right": numbers[right[kept]], "worth": worth[kept].astype(np.float32)}
    return Fitted("association rules", {}, arrays)


def _itemsets(matrix: Matrix) -> Itemsets:
    pairs = (matrix.T @ matrix).data  # each is there twice
    at_least = max(2, int(np.partition(pairs, -2 * _PAIRS)[-2 * _PAIRS]) if len(pairs) > 2 * _PAIRS else 0)
    while True:
        try:
            return Itemsets(matrix, at_least, longest=3)
        except SupportTooLow:
            at_least *= 2
