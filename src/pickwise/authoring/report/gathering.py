"""From the store to a report's figures."""

import datetime
from collections import Counter
from collections.abc import Callable
from itertools import chain
from typing import Any

from pickwise.authoring.report import journeys
from pickwise.authoring.report.associations import associations
from pickwise.authoring.report.bands import Bands
from pickwise.authoring.report.demand import demand
from pickwise.authoring.report.experiment import experiment
from pickwise.authoring.report.figures import Report, Totals
from pickwise.authoring.report.mapping import customer_map
from pickwise.authoring.report.past import Past
from pickwise.cf_fallback.store import without_history
from pickwise.cf_fallback.store.opening import store_of
from pickwise.cf_fallback.store.records import KINDS
from pickwise.engine.engine import Engine
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.progress import Progress, silently


def gather(kb: KnowledgeBase, progress: Progress = silently) -> Report:
    """A store that does not exist counts as empty, and is not created."""
    if kb.history is None:
        raise without_history(kb)
    store = store_of(kb)
    readers: list[Callable[[], Any]] = (
        [store.conversations, store.events] if store.database.has_tables() else [list] * 2
    )
    conversations, events = (read() for read in progress(readers, "Reading the history"))
    past = Past(Engine(kb), conversations, events, progress)
    bands = Bands(past)
    figures: dict[str, Any] = {"demand": demand(past, bands, progress)}
    sections: dict[str, Callable[[Past], Any]] = {
        "totals": _totals,
        "leaving": journeys.leaving,
        "dropped": journeys.dropped,
        "choices": journeys.choices,
        "experiment": experiment,
        "associations": associations,
        "map": lambda past: customer_map(past, bands),
    }
    for name in progress(list(sections), "Sections"):
        figures[name] = sections[name](past)
    return Report(title=kb.title, language=kb.language, **figures)


def _totals(past: Past) -> Totals:
    kinds = Counter(event.event for event in past.events)
    times = [each.time for records in (past.conversations, past.events) for each in records if each.time is not None]
    users = set(chain((each.user for each in past.conversations), (each.user for each in past.events)))
    return Totals(
        conversations=len(past.conversations),
        imported_conversations=len(past.conversations) - len(past.live),
        customers=len(users - {None}),
        events={kind: kinds[kind] for kind in KINDS},
        first_day=_day(min(times)) if times else None,
        last_day=_day(max(times)) if times else None,
    )


def _day(seconds: float) -> datetime.date | None:
    try:
        return datetime.datetime.fromtimestamp(seconds, datetime.UTC).date()
    except (OverflowError, OSError, ValueError):
        return None
