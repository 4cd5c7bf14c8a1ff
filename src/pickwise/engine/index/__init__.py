"""Sets of products, and the best few of a set.

Outside this folder a product is its row in the catalog. Inside, rows are laid out anew in *slots*, and a set is one bit
for each slot. Neither shows through the names below.
"""

from pickwise.engine.index.index import Index
from pickwise.engine.index.product_set import ProductSet
from pickwise.engine.index.ranking import Order
from pickwise.engine.index.rule_sets import Selector
from pickwise.engine.index.scores import Constant, Membership, Score, WeightedSum, highest, mean, weighted_mean
from pickwise.engine.index.tallies import Tally, ValueTally

__all__ = [
    "Constant", "Index", "Membership", "Order", "ProductSet", "Score", "Selector", "Tally", "ValueTally", "WeightedSum",
    "highest", "mean", "weighted_mean",
]  # fmt: skip
