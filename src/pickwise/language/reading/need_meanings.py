"""How near the meaning of a clause is to the texts of each answer, by an embedding model."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from pickwise.language.reading.embedding import Encoder, Vectors, normalized
from pickwise.language.reading.everyday import sentences_of
from pickwise.language.reading.need_words import Answer

_NEAREST = 3  # an answer scores the mean of this many of its texts, so that one odd example cannot decide
_SAMPLE = 10  # everyday sentences of each label
_TELLING = ("wish", "rejection", "background")  # the labels whose sentences may well state a need
_LOWEST_BAR = 0.25


class MeaningIndex:
    """The vectors of each answer's texts.

    Models differ in how alike they find any two sentences, most of all in a language that they were not made for. So
    vectors are measured from the mean of everyday sentences, and scores against what few of those sentences reach.
    """

    def __init__(self, texts: Mapping[Answer, Sequence[str]], language: str, encoder: Encoder) -> None:
        self._encoder = encoder
        labelled = sentences_of(language)
        everyday = self._encode(
            sentence
            for label, own in labelled.items()
            if label not in _TELLING
            for sentence in own[:: max(1, len(own) // _SAMPLE)]
        )
        self._centre = everyday.mean(axis=0)
        self._vectors = {answer: normalized(self._encode(own) - self._centre) for answer, own in texts.items() if own}
        by_chance = [max(self._cosines(vector).values(), default=0) for vector in everyday]
        self._bar = max(_LOWEST_BAR, float(np.quantile(by_chance, 0.9)))

    def scores(self, clause: str) -> dict[Answer, float]:
        """Return a score for each answer. From 1 up, it is more than chance."""
        return {answer: cosine / self._bar for answer, cosine in self._cosines(self._encoder.encode(clause)).items()}

    def _cosines(self, vector: Vectors) -> dict[Answer, float]:
        centred = normalized(vector - self._centre)
        nearest = {answer: sorted((own @ centred).tolist())[-_NEAREST:] for answer, own in self._vectors.items()}
        return {answer: sum(cosines) / len(cosines) for answer, cosines in nearest.items()}

    def _encode(self, texts: Iterable[str]) -> Vectors:
        return np.array([self._encoder.encode(text) for text in texts])
