"""Earlier conversations' answers, laid out for finding those nearest to a new one's. All values are in JSON form."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array


class AnswerColumn:
    def __init__(self, values: Iterable[Any], codes: Array) -> None:
        """Hold one question's answers: `codes` has each conversation's index into `values`, and 0 for no answer."""
        self.values, self.codes = list(values), codes
        self._codes_of = {_key(value): code for code, value in enumerate(self.values)}
        self._numbers = np.array(list(map(as_number, self.values)), float)
        self._scale: float | None = None
        self._uses: list[int] = np.bincount(codes, minlength=len(self.values)).tolist()
        self._free: list[int] = []
        self.answered = int(np.count_nonzero(codes))

    def put(self, row: int, value: Any) -> None:
        code, before = self._code_of(value), self.codes.item(row)
        self.answered += bool(code) - bool(before)
        self.codes[row] = code
        self._uses[code] += 1
        self._uses[before] -= 1
        # A value that was taken back must leave no trace, or one shopper could fill the memory and skew the scale.
        if before and not self._uses[before]:
            del self._codes_of[_key(self.values[before])]
            self._set(before, None)
            self._free.append(before)

    def _code_of(self, value: Any) -> int:
        if (code := self._codes_of.get(key := _key(value))) is not None:
            return code
        if self._free:
            self._set(code := self._free.pop(), value)
        else:
            code, self._scale = len(self.values), None
            self.values.append(value)
            self._uses.append(0)
        self._codes_of[key] = code
        return code

    def _set(self, code: int, value: Any) -> None:
        self.values[code], self._scale = value, None
        if code < len(self._numbers):
            self._numbers[code] = as_number(value)

    def numbers(self) -> tuple[Array, float]:
        """Return each code's number or NaN, and the distance at which two numbers half agree."""
        if self._scale is None:
            new = np.array(list(map(as_number, self.values[len(self._numbers) :])), float)
            numbers = self._numbers = np.append(self._numbers, new)
            known = np.sort(numbers[~np.isnan(numbers)][-200:])
            self._scale = float(len(known) and known[len(known) * 3 // 4] - known[len(known) // 4]) / 4 or 1.0
        return self._numbers, self._scale

    def agreement(self, value: Any, size: int) -> Array:
        """Return how far each of the first `size` conversations agrees with a value, from 0 to 1."""
        codes = self.codes[:size]
        if (number := as_number(value)) is not None:
            numbers, scale = self.numbers()
            by_code = np.fmax(1 / (1 + np.abs(numbers - number) / scale), 0)
        elif isinstance(value, list):
            own = set(value)
            lists = (each if isinstance(each, list) else () for each in self.values)
            by_code = np.array([len(own.intersection(each)) / len(own.union(each)) if each else 0 for each in lists])
        else:
            return np.asarray(codes == self._codes_of.get(_key(value), -1))
        return by_code.astype(np.float32).take(codes)


class AnswerIndex:
    def __init__(self, columns: dict[str, AnswerColumn] | None = None, size: int = 0) -> None:
        self.columns, self.size = columns or {}, size
        self._capacity = size

    def put(self, row: int, answers: Mapping[str, Any]) -> None:
        """Replace a conversation's answers or, where `row` is `size`, add a conversation."""
        if row >= self._capacity:
            self._capacity = 2 * row + 64
            for column in self.columns.values():
                column.codes = np.pad(column.codes, (0, self._capacity - len(column.codes)))
        for name in self.columns.keys() - answers.keys() if row < self.size else ():
            self.columns[name].put(row, None)
        self.size = max(self.size, row + 1)
        for name, value in answers.items():
            if name not in self.columns:
                self.columns[name] = AnswerColumn([None], np.zeros(self._capacity, np.int32))
            self.columns[name].put(row, value)

    def agreement(self, answers: Mapping[str, Any]) -> Array:
        """Return on how many of these answers each conversation agrees. A near number agrees in part."""
        total = np.zeros(self.size, np.float32)
        whole = np.zeros(self.size, np.min_scalar_type(len(answers)))  # bytes add several times as fast
        for name, value in answers.items():
            if value is not None and (column := self.columns.get(name)):
                agreement = column.agreement(value, self.size)
                if agreement.dtype == bool:
                    whole += agreement.view(np.uint8)
                else:
                    total += agreement
        total += whole
        return total


def as_number(value: Any) -> float | None:
    """Return an answer's number, if it has one. A range counts as its middle."""
    if isinstance(value, dict) and "not" not in value:
        return sum(value.values()) / len(value) if value else None
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None


def _key(value: Any) -> Hashable:
    if isinstance(value, dict):
        return frozenset((part, _key(each)) for part, each in value.items())
    return frozenset(value) if isinstance(value, list) else value
