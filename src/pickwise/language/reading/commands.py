"""Clauses that give no answer: commands, questions about products or words, and small talk."""

from collections.abc import Sequence

from pickwise.knowledge_base.model import Attribute
from pickwise.language.reading.products import first_fitting, is_one_product, offer_product, one_of, products_in
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.tokens import phrase_key, written_out
from pickwise.language.reading.words import Clause, runs_of, use

_CANDIDATES = 30
_CLEAR = 0.7  # the odds from which a command that undoes something is followed, and not only offered
_MAX_ASKED = 4


def read_command(clause: Clause, earlier: list[Clause], reading: Reading) -> bool:
    """Carry out what a clause does. Return False where it turns out to do no such thing, and may hold answers."""
    kind, _, name = clause.act.rpartition(".")
    pending = reading.pending
    if _explain_computed(clause, reading):
        pass
    elif name == "purpose":
        _explain(reading, is_pointing=False)
    elif kind == "exact" or name in ("more", "results", "help"):
        reading.do(name)
        reading.pending = None if name == "restart" else pending
    elif name in ("back", "restart"):
        if clause.odds[clause.act] < _CLEAR or len(earlier) > 1:
            return False
        reading.do(name)
    elif name == "choose":
        return _choose(clause, earlier, reading)
    elif name == "compare":
        return _compare(clause, reading)
    elif name == "why":
        return _why(clause, reading)
    elif name == "definition":
        return _define(clause, reading) or _about(clause, reading)
    else:
        return name == "product_question" and _about(clause, reading)
    return True


def _explain(reading: Reading, *, is_pointing: bool) -> None:
    """A bare "why?" is about the open question, or else about the product in view. "Why this one?" is the latter."""
    if reading.context.shown and (is_pointing or not reading.pending):
        reading.do("why", product=reading.context.focus or reading.context.shown[0])
    else:
        reading.do("help", **({"question": reading.pending.name} if reading.pending else {}))


def _explain_computed(clause: Clause, reading: Reading) -> bool:
    """ "Why is my risk profile bold?" names a value that the shopper is told, by its label or by what it came to."""
    if not (clause.has("why", "define") or (clause.is_question and not any(word.is_value for word in clause.words))):
        return False
    labels = []
    for value in (each for each in reading.kb.computed.values() if each.is_told and not each.private):
        result = reading.context.effective.get(value.name)
        texts = [value.value_names.get(result, result)] if isinstance(result, str) and clause.unexplained else []
        if any(f" {phrase_key(text)} " in f" {phrase_key(clause.text)} " for text in (value.label, *texts)):
            labels.append(value.label)
    for label in labels[:_MAX_ASKED]:
        reading.do("define", term=label[:200])
    return bool(labels)


def _id(row: int, reading: Reading) -> str:
    return reading.kb.products.catalog.id(row)


def _choose(clause: Clause, earlier: list[Clause], reading: Reading) -> bool:
    """ "It" is the product that the message has named, or else the one last spoken of."""
    if clause.has("not") or (clause.unexplained and not clause.has("choose")):
        return False  # "the first one is ugly"
    shown = reading.context.shown
    named = products_in(clause, reading)
    for other in earlier[::-1]:
        named = named or products_in(other, reading, is_expected=False)
    if any(each["action"] == "choose" for each in reading.actions) and not named:
        return True
    if not named and (clause.unexplained or any(word.is_value for word in clause.unused())):
        return False
    ids = [_id(row, reading) for row in named[0][:_CANDIDATES]] if named else reading.meant_by_it()[:1]
    listed = [product for product in ids if product in shown]
    says_more = len(named) > 1 or any(word.is_unknown or word.has("everyday") for word in clause.unused())
    if len(ids) == 1 and not listed and says_more:
        offer_product(ids[0], reading)  # "I want a case for the Olympus FE-210"
    elif (len(ids) == 1 and not clause.is_question) or (len(listed) == 1 and clause.has("choose")):
        reading.do("choose", product=(listed or ids)[0])
    elif listed:
        for product in listed:
            offer_product(product, reading)
    elif ids and len(named) == 1 and any(word.is_name for word in clause.words):
        _choose_by_name(named[0], clause, reading)
    else:
        reading.remark("unknown_product")
    return True


def _choose_by_name(rows: Sequence[int], clause: Clause, reading: Reading) -> None:
    """The dialog asks which variant. Of several products with one name, one is described before it can be taken."""
    product = _id(one_of(rows, reading)[0], reading)
    if is_one_product(rows, reading) and not clause.is_question:
        reading.do("choose", product=product)
    else:
        reading.do("about", product=product)
        offer_product(product, reading)


def _compare(clause: Clause, reading: Reading) -> bool:
    shown = list(reading.context.shown)
    named: list[Sequence[int]]
    counts = [
        word.next
        for word in clause.words
        if word.meaning.place == 1 and word.next.numeral and word.next.numeral.value > 1
    ]
    if counts and counts[0].numeral:  # "the first two"
        use(clause.words)
        named = [[reading.row_of(product)] for product in shown[: min(int(counts[0].numeral.value), 10)]]
    else:
        named = products_in(clause, reading)[:10]
    if (
        not named
        and not any(word.is_value for word in clause.words)
        and (not clause.unexplained or clause.has("all_shown"))
    ):
        named = [[reading.row_of(product)] for product in shown[: 3 if clause.has("all_shown") else 2]]
    ids = list(dict.fromkeys(_id(rows[0], reading) for rows in named if len(rows) == 1))
    if len(ids) > 1 and all(len(rows) == 1 for rows in named):
        reading.do("compare", products=ids)
    elif clause.has("define") and _define(clause, reading):
        pass
    elif not clause.has("compare") or (len(named) < 2 and any(word.is_value for word in clause.words)):
        return False
    else:
        is_unknown = clause.unexplained or any(len(rows) != 1 for rows in named)
        reading.remark("unknown_product" if is_unknown else "two_products")
    return True


def _why(clause: Clause, reading: Reading) -> bool:
    named, shown = products_in(clause, reading), reading.context.shown
    if not named:
        if clause.has("want") or any(word.is_topic for word in clause.words):  # "what about the price?"
            return clause.is_question and not any(word.is_value for word in clause.words) and _about(clause, reading)
        if reading.pending or (shown and not clause.unexplained):
            # A lone "this" may as well be the question.
            _explain(reading, is_pointing=any(word.has("pointer") and " " in word.text for word in clause.words))
            return True
    rows = named[0] if named else []
    if len(rows) > 1:
        reading.remark("several_products", count=len(rows))
    if meant := rows if len(rows) < 2 else first_fitting(rows, reading):
        reading.do("why", product=_id(meant[0], reading))
    elif rows:
        reading.why_one_of = rows[:_CANDIDATES]
    else:
        reading.remark("unknown_product")
    return True


def _define(clause: Clause, reading: Reading) -> bool:
    terms = []
    for word in clause.words:
        meaning = word.meaning
        names = [question.label_of(value) for question, value in meaning.options]
        names += [each.label for each in meaning.questions] + [each.label for each in meaning.attributes]
        is_named = word.is_topic or (word.meaning.options and clause.words[-1] is word)
        terms += names[:1] if is_named else [word.text] if meaning.not_offered else []
    if (
        terms
        and reading.context.shown
        and not any(word.meaning.options for word in clause.words)
        and clause.odds.get("definition", 0) < _CLEAR
    ):
        return False  # at a list, "what is the price?" asks for a value
    unknown = [word for word in clause.words if word.is_unknown]
    if not terms and unknown and not reading.context.shown:
        terms = [clause.text[unknown[0].start - clause.words[0].start : unknown[-1].end - clause.words[0].start]]
    for term in terms[:_MAX_ASKED]:
        reading.do("define", term=term[:200])
    return bool(terms)


def _about(clause: Clause, reading: Reading) -> bool:
    shown = reading.context.shown
    named = products_in(clause, reading, is_expected=len(clause.words) == 2 and clause.has("why"))
    if not shown and not named:
        return False
    if not all(named):
        reading.remark("unknown_product")
        return True
    if len(named) == sum(word.is_name for word in clause.words):
        named = [one_of(rows, reading) for rows in named]
    products = [{"product": _id(rows[0], reading)} for rows in named if len(rows) == 1] or [{}]
    # Words that name no attribute are passed on as they are, so that the reply can say that it found none.
    unknown = [written_out([word.text for word in run]) for run in runs_of(w for w in clause.unused() if w.is_unknown)]
    asked = [each.name for each in _asked_about(clause, reading)] or unknown[-1:]
    attributes = [{"attribute": name} for name in asked] or [{}]
    for product in products[:_MAX_ASKED]:
        for attribute in attributes[:_MAX_ASKED]:
            reading.do("about", **product, **attribute)
    return True


def _asked_about(clause: Clause, reading: Reading) -> list[Attribute]:
    known, found = reading.kb.products.attributes, []
    for word in clause.unused():
        meaning = word.meaning
        questions = [*meaning.questions, *(question for question, _ in meaning.options), *meaning.not_offered]
        named = meaning.attributes or [each.attribute for each in questions if each.attribute]
        named = named or [known[wish.attribute] for wish in meaning.comparatives]
        found += [] if word.has("filler") else [each for each in named[:1] if not each.private]
    return list(dict.fromkeys(found))
