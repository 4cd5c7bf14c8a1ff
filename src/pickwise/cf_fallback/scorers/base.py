"""What every scorer declares and does. To add one, subclass `Scorer` and list it in registry.py."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.products import ProductIndex
from pickwise.cf_fallback.scorers.inputs.profile import Profile

ReasonKind: TypeAlias = Literal[
    "bought_with", "follows", "resembles",
    "similar_customers", "similar_answers", "for_you", "your_history", "viewed", "popular",
]  # fmt: skip


class Reason(NamedTuple):
    kind: ReasonKind
    product: int | None = None  # one of the customer's own, for the first three kinds


class Fitted(NamedTuple):
    """All that is stored of a scorer's fitting."""

    settings: dict[str, Any]  # in JSON form
    arrays: dict[str, Array]


class Scorer:
    """A way to score products for a customer. Products are numbers in the `ProductIndex`, in a reason too."""

    name: str  # under which it is stored and reported
    grid: Sequence[dict[str, Any]] = ({},)  # the arguments of `fit` worth trying; without tuning, the first is used
    is_personal = True  # it scores from the customer's events, so it serves only known customers
    uses_answers = False  # its scores change with the customer's answers
    is_blended = True  # if not, it is only reported beside the others
    is_baseline = False  # the backtest compares the blend with it, and it serves where no blend can be fitted
    needs_implicit = False  # `fit` imports that library, which does not load on every system
    weight_if_known = weight_if_anonymous = 0.0  # in each group's blend, while there is too little history to fit one

    def __init__(self, fitted: Fitted, index: ProductIndex, fade_after: float | None = None) -> None:
        """`fade_after` is for `Profile.weights`. Training tunes it for every personal scorer."""
        self.fitted, self.index, self.fade_after = fitted, index, fade_after
        self.prepare()

    @classmethod
    def fit(cls, data: Dataset, *args: Any, **settings: Any) -> Fitted | None:
        """Return None if the history does not suit the scorer. Import slow libraries here, so that serving does not."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Work out, once, whatever all requests need."""

    def score(self, profile: Profile) -> Array:
        """Return a finite score for every product, the higher the better. The caller must not change the array."""
        raise NotImplementedError

    def reason(self, profile: Profile, product: int) -> Reason | None:
        """Return why the product suits the customer, or None if this scorer cannot say."""
        return None
