"""What matters most: which answers to hold on to, and how to weigh the dimensions."""

from collections.abc import Sequence
from itertools import takewhile

from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.words import Clause, Word, use

_MAX_PRIORITIES = 5  # statements in one message


def read_weights(words: list[Word], reading: Reading) -> None:
    """Read a message such as "economy 70, performance 30"."""
    said = [word for word in words if word.numeral or word.meaning.dimensions]
    if not said or len(said) % 2:
        return
    pairs = [(a, b) if b.numeral else (b, a) for a, b in zip(said[::2], said[1::2], strict=True)]
    weights = {
        name.meaning.dimensions[0]: number.numeral.value
        for name, number in pairs
        if name.meaning.dimensions and number.numeral
    }
    if len(weights) != len(pairs) or min(weights.values()) < 0 or not any(weights.values()):
        return
    # "Screen 15, weight 2" gives answers, even if dimensions go by those names.
    could_be_answers = len(pairs) == 1 or all(name.meaning.questions or name.meaning.attributes for name, _ in pairs)
    if not could_be_answers or (words[0].has("weigh") and words[0] is not said[0]):
        reading.do("weigh", weights=weights)


def read_priorities(clauses: list[Clause], reading: Reading) -> None:
    """This comes before the answers, so that a label here is taken for neither a yes nor an option."""
    cued = [(at, word) for at, clause in enumerate(clauses) for word in clause.words if _says_priority(word)]
    for at, cue in cued[:_MAX_PRIORITIES]:
        own = clauses[at].words
        lists = takewhile(
            lambda each: all(_is_name(w) or w.has("and", "filler") for w in each.words), clauses[at + 1 :]
        )
        later = [word for clause in lists for word in clause.words]
        has_number = any(word.numeral for word in own)
        # "Weight matters more than price" does not favour the price.
        favoured = [*(own if has_number else takewhile(lambda word: not word.has("than", "above"), own)), *later]
        if cue.has("keep") and _keep(_questions(favoured, reading), reading):
            use(own)
            continue
        _prioritize(favoured, reading, weighs=not cue.has("keep"))
        for word in (*own, *later):
            is_answer = any(question is reading.pending for question, _ in word.meaning.options)
            if (word.meaning.questions and not is_answer and not has_number) or word is cue or word not in favoured:
                word.is_used = True


def _says_priority(word: Word) -> bool:
    if word.meaning.place == 1:  # "price first, then brand"
        return _is_name(word.previous) and not word.previous.meaning.options and not word.next
    return word.has("priority", "keep") and not any(other.has("not") for other in word.before(3))


def _is_name(word: Word) -> bool:
    return bool(word.meaning.questions or word.meaning.dimensions)


def _questions(favoured: list[Word], reading: Reading) -> list[str]:
    named = (
        word.meaning.questions or [question for question, _ in word.meaning.options]
        for word in favoured
        if not word.has("filler")
    )
    return [question.name for questions in named for question in questions if not reading.is_filter(question)]


def _prioritize(favoured: list[Word], reading: Reading, weighs: bool) -> None:
    kb = reading.kb
    dimensions = next(filter(None, (_dimensions(kb, word) for word in favoured)), []) if weighs else []
    scored = {scoring.attribute for name in dimensions for scoring in kb.utility[name].scorings}
    on_scored = [name for name, each in kb.questions.items() if each.attribute and each.attribute.name in scored]
    if questions := _questions(favoured, reading) or on_scored:
        known = [name for name in reading.context.priorities if name in kb.questions]
        reading.do("prioritize", questions=list(dict.fromkeys([*questions, *known])))
    if dimensions:
        reading.do("weigh", weights=_favouring(dimensions, reading))


def _keep(questions: list[str], reading: Reading) -> bool:
    """While repairs are on offer, "keep X" picks the first that leaves X alone."""
    repairs = reading.context.repairs if questions else []
    index = next((index for index, changed in enumerate(repairs) if set(questions).isdisjoint(changed)), None)
    if index is not None:
        reading.do("repair", index=index)
    return index is not None


def _dimensions(kb: KnowledgeBase, word: Word) -> Sequence[str]:
    """Return the dimension of that name, or else those that score the attribute."""
    attributes = {each.name for each in word.meaning.attributes}
    attributes.update(each.attribute.name for each in word.meaning.questions if each.attribute)
    public = [each for each in kb.utility.values() if not each.private]
    return word.meaning.dimensions or [
        each.name for each in public if any(s.attribute in attributes for s in each.scorings)
    ]


def _favouring(dimensions: Sequence[str], reading: Reading) -> dict[str, float]:
    """The favoured dimensions get two thirds, and the rest keep their proportions."""
    answers = reading.context.effective
    others = {name: each.weight(answers) for name, each in reading.kb.utility.items() if name not in dimensions}
    total = sum(others.values()) or 1
    shown = {name: round(weight / total, 4) for name, weight in others.items() if not reading.kb.utility[name].private}
    return dict.fromkeys(dimensions, 2 / len(dimensions)) | shown
