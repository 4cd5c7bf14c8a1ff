"""Turns tokens into words, each with what it may mean. The longest known phrase wins."""

import re

from pickwise.language.reading.lexicon import Lexicon, Meaning
from pickwise.language.reading.numerals import LONGEST_NUMERAL, numeral_at
from pickwise.language.reading.spelling import Speller
from pickwise.language.reading.tokens import Token, is_unspaced, tokenize, written_out
from pickwise.language.reading.words import NO_MEANING, Word

_SHORT_MESSAGE = 4
_WORD_AND_NUMBER = re.compile(r"([a-z]{2,})(\d+)([a-z]*)")


class Scanner:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self._speller = lexicon, Speller(lexicon)

    def warm(self) -> None:
        """Load the libraries of spelling and of numerals, which otherwise the first word to need them does."""
        self._speller.warm()
        self.scan(tokenize(" ".join(self.lexicon.pack.scales)))

    def is_own(self, token: str) -> bool:
        """Whether a token is a number, or one of the author's words in some form."""
        is_authors = self._speller.respelt(token, True)[0] in self.lexicon.own_words
        return not is_unspaced(token) and (is_authors or numeral_at([token], self.lexicon.packs[-1]) is not None)

    def scan(self, tokens: list[Token]) -> list[Word]:
        tokens = [part for token in tokens for part in self._split(token)]
        written, typed = [token.text for token in tokens], [token.typed for token in tokens]
        spellings = [self._speller.respelt(text, len(tokens) <= _SHORT_MESSAGE) for text in written]
        respelt = [text for text, _ in spellings]
        has_respelt = respelt != written
        words: list[Word] = []
        at = 0
        while at < len(tokens):
            meaning, length = self._phrase_at(written, at, follows_value=any(word.is_value for word in words[-4:]))
            numerals = (numeral_at(typed[at : at + LONGEST_NUMERAL], pack) for pack in self.lexicon.packs)
            numeral, is_respelt, is_guess = next(filter(None, numerals), None), False, False
            if has_respelt and (other := self._longest(respelt, at))[1] > max(length, bool(numeral)):
                (meaning, length), is_respelt = other, True
                is_guess = any(guessed for _, guessed in spellings[at : at + length])
            elif not (length or numeral) and (form := self._as_inflected(written[at])):
                meaning, length, is_respelt = form, 1, True
            if numeral and numeral.length > length:
                meaning, length = (
                    self.lexicon.meanings.get(" ".join(written[at : at + numeral.length]), NO_MEANING),
                    numeral.length,
                )
            elif numeral and (numeral.length < length or "idiom" in meaning.cues):
                numeral = None
            end = at + (length or 1)
            word = Word(written_out(written[at:end]), meaning, tokens[at].start, tokens[end - 1].end, numeral)
            word.is_guess, word.is_joined = is_guess, at > 0 and tokens[at - 1].end == word.start
            word.is_respelt = is_respelt
            words.append(word)
            at = end
        return words

    def _as_inflected(self, token: str) -> Meaning | None:
        """A word of a longer phrase, standing alone, may be a form of another: the "rossa" of "rossa scura"."""
        form = self._speller.inflected(token) if token in self.lexicon.own_words else None
        return self.lexicon.meanings.get(form) if form else None

    def _phrase_at(self, tokens: list[str], at: int, follows_value: bool) -> tuple[Meaning, int]:
        """Return the longest phrase, unless its end belongs to the next one, as in "and more | than 8"."""
        meaning, length = self._longest(tokens, at)
        if length > 1 and not (meaning.options or meaning.questions):
            overlapping, size = self._longest(tokens, at + length - 1)
            is_loose = not meaning.cues.isdisjoint(("and_below", "and_above", "yes"))
            is_adrift = is_loose and not (follows_value or "yes" in meaning.cues or is_unspaced(tokens[at]))
            if is_adrift or (size > 1 and (is_loose or overlapping.options)):
                return self._longest(tokens[: at + length - 1], at)
        return meaning, length

    def _longest(self, tokens: list[str], at: int) -> tuple[Meaning, int]:
        meanings, key, end = self.lexicon.meanings, tokens[at], at + 1
        found, length = (meanings[key], 1) if key in meanings else (NO_MEANING, 0)
        if end < len(tokens) and (whole := self._written_apart(key, tokens[end])):
            found, length = whole, 2
        while key in self.lexicon.beginnings and end < len(tokens):
            key, end = f"{key} {tokens[end]}", end + 1
            if key in meanings:
                found, length = meanings[key], end - at
        return found, length

    def _written_apart(self, first: str, second: str) -> Meaning | None:
        """ "Sea food" is seafood, but "me at" is no meat, and 1 and 2 are not 12."""
        meanings = self.lexicon.meanings
        whole = meanings.get(first + second)
        if whole is None or not (whole.options or whole.questions) or not first.isalpha() or is_unspaced(first):
            return None
        return None if any("filler" in meanings.get(part, NO_MEANING).cues for part in (first, second)) else whole

    def _split(self, token: Token) -> list[Token]:
        """Part "under900" and "usd900", but leave "i5" and "xps13" whole."""
        parts = None if token.text in self.lexicon.own_words else _WORD_AND_NUMBER.fullmatch(token.text)
        if parts is None or parts[1] not in self.lexicon.meanings:
            return [token]
        spans = [(parts[at], *parts.span(at)) for at in (1, 2, 3) if parts[at]]
        return [Token(text, text, token.start + start, token.start + end) for text, start, end in spans]
