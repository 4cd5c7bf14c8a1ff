"""Every scorer, by the kind under which it is stored."""

from collections.abc import Callable

from pickwise.cf_fallback.scorers.answers import SimilarAnswers
from pickwise.cf_fallback.scorers.association import AssociationRules
from pickwise.cf_fallback.scorers.content import SharedTraits, SharedWords
from pickwise.cf_fallback.scorers.factors import Factors
from pickwise.cf_fallback.scorers.neighbours import ProductNeighbours, UserNeighbours
from pickwise.cf_fallback.scorers.plain import Chance, Popularity, Repeats
from pickwise.cf_fallback.scorers.protocol import Fitted, Scorer
from pickwise.cf_fallback.space import Space

KINDS: dict[str, Callable[[Fitted, Space], Scorer]] = {
    "popularity": Popularity,
    "chance": Chance,
    "repeats": Repeats,
    "answers": SimilarAnswers,
    "traits": SharedTraits,
    "words": SharedWords,
    "product neighbours": ProductNeighbours,
    "user neighbours": UserNeighbours,
    "factors": Factors,
    "association rules": AssociationRules,
}


def serve(fitted: Fitted, space: Space) -> Scorer:
    return KINDS[fitted.kind](fitted, space)
