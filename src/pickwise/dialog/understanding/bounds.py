"""The words around an amount that say which way it bounds: "under", "or more", "not over", "左右"."""

from collections.abc import Callable

from pickwise.dialog.understanding.amounts import Amount
from pickwise.dialog.understanding.vocabulary import FILLER
from pickwise.dialog.understanding.words import Word, Words, use
from pickwise.knowledge_base.model import Wish

_SIGNS = {"below": "<", "above": ">", "at_most": "<=", "at_least": ">=", "from": ">=", "about": "~", "exactly": "="}
_TRAILING = {"and_below": "<=", "and_above": ">="}
_INCLUSIVE = {"<": "<=", ">": ">="}
_DENIED = {"<": ">=", ">": "<="}
_WAYS: dict[str | None, str] = {"less": "<", "more": ">"}
_CHINESE_WAYS = dict.fromkeys("大多高贵重长", ">") | dict.fromkeys("小少低轻短宜", "<")
_SHIFTS: dict[str | None, str] = {"raise": "+", "more": "+", "cut": "-", "less": "-"}
_SHIFT_WORDS = dict.fromkeys(("up", "多", "涨"), "+") | dict.fromkeys(("down", "drop", "cut", "少", "降"), "-")
_REJECTIONS = ("不行", "不要", "不考虑", "算了")
_UNBOUNDED = ("", "~", "=")


def read_bounds(words: Words, amounts: list[Amount], measures: Callable[[Amount, Wish], bool]) -> None:
    """Sets each amount's sign. `measures` says whether an amount can be of the attribute that a wish is about."""
    starts, floor = {amount.start for amount in amounts}, 0
    for amount in amounts:
        earlier = words.before(amount.start, min(amount.start - floor, 10))
        amount.sign = _difference(words, amount, measures) or _shift(words, amount, earlier)
        if not amount.sign:
            _bound(words, amount, earlier, starts)
        floor = amount.end + 1


def _difference(words: Words, amount: Amount, measures: Callable[[Amount, Wish], bool]) -> str:
    """ "100 cheaper", "cheaper by 100" and 便宜100 say how far to move an answer."""
    before, after = words.at(amount.start - 1), words.at(amount.end + 1)
    if before.text == "by":
        word = words.at(before.at - 1)
    elif before.meaning.wishes and not before.text.isascii():
        is_request = before.text[-1] in "点些" or before.text[0] == "太"  # 便宜点5000吧
        word = after if is_request or after.cue in (*_TRAILING, "about") else before
    else:
        is_bounded = before.cue in _SIGNS and before.cue not in ("about", "at_least")
        if is_bounded or any(other.text == "比" for other in words.before(amount.start, 2)):
            return ""
        word = after
    if not word.meaning.wishes:
        return ""
    wishes = tuple(wish for wish in word.meaning.wishes if measures(amount, wish))
    if not wishes or word.cue in _TRAILING or word.text.startswith(("too ", "太", "not ")):
        return ""
    word.is_used, amount.wishes = True, wishes
    is_from_elsewhere = words.at(word.at + 1).cue == "than"
    return "not" if is_from_elsewhere or amount.high else _SHIFTS[wishes[0].direction]


def _shift(words: Words, amount: Amount, earlier: list[Word]) -> str:
    """ "Raise it by 200", "200 more" and "加1000" change an answer and are none themselves."""
    before, after = words.at(amount.start - 1), words.at(amount.end + 1)
    if before.text in ("+", "plus") and not amount.high:
        lead = words.at(before.at - 1 - (words.at(before.at - 1).text == ":"))
        is_after_label = lead.meaning.questions and not lead.meaning.options and not words.at(lead.at - 1).numeral
        return "+" if before.at == 0 or is_after_label or lead.cue == "correction" else ""
    if before.text == "by":
        verbs = earlier
    elif before.cue in ("raise", "cut") or (before.text in _SHIFT_WORDS and words.at(before.at - 1).meaning.questions):
        verbs = [before]
    elif after.text in ("more", "less") and before.cue != "than":
        following = words.at(after.at + 1)
        verbs = [] if following.is_topic or following.cue == "than" else [after]
    else:
        return ""
    for verb in () if amount.high else verbs:
        if sign := _SHIFTS.get(verb.cue) or _SHIFT_WORDS.get(verb.text):
            verb.is_used = True
            return sign
    return ""


def _bound(words: Words, amount: Amount, earlier: list[Word], starts: set[int]) -> None:
    lead = _read_leading(words, amount, earlier)
    is_compared = any(word.text == "比" for word in earlier[:2])
    trailing = _chinese_comparison(words, amount) if is_compared else _trailing(words, amount, starts)
    if trailing and amount.sign in _UNBOUNDED:
        amount.sign = trailing
    elif trailing not in _UNBOUNDED and trailing[0] != amount.sign[0]:
        amount.sign = "not"  # "under 900 or more"
    _read_denial(amount, earlier[lead : lead + 6], has_trailing=bool(trailing))
    if _is_rejected(words, amount):
        amount.sign = _DENIED.get(amount.sign[:1], "not")
    if amount.high and amount.sign != "not":
        is_vague = amount.start == amount.end  # 三四千以内 is one bound
        if is_vague and amount.sign not in _UNBOUNDED:
            amount.low, amount.high = amount.high if amount.sign[0] == "<" else amount.low, None
        else:
            amount.sign = ""


def _read_leading(words: Words, amount: Amount, earlier: list[Word]) -> int:
    """How many of the earlier words the bound takes up."""
    lead = 0
    for distance, word in enumerate(earlier[:5], 1):
        if word.is_used or word.meaning.options or word.is_joiner or word.text == "比":
            break
        if word.cue == "than" and (comparative := words.at(word.at - 1)).meaning.wishes:
            amount.wishes = tuple(comparative.meaning.wishes)
            amount.sign, lead, comparative.is_used = _WAYS[amount.wishes[0].direction], distance + 1, True
        elif word.cue == "than":  # "more memory than 8"
            if way := next((other for other in earlier[distance : distance + 3] if other.cue in _WAYS), None):
                amount.sign, lead = _WAYS[way.cue], amount.start - way.at
        elif word.cue in _SIGNS and (distance == 1 or not _must_touch(word)):
            amount.sign, lead = _SIGNS[word.cue], distance
        elif word.text == "~" and distance == 1:
            amount.sign, lead = "~", 1
        if amount.sign not in _UNBOUNDED:
            break
    for word in earlier[:lead]:
        word.is_used = word.is_used or bool(word.cue)
    return lead


def _must_touch(word: Word) -> bool:
    """Such words bound a number only from right beside it: "after 2012", but "after tax 900"."""
    return word.cue in ("from", "about") or word.text in ("after", "before", "sub", "past")


def _read_denial(amount: Amount, earlier: list[Word], has_trailing: bool) -> None:
    for distance, word in enumerate(earlier):
        if word.is_denial:
            if amount.sign in _DENIED or has_trailing:
                amount.sign = _DENIED.get(amount.sign[0], "not")
            elif distance <= 2 and amount.sign not in ("<=", ">="):
                amount.sign = "not"
            word.is_used = True
            return
        takes_the_denial = word.meaning.options or any(each.type == "boolean" for each in word.meaning.questions)
        if takes_the_denial or word.cue == "and":
            return


def _is_rejected(words: Words, amount: Amount) -> bool:
    """ "900 is too much", "五千以上不考虑"; but "5000以内太重的不要" rejects something else."""
    if not any(word.text.startswith(("too", "太", *_REJECTIONS)) for word in words.after(amount.end, 8)):
        return False
    later = [word for word in words.after(amount.end, 8) if not word.is_used and word.cue != "break"]
    said = " ".join(word.text for word in later if word.text not in FILLER and word.text not in ("far", "bit"))
    is_rejected = said in _REJECTIONS or (said.startswith(("too", "太")) and len(later) < 5 and _is_complaint(later))
    if is_rejected:
        use(later)
    return is_rejected


def _is_complaint(later: list[Word]) -> bool:
    """ "Too" may also mean "as well"."""
    return later[-1].text != "too" and not any(word.is_denial for word in later)


def _chinese_comparison(words: Words, amount: Amount) -> str:
    """The 低 of 比170低."""
    for word in words.after(amount.end, 3):
        way = word.meaning.wishes[0].direction if word.meaning.wishes else word.cue
        if sign := _WAYS.get(way) or _CHINESE_WAYS.get(word.text):
            word.is_used, amount.wishes = True, tuple(word.meaning.wishes)
            return sign
    return ""


def _trailing(words: Words, amount: Amount, starts: set[int]) -> str:
    at = _past_label(words, amount.end + 1)
    is_joined = words.at(at).is_joiner
    word = words.at(at + is_joined)
    sign = _TRAILING.get(word.cue or "", "")
    if word.cue in _SIGNS and word.cue != "from" and _looks_back(words, word, starts, is_joined):
        sign = _INCLUSIVE.get(_SIGNS[word.cue], _SIGNS[word.cue])
    if sign:
        word.is_used = True
    return sign


def _past_label(words: Words, at: int) -> int:
    """A label may stand between an amount and its bound: "8 GB of memory or more"."""
    if words.at(at).text in ("of", "的") and words.at(at + 1).meaning.questions:
        return at + 2
    return at + bool(words.at(at).meaning.questions)


def _looks_back(words: Words, word: Word, starts: set[int], is_joined: bool) -> bool:
    """ "Max" bounds the 900 in "900 max", and the 2 in "900 max 2 kg"."""
    if word.text in ("左右", "上下", "附近", "出头", "ish", "or so", "tops"):
        return True
    following = words.at(word.at + 1)
    if following.at in starts or (following.meaning.questions and following.at + 1 in starts):
        return False
    is_last = following.clause != word.clause or bool(following.cue)
    return is_joined or is_last or word.cue in ("at_most", "at_least") or not word.text.isascii()
