"""What the other readers left. A shopper must not believe that a wish was taken when it was not."""

from pickwise.dialog.understanding.amounts import Amount
from pickwise.dialog.understanding.denials import is_denied
from pickwise.dialog.understanding.lexicon import MODEL_NAME, Lexicon, phrase_tokens
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.tokens import is_han
from pickwise.dialog.understanding.words import NO_MEANING, Word, Words, use
from pickwise.knowledge_base.model import Question

_SEARCHED_OPTIONS = 300
_SHORT_REPLY = 4
_SHORT_MESSAGE = 10
_QUOTED = 3


def read_leftovers(words: Words, unplaced: list[Amount], reading: Reading, lexicon: Lexicon) -> None:
    if not reading:
        _read_part_of_asked_option(words, reading)
    for word in words.spoken:
        if word.is_used or not word.is_content or word.numeral:
            continue
        if question := _lacking(word, words, reading, lexicon):
            reading.say("need_option", question=question.label, value=word.text)
        elif reading.actions and word.meaning is NO_MEANING and MODEL_NAME.fullmatch(word.text):
            reading.remark("not_placed", value=word.text)
        elif len(words) <= _SHORT_MESSAGE and word.meaning is NO_MEANING:
            _offer_longer_options(word, words, reading, lexicon)
    if not reading and "thrifty" in words.cues and lexicon.money:
        reading.do_on("ask", lexicon.money[0])
    if not reading and any(word.text == "lightweight" for word in words) and "weight" in lexicon.meanings:
        for question in lexicon.meanings["weight"].questions[:1]:
            reading.do_on("ask", question)
    unused = [words[each.start : each.end + 1] for each in unplaced if not each.in_words or each.sign or each.unit]
    for said in [said for said in unused if not any(word.is_used for word in said)][:_QUOTED]:
        reading.remark("not_placed", value=("" if is_han(said[-1].text) else " ").join(word.text for word in said))


def _read_part_of_asked_option(words: Words, reading: Reading) -> None:
    """A short reply may give some of the words of an option, or their beginnings."""
    question = reading.pending
    if question is None or not words.spoken or len(question.options) > _SEARCHED_OPTIONS:
        return
    if is_han(words.spoken[0].text):
        text = "".join(word.text for word in words.spoken)
        fitting = [each for each in question.options if len(text) > 1 and _is_true_part(text, each.label)]
    else:
        tokens = [token for word in words if word.is_content for token in word.text.split()]
        is_plain = 0 < len(tokens) <= _SHORT_REPLY and words.cues <= {None, "break"} and len("".join(tokens)) > 1
        fitting = [each for each in question.options if is_plain and _has_all(each.label, tokens)]
    if len(fitting) == 1 and not question.must:
        reading.answer(question, (fitting[0].value,) if question.multiple else fitting[0].value)
    elif fitting:
        reading.ask_which_option([(question, each.value) for each in fitting])
    if fitting:
        use(words)


def _is_true_part(text: str, label: str) -> bool:
    """出门 is part of 不出门, and means the opposite."""
    return text in label and not any(denial in label.partition(text)[0] for denial in "不无非没")


def _has_all(label: str, tokens: list[str]) -> bool:
    own = phrase_tokens(label)
    if not {"no", "not", "non", "without"}.isdisjoint(own):
        return False
    return all(any(each == token or (len(token) > 2 and each.startswith(token)) for each in own) for token in tokens)


def _lacking(word: Word, words: Words, reading: Reading, lexicon: Lexicon) -> Question | None:
    """The question to which the word is an answer that is not on offer."""
    if word.meaning.options or word.meaning.questions:
        return None
    if word.meaning.not_offered:
        return word.meaning.not_offered[0]
    if word.meaning is not NO_MEANING:
        return None
    if (name := MODEL_NAME.fullmatch(word.text)) and name[1] in lexicon.series:  # i9 beside i5 and i7
        return lexicon.series[name[1]]
    return _listed_with(word, words)


def _listed_with(word: Word, words: Words) -> Question | None:
    """The Sony of "Dell or Sony"."""
    for step in (-1, 1):
        joiner, other, beyond = (words.at(word.at + distance * step) for distance in (1, 2, -1))
        is_listed = joiner.cue == "or" and other.is_used and other.meaning.options
        if is_listed and not is_han(word.text) and not (beyond.text and beyond.is_content):
            return other.meaning.options[0][0]
    return None


def _offer_longer_options(word: Word, words: Words, reading: Reading, lexicon: Lexicon) -> None:
    """ "SUV", where the options are "2dr SUV" and "4dr SUV"."""
    found = lexicon.parts.get(word.text, ())
    options = [option for option in found if option[0].name not in reading.touched]
    if options and not is_denied(words, word.at):
        reading.ask_which_option(options)
