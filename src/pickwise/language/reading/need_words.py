"""How strongly the words of a clause point to each answer, by the texts that the author wrote for it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pickwise.knowledge_base.model import Question
from pickwise.language.reading.everyday import rarity, terms_of

_ALIKE = 0.5  # the share of character trigrams that two forms of one word have in common, at least
_TELLING = 0.25  # the rarity from which a word needs explaining
_PADDING = 2  # unmatched words that are added to every clause, so that one word alone is no proof
_NEGLIGIBLE = 0.05  # a weight below this is left out, so that a word in a thousand labels costs no time


class Answer(NamedTuple):
    question: Question
    value: Any


def texts_of(question: Question) -> dict[Answer, list[str]]:
    """Return the texts that describe each answer. A yes-or-no question's own texts describe its yes."""
    if question.type == "boolean":
        return {Answer(question, True): [*filter(None, (question.label, *question.also, question.ask, question.help))]}
    return {
        Answer(question, option.value): [*filter(None, (option.label, *option.also, option.help, *option.examples))]
        for option in question.options
    }


class WordIndex:
    """An inverted index from terms to answers, which also finds inflected, compound and misspelt forms of a term."""

    def __init__(self, texts: Mapping[Answer, Sequence[str]], language: str) -> None:
        self._language = language
        found: dict[str, list[Answer]] = defaultdict(list)
        for answer, own in texts.items():
            for text in own:
                for term in terms_of(text):
                    found[term].append(answer)
        self._weights = {term: _weights(answers) for term, answers in found.items() if rarity(term, language)}
        self._by_trigram: dict[str, list[str]] = defaultdict(list)
        for term in self._weights:
            for trigram in _trigrams(term):
                self._by_trigram[trigram].append(term)

    def scores(self, clause: str) -> dict[Answer, float]:
        """Return a score for each answer that shares a term with the clause. One rare word alone scores about 0.6."""
        scores: dict[Answer, float] = defaultdict(float)
        length: float = _PADDING
        for term in sorted(terms_of(clause)):  # in a fixed order, so that ties fall alike in every process
            if own := rarity(term, self._language):
                length += own
                for answer, evidence in self._evidence(term, own).items():
                    scores[answer] += evidence
        return {answer: score / length**0.5 for answer, score in scores.items()}

    def explains(self, words: Iterable[str], answer: Answer) -> bool:
        """Return whether each of these words is common, or occurs in some form in the answer's texts."""
        return all(answer in self._evidence(word, 1) for word in words if rarity(word, self._language) >= _TELLING)

    def _evidence(self, term: str, own_rarity: float) -> dict[Answer, float]:
        """Return what one term says for each answer, by the known form that says most."""
        evidence: dict[Answer, float] = {}
        for form, likeness in self._forms(term).items():
            strength = likeness * min(own_rarity, rarity(form, self._language))
            for answer, weight in self._weights[form].items():
                evidence[answer] = max(evidence.get(answer, 0), strength * weight)
        return evidence

    def _forms(self, term: str) -> dict[str, float]:
        """Return the known terms that are like this one, each with its Dice coefficient."""
        forms = {term: 1.0} if term in self._weights else {}
        shared = Counter(form for trigram in _trigrams(term) for form in self._by_trigram.get(trigram, ()))
        for form, count in shared.items():
            if (likeness := 2 * count / (len(term) + len(form) - 2)) >= _ALIKE:  # n letters have n - 1 trigrams
                forms.setdefault(form, likeness)
        return forms


def _weights(found: list[Answer]) -> dict[Answer, float]:
    """Return a term's weight for each answer, given the answer of each text that has the term.

    The options of one question split the weight. It grows slowly as an answer's texts repeat the term, and
    shrinks slowly as other questions use it too.
    """
    by_question = Counter(answer.question for answer in found)
    weights = {
        answer: count / by_question[answer.question] * (count / len(by_question)) ** 0.3
        for answer, count in Counter(found).items()
    }
    return {answer: weight for answer, weight in weights.items() if weight >= _NEGLIGIBLE}


def _trigrams(term: str) -> list[str]:
    """Return a term's trigrams. Only its start is marked, as endings vary. Very short terms must match exactly."""
    marked = "^" + term
    return list(dict.fromkeys(marked[at : at + 3] for at in range(len(term) - 1))) if len(term) > 2 else []
