"""Reads one message: as a pick from a list, or else clause by clause. Only a wish or a rejection changes an answer."""

from collections.abc import Iterable, Mapping
from copy import copy

from pickwise.knowledge_base.number_uses import NumberUse
from pickwise.language.reading.acts import classify
from pickwise.language.reading.avoidance import read_avoidance
from pickwise.language.reading.clauses import cut, decide_acts
from pickwise.language.reading.commands import read_command
from pickwise.language.reading.context import Context
from pickwise.language.reading.critiques import read_critiques, read_reference
from pickwise.language.reading.everyday import rarity
from pickwise.language.reading.languages import language_of
from pickwise.language.reading.leftovers import ask_for_figure, name_leftovers, read_needs, read_part_of_option
from pickwise.language.reading.lexicon import Lexicon
from pickwise.language.reading.likes import read_dislike, read_likes
from pickwise.language.reading.name_parts import ask_before_acting, may_have_part, with_name_parts
from pickwise.language.reading.names import Names
from pickwise.language.reading.needs import Needs
from pickwise.language.reading.number_answers import read_numbers
from pickwise.language.reading.option_answers import read_options
from pickwise.language.reading.parties import with_party_counted
from pickwise.language.reading.picks import read_exact_option, read_pick
from pickwise.language.reading.preferences import read_priorities, read_weights
from pickwise.language.reading.reading import Reading, Unreachable
from pickwise.language.reading.scales import Scale, bands_of
from pickwise.language.reading.scanning import Scanner
from pickwise.language.reading.stances import read_stances
from pickwise.language.reading.subjects import subjects_of
from pickwise.language.reading.tokens import prepared, tokenize
from pickwise.language.reading.whole_names import is_meant_whole, with_whole_names
from pickwise.language.reading.words import Clause, Word, size_of
from pickwise.language.wording.cards import Cards
from pickwise.language.wording.describing import Describer

_LONG_MESSAGE = 45  # words and marks
_SMALL_TALK = ("chat.goodbye", "chat.thanks", "chat.greeting", "chat.other")  # the first of these in a message counts


class Reader:
    """The words of one knowledge base. A reading depends on them, on the text and on the context alone."""

    def __init__(self, describer: Describer, cards: Cards, number_uses: Mapping[str, NumberUse]) -> None:
        self._describer, self._cards, self._kb = describer, cards, describer.kb
        self._subjects = subjects_of(self._kb, number_uses)
        self._scales = [Scale(self._kb, each) for each in self._subjects if each.use or bands_of(each)]
        self._needs, self._names = Needs(self._kb), Names(self._kb.products)
        self._scanners: dict[str, Scanner] = {}

    def warm(self, languages: Iterable[str]) -> None:
        """Build now what the first message in each of these languages, and the first name, would wait for."""
        self._names.warm()
        for language in languages:
            self._scanner(language).warm()
            classify("", language)
            rarity("", language)

    def blank(self, context: Context) -> Reading:
        return Reading(self._describer, self._cards, self._names, context)

    def read(self, message: str, context: Context) -> Reading:
        reading = self.blank(context)
        read_exact_option(message, reading)
        try:
            if not reading:
                reading = self._read(prepared(message), reading)
        except Unreachable as about:  # the dialog refuses any action on that product, and says why
            (reading := self.blank(context)).do("why", product=about.product)
            return reading
        if reading.offers and not reading.has_asked:
            reading.remark("which_meant" if len(reading.offers) > 1 else "is_meant")
        if not reading:
            reading.remark("not_understood")
        return reading

    def _scanner(self, language: str) -> Scanner:
        if language not in self._scanners:
            self._scanners[language] = Scanner(Lexicon(self._kb, self._subjects, language))
        return self._scanners[language]

    def scan(self, text: str) -> tuple[list[Word], Scanner]:
        """Return the words of a prepared text, and the scanner of its language."""
        tokens, usual = tokenize(text), self._scanner(self._kb.language)
        # An option's name says nothing of the language around it.
        general = [token.text for token in tokens if not usual.is_own(token.text)]
        scanner = self._scanner(language_of(general, self._kb.language))
        return scanner.scan(tokens), scanner

    def _read(self, text: str, reading: Reading) -> Reading:
        """Return `reading` filled in, or a reading in which a name stands for its product."""
        words, scanner = self.scan(text)
        if text == "?":
            reading.do("help")
        read_pick(words, scanner.lexicon, self._scales, reading)
        read_weights(words, reading)
        if reading or reading.offers:
            return reading
        if named := with_whole_names(words, reading):
            self._read_clauses(text, named, scanner.lexicon, by_name := self.blank(reading.context))
            if is_meant_whole(named, by_name):
                return by_name
        unread = list(map(copy, words)) if may_have_part(words, reading) else None
        self._read_clauses(text, words, scanner.lexicon, reading)
        language = scanner.lexicon.pack.code
        if unread and not reading.is_about_product and (named := with_name_parts(unread, language, reading)):
            self._read_clauses(text, named, scanner.lexicon, by_name := self.blank(reading.context))
            if by_name.is_about_product:
                ask_before_acting(named, by_name)
                return by_name
        return reading

    def _read_clauses(self, text: str, words: list[Word], lexicon: Lexicon, reading: Reading) -> None:
        """The order matters: a word that one reader uses is gone for those after it."""
        if counting := [each.question for each in self._scales if each.counts_people]:
            words = with_party_counted(words, is_asked=reading.pending in counting)
        clauses = cut(text, words)
        reading.is_long = size_of(words) > _LONG_MESSAGE
        decide_acts(clauses, lexicon, reading)
        product = read_reference(clauses, reading)
        rest = [each for at, each in enumerate(clauses) if not read_command(each, clauses[:at], reading)]
        read_likes(clauses, self._scales, reading)
        commands, reading.actions = reading.actions, []
        is_asking = any(each["action"] == "about" for each in commands)
        reading.only_asks = is_asking and not any(clause.has("want") for clause in clauses)
        read_priorities([each for each in rest if each.is_statement], reading)
        unplaced = read_numbers(rest, self._scales, reading)
        for question in self._kb.questions.values():
            if question.match.rules_out:
                read_avoidance(clauses, question, reading)
        read_options(rest, reading)
        read_stances(clauses, self._scales, reading)
        if all(each["action"] != "about" for each in commands):  # beside a question, "so cheap" is a comment
            read_critiques(rest, product, reading)
        if len(rest) == 1 and not (reading or reading.offers):
            read_part_of_option(rest[0], lexicon, reading)
        read_needs(rest, self._needs, reading)
        ask_for_figure(rest, self._scales, reading)
        if not (commands or reading or reading.offers):
            read_dislike(rest, reading)
        name_leftovers(rest, unplaced, text, lexicon, reading)
        _add_commands(commands, reading)
        if not (reading or reading.offers):
            _read_small_talk(clauses, reading)


def _add_commands(commands: list[dict[str, object]], reading: Reading) -> None:
    """A restart goes before the message's answers, and other commands after them. Answers and likes bring a page."""
    first = [each for each in commands if each["action"] in ("restart", "back")]
    has_page = reading.actions or any(each["action"] == "like" for each in commands)
    later = [each for each in commands if each not in first and not (each["action"] == "more" and has_page)]
    reading.actions = [*first, *reading.actions, *later]


def _read_small_talk(clauses: list[Clause], reading: Reading) -> None:
    acts = {clause.act for clause in clauses}
    if kind := next((each for each in _SMALL_TALK if each in acts), None):
        reading.do("chat", kind=kind.removeprefix("chat."))
    elif acts & {"background", "product_question", "command.choose"}:
        reading.do("chat", kind="other")
    elif reading.pending and any(clause.act == "wish" and clause.has("want") for clause in clauses):
        reading.do("repeat")  # "I want a laptop" is where the open question starts from
