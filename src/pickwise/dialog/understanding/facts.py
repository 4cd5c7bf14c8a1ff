"""Facts on which safety may hang, such as an age or an allergy. They are taken only from plain words."""

from collections.abc import Iterable
from itertools import dropwhile, groupby, takewhile
from typing import Any

from pickwise.dialog.understanding.amounts import Amount
from pickwise.dialog.understanding.lexicon import Meaning
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.vocabulary import FILLER, PEOPLE
from pickwise.dialog.understanding.words import NO_MEANING, Word, Words, use
from pickwise.knowledge_base.answers import values_in
from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.questions import NOTHING
from pickwise.text import fold


def _set(phrases: str) -> frozenset[str]:
    return frozenset(phrase.strip() for phrase in phrases.split("|"))


NONE = NOTHING.value  # the option of those who have nothing to avoid
_LONGEST_THING = 5  # words, or Chinese characters
_HEDGES = _set(
    """almost|nearly|soon|next|yet|turn|turning|will|i will|ill|be|would|tomorrow|birthday|maybe|probably|think|guess
    |until|till|pretend|say|kidding|快|将|马|明|下|虚|明天|差不多"""
)
_PLAIN = (
    FILLER | PEOPLE | _set("am|we|my|have|has|old|age|aged|now|turned|already|today|hi|hello|今|年|已|经|周|岁")
) - _HEDGES
_PLAIN_CUES = ("yes", "no", "okay", "correction", "exactly", "change")
_ALLERGY = _set("allergic|allergy|allergies|intolerant|intolerance|intolerances|problem|problems|issue|issues|trouble")
_FINE = _set(
    "fine|ok|okay|alright|no problem|not a problem|no issue|not an issue|没问题|没关系|可以|都可以|都行|不过敏"
)
_LINKS = _set("to|with|is|are|a|an|any|the|have|am|im|totally|都|是|也|:")
_NOTHING = _set(
    "no|nope|nah|none|none of these|nothing|not|dont|do not|not at all|no thanks|没有|没|无|不过敏|没有过敏"
)
_ABOUT_AVOIDING = _ALLERGY | _set(
    """eat|eating|drink|touch|food|foods|known|severe|severely|mild|mildly|badly|highly|free|totally|dietary
    |restrictions|contain|contains|containing|products|react|reaction|reactions|makes|sick|敏|吃|喝|能|含|原|忌|口|严|重"""
)


def is_plainly_stated(amount: Amount, words: Words) -> bool:
    """ "I am 18" is, and "almost 18", "my son is 18" and "18, in a week" are not."""
    if amount.sign not in ("", "=") or amount.high:
        return False
    sides = words.before(amount.start, 8), words.after(amount.end, 8)
    near = [word for side in sides for word in takewhile(lambda each: each.cue not in ("and", "break"), side)]
    asides = [word for clause in words.clauses.values() if not any(each.is_topic for each in clause) for word in clause]
    following = words.clauses.get(words[amount.end].clause + 1, [])
    is_dated = bool(following) and following[0].text in ("in", "on", "by")
    return all(map(_is_plain, near)) and not is_dated and not any(word.text in _HEDGES for word in asides)


def _is_plain(word: Word) -> bool:
    is_named = bool(word.meaning.options or word.meaning.questions)
    return word.text not in _HEDGES and (
        word.text in _PLAIN or word.cue in _PLAIN_CUES or is_named or word.is_punctuation
    )


def is_tolerated(words: Words, word: Word) -> bool:
    """ "Not allergic to milk", "milk is fine". In doubt, what is named is avoided."""
    earlier, later = words.before(word.at, 12), words.after(word.at, 8)
    if any(other.cue == "unsure" or other.text in ("if", "whether", "maybe", "think") for other in earlier):
        return False
    before, after = _past_list(earlier), _past_list(later)
    if [other.text for other in later[:3]] == ["isnt", "a", "problem"]:
        return True
    if after and after[0].text in _FINE and words.clause(word)[-1].text != "?":
        between = words[word.at + 1 : after[0].at]
        is_listed = any(other.meaning.options for other in between)
        is_plural = any(other.text == "are" or not other.text.isascii() for other in between)
        is_excluded = any(other.is_denial or (is_listed and other.text in _ALLERGY) for other in earlier)
        is_last = len(after) == 1 or after[1].cue or after[1].text in FILLER or not after[1].text.isascii()
        return bool(is_last) and not is_excluded and (is_plural or not is_listed)
    if not before:
        return False
    if after and after[0].text in _ALLERGY:  # "no milk allergy"
        return _is_negation(before[0], words)
    if before[0].text in _ALLERGY:
        return any(_is_negation(other, words) for other in _past_list(before[1:])[:1])
    return _accepts(before[0], words) and not any(other.is_denial for other in before)


def _accepts(verb: Word, words: Words) -> bool:
    """ "Can eat", "fine with", "don't mind"."""
    if verb.text in ("eat", "drink"):
        return words.at(verb.at - 1).text == "can"
    following = words.at(verb.at + 1).text
    return (
        verb.text == "dont mind"
        or (verb.text, following) == ("can", "have")
        or (verb.text in _FINE and following == "with")
    )


def _is_negation(word: Word, words: Words) -> bool:
    """The "no" of "no I'm allergic to milk" denies nothing."""
    following = words.at(word.at + 1)
    if word.text == "no":
        return following.text not in ("im", "am", "have", "allergic", "intolerant")
    return word.text in ("not", "dont", "do not", "isnt", "arent", "doesnt")


def _past_list(row: list[Word]) -> list[Word]:
    return list(dropwhile(lambda word: word.meaning.options or word.is_joiner or word.text in _LINKS, row))


def answer_avoided(question: Question, avoided: list[Any], tolerated: list[Any], adds: bool, reading: Reading) -> None:
    """A fact is never lost by naming another, and is taken back only by a pick."""
    current = reading.context.answers.get(question.name)
    held = [value for value in (current if type(current) is tuple else ()) if value != NONE]
    named = [value for value in avoided if value != NONE]
    values = tuple(
        dict.fromkeys([*held, *named] if named and (adds or question.required or question.must) else named or avoided)
    )
    if values:
        reading.answer(question, values)
    if any(value in held and value not in avoided for value in tolerated):
        left = tuple(value for value in values or held if value not in tolerated)
        reading.ask_back([(question, left or ((NONE,) if NONE in question.by_value else None))])
    elif not values:
        labels = [question.label_of(value) for value in tolerated]
        reading.remark("tolerated", question, value=reading.describer.phrases.listed(labels))


def mark_things_in_cells(words: Words, questions: list[Question], reading: Reading) -> None:
    """Before the options are read: a word that only stands inside cells, as in "sesame seeds", counts as an option."""
    is_about_avoiding = any(word.is_denial or word.text in _ABOUT_AVOIDING or "过敏" in word.text for word in words)
    for question in questions:
        if question.mentions is None:
            continue
        held = set(map(fold, values_in(reading.context.answers.get(question.name) or ())))
        looks_in_cells = is_about_avoiding or question is reading.pending or any(_names(w, question) for w in words)
        for start in range(len(words)):
            run = list(takewhile(_is_unknown, words[start : start + _LONGEST_THING]))
            for length in range(len(run), 0, -1):
                thing = _written(run[:length])
                if thing in held or (looks_in_cells and question.mentions.is_in_stock(thing)):
                    run[0].text, run[0].meaning = thing, Meaning(options=[(question, thing)])
                    use(run[1:length])
                    break


def read_avoidance(words: Words, questions: list[Question], reading: Reading) -> None:
    """After the options are read: "no allergies", and things to avoid that are no option."""
    for question in questions:
        unknown = [word for word in words if _is_unknown(word)]
        is_named = any(_names(word, question) for word in words)
        is_short_reply = question is reading.pending and not reading and len(words) < 5 and words[0].text.isascii()
        if question.name in reading.touched or (unknown and (is_named or is_short_reply)):
            _name_unknown(unknown, question, reading)
        elif NONE in question.by_value and not unknown and (clause := _says_none(words, question, reading)):
            nothing = (NONE,) if question.multiple else NONE
            if question is reading.pending or reading.context.answers.get(question.name) in (None, nothing):
                reading.answer(question, nothing)
            else:
                reading.ask_back([(question, nothing)])
            use(clause)


def _is_unknown(word: Word) -> bool:
    is_foreign = word.meaning is NO_MEANING or bool(word.meaning.not_offered)
    return is_foreign and word.is_content and not (word.is_used or word.numeral or word.text in _ABOUT_AVOIDING)


def _names(word: Word, question: Question) -> bool:
    is_allergy = word.text.startswith("allerg") or word.text.endswith("过敏")
    return question in word.meaning.questions or (is_allergy and any(s in question.label for s in ("allerg", "过敏")))


def _name_unknown(unknown: list[Word], question: Question, reading: Reading) -> None:
    runs = [[word for _, word in run] for _, run in groupby(enumerate(unknown), lambda pair: pair[1].at - pair[0])]
    if runs:
        listed = reading.describer.phrases.listed([f"“{_written(run)}”" for run in runs[:8]])
        reading.remark("not_checked", question, value=listed)
        use(unknown)


def _written(run: Iterable[Word]) -> str:
    texts = [word.text for word in run]
    return (" " if texts[0].isascii() else "").join(texts)


def _says_none(words: Words, question: Question, reading: Reading) -> list[Word]:
    if "unsure" in words.cues or words[-1].text == "?":
        return []
    for clause in words.clauses.values():
        said = [word for word in clause if not word.is_used and word.cue != "break"]
        denials = [word for word in said if word.text in _NOTHING or (question, NONE) in word.meaning.options]
        rest = [word for word in said if word not in denials and not _names(word, question)]
        is_bare = all(
            word.text in _PLAIN
            or word.text in _LINKS
            or word.text in _ABOUT_AVOIDING
            or word.text in ("anything", "all", "任何", "i do")
            for word in rest
        )
        is_about_it = any(_names(word, question) for word in said) or (
            question is reading.pending and not any(word.is_used for word in clause)
        )
        is_meal = any(word.text in ("eat", "drink", "吃", "喝") for word in rest)
        if len(denials) == 1 and is_bare and is_about_it and not is_meal and clause[-1].text != "but":
            return clause
    return []
