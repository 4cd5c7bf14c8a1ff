"""Fit the classifier of `acts` to the examples of a language, and write it into that language's folder.

    python -m pickwise.language.reading.acts_fitting [CODE ...]

Each file `examples/LABEL.txt` holds one clause a line, and `#` starts a comment. With no code, it fits all languages.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from pickwise.language.reading.acts import (
    FEATURE_VERSION,
    FITTED_FILE,
    Classifier,
    Example,
    features_of,
    folder_of,
    read_examples,
    tokens_of,
)

_MIN_EXAMPLES_OF_TOKEN = 2  # rarer tokens are masked, so the fit sees what a new word looks like
_MIN_EXAMPLES_OF_FEATURE = 2  # rarer features would only make the file larger
_INVERSE_REGULARIZATION = 40.0  # chosen by cross-validation; 20 to 60 do about as well


def languages() -> list[str]:
    """Return the codes of the languages that have examples."""
    return sorted(folder.parent.name for folder in folder_of("").glob("*/examples"))


def fit(examples: Sequence[Example]) -> Classifier:
    tokens = [tokens_of(clause) for clause, _ in examples]
    counts = Counter(token for clause in tokens for token in set(clause))
    common = frozenset(token for token, count in counts.items() if count >= _MIN_EXAMPLES_OF_TOKEN)
    vectorizer = TfidfVectorizer(analyzer=lambda clause: features_of(clause, common), min_df=_MIN_EXAMPLES_OF_FEATURE)
    model = LogisticRegression(C=_INVERSE_REGULARIZATION, max_iter=1000)
    model.fit(vectorizer.fit_transform(tokens), [label for _, label in examples])
    return Classifier(
        labels=model.classes_.tolist(),
        common=common,
        rows=vectorizer.vocabulary_,
        idf=vectorizer.idf_.astype(np.float32),
        weights=np.ascontiguousarray(model.coef_.T, np.float32),
        intercepts=model.intercept_.astype(np.float32),
    )


def write_fitted(folder: Path) -> None:
    """Fit a classifier to the examples in a language's folder, and save it there."""
    examples = read_examples(folder)
    classifier = fit(examples)
    np.savez(
        folder / FITTED_FILE,
        fingerprint=_fingerprint(examples),
        labels=_packed(classifier.labels),
        common=_packed(sorted(classifier.common)),
        features=_packed(sorted(classifier.rows, key=classifier.rows.__getitem__)),
        idf=classifier.idf,
        weights=classifier.weights.astype(np.float16),  # half the size, and precise enough
        intercepts=classifier.intercepts,
    )


def is_up_to_date(folder: Path) -> bool:
    """Return whether the folder's fitted file was made from today's examples, with today's features."""
    if not (folder / FITTED_FILE).exists():
        return False
    with np.load(folder / FITTED_FILE, allow_pickle=False) as arrays:
        return str(arrays["fingerprint"]) == _fingerprint(read_examples(folder))


def _fingerprint(examples: Sequence[Example]) -> str:
    return hashlib.sha256(json.dumps([FEATURE_VERSION, examples]).encode()).hexdigest()


def _packed(texts: Iterable[str]) -> NDArray[np.uint8]:
    """Return texts as lines of UTF-8, which is smaller and quicker to load than an array of strings."""
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


@click.command(help="Fit the classifier of clauses to the examples of these languages, or of all.")
@click.argument("codes", nargs=-1, type=click.Choice(languages()))
def main(codes: tuple[str, ...]) -> None:
    for code in codes or languages():
        write_fitted(folder_of(code))
        click.echo(f"Wrote {folder_of(code) / FITTED_FILE}")


if __name__ == "__main__":
    main()
