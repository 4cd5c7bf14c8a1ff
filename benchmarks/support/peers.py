"""The turn, written by hand for each peer.

They get every advantage: grades as small integers, scores worked out beforehand, and no input checks. Only NumPy's
builds cards, as dicts; the others return ids.
"""

import heapq
import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, NamedTuple

import constraint
import duckdb
import numpy as np
import pandas as pd
import polars as pl

from benchmarks.support.workload import DIMENSIONS, GRADES, OPTIONS, TOP, Request

Test = tuple[str, str, float]  # column, comparison, value
_COMPARE = {"<=": operator.le, ">=": operator.ge, "=": operator.eq}
_BOUNDS = {"budget": ("price", "<="), "size": ("carat", ">="), "depth": ("depth", "<="), "table": ("table", "<=")}
_JUDGED = {"white_metal": "color"} | {name: name for name in GRADES} | {name: each[0] for name, each in _BOUNDS.items()}
_ATTRIBUTES = ("price", "carat", *GRADES, "depth", "table", "x", "y", "z")


class Outcome(NamedTuple):
    matches: int
    top: list[int]
    counts: dict[str, dict[Any, int]]
    cards: list[dict[str, Any]] | None = None


Peer = Callable[[Request], Outcome]


def prepared(table: pd.DataFrame) -> pd.DataFrame:
    grades = {name: pd.Categorical(table[name], order).codes for name, order in GRADES.items()}
    frame = table.assign(**grades).astype({"id": "int32", "price": "int32"})
    rank = (frame[["price", "carat", *GRADES]].rank() - 1) / (len(frame) - 1)
    return frame.assign(economy=1 - rank["price"], presence=rank["carat"], quality=rank[list(GRADES)].mean(axis=1))


def utility(columns: Any, request: Request) -> Any:
    """Not divided by the sum of the weights, which changes no order."""
    return reduce(operator.add, (columns[name] * weight for name, weight in request.weights.items()))


def _test(question: str, value: Any) -> Test:
    if question in GRADES:
        return question, "=", GRADES[question].index(value)
    if question == "white_metal":
        return "color", ">=", GRADES["color"].index("H") if value else 0
    return *_BOUNDS[question], value


def _demands(request: Request) -> list[Test]:
    return [_test(question, value) for question, value in request.answers.items()]


def _open(request: Request) -> dict[str, list[Test]]:
    return {question: tests for question, tests in _OPTION_TESTS.items() if question not in request.answers}


def _counts(questions: dict[str, list[Test]], numbers: Iterator[int]) -> dict[str, dict[Any, int]]:
    return {question: {option: next(numbers) for option in OPTIONS[question]} for question in questions}


def _tallied(questions: dict[str, list[Test]], count: Callable[[Test], int]) -> dict[str, dict[Any, int]]:
    return _counts(questions, (count(test) for tests in questions.values() for test in tests))


def _from_histogram(histogram: dict[int, int], test: Test) -> int:
    _, sign, value = test
    return histogram.get(int(value), 0) if sign == "=" else sum(n for code, n in histogram.items() if code >= value)


_OPTION_TESTS = {question: [_test(question, value) for value in values] for question, values in OPTIONS.items()}


def numpy_arrays(frame: pd.DataFrame) -> Peer:
    """One mask, then the matching rows alone, and ten cards with a name, attributes, scores and reasons."""
    columns = {name: frame[name].to_numpy() for name in frame}
    dimensions = np.ascontiguousarray(frame[list(DIMENSIONS)])
    spelt = {name: np.array(order, object) for name, order in GRADES.items()}

    def turn(request: Request) -> Outcome:
        rows = reduce(
            operator.and_, (_COMPARE[sign](columns[name], x) for name, sign, x in _demands(request))
        ).nonzero()[0]
        weights = np.array([request.weights[name] for name in DIMENSIONS])
        scores = dimensions.take(rows, 0).dot(weights / weights.sum())
        best = scores.argpartition(-TOP)[-TOP:] if len(rows) > TOP else np.arange(len(rows))
        best = best.take((-scores.take(best)).argsort())
        counts = {}
        for question, tests in _open(request).items():
            found = columns[tests[0][0]].take(rows)
            if question in GRADES:
                numbers = np.bincount(found, minlength=len(tests)).tolist()
            else:
                numbers = [np.count_nonzero(_COMPARE[sign](found, x)) for _, sign, x in tests]
            counts[question] = dict(zip(OPTIONS[question], numbers))
        top = rows.take(best)
        cells = [
            (spelt[name].take(columns[name].take(top)) if name in spelt else columns[name].take(top)).tolist()
            for name in _ATTRIBUTES
        ]
        parts = zip(top.tolist(), zip(*cells), scores.take(best).tolist(), dimensions.take(top, 0).tolist())
        return Outcome(len(rows), top.tolist(), counts, [_card(request.answers, *each) for each in parts])

    return turn


def _card(
    answers: dict[str, Any], row: int, cells: tuple[Any, ...], score: float, scores: list[float]
) -> dict[str, Any]:
    stone = dict(zip(_ATTRIBUTES, cells))
    return {
        "id": str(row),
        "name": f"{stone['carat']} ct {stone['color']} {stone['clarity']}",
        "score": score,
        "scores": dict(zip(DIMENSIONS, scores)),
        "attributes": stone,
        "reasons": [
            f"Its {_JUDGED[name]}, {stone[_JUDGED[name]]}, suits your {answer}." for name, answer in answers.items()
        ],
    }


def polars_query(frame: pd.DataFrame) -> Peer:
    """One lazy query, from expressions built beforehand."""
    table = pl.from_pandas(frame).lazy()
    columns = {name: pl.col(name) for name in frame}
    sums = {
        question: [_COMPARE[sign](columns[name], x).sum().alias(f"{question} {x}") for name, sign, x in tests]
        for question, tests in _OPTION_TESTS.items()
    }

    def turn(request: Request) -> Outcome:
        questions = _open(request)
        matching = table.filter(_COMPARE[sign](columns[name], x) for name, sign, x in _demands(request))
        best = columns["id"].top_k_by(utility(columns, request), TOP).implode()
        query = matching.select(pl.len(), best, *(total for question in questions for total in sums[question]))
        matches, top, *numbers = query.collect(engine="in-memory").row(0)
        return Outcome(matches, top, _counts(questions, iter(numbers)))

    return turn


def polars_series(frame: pd.DataFrame) -> Peer:
    """Eager operations on columns, which spare the query planner."""
    table = pl.from_pandas(frame)
    columns = table.to_dict()

    def turn(request: Request) -> Outcome:
        questions = _open(request)
        mask = reduce(operator.and_, (_COMPARE[sign](columns[name], x) for name, sign, x in _demands(request)))
        needed = {"id", *DIMENSIONS, *(tests[0][0] for tests in questions.values())}
        found = pl.DataFrame([columns[name] for name in needed]).filter(mask).to_dict()
        scores = utility(found, request)
        best = pl.DataFrame({"id": found["id"], "score": scores}).top_k(TOP, by="score")
        counts = _tallied(questions, lambda test: _COMPARE[test[1]](found[test[0]], test[2]).sum())
        return Outcome(len(scores), best["id"].to_list(), counts)

    return turn


def duckdb_query(frame: pd.DataFrame) -> Peer:
    """One statement and one pass, over DuckDB's own storage."""
    database = duckdb.connect()
    database.from_df(frame).create("stones")

    def turn(request: Request) -> Outcome:
        questions = _open(request)
        graded = list({tests[0][0] for tests in questions.values()} & GRADES.keys())
        bounded = [test for question, tests in questions.items() if question in _BOUNDS for test in tests]
        score = " + ".join(f"{name} * {weight:.17e}" for name, weight in request.weights.items())
        selected = [
            *(f"histogram({name})" for name in graded),
            *(f'count_if("{name}" {sign} {x})' for name, sign, x in bounded),
        ]
        where = " AND ".join(f'"{name}" {sign} {x}' for name, sign, x in _demands(request))
        query = f"SELECT count(*), max_by(id, {score}, {TOP}), {', '.join(selected)} FROM stones WHERE {where}"
        matches, top, *totals = database.execute(query).fetchall()[0]
        found = dict(zip([*graded, *bounded], totals, strict=True))
        counts = _tallied(questions, lambda t: found[t] if t in found else _from_histogram(found[t[0]], t))
        return Outcome(matches, top, counts)

    return turn


def pandas_series(frame: pd.DataFrame) -> Peer:
    """One mask and one take, then operations on the matching rows alone."""
    frame = frame.drop(columns=["x", "y", "z"])
    columns = {name: frame[name] for name in frame}

    def turn(request: Request) -> Outcome:
        mask = reduce(operator.and_, (_COMPARE[sign](columns[name], x) for name, sign, x in _demands(request)))
        found = frame[mask]
        top = utility(found, request).nlargest(TOP).index.tolist()
        grades = {name: found[name] for name in ("depth", "table", *GRADES)}
        counts = _tallied(_open(request), lambda test: int(_COMPARE[test[1]](grades[test[0]], test[2]).sum()))
        return Outcome(len(found), top, counts)

    return turn


def python_constraint(frame: pd.DataFrame) -> Peer:
    """One variable for the product and a constraint for each answer, solved once; the solutions are then tallied."""
    columns = {name: frame[name].tolist() for name in frame}
    economy, presence, quality = (columns[name] for name in DIMENSIONS)

    def demand(name: str, sign: str, value: float) -> Callable[[int], bool]:
        column, compare = columns[name], _COMPARE[sign]
        return lambda row: compare(column[row], value)

    def turn(request: Request) -> Outcome:
        problem = constraint.Problem()
        problem.addVariable("product", columns["id"])
        for test in _demands(request):
            problem.addConstraint(demand(*test), ["product"])
        rows = [solution["product"] for solution in problem.getSolutions()]
        a, b, c = (request.weights[name] for name in DIMENSIONS)
        top = heapq.nlargest(TOP, rows, key=lambda row: a * economy[row] + b * presence[row] + c * quality[row])
        questions = _open(request)
        values = {name: sorted(map(columns[name].__getitem__, rows)) for (name, _, _), *_ in questions.values()}

        def count(test: Test) -> int:
            name, sign, value = test
            low = 0 if sign == "<=" else bisect_left(values[name], value)
            return (len(rows) if sign == ">=" else bisect_right(values[name], value)) - low

        return Outcome(len(rows), top, _tallied(questions, count))

    return turn
