"""Pointing at the best product of a page: "more like 2", "I prefer the second"."""

from typing import Any

from pickwise.knowledge_base.model import Question
from pickwise.language.reading.number_answers import open_to
from pickwise.language.reading.products import (
    asks_for_similar,
    is_on_list,
    offer_product,
    on_list,
    one_of,
    place_of,
    points_at_product,
    products_in,
)
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.scales import Scale
from pickwise.language.reading.words import Clause, Word, use

LIKE = "command.like"


def may_be_like(clause: Clause, reading: Reading) -> bool:
    """Whether a clause is about one product, and neither rejects it nor holds a wish."""
    shown = reading.context.shown
    if not shown or clause.has("not", "less", "least", "past", "why", "compare", "unsure", "indifferent", "remove"):
        return False
    is_similar = any(map(asks_for_similar, clause.words))
    reach = len(shown) * (2 if is_similar and reading.pending is None else 1)  # "more like 6" of five is no budget
    places = [word for word in clause.words if _is_place(word, reach)]
    is_definite = clause.has("definite", "pointer")  # "the Dell" is a product, and "Dell" a brand
    names = [word for word in clause.words if (word.is_unknown or is_definite) and _is_named(word, reading)]
    if clause.is_question and (not is_similar or any(word.is_unknown and word not in names for word in clause.words)):
        return False
    short = [word for word in clause.words if word.has("likes", "similar") and len(word.text) == 1]
    if any(word.next.is_unknown and word.next not in names for word in short):
        return False  # in a script without spaces, that character starts some other word
    if any(word.is_value and word not in places and word not in names for word in clause.words):
        return False
    if any(word.is_topic and not word.is_value for word in clause.words) and not places:
        return False  # "I prefer the Ideal cut"
    return bool(places or names) or ((is_similar or clause.has("pointer")) and not clause.has("all_shown"))


def is_plain_like(clause: Clause, reading: Reading) -> bool:
    """Whether known words show a like, so that the classifier need not be asked."""
    if not clause.has("likes", "similar") or not may_be_like(clause, reading):
        return False
    # "I want one like the second" asks for others, and "I like the second and will take it" chooses.
    verb = next((word for word in clause.words[::-1] if word.has("choose", "similar")), None)
    if verb and verb.has("choose"):
        return False
    shown = len(reading.context.shown)
    is_named = any(place_of(word, shown, True) or _is_named(word, reading) for word in clause.words)
    is_about_it = bool(reading.context.focus) or clause.has("pointer")
    return (is_named and (clause.has("likes") or _has_likeness(clause))) or (
        is_about_it and not clause.unexplained and any(map(asks_for_similar, clause.words))
    )


def _is_named(word: Word, reading: Reading) -> bool:
    return word.is_name or is_on_list(word, reading)


def _is_place(word: Word, length: int) -> bool:
    """Past the end of the list, "the 9th" is still meant as a place, but a bare 9 is a figure."""
    return 0 < (place_of(word, length, is_expected=True) or 0) <= length or bool(place_of(word, length))


def _has_likeness(clause: Clause) -> bool:
    """A word with other senses, such as "how", speaks of likeness only right before the product."""
    return any(
        asks_for_similar(word)
        or (word.has("similar") and (word.next.has("definite", "pointer", "item") or not word.next.has("filler")))
        for word in clause.words
    )


def read_likes(clauses: list[Clause], scales: list[Scale], reading: Reading) -> None:
    """Read one like from all of a message's clauses. It comes after the other commands, and gives way to them."""
    liking = [clause for clause in clauses if clause.act == LIKE]
    done = {each["action"] for each in reading.actions}
    if liking and "choose" not in done:
        _read_like(liking, clauses, bool(done - {"more", "results"}), scales, reading)
    for clause in liking:
        use(clause.words)


def _read_like(
    liking: list[Clause], clauses: list[Clause], is_busy: bool, scales: list[Scale], reading: Reading
) -> None:
    answers = [each for clause in liking for each in _other_readings(clause, scales, reading)]
    options = [each for clause in liking for word in clause.words for each in word.meaning.options]
    products = _products(liking, clauses, reading)
    has_but = any(clause.unexplained and clause.words[0].has("break") for clause in clauses)
    if len(products) == 1 and not (answers or is_busy or has_but) and all(map(_is_clear, liking)):
        reading.do("like", product=products[0])
    else:
        for product in products:
            offer_product(product, reading, "like")
        reading.ask_which_option(answers or (options if len(products) != 1 else []))


def read_dislike(clauses: list[Clause], reading: Reading) -> None:
    """ "I don't like the second" does not say what would be better, so the shopper is asked."""
    context = reading.context
    for clause in clauses if context.in_view else ():
        if clause.is_question or not (clause.has("not", "not_that") or clause.act == "rejection"):
            continue
        if not (clause.has("likes") or points_at_product(clause, reading)):
            continue
        named = on_list(products_in(clause, reading, clause.has("likes")), reading)
        if named and (others := [each for each in context.in_view if each not in named]):
            reading.remark("disliked")
            reading.has_asked = True
            use(clause.words)
            for product in others:
                offer_product(product, reading, "like")
            return


def _is_clear(clause: Clause) -> bool:
    has_rest = any(word.is_unknown or word.is_topic for word in clause.unused())
    return clause.has("likes", "similar") and not has_rest


def _products(liking: list[Clause], clauses: list[Clause], reading: Reading) -> list[str]:
    """Return the products that may be meant. "It" is one that the message names, or the one spoken of."""
    context = reading.context
    for clause in liking:  # in "I prefer 2 to 1", the first is passed over
        rival = next((word for word in clause.words if word.has("to", "than", "above", "not_that")), None)
        if rival and any(place_of(word, len(context.shown), True) for word in rival.before()):
            use(rival.after())
    named = [rows for clause in liking for rows in products_in(clause, reading)]
    others = (clause for clause in clauses if not clause.has("not"))
    named = named or [rows for clause in others for rows in products_in(clause, reading, is_expected=False)]
    if not named:
        return reading.meant_by_it()
    if products := on_list(named, reading):
        return products
    if len(named) == 1 and any(word.is_name for clause in liking for word in clause.words):
        return [reading.kb.products.catalog.id(row) for row in one_of(named[0], reading)]
    reading.remark("unknown_product")
    return []


def _other_readings(clause: Clause, scales: list[Scale], reading: Reading) -> list[tuple[Question, Any]]:
    """Return the answers to the open question that the words may give as well, as "like 2" does to "how many?"."""
    context, question = reading.context, reading.pending
    if question is None or any(map(asks_for_similar, clause.words)):
        return []
    is_at_list = any(offer.get("action") == "critique" for offer in context.offers.values())
    for word in clause.words:
        if not (place := place_of(word, len(context.options), True)):
            continue
        if word.numeral and not clause.has("item", "ordinal") and question.kind in ("number", "range"):
            return [each for each in open_to(place, scales, reading) if each[0] is question]
        if not is_at_list and place <= len(context.options):
            return [(question, context.options[place - 1])]
    return []
