"""What matters most: which answers to hold on to, and how to weigh the dimensions."""

from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.words import Word, Words, use
from pickwise.knowledge_base.model import KnowledgeBase

_MAX_PRIORITIES = 5  # statements in one message


def read_weights(words: Words, reading: Reading) -> None:
    """As in "economy 70, performance 30"."""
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
    could_be_answers = len(pairs) == 1 or any(name.meaning.questions or name.meaning.attributes for name, _ in pairs)
    is_announced = words[0].text in ("weigh", "weights", "权") or (words[0].text == "weight" and len(pairs) > 1)
    if not could_be_answers or (is_announced and words[0] is not said[0]):
        reading.do("weigh", weights=weights)
        use(words)


def read_priorities(words: Words, reading: Reading) -> None:
    """Before answers are read, so that a label here is taken for neither a yes nor an option."""
    if "priority" not in words.cues and "keep" not in words.cues and "first" not in words.texts:
        return
    for word in [word for word in words if _says_priority(words, word)][:_MAX_PRIORITIES]:
        statement = _statement(words, word)
        favoured = _before_comparison(statement, word)
        if word.cue == "keep" and _keep(_questions(favoured), reading):
            use(statement)
            continue
        _prioritize(favoured, reading, weighs=word.cue != "keep")
        has_number = any(other.numeral for other in statement)
        for other in statement:
            is_answer = any(question is reading.pending for question, _ in other.meaning.options)
            is_label = other.meaning.questions and not is_answer and not has_number
            if is_label or other.cue == "more" or other not in favoured:
                other.is_used = True


def _says_priority(words: Words, word: Word) -> bool:
    if word.text == "first":  # "price first, then brand"
        return _is_name(words.at(word.at - 1)) and not words.at(word.at - 1).meaning.options
    return word.cue in ("priority", "keep") and not any(other.cue == "not" for other in words.before(word.at, 3))


def _is_name(word: Word) -> bool:
    return bool(word.meaning.questions or word.meaning.dimensions)


def _statement(words: Words, word: Word) -> list[Word]:
    """The clause, and later ones that only go on naming things."""
    later = (clause for number, clause in words.clauses.items() if number > word.clause)
    lists = [clause for clause in later if all(_is_name(each) or each.cue in ("break", "and") for each in clause)]
    return [each for clause in (words.clause(word), *lists) for each in clause]


def _before_comparison(statement: list[Word], cue: Word) -> list[Word]:
    """Leaves the price out of "weight matters more than price"."""
    than = next((word for word in statement if word.cue == "than" or word.text == "over"), None)
    if than is None or any(word.numeral for word in statement):
        return statement
    return [word for word in statement if word.at < than.at or word.clause != cue.clause]


def _questions(favoured: list[Word]) -> list[str]:
    named = (word.meaning.questions or [question for question, _ in word.meaning.options] for word in favoured)
    return [question.name for questions in named for question in questions]


def _prioritize(favoured: list[Word], reading: Reading, weighs: bool) -> None:
    kb = reading.kb
    dimensions = next(filter(None, (_dimensions(kb, word) for word in favoured)), []) if weighs else []
    scored = {scoring.attribute for name in dimensions for scoring in kb.utility[name].scorings}
    on_scored = [name for name, each in kb.questions.items() if each.attribute and each.attribute.name in scored]
    if questions := _questions(favoured) or on_scored:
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
    answers = reading.context.effective
    others = {name: each.weight(answers) for name, each in reading.kb.utility.items() if name not in dimensions}
    total = sum(others.values()) or 1
    shown = {name: round(weight / total, 4) for name, weight in others.items() if not reading.kb.utility[name].private}
    return dict.fromkeys(dimensions, 2 / len(dimensions)) | shown
