"""What matters most, and how the products shown should differ."""

from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.scanning import Word, Words
from pickwise.engine.critiques import Direction, Wish
from pickwise.knowledge_base.model import KnowledgeBase

_WAYS: dict[str | None, Direction] = {"less": "less", "more": "more"}


def read_weights(words: Words, reading: Reading) -> None:
    """As in "economy 70, performance 30"."""
    said = [word for word in words if word.numeral or word.meaning.dimensions]
    pairs = list(zip(said[::2], said[1::2], strict=False))
    if not pairs or len(said) % 2:
        return
    pairs = [pair if pair[1].numeral else pair[::-1] for pair in pairs]
    is_announced = words[0].text in ("weigh", "weights", "权") or (
        words[0].text == "weight" and words[0] is not said[0] and len(pairs) > 1
    )
    is_plain = all(not name.meaning.questions and not name.meaning.attributes for name, _ in pairs)
    weights = {
        name.meaning.dimensions[0]: number.numeral.value
        for name, number in pairs
        if name.meaning.dimensions and number.numeral
    }
    if (
        len(weights) == len(pairs)
        and (is_announced or (is_plain and len(pairs) > 1))
        and min(weights.values()) >= 0 < max(weights.values())
    ):
        reading.do("weigh", weights=weights)
        for word in words:
            word.is_used = True


def read_priorities(words: Words, reading: Reading) -> None:
    """Before answers are read, so that a label here is taken for neither a yes nor an option."""
    exchange = reading.exchange
    for at, word in enumerate(words):
        if word.cue not in ("priority", "keep") or any(other.cue == "not" for other in words.before(at, 3)):
            continue
        named = [
            other
            for other in words
            if other.clause == word.clause or (other.clause > word.clause and _only_names(words, other.clause))
        ]
        questions = [
            q.name for other in named for q in other.meaning.questions or [q for q, _ in other.meaning.options]
        ]
        if word.cue == "keep" and _keep(questions, named, reading):
            continue
        dimensions = (
            next(filter(None, (_dimensions(exchange.kb, other) for other in named)), [])
            if word.cue == "priority"
            else []
        )
        if not questions:
            scored = {s.attribute for name in dimensions for s in exchange.kb.utility[name].scorings}
            questions = [
                name for name, each in exchange.kb.questions.items() if each.attribute and each.attribute.name in scored
            ]
        if questions:
            known = [name for name in exchange.state.priorities if name in exchange.kb.questions]
            reading.do("prioritize", questions=list(dict.fromkeys([*questions, *known])))
        if dimensions:
            reading.do("weigh", weights=_favouring(dimensions, reading))
        for other in named:
            is_label = bool(other.meaning.questions) and not any(
                each is reading.pending for each, _ in other.meaning.options
            )
            other.is_used = (
                other.is_used or (is_label and not any(each.numeral for each in named)) or other.cue == "more"
            )


def _only_names(words: Words, clause: int) -> bool:
    return all(
        word.meaning.questions or word.meaning.dimensions or word.cue in ("break", "and")
        for word in words.clause(clause)
    )


def _keep(questions: list[str], named: list[Word], reading: Reading) -> bool:
    """While repairs are on offer, "keep X" picks the first that leaves X alone."""
    repairs = reading.exchange.outcome(0).repairs if questions else []
    index = next((index for index, fix in enumerate(repairs) if fix.changes.keys().isdisjoint(questions)), None)
    if index is not None:
        reading.do("repair", index=index)
        for word in named:
            word.is_used = True
    return index is not None


def _dimensions(kb: KnowledgeBase, word: Word) -> list[str]:
    """The dimension of that name, or else those that score the attribute."""
    attributes = {each.name for each in word.meaning.attributes}
    attributes.update(each.attribute.name for each in word.meaning.questions if each.attribute)
    scoring = [
        d.name for d in kb.utility.values() if not d.private and any(s.attribute in attributes for s in d.scorings)
    ]
    return word.meaning.dimensions or scoring


def _favouring(dimensions: list[str], reading: Reading) -> dict[str, float]:
    """The favoured ones get two thirds, and the rest keep their proportions."""
    exchange = reading.exchange
    answers = exchange.resolution.effective
    others = {name: each.weight(answers) for name, each in exchange.kb.utility.items() if name not in dimensions}
    total = sum(others.values()) or 1
    shown = {name: round(weight / total, 4) for name, weight in others.items() if not exchange.kb.utility[name].private}
    return dict.fromkeys(dimensions, 2 / len(dimensions)) | shown


def read_critique(words: Words, reading: Reading, product: str | None) -> None:
    wishes: list[Wish] = []
    unclear: list[Wish] = []
    for at, word in enumerate(words):
        if word.is_used or not (word.meaning.wishes or word.cue in _WAYS):
            continue
        beside = words.after(at, 2) if word.text.isascii() else [*words.before(at, 2), *words.after(at, 2)]
        named = next((other.meaning.attributes for other in beside if other.meaning.attributes and not other.cue), [])
        way = _WAYS.get(word.cue) or word.meaning.wishes[0].direction
        found = (
            [Wish(each.name, way) for each in named if each.is_ordered]
            if word.cue in _WAYS or len(word.meaning.wishes) > 1
            else []
        )
        found = found or word.meaning.wishes
        if any(other.cue in ("not", "no") and not other.is_used for other in words.before(at, 2)):
            continue
        (wishes if len(found) == 1 else unclear).extend(found)
    anchor = {} if product is None else {"product": product}
    if unclear:
        reading.remark("which_meant")
        for wish in unclear:
            reading.offer(
                reading.exchange.describer.wishes([wish]),
                {"action": "critique", **anchor, **wish._asdict(), "also": [w._asdict() for w in wishes[:9]]},
            )
    elif wishes:
        first, *others = (wish._asdict() for wish in list(dict.fromkeys(wishes))[:10])
        reading.do("critique", **anchor, **first, **({"also": others} if others else {}))
