"""From the store to a report's figures."""

import datetime
from collections import Counter
from collections.abc import Callable
from typing import Any

from pickwise.authoring.report import journeys
from pickwise.authoring.report.associations import associations
from pickwise.authoring.report.demand import demand
from pickwise.authoring.report.experiment import experiment
from pickwise.authoring.report.figures import Report, Totals
from pickwise.authoring.report.history import StoredHistory
from pickwise.authoring.report.mapping import customer_map
from pickwise.cf_fallback.store.opening import existing_store
from pickwise.cf_fallback.store.records import KINDS, Conversation, Event
from pickwise.engine.engine import Engine
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.progress import Progress, silently


def gather(kb: KnowledgeBase, progress: Progress = silently) -> Report:
    """A store that does not exist counts as empty, and is not created."""
    store = existing_store(kb)
    readers: list[Callable[[], Any]] = [store.conversations, store.events] if store else [list, list]
    conversations, events = (read() for read in progress(readers, "Reading the history"))
    history = StoredHistory(Engine(kb), conversations, events, progress)
    figures: dict[str, Any] = {"demand": demand(history, progress)}
    sections: dict[str, Callable[[StoredHistory], Any]] = {
        "totals": _totals,
        "leaving": journeys.leaving,
        "dropped": journeys.dropped,
        "choices": journeys.choices,
        "experiment": experiment,
        "associations": associations,
        "map": customer_map,
    }
    for name in progress(list(sections), "Sections"):
        figures[name] = sections[name](history)
    return Report(title=kb.title, language=kb.language, **figures)


def _totals(history: StoredHistory) -> Totals:
    kinds = Counter(event.event for event in history.events)
    records: list[Conversation | Event] = [*history.conversations, *history.events]
    times = [each.time for each in records if each.time is not None]
    return Totals(
        conversations=len(history.conversations),
        imported_conversations=len(history.conversations) - len(history.live),
        customers=len({each.user for each in records} - {None}),
        events={kind: kinds[kind] for kind in KINDS},
        purchases_outside=sum(
            each.event == "purchase" and each.conversation not in history.visits for each in history.events
        ),
        first_day=_day(min(times)) if times else None,
        last_day=_day(max(times)) if times else None,
    )


def _day(seconds: float) -> datetime.date | None:
    try:
        return datetime.datetime.fromtimestamp(seconds, datetime.UTC).date()
    except (OverflowError, OSError, ValueError):
        return None
