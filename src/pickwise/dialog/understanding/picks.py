"""Replies that pick from a list: an option as it is written, an option's number, an offer's key, a product's place."""

import re

from pickwise.dialog.actions import read_action
from pickwise.dialog.offers import kind_of
from pickwise.dialog.turns import offer_keys
from pickwise.dialog.understanding.commands import bare
from pickwise.dialog.understanding.number_answers import NumberAnswers
from pickwise.dialog.understanding.products import place_in_list
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.vocabulary import CUES
from pickwise.knowledge_base.model import Question
from pickwise.text import fold

_NUMBERS = re.compile(r"\d{1,2}(?:(?:[ ,、和或&]|and|or)+\d{1,2})+")
_RUN = re.compile(r"(\d{1,2}) ?(?:-|to|到) ?(\d{1,2})")
_LONGEST = 24
_GO_ON = ("skip", "skip it", "skip that", "pass", "go on without", "跳过")


def read_exact_option(message: str, reading: Reading) -> None:
    """An option to the question being asked wins, whatever else its words could mean."""
    question = reading.pending
    if question is None:
        return
    if question.kind == "text" and (value := question.by_spelling.get(fold(message))) is not None:
        reading.answer(question, (value,) if question.multiple else value)
    elif not message.strip() and reading.exchange.default(question) is not None:
        reading.do_on("accept_default", question)


def read_pick(text: str, reading: Reading, numbers: NumberAnswers) -> None:
    if len(text) > _LONGEST:
        return
    state, question, text = reading.exchange.state, reading.pending, bare(text)
    keys = offer_keys(state.offers)
    is_confirmed = len(keys) == 1 and state.offers[0][1].get("action") == "answer" and CUES.get(text) in ("yes", "okay")
    if text in keys or is_confirmed:
        _, action = state.offers[keys.index(text) if text in keys else 0]
        reading.actions.append(read_action(action))
    elif (
        question is None
        and text in _GO_ON
        and (kind_of(state.offers) == "repair" or reading.exchange.resolution.dropped)
    ):
        _give_up_dropped(reading)
    elif question and state.options:
        _pick_options(text, question, reading)
    elif question is None and not any(map(str.isdigit, keys)):
        place = place_in_list(text, len(state.shown))
        if place is not None and text.isdecimal() and (answers := numbers.open_to(place + 1, reading)):
            _offer_product(state.shown[place], reading)
            reading.ask_which_option(answers, "which_meant")
        elif place is not None:
            reading.do("choose", product=state.shown[place])


def _give_up_dropped(reading: Reading) -> None:
    resolution = reading.exchange.resolution
    for name in resolution.dropped:
        question, kept = reading.exchange.kb.questions[name], resolution.effective.get(name)
        if question.match in ("all", "none") and kept:  # only some of its values were dropped
            reading.answer(question, kept)
        else:
            reading.do_on("waive", question)


def _pick_options(text: str, question: Question, reading: Reading) -> None:
    options = reading.exchange.state.options
    parts = re.findall(r"\d+", text) if _NUMBERS.fullmatch(text) else [text]
    if run := _RUN.fullmatch(text):
        parts = [str(number) for number in range(int(run[1]), int(run[2]) + 1)]
    places = [place_in_list(part, len(options)) for part in parts]
    values = list(dict.fromkeys(options[place] for place in places if place is not None))
    if places == [None] and text.isdecimal() and 0 < int(text) <= min(len(question.options), len(options) + 2):
        # Just past the end of the list, it is likelier a slip than an answer to another question.
        reading.remark("need_option", question, value=text)
        return
    if not values or None in places or not set(values).issubset(question.domain):
        return
    shown = reading.exchange.state.shown
    if not text[0].isdigit() and len(values) == 1 and (place := place_in_list(text, len(shown))) is not None:
        # "The second one", with both options and products in view
        reading.ask_which_option([(question, values[0])], "which_meant")
        _offer_product(shown[place], reading)
    elif question.multiple or len(values) == 1:
        reading.do_on("answer", question, value=values if question.multiple else values[0])
    else:
        reading.ask_which_option([(question, value) for value in values], "only_one")


def _offer_product(product: str, reading: Reading) -> None:
    exchange = reading.exchange
    if (row := exchange.available_row(product)) is not None:
        reading.offer(exchange.recommender.presenter.cards.of(row).name, {"action": "choose", "product": product})
