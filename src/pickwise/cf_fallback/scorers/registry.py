"""Every scorer by its name, in the order in which they are tuned and offered to the blend."""

from pkgutil import resolve_name

from pickwise.cf_fallback.scorers.base import Scorer

_LISTED = (  # as module:class
    "simple:Random",
    "simple:Popularity",
    "similar_answers:SimilarAnswers",
    "simple:Repeats",
    "content:SharedTraits",
    "content:SharedWords",
    "content:NearestByWords",
    "item_item:CoOccurrence",
    "association:AssociationRules",
    "item_item:ItemNeighbours",
    "user_neighbours:UserNeighbours",
    "item_item:NextProduct",
    "factors:SVD",
    "factors:ALS",
    "item_item:EASE",
    "factors:Embeddings",
)
SCORERS: dict[str, type[Scorer]] = {
    scorer.name: scorer for scorer in (resolve_name(f"{__package__}.{each}") for each in _LISTED)
}
