"""What every scorer is."""

from typing import Any, NamedTuple, Protocol

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.customer import Reason
from pickwise.cf_fallback.profile import Profile


class Fitted(NamedTuple):
    """All that is kept of a scorer's training."""

    kind: str
    settings: dict[str, Any]
    arrays: dict[str, Array]


class Scorer(Protocol):
    """Products are numbers in the model's space, in a reason too."""

    def score(self, profile: Profile) -> Array:
        """A finite score for every product of the space, the higher the better. The caller must not change it."""

    def reason(self, profile: Profile, product: int) -> Reason | None: ...


def remembering(fitted: Fitted, memory: float | None) -> Fitted:
    return fitted._replace(settings=fitted.settings | {"memory": memory})
