"""Yes, no, "I don't care" and "I don't know", about a named question or the one being asked."""

from pickwise.dialog.understanding.option_answers import is_denied
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.scanning import Word, Words
from pickwise.dialog.understanding.vocabulary import FILLER
from pickwise.knowledge_base.model import Question

_BARE_CUES = {"any", "okay", "break", "yes", "no", "not", "indifferent", "to"}
_BEFORE_LABEL = {"kind", "kinds", "type", "types", "sort", "of", "the", "a", "any", "particular", "specific", "certain", "set", "part", "preferred", "fixed"}  # fmt: skip


def read_stances(words: Words, reading: Reading) -> None:
    for at, word in enumerate(words):
        if word.is_used or word.cue is None:
            continue
        if word.cue in ("indifferent", "unsure"):
            _about_named_or_pending(words, at, reading, "waive" if word.cue == "indifferent" else "unsure")
        elif word.cue == "any":
            _any(words, at, reading)
        elif word.text == "no" or (word.cue == "not" and words.at(at + 1).text == "have"):
            named = _label_after(words, at + (word.cue == "not"))  # "no budget", "I don't have a budget"
            _settle([each for each in named if each.type != "boolean"], "waive", reading)
        elif word.cue == "change":
            _settle(_label_after(words, at, also="my"), "ask", reading)
    _yes_or_no(words, reading)
    for at, word in enumerate(words):
        named = [each for each in word.meaning.questions if each.type == "boolean" and each.name not in reading.touched]
        if named and not word.is_used:
            question, truth = reading.pending if reading.pending in named else named[0], not is_denied(words, at)
            assert question
            word.is_used = True
            if len(named) > 1 and question is not reading.pending:
                reading.ask_back([(each, truth) for each in named])
            else:
                reading.answer(question, truth)


def _settle(questions: list[Question], action: str, reading: Reading) -> None:
    for question in questions:
        if question.name not in reading.touched:
            reading.do_on(action, question)


def _one_of(word: Word, reading: Reading) -> list[Question]:
    named = word.meaning.questions
    return [reading.pending] if reading.pending and reading.pending in named else named


def _label_after(words: Words, at: int, also: str = "") -> list[Question]:
    for word in words.after(at, 4):
        if word.meaning.questions and not word.is_used:
            return word.meaning.questions
        if word.text not in _BEFORE_LABEL and word.text != also:
            break
    return []


def _about_named_or_pending(words: Words, at: int, reading: Reading, action: str) -> None:
    clause = words.clause(words[at].clause)
    earlier = [word for word in words.clause(words[at].clause - 1) if not word.is_punctuation]
    if len(earlier) == 1 and earlier[0].meaning.questions:  # "brand? don't care"
        clause += earlier
    # A label with a value beside it is spoken for; "any" takes its own.
    named = [question for word in clause if not word.is_used for question in _one_of(word, reading)]
    is_about_option = any(word.is_used and word.meaning.options for word in words.after(at, 2))
    if (
        not named
        and reading.pending
        and not is_about_option
        and not any(word.meaning.attributes for word in words.after(at, 3))
    ):
        is_verb = words[at].text in ("drop", "forget", "ignore")
        named = [] if is_verb and not _is_bare(clause) else [reading.pending]
    _settle(named, action, reading)


def _is_bare(clause: list[Word]) -> bool:
    return all(word.text in FILLER or word.cue in _BARE_CUES or word.is_punctuation for word in clause)


def _any(words: Words, at: int, reading: Reading) -> None:
    word, clause = words[at], words.clause(words[at].clause)
    is_asking = any(other.text in ("there", "have", "got") for other in words.before(at, 2)) and clause[-1].text == "?"
    if word.text in ("all", "none", "pass", "next") and len([each for each in words if not each.is_punctuation]) > 3:
        return
    if word.meaning.questions:  # "anywhere"
        if not any(other.text == "else" for other in words.after(at, 1)):
            _settle(word.meaning.questions, "waive", reading)
    elif named := _label_after(words, at) or [
        q
        for other in words.before(at, 3)
        if not word.text.isascii() or words.at(at - 1).text in (":", "be")
        for q in other.meaning.questions
    ]:
        _settle(
            [] if is_asking else [reading.pending] if reading.pending and reading.pending in named else named,
            "waive",
            reading,
        )
    elif (
        reading.pending
        and _is_bare(clause)
        and clause[-1].text != "?"
        and not any(other.cue == "not" for other in clause)
    ):
        _settle([reading.pending], "waive", reading)


def _yes_or_no(words: Words, reading: Reading) -> None:
    question = reading.pending
    if question is None or question.name in reading.touched:
        return
    if question.type != "boolean":
        said = [word for word in words if not word.is_punctuation]
        if len(said) == 1 and said[0].cue in ("no", "not") and not reading:  # "Any brand you prefer?" "No."
            reading.do_on("waive", question)
        elif len(said) == 1 and said[0].cue in ("okay", "yes") and reading.exchange.default(question) is not None:
            reading.do_on("accept_default", question)
        return
    if len(words) == 1 and words[0].text == "default":
        reading.do_on("accept_default", question)
        return
    truths = set()
    for number in range(words[-1].clause + 1):
        clause = words.clause(number)
        cues = [word.cue for word in clause if not word.is_used]
        if not clause or (clause[0].is_used and not _is_bare(clause)):
            continue
        leads = clause[0].text in ("yes", "yeah", "yep", "nope") or (
            clause[0].text == "no" and words.at(1).text in ("i", "it")
        )
        if leads or _is_bare([word for word in clause if question not in word.meaning.questions]):
            if "no" in cues or "not" in cues:
                truths.add(leads and clause[0].cue == "yes")
            elif "yes" in cues or ("okay" in cues and words[-1].clause == number == 0):
                truths.add(True)
    if len(truths) == 1:
        reading.answer(question, truths.pop())
