"""What happened in one conversation, from its row and its events."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pickwise.cf_fallback.store.journey import Journey
from pickwise.cf_fallback.store.records import Conversation, Event


class Visit(NamedTuple):
    conversation: Conversation
    journey: Journey
    chosen: set[str]  # these hold products, not variants
    bought: set[str]
    places: dict[str, int]  # of each listed product: where it stood when it was chosen, or else where it last stood

    @classmethod
    def of(cls, conversation: Conversation, events: Sequence[Event], product_of: Callable[[str], str]) -> "Visit":
        journey = conversation.journey or _from_latest_turn(conversation)
        places = {product_of(variant): place for variant, place in journey["seen"].items()}
        for variant, choice in reversed(journey["choices"].items()):
            if choice["place"]:
                places[product_of(variant)] = choice["place"]
        chosen = {each.product for each in events if each.event == "choose"}
        return cls(conversation, journey, chosen, {each.product for each in events if each.event == "purchase"}, places)

    @property
    def has_taken(self) -> bool:
        return bool(self.chosen or self.bought)

    @property
    def has_details(self) -> bool:
        """Whether the store says what was shown, dropped or being asked."""
        return self.conversation.details != "removed"

    @property
    def has_answered(self) -> bool:
        return self.conversation.has_answered or bool(self.journey["answered"])

    @property
    def saw_products(self) -> bool:
        return bool(self.chosen or (self.places if self.has_details else self.conversation.ranker))

    @property
    def picked(self) -> set[str]:
        """The products taken on the advisor's showing. Where not all lists are known, any purchase may be one."""
        return self.chosen | (self.bought & self.places.keys() if self.conversation.journey else self.bought)

    @property
    def lost(self) -> set[str]:
        """The questions whose answers stood dropped at a choice or at the end."""
        return set(self.journey["dropped"]).union(*(each["dropped"] for each in self.journey["choices"].values()))

    @property
    def wished_on(self) -> set[str]:
        """The questions that had an answer which could be dropped."""
        return self.lost.union(name for name, is_wish in self.journey["answered"].items() if is_wish)

    @property
    def deciding_answers(self) -> list[dict[str, Any]]:
        """The answers under which products were taken."""
        return [each["answers"] for each in self.journey["choices"].values()] or [self.conversation.answers]

    @property
    def wishes(self) -> dict[str, Any]:
        """What the shopper wanted: before any repair, and before a restart that followed a choice."""
        conversation = self.conversation
        for answers in (conversation.dead_end or {}, conversation.answers, *reversed(self.deciding_answers)):
            if any(value is not None for value in answers.values()):
                return answers
        return conversation.answers


def _from_latest_turn(conversation: Conversation) -> Journey:
    """Stand in for a journey that was not stored, or was removed."""
    answers, dead_end = conversation.answers, conversation.dead_end or {}
    answered = {
        name: value is not None or dead_end.get(name) is not None for name, value in (dead_end | answers).items()
    }
    is_repaired = conversation.dead_end not in (None, answers)
    return {
        "seen": {product: place for place, product in enumerate(conversation.shown, 1)},
        "longest": len(conversation.shown),
        "answered": answered,
        "choices": {},
        "dropped": [] if is_repaired else conversation.dropped,
        "at_variants": False,
    }
