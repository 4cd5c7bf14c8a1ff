"""Yes and no: in reply to the question being asked, or by naming a yes-or-no question."""

from functools import lru_cache

from pickwise.dialog.understanding.denials import is_denied, is_denied_twice
from pickwise.dialog.understanding.doubts import is_wondered_about
from pickwise.dialog.understanding.lexicon import phrase_tokens
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.stances import is_bare
from pickwise.dialog.understanding.vocabulary import COMMON, CUES
from pickwise.dialog.understanding.words import Word, Words
from pickwise.knowledge_base.model import Question


def read_yes_or_no(words: Words, reading: Reading) -> None:
    question = reading.pending
    if question and question.name not in reading.touched:
        if len(words) == 1 and words[0].text in ("default", "默认"):
            reading.do_on("accept_default", question)
        elif question.type == "boolean":
            _read_reply(words, question, reading)
        elif len(words.spoken) == 1:
            _read_one_word(words.spoken[0], question, reading)
    for word in words:
        if word.meaning.questions and not word.is_used:
            _read_label(words, word, reading)


def _read_one_word(word: Word, question: Question, reading: Reading) -> None:
    """ "Any brand you prefer?" "No." """
    if (word.cue == "no" or word.text in ("没有", "没", "不用", "不需要", "无")) and not reading:
        reading.do_on("waive", question)
    elif word.cue in ("okay", "yes") and question.defaults:
        reading.do_on("accept_default", question)


def _read_reply(words: Words, question: Question, reading: Reading) -> None:
    clauses = [clause for clause in words.clauses.values() if not _is_in_doubt(words, clause[-1])]
    truths = {_truth(clause, question, len(words.clauses) == 1) for clause in clauses} - {None}
    if len(truths) == 1:
        reading.answer(question, truths.pop())


def _is_in_doubt(words: Words, word: Word) -> bool:
    is_bare_double = word.cue == "not" and words.at(word.at - 1).text == "不是"
    return is_bare_double or is_wondered_about(words, word) or is_denied_twice(words, word.at)


def _truth(clause: list[Word], question: Question, is_only_clause: bool) -> bool | None:
    cues = {word.cue for word in clause if not word.is_used}
    first, second = clause[0], clause[1].text if len(clause) > 1 else ""
    if first.text in ("yes", "yeah", "yep") and second != "no":
        return True
    if not first.is_used and (first.text == "nope" or (first.text == "no" and second in ("i", "it"))):
        return False
    is_echo = _echoes(clause, question)
    if not is_echo and not is_bare([word for word in clause if question not in word.meaning.questions]):
        return None
    if "no" in cues or "not" in cues:
        return None if first.text == "yes" else False
    return True if is_echo or "yes" in cues or ("okay" in cues and is_only_clause) else None


def _echoes(clause: list[Word], question: Question) -> bool:
    """ "I don't carry it" answers "Will you carry it daily?"."""
    asked = _plain_words(question.ask or "")
    said = {word.text for word in clause if word.is_content}
    is_statement = clause[0].text in ("i", "we", "ill", "i will", "i do") and clause[-1].text != "?"
    return bool(asked) and is_statement and not question.must and asked[0] in said and said.issubset(asked)


@lru_cache(256)
def _plain_words(ask: str) -> list[str]:
    """None of a question with an "or" or a "not", to which an echo could mean either answer."""
    tokens = phrase_tokens(ask)
    if any(CUES.get(token) in ("or", "not", "no") for token in tokens):
        return []
    return [token for token in tokens if token.isalpha() and token not in COMMON]


def _read_label(words: Words, word: Word, reading: Reading) -> None:
    open_ones = [each for each in word.meaning.questions if each.type == "boolean" and each.name not in reading.touched]
    if not open_ones:
        return
    if _is_in_doubt(words, word):
        word.is_used = True
        reading.ask_back([(each, truth) for each in reading.narrowed(open_ones) for truth in (True, False)])
        return
    named, truth = reading.narrowed(open_ones), not is_denied(words, word.at)
    word.is_used = True
    if len(named) > 1:
        reading.ask_back([(each, truth) for each in named])
    else:
        reading.answer(named[0], truth)
