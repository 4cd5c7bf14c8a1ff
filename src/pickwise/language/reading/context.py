"""All that the reader knows of the conversation. A reading depends on this, the vocabulary and the text alone."""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.knowledge_base.model import Question


class Context(NamedTuple):
    pending: Question | None = None  # the question being asked
    options: Sequence[Any] = ()  # as numbered for the shopper
    offers: Mapping[str, dict[str, Any]] = {}  # each offer's action, by its key
    shown: Sequence[str] = ()  # the ids on the latest list
    in_view: Sequence[str] = ()  # those on its latest page
    shown_earlier: Sequence[str] = ()
    focus: str | None = None  # the product last spoken of
    has_list_changed: bool = False  # if so, those ids may mean other products by now
    answers: Mapping[str, Any] = {}
    latest_changes: Sequence[str] = ()  # the questions whose answers changed, the latest first
    priorities: Sequence[str] = ()
    effective: Mapping[str, Any] = {}  # the answers that are kept or implied
    dropped: Sequence[str] = ()
    not_askable: Container[str] = ()
    fit: Callable[[Array], Array] = np.zeros_like  # tells for each of some rows whether its product fits
    may_show: Callable[[int], bool] = lambda row: True  # tells whether the must answers allow a row's product
    repairs: Sequence[Collection[str]] = ()  # the questions that each repair on offer changes
