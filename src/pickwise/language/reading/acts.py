"""What a clause does: state a wish, ask about a product, command, chat, and so on.

The classifier is a logistic regression on TF-IDF features. `acts_fitting` fits it to the examples of a language.
This module serves it from plain arrays, because scikit-learn takes seconds to import.
"""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pickwise.text import fold

Example = tuple[str, str]  # a clause and its label

FEATURE_VERSION = 3  # raise it with any change to the features, so that the tests ask for a new fit
FITTED_FILE = "acts.npz"

_MAX_CHARACTERS = 400  # a clause shows what it does long before this
_HAN = "\u3400-\u9fff"
# A token is a number, a Chinese character (Chinese has no spaces), a word or code ("x100"), or a question mark.
_TOKEN = re.compile(rf"\d+(?:[.,]\d+)*|[{_HAN}]|[^\W_{_HAN}]+|\?")
_APOSTROPHES = re.compile("['’`]")
_NUMBER, _RARE, _START, _END = "0", "_", "^", "$"


def classify(clause: str, language: str) -> dict[str, float]:
    """Return the probability of each label, for one clause as the shopper typed it."""
    return _load(language).probabilities(clause)


def folder_of(language: str) -> Path:
    return Path(__file__).parent.parent / language


def read_examples(folder: Path) -> list[Example]:
    """Return the examples in a language's folder."""
    return [
        (clause, file.stem)
        for file in sorted((folder / "examples").glob("*.txt"), key=lambda file: file.name)
        for line in file.read_text("utf8").splitlines()
        if (clause := line.partition("#")[0].strip())
    ]


def tokens_of(clause: str) -> list[str]:
    """Return the folded tokens of a clause, with one token standing for every number."""
    text = _APOSTROPHES.sub("", fold(clause[:_MAX_CHARACTERS]))  # many shoppers leave them out
    return [_NUMBER if token[0].isdigit() else token for token in _TOKEN.findall(text)]


def features_of(tokens: list[str], common: Container[str]) -> set[str]:
    """Return the features of a clause.

    The first character of a feature names its kind: a (w)ord, a (p)air or (t)riple of words, the clause's (l)ength,
    its closing (q)uestion mark, or (c)haracters of a word. Pairs and triples include the clause's start and end.

    Tokens that are not `common` mostly name products and their parts. A run of them counts as one token, so that
    the classifier learns the form of a clause, which carries over to any shop.
    """
    words = [token for token in tokens if token != "?"]
    form = [_START]
    for word in words:
        masked = word if word in common else _RARE
        if masked != _RARE or form[-1] != _RARE:
            form.append(masked)
    form.append(_END)

    features = {"w" + word for word in form[1:-1]}
    features.update([f"p{first} {second}" for first, second in pairwise(form)])
    features.update([f"t{form[i]} {form[i + 1]} {form[i + 2]}" for i in range(len(form) - 2)])
    features.add(f"l{len(words).bit_length()}")
    features.add("q?" if tokens[-1:] == ["?"] else "q")
    for word in words:
        features.update(_letter_groups(word))
    return features


@lru_cache(maxsize=4096)
def _letter_groups(word: str) -> tuple[str, ...]:
    """Return the character n-grams of a word, which its inflected and misspelt forms share."""
    padded = _START + word + _END
    return tuple("c" + padded[i : i + size] for size in (3, 4) for i in range(len(padded) - size + 1))


@dataclass(frozen=True)
class Classifier:
    """A fitted classifier. `idf` and `weights` have one row for each feature, as numbered by `rows`."""

    labels: list[str]
    common: frozenset[str]
    rows: dict[str, int]
    idf: NDArray[np.float32]
    weights: NDArray[np.float32]
    intercepts: NDArray[np.float32]

    def probabilities(self, clause: str) -> dict[str, float]:
        features = features_of(tokens_of(clause), self.common)
        # Sorted, because the order of a set differs between processes, and the rounding of the sum would too.
        rows = np.array(sorted(row for row in map(self.rows.get, features) if row is not None), np.intp)
        values = self.idf[rows]
        scores = values @ self.weights.take(rows, axis=0) / (float(values @ values) ** 0.5 or 1) + self.intercepts
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))


@cache
def _load(language: str) -> Classifier:
    with np.load(folder_of(language) / FITTED_FILE, allow_pickle=False) as arrays:
        labels, common, features = (
            arrays[name].tobytes().decode().split("\n") for name in ("labels", "common", "features")
        )
        return Classifier(
            labels,
            frozenset(common),
            dict(zip(features, range(len(features)), strict=True)),
            *(arrays[name].astype(np.float32) for name in ("idf", "weights", "intercepts")),
        )
