"""The variants of a product that a shopper may have in place of the one on its card."""

from itertools import compress

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.engine import Engine
from pickwise.engine.reasons import Demands
from pickwise.engine.resolution import Resolution

_HAIR = 1e-6  # of nearness


def fitting_variants(engine: Engine, resolution: Resolution, rows: list[int]) -> list[list[int]]:
    """Return each row with those variants that match or, if it is a near miss, that are as near. In catalog order.

    A list may have a thousand rows, so their variants are judged together.
    """
    if not rows:
        return []
    families = list(map(engine.index.variants_of, rows))
    variants, cards = np.concatenate(families), np.repeat(rows, list(map(len, families)))
    fits = resolution.products.holds(variants) | (variants == cards)
    if len(doubtful := (~fits & ~resolution.products.holds(cards)).nonzero()[0]):
        fits[doubtful] = _are_as_near(engine, resolution, variants[doubtful], cards[doubtful])
    verdicts = iter(fits.tolist())
    return [list(compress(family.tolist(), verdicts)) for family in families]


def _are_as_near(engine: Engine, resolution: Resolution, variants: Array, cards: Array) -> Array:
    """Return for each variant whether it misses the answers by no more than the row on its card, and no other rule."""
    is_near: Array = resolution.allowed.holds(variants)
    is_near &= resolution.within.holds(variants) | ~resolution.within.holds(cards)
    names = [name for name in resolution.by_importance if name in engine.matcher.cluster_of]
    if (nearness := engine.nearness.to_answers(names, resolution.kept, resolution.in_force)) is not None:
        is_near &= engine.index.scores_of(nearness, variants) >= engine.index.scores_of(nearness, cards) - _HAIR
    near, broken = is_near.nonzero()[0], Demands(resolution).broken_by
    pairs = zip(variants[near].tolist(), cards[near].tolist(), strict=True)
    is_near[near] = [broken(variant) <= broken(card) for variant, card in pairs]
    return is_near
