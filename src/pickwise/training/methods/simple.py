"""Scorers that need little or no fitting."""

import numpy as np

from pickwise.cf_fallback.answer_index import AnswerIndex
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.training.log import Log

_CONVERSATIONS = 20_000  # the latest; each request reads them all


def chance(log: Log) -> Fitted:
    return Fitted("chance", {"seed": 0}, {})


def popularity(log: Log, half_life: float | None) -> Fitted:
    counts = log.by_shopper(log.strengths**2 * log.freshness(half_life)).sum(axis=0)
    return Fitted("popularity", {}, {"counts": np.asarray(counts, np.float32)})


def repeats(log: Log) -> Fitted | None:
    return Fitted("repeats", {}, {}) if log.kb.history and log.kb.history.repeat else None


def shared_traits(log: Log) -> Fitted | None:
    return Fitted("traits", {}, {}) if log.space.features.traits.nnz else None


def shared_words(log: Log) -> Fitted | None:
    return Fitted("words", {}, {}) if log.space.features.words.nnz else None


def similar_answers(log: Log, sharpness: float) -> Fitted | None:
    answered = {name for name, conversation in log.conversations.items() if conversation.answers}
    events = zip(log.events, log.products.tolist(), log.strengths.tolist(), strict=True)
    outcomes = {(event.conversation or "", product): None for event, product, strength in events if strength == 1}
    chosen = [outcome for outcome in outcomes if outcome[0] in answered][-_CONVERSATIONS:]
    if not chosen:
        return None
    index = AnswerIndex()
    for row, (name, _) in enumerate(chosen):
        index.put(row, log.conversations[name].answers)
    columns = index.columns
    settings = {"sharpness": sharpness, "values": {name: column.values for name, column in columns.items()}}
    codes = np.array([column.codes[: index.size] for column in columns.values()])
    return Fitted(
        "answers", settings, {"codes": codes, "chosen": np.array([product for _, product in chosen], np.int32)}
    )
