"""Options that a message names or rules out."""

from typing import Any, NamedTuple

from pickwise.dialog.understanding.denials import are_listed_together, is_denied, is_denied_twice
from pickwise.dialog.understanding.doubts import graded_noun, is_owned
from pickwise.dialog.understanding.facts import NONE, answer_avoided, is_tolerated
from pickwise.dialog.understanding.ranks import read_rank
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.vocabulary import COMMON, FILLER, HOW_OFTEN
from pickwise.dialog.understanding.words import Word, Words
from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.rules.values import Except

_LISTED_COMPLEMENT = 50  # up to this many options, "not X" is the list of the others
_OFFERED = 8
_SHORT_INQUIRY = 5
_IS_IT_ON_OFFER = ("available", "possible", "ok", "okay", "option")


class Mention(NamedTuple):
    value: Any
    at: int
    is_denied: bool


def read_options(words: Words, reading: Reading) -> None:
    mentions: dict[Question, list[Mention]] = {}
    doubtful: list[tuple[Question, Any]] = []  # asked back, unless the question gets a clear answer too
    maybe_avoided: list[tuple[Question, Any]] = []  # asked back last, so that what is plainly avoided is not lost
    for word in words:
        if word.is_used or not word.meaning.options or not (meant := _meant(words, word, reading)):
            continue
        noun = graded_noun(words, word, meant[0][0])
        is_labelled = meant[0][0] in words.at(word.at - 1).meaning.questions
        if noun and (noun.meaning.questions or noun.meaning.attributes) and not is_labelled:
            continue
        if meant[0][0].match.rules_out and meant[0][0].required and meant[0][1] == NONE:
            continue  # left until it is known that the message names nothing else
        word.is_used = True
        is_risky = (word.is_guess and meant[0][0].must) or words.is_about_earlier_product(word)
        is_risky = is_risky or (not meant[0][0].match.rules_out and is_denied_twice(words, word.at))
        if len(meant) > 1 or is_risky or _is_only_asked_about(words, word):
            if all(question.match.rules_out for question, _ in meant):
                maybe_avoided += meant
            else:
                reading.ask_which_option(meant)
            continue
        word.cue = None
        question, value = meant[0]
        if _is_not_needed(words, word):
            reading.do_on("waive", question)
            continue
        if noun:
            mentions.setdefault(question, [])
            doubtful.append((question, value))
            continue
        if read_rank(words, word, question, value, reading):
            continue
        earlier = mentions.setdefault(question, [])
        if question.match.rules_out:  # the answer lists what to avoid, however it is put
            earlier.append(Mention(value, word.at, is_tolerated(words, word)))
            continue
        continues = bool(earlier) and earlier[-1].is_denied and are_listed_together(words, earlier[-1].at, word.at)
        mention = Mention(value, word.at, is_denied(words, word.at, continues))
        if not mention.is_denied and is_owned(words, word, question):
            doubtful.append((question, value))
        else:
            earlier.append(mention)
    reading.ask_which_option([option for option in doubtful if not mentions[option[0]]])
    for question, found in mentions.items():
        if found and question.name not in reading.touched:
            _answer(question, found, words, reading)
    reading.ask_which_option(maybe_avoided)


def _meant(words: Words, word: Word, reading: Reading) -> list[tuple[Question, Any]]:
    options = word.meaning.options
    is_plain_name = not (
        word.cue or word.numeral or word.meaning.questions or word.text in COMMON or word.text in HOW_OFTEN
    )
    is_chinese_thing = not word.text.isascii() and options[0][0].mentions is not None  # as 虾 is, in one character
    if len(options) == 1 and (len(word.text) > 1 or is_chinese_thing) and is_plain_name:
        return options
    near = [each for other in words.before(word.at, 2) + words.after(word.at, 2) for each in other.meaning.questions]
    labelled = [option for option in options if option[0] in near]
    asked = [option for option in options if option[0] is reading.pending]
    following = words.at(word.at + 1)
    # An everyday word is an option only beside its question's name, or as the whole reply to it.
    if word.text in ("i", "a") or word.cue:
        starts_sentence = following.clause == word.clause and not following.cue  # "color I like"
        return labelled if labelled and not starts_sentence else asked if _is_only_options(words) else []
    if word.text in COMMON or len(word.text) == 1 or word.numeral:
        return labelled or (asked if _is_plain_reply(words) else [])
    if word.text in HOW_OFTEN and following.meaning.options:  # "偶尔打游戏" is about games
        return []
    is_used_as_label = any(other.cue in ("indifferent", "unsure", "change") for other in words.after(word.at, 6))
    if word.meaning.questions and (is_used_as_label or _follows_stance(words, word)):
        return []
    return labelled or asked or options


def _is_not_needed(words: Words, word: Word) -> bool:
    """ "It doesn't have to be blue" does not rule blue out. With another option named, that one is the answer."""
    if "not" not in words.cues:
        return False
    earlier = words.before(word.at, 5)
    is_released = any(other.text in ("be", "necessarily") for other in earlier[:2]) and any(
        other.cue == "not" and words.at(other.at + 1).text in ("have", "need", "necessarily") for other in earlier
    )
    return is_released and sum(bool(other.meaning.options) for other in words) == 1


def _follows_stance(words: Words, word: Word) -> bool:
    return any(other.cue in ("indifferent", "unsure", "change") for other in words.before(word.at, 6))


def _is_only_options(words: Words) -> bool:
    return all(word.meaning.options or word.cue in ("and", "or", "and_above", "at_least") for word in words.spoken)


def _is_plain_reply(words: Words) -> bool:
    return all(word.meaning.options or word.cue or word.text in FILLER for word in words.spoken)


def _is_only_asked_about(words: Words, word: Word) -> bool:
    """ "Is it blue?" and "how heavy is it?" ask for nothing, but "is there a blue one?" does."""
    clause = words.clause(word)
    if clause[0].text == "how":
        return clause[1] is word
    if clause[0].text not in ("is", "are") or clause[-1].text != "?" or len(clause) > _SHORT_INQUIRY:
        return False
    return clause[1].text not in ("there", "any", "anything") and clause[-2].text not in _IS_IT_ON_OFFER


def _answer(question: Question, mentions: list[Mention], words: Words, reading: Reading) -> None:
    adds = "also" in words.cues or "raise" in words.cues
    unwanted = tuple(dict.fromkeys(mention.value for mention in mentions if mention.is_denied))
    wanted = _final_choice(question, [mention for mention in mentions if not mention.is_denied], words)
    values = tuple(dict.fromkeys(mention.value for mention in wanted if mention.value not in unwanted))
    current = reading.context.answers.get(question.name)
    if question.match.rules_out and (question.multiple or not values):
        named = [mention.value for mention in mentions if not mention.is_denied]
        answer_avoided(question, named if question.required else list(values), list(unwanted), adds, reading)
    elif not values:
        _rule_out(question, unwanted, current, reading)
    elif question.multiple:
        held = current if type(current) is tuple else ()
        is_swap = any(value in held for value in unwanted) and not any(
            w.text in ("only", "just", "只要") for w in words
        )
        earlier = [value for value in held if value not in unwanted] if adds or is_swap else []
        reading.answer(question, tuple(dict.fromkeys((*earlier, *values))))
    elif len(values) == 1:
        reading.answer(question, values[0])
    elif question.match.sense in ("at_least", "at_most") and question.attribute and question.attribute.order:
        ranked = [value for value in question.attribute.order if value in values] or list(values)
        reading.answer(question, ranked[0 if question.match.sense == "at_least" else -1])
    else:
        reading.ask_which_option([(question, value) for value in values], "only_one")


def _final_choice(question: Question, wanted: list[Mention], words: Words) -> list[Mention]:
    """ "A, or if not, B" means A; "A, sorry, B" means B."""
    if len(wanted) < 2:
        return wanted
    between = words[wanted[0].at : wanted[-1].at + 2]
    cues, texts = {word.cue for word in between}, {word.text for word in between}
    if "fallback" in cues or ("if" in texts and ("not" in cues or "no" in cues or "none" in texts)):
        return wanted if question.multiple else wanted[:1]
    return wanted[-1:] if "correction" in cues or "instead" in texts else wanted


def _rule_out(question: Question, unwanted: tuple[Any, ...], current: Any, reading: Reading) -> None:
    if type(current) is tuple and (left := tuple(value for value in current if value not in unwanted)):
        return reading.answer(question, left)
    if isinstance(current, Except):
        unwanted = tuple(dict.fromkeys((*current.unwanted, *unwanted)))
    elif current is not None and not question.multiple and current not in unwanted:
        return reading.answer(question, current)
    is_list = question.attribute is not None and question.attribute.kind == "list"
    is_listable = question.multiple and bool(question.attribute) and not question.match.demands_each and not is_list
    are_many_left = len(question.options) - len(unwanted) > (_LISTED_COMPLEMENT if is_listable else 1)
    if question.takes_exceptions and (is_list or are_many_left):
        return reading.answer(question, Except(unwanted))
    others = tuple(value for value in question.domain if value not in unwanted)
    if others and (is_listable or (len(others) == 1 and not question.must)):
        return reading.answer(question, others if question.multiple else others[0])
    # Rules need to know which option holds, so "not that one" narrows the question and does not answer it.
    describer = reading.describer
    labels = describer.phrases.listed([question.label_of(value) for value in unwanted[:_OFFERED]])
    reading.remark("ruled_out", question, value=labels)
    if others:
        reading.ask_which_option([(question, value) for value in others[:_OFFERED]], "which_instead")
    return None
