"""A message as words and clauses. Each reader marks the words that it has used, so that none counts twice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pickwise.knowledge_base.model import Question
from pickwise.language.reading.lexicon import Meaning
from pickwise.language.reading.pack import Cue, Numeral
from pickwise.language.reading.tokens import is_unspaced

NO_MEANING = Meaning()


class Word:
    """One known phrase, numeral or unknown token. `previous` and `next` stay within its clause."""

    __slots__ = (
        "end",
        "is_guess",
        "is_joined",
        "is_name",
        "is_respelt",
        "is_used",
        "meaning",
        "next",
        "numeral",
        "previous",
        "start",
        "text",
    )
    previous: "Word"
    next: "Word"

    def __init__(self, text: str, meaning: Meaning, start: int, end: int, numeral: Numeral | None = None) -> None:
        self.text, self.meaning, self.start, self.end, self.numeral = text, meaning, start, end, numeral
        self.is_used = False
        self.is_respelt = False  # read through another form or a misspelling
        self.is_guess = False  # read through a misspelling
        self.is_name = False  # it is a product's name, or a part that stands for it
        self.is_joined = False  # no space parts it from the word before

    def __bool__(self) -> bool:
        return bool(self.text)

    def has(self, *cues: Cue) -> bool:
        return not self.meaning.cues.isdisjoint(cues)

    def before(self, reach: int = 30) -> Iterator["Word"]:
        """Yield the earlier words of the clause, the nearest first."""
        word = self.previous
        while word and reach:
            yield word
            word, reach = word.previous, reach - 1

    def after(self, reach: int = 30) -> Iterator["Word"]:
        word = self.next
        while word and reach:
            yield word
            word, reach = word.next, reach - 1

    def names(self, question: Question) -> bool:
        return question in self.meaning.questions

    @property
    def is_mark(self) -> bool:
        return not self.text[:1].isalnum() and not self.numeral

    @property
    def is_unknown(self) -> bool:
        return self.meaning is NO_MEANING and not (self.numeral or self.is_mark)

    @property
    def is_value(self) -> bool:
        """Whether it could be an answer: an option, a figure, or the name of a yes-or-no question."""
        if self.numeral:
            return not self.numeral.in_words or self.numeral.value > 1
        is_answer = self.meaning.options or any(each.type == "boolean" for each in self.meaning.questions)
        return bool(is_answer) and not self.has("filler")

    @property
    def is_topic(self) -> bool:
        """Whether it is a value, or names a question or an attribute."""
        return self.is_value or (bool(self.meaning.questions or self.meaning.attributes) and not self.has("filler"))

    @property
    def is_denial(self) -> bool:
        return self.has("not", "not_that") and not self.is_used


END = Word("", NO_MEANING, 0, 0)  # stands before and after each clause
END.previous = END.next = END


@dataclass(eq=False)
class Clause:
    words: list[Word]
    text: str
    sentence: int
    is_question: bool
    act: str = "wish"  # one of the labels of `acts.classify`, or an exact command
    odds: dict[str, float] = field(default_factory=dict)  # of each label, if the classifier was asked

    def __post_init__(self) -> None:
        link(self.words)
        self.cues = {cue for word in self.words for cue in word.meaning.cues}
        self.unexplained = size_of(word for word in self.words if word.is_unknown)

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)

    def unused(self, *cues: Cue) -> list[Word]:
        """Return the words that no reader has used, or those of them that have one of these cues."""
        return [word for word in self.words if not word.is_used and (not cues or word.has(*cues))]

    @property
    def is_statement(self) -> bool:
        return self.act in ("wish", "rejection", "no_preference", "unsure")


def link(words: list[Word]) -> None:
    for previous, word, following in zip([END, *words], words, [*words[1:], END], strict=False):
        word.previous, word.next = previous, following


def size_of(words: Iterable[Word]) -> float:
    """Count words. In a script without spaces, an unknown word comes as about two tokens."""
    return sum(0.5 if is_unspaced(word.text) else 1 for word in words)


def use(words: Iterable[Word]) -> None:
    for word in words:
        if word:
            word.is_used = True


def runs_of(words: Iterable[Word]) -> list[list[Word]]:
    """Group words that follow one another."""
    runs: list[list[Word]] = []
    for word in words:
        if runs and runs[-1][-1].next is word:
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs
