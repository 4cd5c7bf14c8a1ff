"""Replies that pick from a list: an option as it is written, an option's number, an offer's key, a product's place."""

import re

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
    elif not message.strip() and question.defaults:
        reading.do_on("accept_default", question)


def read_pick(text: str, reading: Reading, numbers: NumberAnswers) -> None:
    if len(text) > _LONGEST:
        return
    context, question, text = reading.context, reading.pending, bare(text)
    offered = [action.get("action") for action in context.offers.values()]
    is_confirmed = offered == ["answer"] and CUES.get(text) in ("yes", "okay")
    if text in context.offers or is_confirmed:
        reading.actions.append(context.offers.get(text) or next(iter(context.offers.values())))
    elif question is None and text in _GO_ON and ("repair" in offered or context.dropped):
        _give_up_dropped(reading)
    elif question and context.options:
        _pick_options(text, question, reading)
    elif question is None and not any(map(str.isdigit, context.offers)):
        place = place_in_list(text, len(context.shown))
        if place is not None and text.isdecimal() and (answers := numbers.open_to(place + 1, reading)):
            _offer_product(context.shown[place], reading)
            reading.ask_which_option(answers, "which_meant")
        elif place is not None:
            reading.do("choose", product=context.shown[place])


def _give_up_dropped(reading: Reading) -> None:
    for name in reading.context.dropped:
        question, kept = reading.kb.questions[name], reading.context.effective.get(name)
        if question.match.demands_each and kept:  # only some of its values were dropped
            reading.answer(question, kept)
        else:
            reading.do_on("waive", question)


def _pick_options(text: str, question: Question, reading: Reading) -> None:
    options = reading.context.options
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
    shown = reading.context.shown
    if not text[0].isdigit() and len(values) == 1 and (place := place_in_list(text, len(shown))) is not None:
        # "The second one", with both options and products in view
        reading.ask_which_option([(question, values[0])], "which_meant")
        _offer_product(shown[place], reading)
    elif question.multiple or len(values) == 1:
        reading.do_on("answer", question, value=values if question.multiple else values[0])
    else:
        reading.ask_which_option([(question, value) for value in values], "only_one")


def _offer_product(product: str, reading: Reading) -> None:
    if (row := reading.kb.products.available_row(product)) is not None:
        reading.offer(reading.cards.of(row).name, {"action": "choose", "product": product})
