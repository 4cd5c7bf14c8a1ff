"""Options and labels that a message mentions without asking for them."""

from itertools import takewhile

from pickwise.dialog.understanding.words import Word, Words
from pickwise.knowledge_base.model import Question

_HAD = {"had", "owned", "bought", "drove", "以前", "之前", "原来", "上一台", "现在用"}
_HAS = {"have", "use", "using", "got", "drive", "driving", "ride"}
_NOW = {"now", "currently", "already", "moment", "today"}
_BROKE = {"broke", "broken", "died", "stolen", "坏"}
_WISHES = {"want", "need", "like", "prefer", "get", "buy", "wish", "better", "must", "to", "想", "要", "换", "买"}
_OWNING = _HAD | _HAS | _BROKE | {"own", "used", "mind"}
_WHETHER = {"要不要", "需不需要", "用不用", "该不该", "是不是", "有必要"}


def is_owned(words: Words, word: Word, question: Question) -> bool:
    """ "I had a Dell and it broke", "I drive a Honda now"."""
    if question.attribute is None or question.match.rules_out or words.texts.isdisjoint(_OWNING):
        return False
    earlier = list(takewhile(lambda other: other.text not in _WISHES, words.before(word.at, 5)))
    before, after = {other.text for other in earlier}, {other.text for other in words.after(word.at, 3)}
    if before & _HAD or after & _BROKE:
        return True
    said = " ".join(other.text for other in words.before(word.at, 6)[::-1])
    if "used to" in said or "mind about" in said:
        return True
    verb, subject = words.at(word.at - 2), words.at(word.at - 3)
    is_habit = verb.text in ("drive", "ride", "own") and subject.text in ("i", "we")
    return is_habit or bool(before & _HAS and (before | after) & _NOW)


def graded_noun(words: Words, word: Word, question: Question) -> Word | None:
    """The "fees" of "low fees" and "the fees are low", where the question is about something else."""
    if word.text not in ("low", "high") and not ("low" in question.by_spelling and "high" in question.by_spelling):
        return None
    noun = words.at(word.at + 1)
    if not _is_noun(noun) and words.at(word.at - 1).meaning.questions and word.at + 1 == len(words):
        noun = words.at(word.at - 1)  # "keep the fees low"
    elif not _is_noun(noun):
        earlier = (other for other in words.before(word.at, 4) if other.text not in ("very", "quite", "too"))
        is_said_of = next(earlier, word).text in ("is", "are", "be")
        noun = next((other for other in earlier if other.text not in ("should", "must")), word) if is_said_of else word
    return noun if _is_noun(noun) and question not in noun.meaning.questions else None


def _is_noun(word: Word) -> bool:
    return word.text.isalpha() and word.is_content and not word.numeral and not word.meaning.options


def is_wondered_about(words: Words, word: Word) -> bool:
    """ "Do I need a dock?" and 要不要独显 ask for advice."""
    clause = words.clause(word)
    texts = [other.text for other in clause]
    opening = " ".join(other.text for other in words[max(clause[0].at - 2, 0) : clause[0].at])  # "I need" ends a clause
    if opening in ("do i need", "do i want") or (texts[0] in ("do", "should") and texts[1:2] in (["i"], ["we"])):
        return True
    if texts[0] in ("is", "are") and not {"necessary", "needed", "worth"}.isdisjoint(texts):
        return True
    return not _WHETHER.isdisjoint(texts) or ("吗" in texts and ("要" in texts or "需要" in texts))
