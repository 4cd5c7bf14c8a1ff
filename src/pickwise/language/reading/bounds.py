"""The words around an amount that say which way it bounds: "under", "or more", "not over", "100 cheaper"."""

from itertools import takewhile

from pickwise.language.reading.amounts import Amount
from pickwise.language.reading.denials import is_complaint, is_rejected_after
from pickwise.language.reading.pack import Cue
from pickwise.language.reading.tokens import is_unspaced
from pickwise.language.reading.words import END, Word, use

_LEADING: dict[Cue, str] = {"at_most": "<=", "at_least": ">=", "below": "<", "above": ">", "about": "~", "exactly": "="}
_TRAILING: dict[Cue, str] = {"and_below": "<=", "and_above": ">=", "or_so": "~"}
_OPPOSITE = {"<": ">=", ">": "<=", "<=": ">", ">=": "<"}
_UNBOUNDED = ("", "~", "=")


def read_bound(amount: Amount) -> None:
    """Set an amount's sign. The amounts before it have been used."""
    amount.sign = _shift(amount)
    if amount.sign:
        return
    amount.sign, comparative = bound_of(amount.first, amount.last)
    amount.wishes = tuple(comparative.meaning.comparatives)
    earlier = takewhile(lambda word: not (word.is_value or word.has("and")), amount.first.before(8))
    denial = next((word for word in earlier if word.is_denial), END)
    is_beside = denial in list(amount.first.before(3))
    if denial and (is_beside or amount.sign not in _UNBOUNDED):
        use([denial])
        amount.sign = amount.sign if amount.sign in ("<=", ">=") and not is_beside else _denied(amount.sign)
    elif is_rejected_after(amount.last):
        amount.sign = _denied(amount.sign)
    if amount.high and amount.sign != "!=":
        if amount.first.numeral and amount.first.numeral.up_to and amount.sign not in _UNBOUNDED:  # a vague bound
            amount.low, amount.high = amount.high if amount.sign[0] == "<" else amount.low, None
        else:
            amount.sign = ""


def bound_of(first: Word, last: Word) -> tuple[str, Word]:
    """Return the sign that the words around a value give it, and the comparative that says so, if one does."""
    sign, comparative = _leading(first, last)
    trailing = _trailing(last)
    if sign in _UNBOUNDED:
        return trailing or sign, comparative
    return (sign if trailing in _UNBOUNDED or trailing[0] == sign[0] else "!="), comparative


def opposite(sign: str) -> str:
    return _OPPOSITE[sign]


def _denied(sign: str) -> str:
    """A denied bound keeps its end: nobody who rejects "900 or more" minds 900 itself much."""
    return _OPPOSITE.get(sign[:1], "!=")


def _leading(first: Word, last: Word) -> tuple[str, Word]:
    sign = ""
    for word in first.before(5):
        if word.is_used or word.is_value or (word.has("and", "or") and not word.has("and_above")):
            break
        if word.has("than"):  # the comparative stands before it in some languages, and after the value in others
            near = (*last.after(3), *word.before(3)) if is_unspaced(word.text) else (*word.before(3), *last.after(3))
            comparative = next(filter(_direction, near), END)
            use([comparative])
            return _direction(comparative), comparative
        found = next((each for cue, each in _LEADING.items() if word.has(cue)), ">=" if word.has("from") else "")
        # A word such as "about" or "from" has other uses, so it bounds a value only from right beside it.
        if (found and (word is first.previous or not (word.has("about", "from", "everyday")))) or (found and sign):
            word.is_used, sign = True, found
            if sign not in _UNBOUNDED:
                break
    return sign, END


def _trailing(last: Word) -> str:
    word = last.next
    if word.has("filler") and word.next.meaning.questions:  # "8 GB of memory or more"
        word = word.next
    word = word.next if word.meaning.questions else word
    is_joined = word.has("and", "or") and not word.has(*_TRAILING)
    word = word.next if is_joined else word
    sign = next((each for cue, each in _TRAILING.items() if word.has(cue)), "")
    # "Max" bounds the 900 in "900 max", and the 2 in "900 max 2 kg".
    leads_on = any(each.is_value or each.numeral for each in word.after(2) if not each.previous.has("and", "or"))
    if word.has("and") and (leads_on or word.next.has("filler")) and not word.is_joined:
        return ""
    if not sign and not leads_on and (is_joined or not word.next.is_unknown or word.has("at_most", "at_least")):
        sign = next((each for cue, each in _LEADING.items() if word.has(cue)), "")
        sign += "=" if sign in ("<", ">") else ""
    use([word] if sign else [])
    return sign


def _shift(amount: Amount) -> str:
    """Return + or - for "raise it by 200", "200 more" and "100 cheaper", which change an answer and are none."""
    before, after = amount.first.previous, amount.last.next
    if amount.high or after.next.has("than") or any(word.has("than") for word in amount.first.before(2)):
        return ""
    if before.has("by"):
        verbs = list(before.before(6))
    elif before.has("raise", "cut"):
        is_particle = before.has("everyday") and not before.previous.meaning.questions  # "look up 3"
        verbs = [] if before.is_used or is_particle else [before]
    elif before.has(*_LEADING) and not before.has("about", "at_least"):
        verbs = []
    else:
        is_last = not (after.next.is_topic or after.next.is_unknown or after.has(*_TRAILING) or is_complaint(after))
        verbs = [after] if is_last and _direction(after) else []
        verbs += [before] if before.meaning.comparatives and not after and not is_complaint(before) else []
    for verb in verbs:
        if sign := "+" if verb.has("raise") else "-" if verb.has("cut") else {"<": "-", ">": "+"}.get(_direction(verb)):
            verb.is_used, amount.wishes = True, tuple(verb.meaning.comparatives)
            return sign
    return ""


def _direction(word: Word) -> str:
    way = word.meaning.comparatives[0].direction if word.meaning.comparatives else None
    return "<" if way == "less" or word.has("less") else ">" if way == "more" or word.has("more") else ""
