"""What the other readers left. A shopper must not believe that a wish was taken when it was not."""

from pickwise.knowledge_base.model import Question
from pickwise.language.reading.amounts import Amount
from pickwise.language.reading.denials import is_denied
from pickwise.language.reading.lexicon import MODEL_NAME, Lexicon
from pickwise.language.reading.needs import Needs
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.scales import Scale
from pickwise.language.reading.tokens import is_unspaced, phrase_tokens
from pickwise.language.reading.words import Clause, Word, runs_of, size_of, use

_SEARCHED_OPTIONS = 300
_SHORT_REPLY = 4
_QUOTED = 3
_MAX_NEEDS = 6  # clauses of one message that are matched


def read_part_of_option(clause: Clause, lexicon: Lexicon, reading: Reading) -> None:
    """A short reply may give some of the words of an option, or their beginnings."""
    question = reading.pending
    words = [word for word in clause.words if not (word.has("filler") or word.is_mark)]
    tokens = [token for word in words for token in phrase_tokens(word.text)]
    if (
        question is None
        or len(question.options) > _SEARCHED_OPTIONS
        or len("".join(tokens)) < 2
        or len(tokens) > _SHORT_REPLY
    ):
        return
    if not is_unspaced(tokens[0]) and any(word.meaning.cues - {"everyday", "grade"} for word in words):
        return
    fitting = [each for each in question.options if _has_all(phrase_tokens(each.label), tokens, lexicon)]
    if len(fitting) == 1 and not question.must:
        reading.answer(question, (fitting[0].value,) if question.multiple else fitting[0].value)
    else:
        reading.ask_which_option([(question, each.value) for each in fitting])
    use(clause.words if fitting else ())


def _has_all(label: list[str], tokens: list[str], lexicon: Lexicon) -> bool:
    """A part of "no pets" means the opposite, so an option's denial must be given too."""
    denials = [each for each in label if each in lexicon.meanings and "not" in lexicon.meanings[each].cues]
    is_found = all(
        any(each == token or (len(token) > 2 and each.startswith(token)) for each in label) for token in tokens
    )
    return is_found and set(denials) <= set(tokens)


def read_needs(clauses: list[Clause], needs: Needs, reading: Reading) -> None:
    """Match clauses that say more than their known words against the options' examples."""
    told = [each for each in clauses if each.is_statement or each.act in ("background", "chat.other")]
    open_ended = [
        each
        for each in told
        if any(
            not word.is_used and (word.is_unknown or word.has("everyday", "companion", "companions", "most"))
            for word in each.words
        )
    ]
    for clause in open_ended[:_MAX_NEEDS]:
        for question, value, is_sure in needs.match(clause.text, reading.pending):
            is_answered = question in reading.touched or reading.held(question) is not None
            if is_answered or (clause.act == "chat.other" and question is not reading.pending):
                continue
            if is_sure and not question.must and not clause.has("not", "past", "hedge") and not clause.is_question:
                reading.answer(question, (value,) if question.multiple else value)
            else:
                reading.ask_which_option([(question, value)])
            use(word for word in clause.words if word.is_unknown)


def name_leftovers(
    clauses: list[Clause], unplaced: list[Amount], text: str, lexicon: Lexicon, reading: Reading
) -> None:
    unused = [each.words for each in unplaced if not each.in_words or each.sign or each.unit]
    for clause in clauses:
        for word in clause.unused():
            if question := _lacking(word, lexicon):
                reading.remark("need_option", question, value=word.text)
                word.is_used = True
            elif word.is_unknown and clause.is_statement and len(clause.words) <= 10 and not is_denied(word):
                longer = [each for each in lexicon.parts.get(word.text, ()) if each[0] not in reading.touched]
                reading.ask_which_option(longer)  # "SUV", where the options are "2dr SUV" and "4dr SUV"
                word.is_used = bool(longer)
        if clause.act in ("wish", "rejection") and (reading or clause.has("want", "harms", "not")):
            unused += _unused_wishes(clause, lexicon)
    quoted = [run for run in unused if not any(word.is_used for word in run)]
    for run in sorted(quoted, key=lambda run: not any(word.numeral for word in run))[:_QUOTED]:
        reading.remark("not_placed", value=text[run[0].start : run[-1].end][:60])


def ask_for_figure(clauses: list[Clause], scales: list[Scale], reading: Reading) -> None:
    """A wish without a figure, such as "something cheap", leads to the question that takes one."""
    for clause in clauses:
        for scale in scales if clause.is_statement else ():
            is_named = any(word.names(scale.question) for word in clause.unused()) and clause.has("want")
            if (
                not reading
                and not scale.is_filter
                and scale.question is not reading.pending
                and (is_named or (scale.is_money and clause.unused("thrifty")))
            ):
                reading.do_on("ask", scale.question)


def _unused_wishes(clause: Clause, lexicon: Lexicon) -> list[list[Word]]:
    """Return the runs of unknown words, but for the shop's own words and the noun that an answer describes."""
    runs = runs_of(word for word in clause.unused() if word.is_unknown)
    return [
        run
        for run in runs
        if size_of(run) >= 1
        and not all(any(each.startswith(word.text[:5]) for each in lexicon.shop_words) for word in run)
        and not (size_of(run) < 2 and run[0].previous.is_topic)
        and not run[0].previous.has("myself")
    ]


def _lacking(word: Word, lexicon: Lexicon) -> Question | None:
    """Return the question to which the word is an answer that is not on offer."""
    if word.meaning.not_offered and not (word.meaning.options or word.meaning.questions or word.meaning.cues):
        return word.meaning.not_offered[0]
    if not word.is_unknown or is_unspaced(word.text):
        return None
    if (name := MODEL_NAME.fullmatch(word.text)) and name[1] in lexicon.series:  # i9 beside i5 and i7
        return lexicon.series[name[1]]
    for joiner, other, beyond in (
        (word.previous, word.previous.previous, word.next),
        (word.next, word.next.next, word.previous),
    ):
        if joiner.has("or") and other.is_used and other.meaning.options and not beyond.is_unknown:  # "Dell or Sony"
            return other.meaning.options[0][0]
    return None
