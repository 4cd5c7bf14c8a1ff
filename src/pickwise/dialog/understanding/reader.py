"""Reads one message: as a pick from a list, as a command, or else as answers and wishes in the shopper's own words."""

import re
from collections.abc import Mapping

from pickwise.dialog.exchange import Exchange, ListChanged, Refusal
from pickwise.dialog.suggestions import Bearing
from pickwise.dialog.understanding.commands import read_command, read_inquiry
from pickwise.dialog.understanding.critiques import read_critique, split_reference
from pickwise.dialog.understanding.facts import mark_things_in_cells, read_avoidance
from pickwise.dialog.understanding.leftovers import read_leftovers
from pickwise.dialog.understanding.lexicon import Lexicon
from pickwise.dialog.understanding.number_answers import NumberAnswers
from pickwise.dialog.understanding.option_answers import read_options
from pickwise.dialog.understanding.parties import with_party_counted
from pickwise.dialog.understanding.picks import read_exact_option, read_pick
from pickwise.dialog.understanding.preferences import read_priorities, read_weights
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.scanning import Scanner
from pickwise.dialog.understanding.stances import read_stances
from pickwise.dialog.understanding.tokens import normalized
from pickwise.dialog.understanding.yes_no import read_yes_or_no
from pickwise.recommender.recommender import Recommender

_GREETING = re.compile(r"(?:/start|hi|hello|hey|good (?:morning|afternoon|evening)|你好|您好|在吗)(?: there)?[ .!?]*")
_ABOUT_A_PRODUCT = re.compile(r"(?:why|choose)\b|为什么|选第")


class Reader:
    def __init__(self, recommender: Recommender, bearings: Mapping[str, Bearing]) -> None:
        self._lexicon = Lexicon(recommender.kb, bearings)
        self._scanner = Scanner(self._lexicon, recommender.kb.language)
        self._numbers = NumberAnswers(recommender.kb, bearings, self._lexicon.money)
        self._ruling_out = [each for each in recommender.kb.questions.values() if each.mentions]
        self._avoiding = [each for each in recommender.kb.questions.values() if each.match == "none" and each.required]

    def read(self, message: str, exchange: Exchange) -> Reading:
        try:
            return self._read(message, exchange)
        except Refusal as refusal:  # the message is about a product that has gone
            return Reading(exchange, remarks=[str(refusal)])
        except ListChanged:
            return Reading(exchange, actions=[{"action": "results"}])

    def _read(self, message: str, exchange: Exchange) -> Reading:
        reading, text = Reading(exchange), normalized(message)
        read_exact_option(message, reading)
        if not reading:
            read_pick(text, reading, self._numbers)
        for attempt in (read_command, self._read_words):
            if not reading:
                attempt(text, reading)
        if not reading.actions and not reading.offers:
            read_inquiry(text, reading)
        if not reading and _GREETING.fullmatch(text):
            reading.remark("greeting")
        if not reading:
            reading.remark("unknown_product" if _ABOUT_A_PRODUCT.match(text) else "not_understood")
        return reading

    def _read_words(self, text: str, reading: Reading) -> None:
        """The order matters: a word that one reader uses is gone for those after it."""
        text, product = split_reference(text, self._scanner, reading)
        if counting := self._numbers.counting_people:
            text = with_party_counted(text, self._lexicon, is_asked=reading.pending in counting)
        words = self._scanner.scan(text)
        if not words:
            return
        if words[0].cue == "restart":
            reading.do("restart")
            reading.pending = None
        read_weights(words, reading)
        read_priorities(words, reading)
        unplaced = self._numbers.read(words, reading)
        mark_things_in_cells(words, self._ruling_out, reading)
        read_options(words, reading)
        read_avoidance(words, self._avoiding, reading)
        read_stances(words, reading, self._lexicon.money)
        read_yes_or_no(words, reading)
        read_critique(words, reading, product)
        read_leftovers(words, unplaced, reading, self._lexicon)
        if "results" in words.cues or (len(last := words.clause(words[-1])) == 1 and last[0].text == "results"):
            reading.do("results")
