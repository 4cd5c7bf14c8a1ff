""" "I don't care", "I don't know" and "change it", about a named question or the one being asked."""

from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.vocabulary import FILLER, REMOVALS
from pickwise.dialog.understanding.words import Word, Words
from pickwise.knowledge_base.model import Question

_BARE_CUES = {"any", "okay", "break", "yes", "no", "not", "indifferent", "to"}
_BEFORE_LABEL = {"kind", "kinds", "type", "types", "sort", "part", "of", "the", "a", "my", "any"}
_BEFORE_LABEL |= {"particular", "specific", "certain", "set", "preferred", "fixed"}
_NEED_AN_OBJECT = REMOVALS - {"skip", "跳过"}
_ONLY_ALONE = {"all", "none", "pass", "next"}
_COURTESIES = {"never mind", "nevermind", "没关系"}
_ABOUT_MONEY = {"money", "不差钱", "钱"}
_ABOUT_AN_AMOUNT = {"no limit", "unlimited", "no object", "多少都行", "多少都可以"}
_MAX_STANCES = 40


def read_stances(words: Words, reading: Reading, money: list[Question]) -> None:
    for word in [word for word in words if word.cue and word.cue != "break"][:_MAX_STANCES]:
        if word.is_used:
            continue
        if word.cue == "indifferent" and _read_no_limit(words, word, reading, money):
            continue
        if word.cue in ("indifferent", "unsure"):
            _settle(_subjects(words, word, reading), "waive" if word.cue == "indifferent" else "unsure", reading)
        elif word.cue == "any":
            _settle(_subjects_of_any(words, word, reading), "waive", reading)
        elif word.cue in ("no", "not"):
            _settle(_said_to_have_none(words, word), "waive", reading)
        elif word.cue in ("change", "raise", "cut"):
            _settle(_label_after(words, word.at), "ask", reading)


def _read_no_limit(words: Words, word: Word, reading: Reading, money: list[Question]) -> bool:
    """ "Money is no object" and "no limit" say nothing of the brand that is being asked for."""
    clause = words.clause(word)
    if any(other.meaning.questions and not other.is_used for other in clause):
        return False
    if any(other.text in _ABOUT_MONEY for other in clause):
        _settle(reading.narrowed(money), "waive", reading)
        return True
    if word.text not in _ABOUT_AN_AMOUNT or (reading.pending and reading.pending.kind in ("number", "range")):
        return False
    if meant := [each for each in money if each.name not in reading.touched]:
        reading.ask_back([(each, None) for each in meant])
    return True


def is_bare(clause: list[Word]) -> bool:
    return all(word.text in FILLER or word.cue in _BARE_CUES or word.is_punctuation for word in clause)


def _settle(questions: list[Question], action: str, reading: Reading) -> None:
    for question in questions:
        if question.name not in reading.touched:
            reading.do_on(action, question)


def _label_after(words: Words, at: int) -> list[Question]:
    for word in words.after(at, 4):
        if word.meaning.questions and not word.is_used:
            return word.meaning.questions
        if word.text not in _BEFORE_LABEL:
            break
    return []


def _said_to_have_none(words: Words, word: Word) -> list[Question]:
    """ "No budget", "I don't have a budget", "没有预算"."""
    has_verb = words.at(word.at + 1).text == "have"
    named = _label_after(words, word.at + has_verb) if has_verb or word.text in ("no", "没有", "没", "无") else []
    return [each for each in named if each.type != "boolean"]


def _subjects(words: Words, word: Word, reading: Reading) -> list[Question]:
    clause = words.clause(word)
    earlier = [other for other in words.clauses.get(word.clause - 1, ()) if not other.is_punctuation]
    nearby = clause + earlier if len(earlier) == 1 else clause  # "brand? don't care"
    # A label with a value beside it is spoken for.
    if named := [each for other in nearby if not other.is_used for each in reading.narrowed(other.meaning.questions)]:
        return named
    later = words.after(word.at, 3)
    is_about_option = any(other.is_used and other.meaning.options for other in later)
    is_about_attribute = any(
        other.meaning.attributes and not other.is_used for other in words.before(word.at, 2) + later
    )
    has_other_subject = is_about_option or is_about_attribute
    if has_other_subject or (word.text in _NEED_AN_OBJECT and not is_bare(clause)):
        return []
    if word.text in _COURTESIES and not is_bare(words):
        return []
    return [reading.pending] if reading.pending else []


def _subjects_of_any(words: Words, word: Word, reading: Reading) -> list[Question]:
    clause, earlier = words.clause(word), words.before(word.at, 3)
    if word.text in _ONLY_ALONE and (len(words.spoken) > 3 or word is not words[0]):
        return []
    is_question = clause[-1].text == "?"
    if is_question and any(other.text in ("there", "have", "got") for other in earlier[:2]):
        return []
    if word.meaning.questions:  # "anywhere"
        return [] if words.at(word.at + 1).text == "else" else word.meaning.questions
    named = _label_after(words, word.at)
    if not named and (not word.text.isascii() or words.at(word.at - 1).text in (":", "be")):  # 品牌都行
        named = [each for other in earlier for each in other.meaning.questions]
    if named:
        return reading.narrowed(named)
    is_reply = is_bare(clause) and not is_question and not any(other.cue == "not" for other in clause)
    return [reading.pending] if reading.pending and is_reply else []
