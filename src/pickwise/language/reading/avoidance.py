"""Things to avoid, such as allergens. In doubt a thing is added, and only a pick takes one off the list."""

from itertools import dropwhile, takewhile
from typing import Any

from pickwise.knowledge_base.answers import values_in
from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.rules.values import NOTHING_TO_AVOID
from pickwise.language.reading.lexicon import Meaning
from pickwise.language.reading.option_answers import meant_by
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.tokens import written_out
from pickwise.language.reading.words import END, Clause, Word, runs_of, use
from pickwise.text import fold

_LONGEST_THING = 5  # tokens
_SHORT_REPLY = 4


def read_avoidance(clauses: list[Clause], question: Question, reading: Reading) -> None:
    """Read a question whose answer lists what to avoid, however that is put and whatever else the clauses do."""
    avoided, tolerated, doubtful, unknown = [], [], [], []
    for clause in clauses:
        is_about_it = clause.has("harms") or any(word.names(question) for word in clause.words)
        _mark_things_in_cells(clause, question, is_about_it, reading)
        named = [
            (word, value)
            for word in clause.unused()
            for each, value in meant_by(word, clause, reading)
            if each is question and value != NOTHING_TO_AVOID
        ]
        for word, value in named:
            is_shared = any(other is not question for other, _ in word.meaning.options)
            is_denied = is_about_it or clause.has("not", "free_of", "consume") or question is reading.pending
            if is_shared and not is_denied:
                continue
            if _is_tolerated(word, clause):
                tolerated.append(value)
            elif (
                word.is_guess
                or _only_asks(clause)
                or not (clause.is_statement or clause.act == "background" or is_denied)
            ):
                doubtful.append((question, value))
            else:
                avoided.append(value)
            word.is_used = True
        is_reply = question is reading.pending and len(clause.words) <= _SHORT_REPLY and not clause.is_question
        is_reply = is_reply and not clause.act.startswith(("exact.", "chat.greeting", "chat.thanks"))
        if question.required and (named or is_about_it or (is_reply and not _has_other_answer(clause, question))):
            unknown += [word for word in clause.words if _is_thing(word)]
    _answer(question, avoided, tolerated, any(clause.has("also") for clause in clauses), reading)
    reading.ask_which_option(doubtful)
    if unknown:
        reading.remark("not_checked", question, value=_quoted_runs(unknown, reading))
        use(unknown)
    elif question not in reading.touched and NOTHING_TO_AVOID in question.by_value:
        _read_nothing(clauses, question, reading)


def _only_asks(clause: Clause) -> bool:
    """A question such as "what is soy?" states no allergy, and must not stand in for the real answer."""
    is_telling = clause.has("not", "free_of") or (clause.has("harms") and clause.has("i_am", "myself", "companion"))
    return clause.is_question and not is_telling


def _has_other_answer(clause: Clause, question: Question) -> bool:
    return any(word.is_value and question not in dict(word.meaning.options) for word in clause.words)


def _quoted_runs(words: list[Word], reading: Reading) -> str:
    return reading.describer.phrases.listed(
        [f"“{written_out(word.text for word in run)}”" for run in runs_of(words)[:8]]
    )


def _is_thing(word: Word) -> bool:
    is_other_word = word.meaning.cues == {"everyday"} and word.previous.previous.has("harms")
    return not word.is_used and (word.is_unknown or bool(word.meaning.not_offered) or is_other_word)


def _mark_things_in_cells(clause: Clause, question: Question, is_about_it: bool, reading: Reading) -> None:
    """A word that only stands inside cells, as in "sesame seeds", counts as an option."""
    if question.mentions is None:
        return
    held = set(map(fold, values_in(reading.held(question) or ())))
    looks_in_cells = is_about_it or question is reading.pending or clause.has("not", "free_of", "consume")
    for first in clause.words:
        run = list(takewhile(_is_thing, (first, *first.after(_LONGEST_THING - 1))))
        for length in range(len(run), 0, -1):
            thing = written_out(word.text for word in run[:length])
            if thing in held or (looks_in_cells and question.mentions.is_in_stock(thing)):
                first.text, first.meaning = thing, Meaning(options=[(question, thing)])
                use(run[1:length])
                break


def _is_tolerated(word: Word, clause: Clause) -> bool:
    """Whether the clause plainly says that the thing does no harm: "not allergic to milk", "milk is fine"."""
    if clause.is_question or clause.has("hedge", "unsure", "free_of"):
        return False
    before, after = _past_list(list(word.before(12))), _past_list(list(word.after(8)))
    previous, following = before[0] if before else END, after[0] if after else END
    if previous.has("harms") or following.has("harms"):
        denial = (_past_list(before[1:]) or [END])[0] if previous.has("harms") else previous
        # The "no" of "no I'm allergic to milk" denies nothing.
        return denial.has("not") and not (denial.has("no") and denial.next.has("i_am", "myself"))
    is_listed_apart = any(each.has("and") for each in word.after(2)) and clause.has("harms")
    is_excluded = any(each.has("not", "harms") and not each.has("harmless") for each in clause.words)
    return (
        (previous.has("harmless") or following.has("harmless"))
        and not (is_excluded or is_listed_apart)
        and not any(each.is_unknown for each in after[1:2])
    )


def _past_list(words: list[Word]) -> list[Word]:
    def is_link(word: Word) -> bool:
        return bool(word.meaning.options or word.has("and", "or", "filler", "any", "also")) and not word.has(
            "harmless", "not"
        )

    return list(dropwhile(is_link, words))


def _answer(question: Question, avoided: list[Any], tolerated: list[Any], adds: bool, reading: Reading) -> None:
    current = reading.held(question)
    held = [value for value in (current if type(current) is tuple else ()) if value != NOTHING_TO_AVOID]
    keeps = avoided and (adds or question.required or question.must)
    values = tuple(dict.fromkeys([*held, *avoided] if keeps else avoided))
    if values and (question.multiple or len(values) == 1):
        reading.answer(question, values if question.multiple else values[0])
    elif values:
        reading.ask_which_option([(question, value) for value in values], "only_one")
    if any(value in held and value not in avoided for value in tolerated):
        left = tuple(value for value in values or held if value not in tolerated)
        reading.ask_back([(question, left or ((NOTHING_TO_AVOID,) if NOTHING_TO_AVOID in question.by_value else None))])
    elif tolerated and not values:
        labels = [question.label_of(value) for value in tolerated]
        reading.remark("tolerated", question, value=reading.describer.phrases.listed(labels))


def _read_nothing(clauses: list[Clause], question: Question, reading: Reading) -> None:
    """Read "no allergies". It counts only in a message that leaves nothing else unexplained."""
    if any(clause.unexplained or clause.is_question or clause.has("unsure", "hedge") for clause in clauses):
        return
    for clause in clauses:
        nothing = (question, NOTHING_TO_AVOID)
        denials = [
            word
            for word in clause.words
            if word.has("no", "not")
            or nothing in word.meaning.options
            or (word.has("harmless") and not word.has("okay", "any"))
        ]
        is_about_it = clause.has("harms") or any(word.names(question) for word in clause.words)
        is_reply = question is reading.pending and not any(
            word.is_topic and word not in denials for word in clause.words
        )
        is_open_ended = (
            clause.has("break") or clauses[-1].words[-1].has("break") or (clause.has("consume") and not is_about_it)
        )
        if len(denials) == 1 and (is_about_it or is_reply) and not is_open_ended:
            value = (NOTHING_TO_AVOID,) if question.multiple else NOTHING_TO_AVOID
            if question is reading.pending or reading.held(question) in (None, value):
                reading.answer(question, value)
            else:
                reading.ask_back([(question, value)])
            use(clause.words)
            return
