"""Imports a table with a row for each earlier conversation, and a column for each question."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.table import ITEM_BREAK, Table, column_key
from pickwise.cf_fallback.store.importing.columns import ColumnReader, Imported, is_blank, keys_of, missing, plain_id
from pickwise.cf_fallback.store.must_answers import TurnFilter, secret_questions
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.errors import InputError
from pickwise.knowledge_base.answers import plain, read_answer
from pickwise.knowledge_base.model import KnowledgeBase, Question
from pickwise.language import in_any_table
from pickwise.progress import Progress, silently
from pickwise.text import fold, quoted

_WAIVED = frozenset(in_any_table("NO_PREFERENCE"))
_BETWEEN_OPTIONS = re.compile(f"[,;|，、；{ITEM_BREAK}]")
_OPEN = object()


@dataclass(frozen=True)
class AnswerColumns:
    questions: dict[str, str]  # the column of each
    private: list[str]  # those of must questions and their follow-ups
    unused: list[str]
    product: str | None
    user: str | None
    time: str | None


def match_columns(
    table: Table, kb: KnowledgeBase, product: str | None, user: str | None, time: str | None
) -> AnswerColumns:
    """Find each question's column. One question's name counts before another's label."""
    taken = [table.column(name) for name in (product, user, time) if name]
    free = [name for name, cells in zip(table.names, table.columns, strict=True) if name and cells not in taken]
    found: dict[str, str] = {}
    for question, word in _spellings(kb.questions.values()):
        column = next((name for name in free if column_key(name) == column_key(word)), None)
        if column and question not in found:
            found[question] = column
            free.remove(column)
    secret = secret_questions(kb)
    storable = [name for name in kb.questions if name not in secret]
    questions = {name: found[name] for name in storable if name in found}
    if not questions:
        names = ", ".join(storable)
        raise InputError(f"{table.source} has no column of answers to store. Name each after its question: {names}.")
    private = [column for name, column in found.items() if name not in questions]
    return AnswerColumns(questions, private, free, product, user, time)


def _spellings(questions: Collection[Question]) -> Iterator[tuple[str, str]]:
    yield from ((each.name, each.name) for each in questions)
    yield from ((each.name, word) for each in questions for word in (each.label, each.ask, *each.also) if word)


def read_conversations(
    table: Table, kb: KnowledgeBase, named: AnswerColumns, date_order: str | None, progress: Progress = silently
) -> Imported:
    columns = ColumnReader(table)
    cells = [_answers(columns, kb.questions[name], column) for name, column in named.questions.items()]
    without_revealing = TurnFilter(kb).without_revealing
    answers = [
        without_revealing({name: value for name, value in zip(named.questions, row, strict=True) if value is not _OPEN})
        for row in zip(*cells, strict=True)
    ]
    products = columns.products(named.product, kb.products.catalog, np.ones(len(table), bool))
    kept = np.array(list(map(bool, answers))) | ~missing(products)
    columns.note("left out: neither an answer nor a product", ~kept)
    users, times = columns.names(named.user), columns.times(named.time, date_order)
    # As written, so that a row is the same row once the catalog has gained or lost its product.
    written = columns.each(named.product, lambda text: plain_id(fold(text)))
    rows = np.flatnonzero(kept).tolist()
    contents = ((json.dumps(answers[row], sort_keys=True), users[row], times[row], written[row]) for row in rows)
    for row, key in zip(progress(rows, "Reading rows"), keys_of(contents), strict=True):
        columns.imported.conversations.append(Conversation(key, times[row], users[row], answers[row]))
        if products[row] is not None:
            choice = Event(products[row], "choose", times[row], users[row], conversation=key, key=f"choose {key}")
            columns.imported.events.append(choice)
    return columns.imported


def _answers(columns: ColumnReader, question: Question, column: str) -> Array:
    """Return a column's answers in JSON form. A cell that cannot be read is noted, and leaves its question open."""
    texts = columns.each(column, str).tolist()
    numbers: dict[str, float] = {}
    if question.type == "number":  # the whole column shows how decimals are marked
        read = columns.numbers(column, question.unit)[0].tolist()
        numbers = {text: number for text, number in zip(texts, read, strict=True) if not np.isnan(number)}
    values, refusals = {}, {}
    for text in dict.fromkeys(texts):
        try:
            values[text] = plain(read_answer(question, numbers[text])) if text in numbers else _answer(question, text)
        except InputError as error:
            refusals[text] = str(error)
    if refusals:
        first = next(iter(refusals.values())).rstrip(".")
        rows = columns.each(column, refusals.__contains__).astype(bool)
        columns.note(f"cell of {quoted(column)} left out (the first: {first})", rows)
    return columns.each(column, lambda text: values.get(text, _OPEN))


def _answer(question: Question, text: str) -> Any:
    if fold(text) in question.by_spelling:
        return plain(read_answer(question, text))
    if is_blank(text):
        return _OPEN
    if fold(text) in _WAIVED:
        return read_answer(question, None)
    if question.multiple or ITEM_BREAK in text:
        return plain(read_answer(question, [part.strip() for part in _BETWEEN_OPTIONS.split(text) if part.strip()]))
    return plain(read_answer(question, plain_id(text)))
