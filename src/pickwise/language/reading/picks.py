"""Replies that pick from a list: an option as it is written, an option's number, an offer's key, a product's place."""

import re
from typing import Any

from pickwise.knowledge_base.model import Question
from pickwise.language.reading.lexicon import Lexicon
from pickwise.language.reading.number_answers import open_to
from pickwise.language.reading.products import offer_product, place_of
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.scales import Scale
from pickwise.language.reading.tokens import phrase_key
from pickwise.language.reading.words import Word, link
from pickwise.text import fold

_READINGS = ("answer", "filter", "about", "like", "choose")  # the offers that "is this what you mean?" makes
_LONGEST = 12  # words


def read_exact_option(message: str, reading: Reading) -> None:
    """An option to the question being asked wins, whatever else its words could mean."""
    question = reading.pending
    if question is None:
        return
    if question.kind == "text" and (value := question.by_spelling.get(fold(message))) is not None:
        reading.answer(question, (value,) if question.multiple else value)
    elif not message.strip() and question.defaults:
        reading.do_on("accept_default", question)


def read_pick(words: list[Word], lexicon: Lexicon, scales: list[Scale], reading: Reading) -> None:
    context, question = reading.context, reading.pending
    said = [word for word in words if word.text not in (".", "!", "?")]
    said = [word for word in said if not word.has("polite") or word.has("and")] or said
    if not said or len(said) > _LONGEST:
        return
    link(said)
    text = " ".join(phrase_key(word.text) for word in said)
    offered = [action.get("action") for action in context.offers.values()]
    is_confirmed = len(offered) == 1 and offered[0] in _READINGS and len(said) == 1 and said[0].has("yes", "okay")
    if text in context.offers or is_confirmed:
        reading.actions.append(context.offers.get(text) or next(iter(context.offers.values())))
    elif lexicon.commands.get(said[0].text) == "repair" and len(said) == 2 and said[1].text.isdecimal():
        reading.do("repair", index=int(said[1].text[:9]) - 1)
    elif question is None and lexicon.commands.get(text) == "skip" and ("repair" in offered or context.dropped):
        _give_up_dropped(reading)
    elif context.shown and _speaks_of_product(said, question):
        return
    elif question and context.options:
        _pick_options(said, question, reading)
    elif question is None and not any(map(str.isdigit, context.offers)):
        _pick_product(said, scales, reading)


def _speaks_of_product(words: list[Word], question: Question | None) -> bool:
    """Liking and comparing are no picks. Beside a list, "I'll take the second" picks a product, and not an option."""
    return any(word.has("likes", "similar", "compare") or (question and word.has("choose")) for word in words)


def places_in(words: list[Word], length: int) -> list[int]:
    """Return the places that the words name, if they say nothing else."""
    places: list[int] = []
    for word in words:
        if re.fullmatch(r"\d\d?(,\d\d?)+", word.text):
            places += map(int, word.text.split(","))
        elif place := place_of(word, length, is_expected=True):
            places += range(places[-1] + 1, place + 1) if places and word.previous.has("to") else [place]
        elif word.has("want", "yes") or not (
            word.has("item", "ordinal", "and", "or", "to", "filler") or word.text == ","
        ):
            return []
    return places


def _give_up_dropped(reading: Reading) -> None:
    for name in reading.context.dropped:
        question, kept = reading.kb.questions[name], reading.context.effective.get(name)
        if type(kept) is tuple:  # only some of its values were dropped
            reading.answer(question, kept)
        else:
            reading.do_on("waive", question)


def _pick_options(words: list[Word], question: Question, reading: Reading) -> None:
    options, shown = reading.context.options, reading.context.shown
    places, is_bare = places_in(words, len(options)), len(words) == 1 and words[0].text.isdecimal()
    if (
        len(words) > 1
        and len(places) == 1
        and not any(word.has("item", "ordinal", "last") or word.meaning.place for word in words)
    ):
        return
    labelled = question.options if is_bare else ()
    named = [each.value for each in labelled if words[0].text in phrase_key(each.label).split()]
    values: list[Any] = list(dict.fromkeys(options[place - 1] for place in places if place <= len(options)))
    if named and question.kind == "text" and named != values:  # "5" may be "Grade 5", or the fifth in the list
        reading.ask_which_option([(question, value) for value in dict.fromkeys(named + values)])
    elif is_bare and places and len(options) < places[0] <= min(len(question.options), len(options) + 2):
        # Just past the end of the list, it is likelier a slip than an answer to another question.
        reading.remark("need_option", question, value=words[0].text)
    elif not values or max(places) > len(options) or not set(values).issubset(question.domain):
        return
    elif not words[0].text[0].isdigit() and len(values) == 1 and places[0] <= len(shown):
        reading.ask_which_option([(question, values[0])])  # "the second one", with options and products in view
        offer_product(shown[places[0] - 1], reading)
    elif question.multiple or len(values) == 1:
        reading.answer(question, tuple(values) if question.multiple else values[0])
    else:
        reading.ask_which_option([(question, value) for value in values], "only_one")


def _pick_product(words: list[Word], scales: list[Scale], reading: Reading) -> None:
    shown = reading.context.shown
    places = places_in(words, len(shown))
    if len(places) != 1 or places[0] > len(shown) or any(word.has("asks", "asks_first", "not") for word in words):
        return
    if len(words) == 1 and words[0].text.isdecimal() and (answers := open_to(places[0], scales, reading)):
        offer_product(shown[places[0] - 1], reading)
        reading.ask_back(answers)
    elif len(words) == 1 or any(word.has("item", "ordinal", "last") or word.meaning.place for word in words):
        reading.do("choose", product=shown[places[0] - 1])
