"""Reads one message: as a pick from a list, as a command, or else as answers and wishes in the shopper's own words."""

import re
from collections.abc import Mapping

from pickwise.dialog.actions import read_action
from pickwise.dialog.exchange import Exchange
from pickwise.dialog.recommender import Recommender
from pickwise.dialog.suggestions import Bearing
from pickwise.dialog.turns import offer_keys
from pickwise.dialog.understanding.commands import bare, read_command
from pickwise.dialog.understanding.lexicon import Lexicon
from pickwise.dialog.understanding.number_answers import NumberAnswers
from pickwise.dialog.understanding.option_answers import read_options, read_part_of_option
from pickwise.dialog.understanding.preferences import read_critique, read_priorities, read_weights
from pickwise.dialog.understanding.products import find_products, place_in_list
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.scanning import Scanner
from pickwise.dialog.understanding.stances import read_stances
from pickwise.dialog.understanding.tokens import normalized
from pickwise.dialog.understanding.vocabulary import CUES
from pickwise.text import fold

_NUMBERS = re.compile(r"\d{1,2}(?:(?:[ ,、和或&]|and|or)+\d{1,2})+")
_REFERENCE = re.compile(
    r"(?:\b(?:like|similar to)|像|类似|[和跟])\s*(?P<like>.{1,80}?)\s*(?:,|\bbut\b|\bonly\b|但|不过|那样|一样|差不多)"
    r"|\bthan (?P<than>.{1,80})$|比(?P<bi>第.{1,3}?[个款台号]|这[个款台]|它)|^(?P<lead>(?:the |#|第)?\w{1,7}?(?: one|[个款台])?),? ?(?:but\b|is too\b|但|(?=太))"
)
_PICK_LENGTH = 24


class Reader:
    def __init__(self, recommender: Recommender, bearings: Mapping[str, Bearing]) -> None:
        lexicon = Lexicon(recommender.kb, bearings)
        self._scanner = Scanner(lexicon, recommender.kb.language)
        self._numbers = NumberAnswers(recommender.kb, bearings, lexicon.money)

    def read(self, message: str, exchange: Exchange) -> Reading:
        reading, text = Reading(exchange), normalized(message)
        for attempt in (_read_exact_option, _read_pick, read_command, self._read_words):
            attempt(message if attempt is _read_exact_option else text, reading)
            if reading:
                return reading
        reading.remark("unknown_product" if re.match(r"(?:why|choose)\b|为什么|选第", text) else "not_understood")
        return reading

    def _read_words(self, text: str, reading: Reading) -> None:
        text, product = self._without_reference(text, reading)
        words = self._scanner.scan(text)
        if not words:
            return
        read_weights(words, reading)
        read_priorities(words, reading)
        self._numbers.read(words, reading)
        read_options(words, reading)
        read_stances(words, reading)
        read_critique(words, reading, product)
        if not reading:
            read_part_of_option(words, reading)
        if any(word.cue == "results" for word in words):
            reading.do("results")

    def _without_reference(self, text: str, reading: Reading) -> tuple[str, str | None]:
        """Takes "the second" out of "like the second but lighter", lest it be read as an answer."""
        exchange = reading.exchange
        found = _REFERENCE.search(text) if exchange.state.shown else None
        if found is None or found.lastgroup is None:
            return text, None
        name = found[found.lastgroup].strip(" .!?")
        rest = f"{text[: found.start()]} {text[found.end() :]}"
        is_quantity = name[:1].isdigit() and (
            found.lastgroup == "than" or place_in_list(name, len(exchange.state.shown)) is None
        )
        if is_quantity or not any(
            word.meaning.wishes or word.cue in ("less", "more") for word in self._scanner.scan(rest)
        ):
            return text, None
        rows = find_products(exchange.recommender, name, exchange.state.shown)
        if len(rows) > 1 and found.lastgroup == "like" and not text.startswith(("i ", "id ")):
            reading.remark("unknown_product")
            return "", None
        return (rest, exchange.engine.stock.catalog.id(rows[0])) if len(rows) == 1 else (text, None)


def _read_exact_option(message: str, reading: Reading) -> None:
    """An option to the question being asked wins, whatever else its words could mean."""
    question = reading.pending
    if question and question.kind == "text" and (value := question.by_spelling.get(fold(message))) is not None:
        reading.answer(question, (value,) if question.multiple else value)
    elif question and not message.strip() and reading.exchange.default(question) is not None:
        reading.do_on("accept_default", question)


def _read_pick(text: str, reading: Reading) -> None:
    if len(text) > _PICK_LENGTH:
        return
    state, question, text = reading.exchange.state, reading.pending, bare(text)
    keys = offer_keys(state.offers)
    is_yes = len(keys) == 1 and state.offers[0][1].get("action") == "answer" and CUES.get(text) in ("yes", "okay")
    if text in keys or is_yes:
        reading.actions.append(read_action(state.offers[keys.index(text) if text in keys else 0][1]))
    elif question and state.options:
        parts = re.findall(r"\d+", text) if _NUMBERS.fullmatch(text) else [text]
        places = [place_in_list(part, len(state.options)) for part in parts]
        values = list(dict.fromkeys(state.options[place] for place in places if place is not None))
        if None not in places and (question.multiple or len(values) == 1):
            reading.do_on("answer", question, value=values if question.multiple else values[0])
    elif (
        question is None
        and not any(map(str.isdigit, keys))
        and (place := place_in_list(text, len(state.shown))) is not None
    ):
        reading.do("choose", product=state.shown[place])
