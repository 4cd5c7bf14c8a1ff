"""The latest conversations, as derived defaults and `explore` need them. A client counts as one shopper."""

from collections import Counter
from collections.abc import Iterable

from pickwise.cf_fallback.store.records import Conversation
from pickwise.cf_fallback.voting import Voter


class Recent:
    def __init__(self, *, counts_shown: bool) -> None:
        self.voter, self.times_shown = Voter(), Counter[str]()
        self._counts_shown = counts_shown
        self._shown: dict[str, list[str]] = {}  # by shopper
        self._voting: dict[str, str] = {}  # the conversation that speaks for each client

    def __len__(self) -> int:
        return len(self._shown)

    def add(self, conversations: Iterable[Conversation]) -> None:
        """Take in turns, oldest first. Each replaces what its shopper said and saw before."""
        for each in conversations:
            shopper = each.client if each.client and each.user is None else each.id
            # A client who opens the page again has not taken the earlier answers back.
            if shopper == each.id or each.answers or self._voting.get(shopper) == each.id:
                self.voter.note(shopper, each.answers)
                if shopper != each.id:
                    self._voting[shopper] = each.id
            earlier = self._shown.setdefault(shopper, [])
            if self._counts_shown and (each.shown or each.ranker):
                self.times_shown.subtract(earlier)
                self.times_shown.update(each.shown)
                self._shown[shopper] = each.shown
