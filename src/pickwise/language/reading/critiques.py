"""How the products shown should differ or be ordered: "like the second but lighter", "the cheapest"."""

from typing import Any

from pickwise.knowledge_base.model import Direction, Wish
from pickwise.language.reading.denials import is_complaint
from pickwise.language.reading.doubt import is_sure
from pickwise.language.reading.likes import LIKE
from pickwise.language.reading.products import place_of, products_in
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.words import Clause, Word, use

_MAX_WISHES = 9


def read_reference(clauses: list[Clause], reading: Reading) -> str | None:
    """Take "the second" out of "like the second but lighter", lest it be read as an answer, and return its id."""
    shown = reading.context.shown
    if not shown or not any(_asks_for_change(word, clause) for clause in clauses for word in clause.words):
        return None
    liking = [clause for clause in clauses if clause.act == LIKE]
    for clause in liking:  # they only say where the change starts from
        clause.act = "command.critique"
    for at, clause in enumerate(clauses):
        first = clause.words[0]
        is_bare = bool(place_of(first, len(shown), True)) and len(clause.words) < 3 and len(clauses) > at + 1
        is_compared = clause.has("similar", "than") or is_bare or any(map(is_complaint, clause.words))
        has_value = any(
            not (place_of(word, len(shown), True) or word.has("item")) if word.numeral else word.is_value
            for word in clause.words
        )
        if clause not in liking and (has_value or not is_compared):
            continue
        named = products_in(clause, reading)
        if len(named) == 1 and len(named[0]) == 1:
            clause.act, clause.unexplained = "command.critique", 0
            return reading.kb.products.catalog.id(named[0][0])
    return None


def _asks_for_change(word: Word, clause: Clause) -> bool:
    """The "better" of "I like 2 better" asks for none."""
    if clause.act == LIKE and not word.meaning.comparatives:
        return word.has("more") and word.next.is_topic and not word.next.numeral
    return (_is_comparative(word) and not word.has("different")) or (word.has("more") and word.next.is_topic)


def read_critiques(clauses: list[Clause], product: str | None, reading: Reading) -> None:
    wishes: list[Wish] = []
    anchor = {} if product is None else {"product": product}
    doubtful: list[Wish] = []
    is_brief = len(clauses) < 6
    for clause in clauses:
        for word in clause.unused():
            is_extreme = bool(word.meaning.superlatives) or word.has("least", "most")
            if not (is_extreme or _is_comparative(word)) or not (meant := _wishes(word, clause, is_extreme)):
                continue
            is_command = clause.act in ("command.critique", "command.sort") and not (
                clause.has("pointer")
                and not clause.has("than")
                and not is_complaint(word)
                and not is_extreme
                and not clause.has("want")
            )
            is_wish = clause.unexplained < 2 and is_sure(None, word, word, clause, reading, False)
            is_clear = (
                len(meant) == 1
                and (is_command or is_wish)
                and is_brief
                and clause.unexplained < (1 if word.has("less", "more") else 3)
            )
            if is_extreme and is_clear:
                reading.do("sort", **meant[0]._asdict())
            elif (is_extreme and clause.is_statement) or (is_extreme and is_command):
                for wish in meant:
                    reading.offer(reading.describer.wishes([wish]), {"action": "sort", **wish._asdict()})
            elif not is_extreme and (is_command or clause.is_statement):
                (wishes if is_clear else doubtful).extend(meant)
            use([word, word.next] if word.next.meaning.attributes else [word])
    answered = {question.attribute.name for question in reading.touched if question.attribute}
    wishes = [wish for wish in dict.fromkeys(wishes) if wish.attribute not in answered][:_MAX_WISHES]
    for wish in doubtful:
        if wish.attribute not in answered:
            reading.offer(reading.describer.wishes([wish]), _critique([wish, *wishes]) | anchor)
    if wishes and not doubtful:
        reading.actions.append(_critique(wishes) | anchor)


def _critique(wishes: list[Wish]) -> dict[str, Any]:
    first, *others = (wish._asdict() for wish in wishes)
    return {"action": "critique", **first, **({"also": others} if others else {})}


def _is_comparative(word: Word) -> bool:
    return bool(word.meaning.comparatives) or word.has("less", "more")


def _wishes(word: Word, clause: Clause, is_extreme: bool) -> list[Wish]:
    """Return more than one wish where the word could be about several attributes."""
    is_concession = any(other.has("hedge") and other.previous.has("everyday") for other in word.before(6))  # "even if"
    if is_concession or any(other.is_denial and not clause.is_question for other in word.before(2)):
        return []
    own = list(word.meaning.superlatives if is_extreme else word.meaning.comparatives)
    if not word.has("less", "more", "least", "most") and len(own) == 1:
        return own
    labels = (other for other in (*word.after(2), *word.before(3)) if not other.is_used and not other.has("filler"))
    named = next(filter(None, (other.meaning.attributes for other in labels)), [])
    way: Direction = "less" if word.has("less", "least") else "more" if word.has("more", "most") else own[0].direction
    return [Wish(each.name, way) for each in named if each.is_ordered] or own
