"""Options that a message names or rules out, and yes-or-no questions that it names."""

from typing import Any, NamedTuple

from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.rules.values import Except
from pickwise.language.reading.bounds import bound_of, opposite
from pickwise.language.reading.denials import is_denied
from pickwise.language.reading.doubt import is_sure
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.tokens import phrase_tokens
from pickwise.language.reading.words import Clause, Word, use

_LISTED_COMPLEMENT = 50  # up to this many options, "not X" is the list of the others
_OFFERED = 8


class Mention(NamedTuple):
    value: Any
    is_denied: bool
    clause: Clause
    word: Word


def read_options(clauses: list[Clause], reading: Reading) -> None:
    mentions: dict[Question, list[Mention]] = {}
    doubtful: list[tuple[Question, Any]] = []  # offered, unless the question gets a clear answer too
    unwanted: dict[Question, list[Any]] = {}  # denied options that several questions share
    for clause in clauses:
        for word in clause.words:
            if word.is_used or not (meant := meant_by(word, clause, reading)):
                continue
            (question, value), denied = meant[0], is_denied(word)
            if question.match.rules_out:
                continue
            is_named = any(other.names(question) for other in (*word.before(2), *word.after(2)))
            is_regretted = denied and clause.has("past") and not (question.must or clause.unexplained)
            word.is_used = True
            if denied and clause.is_question and not clause.has("want"):  # "nothing in red?" rules nothing out
                denied = None
            if clause.act == "rejection" and not denied and _is_only_rejected(clause):
                denied = None
            if any(other.has("needless", "indifferent") for other in word.before(4)) and not denied:
                _release(question, clause, reading)
            elif len(meant) > 1 and denied and not clause.is_question:
                for each, option in meant:
                    unwanted.setdefault(each, []).append(option)
            elif (
                len(meant) > 1
                or denied is None
                or not (is_regretted or is_sure(question, word, word, clause, reading, is_named))
            ):
                doubtful += [] if denied and not clause.is_question else meant
                doubtful += (
                    [(question, False)]
                    if question.type == "boolean" and (denied is not False or clause.is_question)
                    else []
                )
            elif not _read_rank(word, question, value, reading):
                mentions.setdefault(question, []).append(Mention(value, denied, clause, word))
    for question, found in mentions.items():
        if question not in reading.touched:
            _answer(question, found, clauses, reading)
    for question in [each for each in unwanted if each not in reading.touched and not each.match.rules_out]:
        _offer_to_rule_out(question, tuple(unwanted[question]), reading)
    reading.ask_which_option([option for option in doubtful if option[0] not in reading.touched])


def meant_by(word: Word, clause: Clause, reading: Reading) -> list[tuple[Question, Any]]:
    """Return the answers that a word gives here. An everyday word gives one only with some support."""
    options = [*word.meaning.options] or [(each, True) for each in word.meaning.questions if each.type == "boolean"]
    if not options or _is_unit_of_open_question(word, options, reading):
        return []
    near = [each for other in (*word.before(2), *word.after(2)) for each in other.meaning.questions]
    labelled = [option for option in options if option[0] in near]
    asked = [option for option in options if option[0] is reading.pending]
    is_letter = len(word.text) == 1 and word.text.isascii()
    if word.has("grade") and not labelled and any(other.meaning.questions for other in (word.next, word.previous)):
        return []  # "low fees" is about the fees
    if is_letter or word.numeral or (word.meaning.cues and not word.has("everyday", "grade", "thrifty")):
        is_reply = all(
            each.meaning.options or each.has("and", "or", "and_above", "at_least", "polite") for each in clause.words
        )
        is_subject = word.has("myself", "article") and bool(word.next) and not word.next.has("and", "or", "and_above")
        return (labelled if not is_subject else []) or (asked if is_reply else [])
    if word.meaning.questions and clause.has("indifferent", "unsure", "change", "priority"):
        return []  # it names the question
    if word.has("everyday") and not labelled:
        has_noun = word.next.is_unknown or word.next.has("article")
        is_modified = word.previous.is_unknown  # "landscaping work" is some other thing
        is_supported = ((clause.has("want") or asked) and not is_modified) or has_noun or len(clause.words) < 4
        is_adverb = bool(word.next.meaning.options) and not asked  # the "sometimes" of "sometimes games"
        options = [each for each in options if is_supported and not is_adverb and not reading.is_filter(each[0])]
    return labelled or (asked if options else []) or options


def _is_unit_of_open_question(word: Word, options: list[tuple[Question, Any]], reading: Reading) -> bool:
    """Beside "In 3 to 7 years", the "years" of "10 years" is no option of some other question."""
    question = reading.pending
    if not (question and question.own_options and word.previous.numeral) or question in dict(options):
        return False
    return any(word.text in phrase_tokens(each.label) for each in question.options)


def _is_only_rejected(clause: Clause) -> bool:
    """Whether the classifier hears a rejection that no known word explains."""
    return clause.unexplained > 0 and not clause.has("not", "not_that", "remove", "prefer", "too")


def _release(question: Question, clause: Clause, reading: Reading) -> None:
    """ "It doesn't have to be blue" does not rule blue out."""
    if reading.is_filter(question) or question.must or sum(word.is_value for word in clause.words) > 1:
        return
    use(clause.unused("needless", "indifferent"))
    if question.type == "boolean":
        reading.answer(question, False)
    else:
        reading.do_on("waive", question)


def _read_rank(word: Word, question: Question, value: Any, reading: Reading) -> bool:
    """Read an option as a bound, as in "i5 or better", and return whether it is one."""
    order = question.attribute.order if question.attribute else ()
    if value not in order:
        if word.next.has("and_above", "and_below") and not word.next.has("and") and question.kind == "text":
            reading.ask_which_option([(question, each) for each in dict.fromkeys((value, *question.domain))])
        return question in reading.touched
    denied = is_denied(word)
    sign, _ = bound_of(word, word)
    if sign[:1] not in ("<", ">"):
        return False
    sign = opposite(sign) if denied else sign
    ranked, way = list(order if sign[0] == ">" else order[::-1]), "at_least" if sign[0] == ">" else "at_most"
    values = tuple(each for each in ranked[ranked.index(value) + (len(sign) == 1) :] if each in question.by_value)
    others = tuple(each for each in question.domain if each not in values)
    if not values:
        reading.remark("none_beyond", question)
    elif question.match.sense in ("at_least", "at_most") and question.match.sense != way:
        reading.remark(f"need_{question.match.sense}", question)
    elif question.multiple:
        reading.answer(question, values)
    elif question.match.sense == way or len(values) == 1:
        reading.answer(question, values[0])
    elif question.takes_exceptions and not question.required:
        reading.answer(question, Except(others) if others else None)
    else:
        reading.ask_which_option([(question, each) for each in values], "only_one")
    return True


def _answer(question: Question, mentions: list[Mention], clauses: list[Clause], reading: Reading) -> None:
    if question.type == "boolean":
        verdicts = list(dict.fromkeys(not mention.is_denied for mention in mentions))
        return (
            reading.answer(question, verdicts[0])
            if len(verdicts) == 1
            else reading.ask_back([(question, each) for each in verdicts])
        )
    unwanted = tuple(dict.fromkeys(mention.value for mention in mentions if mention.is_denied))
    wanted = _final_choice(question, [mention for mention in mentions if not mention.is_denied], clauses)
    values = tuple(dict.fromkeys(mention.value for mention in wanted if mention.value not in unwanted))
    current = reading.held(question)
    if not values:
        _rule_out(question, unwanted, reading)
    elif question.multiple:
        held = current if type(current) is tuple else ()
        is_swap = any(value in held for value in unwanted) and not any(each.clause.has("only") for each in wanted)
        adds = is_swap or any(each.clause.has("also") for each in wanted)
        reading.answer(
            question, tuple(dict.fromkeys([*(each for each in held if adds and each not in unwanted), *values]))
        )
    elif len(values) == 1:
        reading.answer(question, values[0])
    elif question.match.sense in ("at_least", "at_most") and question.attribute and question.attribute.order:
        ranked = [value for value in question.attribute.order if value in values] or list(values)
        reading.answer(question, ranked[0 if question.match.sense == "at_least" else -1])
    else:
        reading.ask_which_option([(question, value) for value in values], "only_one")
    return None


def _final_choice(question: Question, wanted: list[Mention], clauses: list[Clause]) -> list[Mention]:
    """ "A, or if not, B" means A, and "A, sorry, B" means B."""
    if len(wanted) < 2:
        return wanted
    start, end = wanted[0].word.start, wanted[-1].clause.words[-1].end
    between = [word for clause in clauses for word in clause.words if start < word.start < end]
    if any(word.has("fallback") for word in between):
        return wanted if question.multiple else wanted[:1]
    return wanted[-1:] if any(word.has("correction") for word in between) else wanted


def _rule_out(question: Question, unwanted: tuple[Any, ...], reading: Reading) -> None:
    if (answer := _answer_without(question, unwanted, reading)) is not None:
        return reading.answer(question, answer)
    # Rules need to know which option holds, so "not that one" narrows the question and does not answer it.
    reading.remark("ruled_out", question, value=_labels(question, unwanted, reading))
    others = [(question, value) for value in question.domain if value not in unwanted]
    return reading.ask_which_option(others[:_OFFERED], "which_instead")


def _offer_to_rule_out(question: Question, unwanted: tuple[Any, ...], reading: Reading) -> None:
    """The offer names what is ruled out, which the answer, a list of all the others, may not."""
    answer = False if question.type == "boolean" else _answer_without(question, unwanted, reading)
    action = {"action": "ask", "question": question.name} if answer is None else reading.answering(question, answer)
    reading.touched.add(question)
    label = reading.describer.say("rule_out", question=question.label, value=_labels(question, unwanted, reading))
    reading.offer(label, action)


def _labels(question: Question, values: tuple[Any, ...], reading: Reading) -> str:
    return reading.describer.phrases.listed([question.label_of(value) for value in values[:_OFFERED]])


def _answer_without(question: Question, unwanted: tuple[Any, ...], reading: Reading) -> Any:
    """Return the answer that rules these options out, or None if the question has none."""
    current = reading.held(question)
    if type(current) is tuple and (left := tuple(value for value in current if value not in unwanted)):
        return left
    if isinstance(current, Except):
        unwanted = tuple(dict.fromkeys((*current.unwanted, *unwanted)))
    elif current is not None and not question.multiple and current not in unwanted:
        return current
    is_list = question.attribute is not None and question.attribute.kind == "list"
    is_listable = question.multiple and bool(question.attribute) and not question.match.demands_each and not is_list
    are_many_left = len(question.options) - len(unwanted) > (_LISTED_COMPLEMENT if is_listable else 1)
    if reading.is_filter(question) or (question.takes_exceptions and (is_list or are_many_left)):
        return Except(unwanted)
    others = tuple(value for value in question.domain if value not in unwanted)
    if others and (is_listable or (len(others) == 1 and not question.must)):
        return others if question.multiple else others[0]
    return None
