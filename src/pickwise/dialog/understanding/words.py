"""A message as a row of words. Each reader marks the words that it has used, so that none counts twice."""

from pickwise.dialog.understanding.lexicon import Meaning
from pickwise.dialog.understanding.numerals import Numeral
from pickwise.dialog.understanding.vocabulary import COMMON

NO_MEANING = Meaning()
_DENYING = ("not", "no", "less")
_EARLIER = {"old", "last", "previous", "current"}


class Word:
    __slots__ = ("at", "clause", "cue", "is_guess", "is_used", "meaning", "numeral", "text")

    def __init__(self, text: str, meaning: Meaning, at: int, clause: int, numeral: Numeral | None = None) -> None:
        self.text, self.meaning, self.at, self.clause, self.numeral = text, meaning, at, clause, numeral
        self.cue = meaning.cue
        self.is_used = False
        self.is_guess = False  # read through a misspelling

    @property
    def is_punctuation(self) -> bool:
        return len(self.text) == 1 and not self.text.isalnum()

    @property
    def is_denial(self) -> bool:
        return self.cue in ("not", "no") and not self.is_used

    @property
    def is_joiner(self) -> bool:
        return self.cue in ("and", "or")

    @property
    def is_topic(self) -> bool:
        """Whether it names a question or a value."""
        return bool(self.meaning.options or self.meaning.questions or self.numeral)

    @property
    def is_content(self) -> bool:
        """Whether it says more than the small words of any sentence do."""
        return not (self.cue or self.text in COMMON or self.is_punctuation)


END = Word("", NO_MEANING, -1, -1)


class Words(list[Word]):
    def __init__(self, words: list[Word]) -> None:
        super().__init__(words)
        self.cues = {word.cue for word in words}
        self.texts = {word.text for word in words}  # lets a reader see at once that it has nothing to do
        self.may_deny = any(word.cue in _DENYING or word.meaning.wishes for word in words)
        self.spoken = [word for word in words if not word.is_punctuation]
        self.clauses: dict[int, list[Word]] = {}
        for word in words:
            self.clauses.setdefault(word.clause, []).append(word)

    def at(self, index: int) -> Word:
        return self[index] if 0 <= index < len(self) else END

    def clause(self, word: Word) -> list[Word]:
        return self.clauses[word.clause]

    def before(self, index: int, reach: int) -> list[Word]:
        """Within the clause, the nearest first."""
        return self[max(index - reach, self.clauses[self[index].clause][0].at) : index][::-1]

    def after(self, index: int, reach: int) -> list[Word]:
        return self[index + 1 : min(index + reach, self.clauses[self[index].clause][-1].at) + 1]

    def is_about_earlier_product(self, word: Word) -> bool:
        """ "My old one cost 900" is no wish."""
        if self.texts.isdisjoint(_EARLIER):
            return False
        earlier = self.before(word.at, 7)
        return any(other.text in _EARLIER and self.at(other.at - 1).text in ("my", "our") for other in earlier)


def use(words: list[Word]) -> None:
    for word in words:
        word.is_used = True
