"""Whether a value is wanted or denied. A denial reaches forward and, if nothing follows it, back."""

from itertools import takewhile

from pickwise.language.reading.words import Word, size_of, use

_REACH = 2  # unknown words between a denial and its value; with more, it may deny something else


def is_denied(word: Word) -> bool | None:
    """Return None where the words leave it open, as two denials do."""
    earlier = list(takewhile(lambda each: not _ends_denial(each), word.before(14)))
    denials = [each for each in earlier if each.is_denial or (each.has("remove", "harms") and not each.is_used)]
    if denials:
        between = earlier[: earlier.index(denials[0])]
        if denials[0].has("not_that") and _is_replacement(between):
            return False
        is_far = size_of(each for each in between if each.is_unknown) > _REACH
        is_double = len(denials) > 1 and not any(
            each.is_value for each in earlier[len(between) : earlier.index(denials[1])]
        )
        return None if is_far or is_double or _is_spent(denials[0], between, word) else True
    if (
        word.previous.has("to", "above")
        and any(each.has("prefer") for each in earlier)
        and word.previous.previous.is_value
    ):
        return True  # "prefer A to B"
    if (
        word.previous.has("less")
        or word.next.has("free_of")
        or (word.next.has("correction") and word.next.next.is_value)
    ):
        return True
    is_passed_over = word.previous.has("than") and _are_rivals(word.previous.previous, word)
    if is_passed_over and any(each.has("prefer") for each in earlier):
        return True  # "rather A than B"
    if is_rejected_after(word):
        return True
    if (
        word.previous.has("too")
        and word.previous.previous.has("filler")
        and not any(each.has("want") for each in earlier)
    ):
        return None  # a complaint about a value does not ask for it
    later = takewhile(lambda each: not (each.is_value or each.has("and", "break")), word.after(4))
    return None if any(each.is_denial and not _denies_ahead(each) for each in later) else False


def is_rejected_after(word: Word) -> bool:
    """Whether the rest of the clause rejects a value, as in "HP is not for me" and "900 is too much"."""
    later = list(word.after(12))
    while (
        later and (later[0].has("and", "or") or later[0].meaning.options or later[0].is_used) and not later[0].is_denial
    ):
        later.pop(0)
    verdict = next(
        (each for each in later if each.is_denial or each.has("remove", "harms") or is_complaint(each)), None
    )
    if verdict is None or verdict.has("not_that") or _denies_ahead(verdict):
        return False
    between, rest = later[: later.index(verdict)], later[later.index(verdict) + 1 :]
    if any(each.is_topic for each in between) or any(each.is_denial for each in rest):
        return False
    if size_of(each for each in between if each.is_unknown) > 1:
        return False
    if verdict.has("too") and not verdict.next.meaning.comparatives and any(each.has("want") for each in word.before()):
        return False  # in a wish the word has another sense, as German "zu" has before a verb
    if verdict.is_denial and size_of(each for each in rest if each.is_unknown) >= 1:
        return False
    use([verdict] if verdict.meaning.comparatives else [])
    return True


def is_complaint(word: Word) -> bool:
    """Whether a word starts "too heavy". "Too" alone may mean "as well"."""
    if word.has("too"):
        return bool(word.next) and not word.next.is_mark and not word.next.has("polite")
    return word.meaning.is_complaint


def _denies_ahead(denial: Word) -> bool:
    return any(each.is_topic or is_complaint(each) or each.has("above", "below") for each in denial.after(5))


def _ends_denial(word: Word) -> bool:
    """A denial does not reach past a number, or into a new wish: "no Acer and I want a Dell"."""
    is_new_wish = word.has("want") and word.previous.has("and") and not word.is_denial
    is_new_part = (
        word.has("filler") and word.previous.is_value and not word.has("and", "or") and word.next.has("article")
    )
    return (
        bool(word.numeral and word.is_used)
        or is_new_wish
        or is_new_part
        or (word.has("correction", "only", "also", "fallback") and not word.is_denial)
    )


def _are_rivals(one: Word, other: Word) -> bool:
    return any(mine is theirs for mine, _ in one.meaning.options for theirs, _ in other.meaning.options)


def _is_spent(denial: Word, between: list[Word], word: Word) -> bool:
    """Whether a denial has met another question's value first, as in "nothing expensive in the north"."""
    if not word.meaning.options or any(each.has("and", "or") or each.is_denial for each in between):
        return False
    met = [*between, denial.previous] if denial.has("remove") else between  # such a word may follow its value
    return any(each.meaning.options and each.is_used and not _are_rivals(each, word) for each in met)


def _is_replacement(between: list[Word]) -> bool:
    """Whether the value is the B of "replace A with B"."""
    return any(each.is_value for each in between) and not between[0].has("and", "or")
