"""Reads one message: as a pick from a list, as a command, or else as answers and wishes in the shopper's own words."""

import re
from collections.abc import Mapping
from functools import partial

from pickwise.dialog.understanding.commands import read_command, read_inquiry
from pickwise.dialog.understanding.context import Context
from pickwise.dialog.understanding.critiques import read_critique, split_reference
from pickwise.dialog.understanding.facts import mark_things_in_cells, read_avoidance
from pickwise.dialog.understanding.leftovers import read_leftovers
from pickwise.dialog.understanding.lexicon import Lexicon
from pickwise.dialog.understanding.number_answers import NumberAnswers
from pickwise.dialog.understanding.option_answers import read_options
from pickwise.dialog.understanding.parties import with_party_counted
from pickwise.dialog.understanding.picks import read_exact_option, read_pick
from pickwise.dialog.understanding.preferences import read_priorities, read_weights
from pickwise.dialog.understanding.reading import Reading, Unreachable
from pickwise.dialog.understanding.scanning import Scanner
from pickwise.dialog.understanding.stances import read_stances
from pickwise.dialog.understanding.tokens import normalized
from pickwise.dialog.understanding.yes_no import read_yes_or_no
from pickwise.knowledge_base.number_uses import NumberUse
from pickwise.language.wording.cards import Cards
from pickwise.language.wording.describing import Describer

_GREETING = re.compile(r"(?:/start|hi|hello|hey|good (?:morning|afternoon|evening)|你好|您好|在吗)(?: there)?[ .!?]*")
_ABOUT_A_PRODUCT = re.compile(r"(?:why|choose)\b|为什么|选第")


class Vocabulary:
    """The words of one knowledge base: its questions, options, units and products."""

    def __init__(self, describer: Describer, cards: Cards, number_uses: Mapping[str, NumberUse]) -> None:
        self.describer, self.cards, kb = describer, cards, describer.kb
        self.lexicon = Lexicon(kb, number_uses)
        self.scanner = Scanner(self.lexicon, kb.language)
        self.numbers = NumberAnswers(kb, number_uses, self.lexicon.money)
        self.ruling_out = [each for each in kb.questions.values() if each.mentions]
        self.avoiding = [each for each in kb.required if each.match.rules_out]


def read_message(message: str, vocabulary: Vocabulary, context: Context) -> Reading:
    try:
        return _read(message, vocabulary, Reading(vocabulary.describer, vocabulary.cards, context))
    except Unreachable as about:  # the dialog refuses any action on that product, and says why
        return Reading(vocabulary.describer, vocabulary.cards, context, [{"action": "why", "product": about.product}])


def _read(message: str, vocabulary: Vocabulary, reading: Reading) -> Reading:
    text = normalized(message)
    read_exact_option(message, reading)
    if not reading:
        read_pick(text, reading, vocabulary.numbers)
    for attempt in (read_command, partial(_read_words, vocabulary)):
        if not reading:
            attempt(text, reading)
    if not reading.actions and not reading.offers:
        read_inquiry(text, reading)
    if not reading and _GREETING.fullmatch(text):
        reading.remark("greeting")
    if not reading:
        reading.remark("unknown_product" if _ABOUT_A_PRODUCT.match(text) else "not_understood")
    return reading


def _read_words(vocabulary: Vocabulary, text: str, reading: Reading) -> None:
    """The order matters: a word that one reader uses is gone for those after it."""
    text, product = split_reference(text, vocabulary.scanner, reading)
    if counting := vocabulary.numbers.counting_people:
        text = with_party_counted(text, vocabulary.lexicon, is_asked=reading.pending in counting)
    words = vocabulary.scanner.scan(text)
    if not words:
        return
    if words[0].cue == "restart":
        reading.do("restart")
        reading.pending = None
    read_weights(words, reading)
    read_priorities(words, reading)
    unplaced = vocabulary.numbers.read(words, reading)
    mark_things_in_cells(words, vocabulary.ruling_out, reading)
    read_options(words, reading)
    read_avoidance(words, vocabulary.avoiding, reading)
    read_stances(words, reading, vocabulary.lexicon.money)
    read_yes_or_no(words, reading)
    read_critique(words, reading, product)
    read_leftovers(words, unplaced, reading, vocabulary.lexicon)
    if "results" in words.cues or (len(last := words.clause(words[-1])) == 1 and last[0].text == "results"):
        reading.do("results")
