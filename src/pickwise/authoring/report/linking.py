"""Joins the stored rows that belong together, so that no conversation or customer counts twice."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pickwise.cf_fallback.store.records import Conversation, Event


def linked(conversations: Sequence[Conversation], events: Sequence[Event]) -> tuple[list[Conversation], list[Event]]:
    """Return whole conversations, and events with the conversation and the user that other rows give them."""
    whole = _whole(conversations)
    first_ids = {each.id: each.continues for each in conversations if each.continues}
    events = list(_in_whole_conversations(events, first_ids))
    events = _completed(events, "conversation", lambda event: event.basket, {})
    events = _completed(events, "user", lambda event: event.basket, {})
    users = {each.id: each.user for each in whole if each.user is not None}
    return whole, _completed(events, "user", lambda event: event.conversation, users)


def _whole(conversations: Sequence[Conversation]) -> list[Conversation]:
    """The store goes on in a new row when an anonymous visitor's address changes, or midnight passes."""
    whole: dict[str, Conversation] = {}
    for each in conversations:  # in the order of their last turns
        if earlier := whole.pop(name := each.continues or each.id, None):
            first = min(earlier, each, key=lambda part: part.time or 0)
            each = replace(each.after(earlier), time=first.time, client=first.client)
        whole[name] = each if each.id == name else replace(each, id=name)
    return list(whole.values())


def _in_whole_conversations(events: Sequence[Event], first_ids: dict[str, str]) -> Iterator[Event]:
    """A choice that still stood when the conversation went on in a new row was stored with both."""
    continued, choices = set(first_ids.values()), set[tuple[str | None, str]]()
    for event in events:
        if event.conversation in first_ids:
            event = event._replace(conversation=first_ids[event.conversation])
        if event.event == "choose" and event.conversation in continued:
            if (choice := (event.conversation, event.product)) in choices:
                continue
            choices.add(choice)
        yield event


def _completed(
    events: list[Event], field: str, group_of: Callable[[Event], str | None], known: dict[str, str]
) -> list[Event]:
    """Fill a field where it is empty: from what is `known` of the event's group, or from another event of it."""
    at = Event._fields.index(field)
    values = {group: each[at] for each in events if each[at] is not None and (group := group_of(each))} | known
    if not values:
        return events
    return [
        Event._make((*each[:at], values[group], *each[at + 1 :]))
        if each[at] is None and (group := group_of(each)) in values
        else each
        for each in events
    ]
