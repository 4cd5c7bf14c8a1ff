"""A turn's values in words, so that the page's script formats nothing."""

from collections.abc import Sequence
from typing import Any, Literal

from pickwise.dialog.assumptions import assumptions
from pickwise.engine.money import money_attributes
from pickwise.knowledge_base.answers import plain
from pickwise.knowledge_base.rules.values import Except
from pickwise.knowledge_base.saved_answers import still_valid
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.phrases import BUILT_IN, capitalized
from pickwise.models import Model, Product, Turn

_PHRASES = [key for key, text in BUILT_IN.items() if key.startswith("page_") and "{" not in text]
_PHRASES += ["alternatives", "trade_offs", "comma"]
_ANSWERING = ("answer", "waive", "accept_default")
_REASONS = 4  # on a card, with its drawback


class Fact(Model):
    label: str
    text: str


class GivenAnswer(Fact):
    question: str
    standing: Literal["kept", "dropped", "set_aside", "assumed"]
    change: str


class GivenFilter(Fact):
    action: dict[str, Any]
    remove: str


class Picked(Model):
    value: Any
    label: str


class Heading(Model):
    """Of a product's column in a comparison."""

    id: str
    number: int | None  # on the list
    name: str


class ProductText(Model):
    price: Fact | None
    fits: bool | None  # None while there is nothing to fit
    facts: list[Fact]
    reasons: list[str]
    drawback: str | None  # the last of the reasons, if it is one
    unmet: str | None
    like: str  # what the shopper says by pressing "More like this"


class View(Model):
    turn: Turn
    title: str
    language: str
    languages: list[str]  # to choose from
    words: dict[str, str]
    typing: bool  # whether the page has its text box
    shows_counts: bool  # with the question's options
    status: str
    noted: str | None  # the echo of the answers just given
    said: list[str]  # the rest of the turn's text, a statement each, without its closing question
    prompt: str | None  # the question that repairs or variants answer
    suggestion: str | None
    current: str | None  # the answer to a question that is asked again
    picked: list[Picked]  # the options in that answer, which may be some that are not offered
    unit: str | None  # of the question's number, as the language calls it
    more_options: str | None  # a note or, without typing, the label of the button that shows them
    answers: list[GivenAnswer]
    filters: list[GivenFilter]
    products: dict[str, ProductText]  # by id
    shared: str | None  # what is true of each listed product, and so on no card
    compared: list[Heading]
    notice: str | None


def view_of(describer: Describer, turn: Turn, languages: Sequence[str] = ()) -> View:
    kb, say, question = describer.kb, describer.say, turn.question
    given = still_valid(kb, turn.answers)[0]  # the knowledge base may have been reloaded since the turn
    noted, said = _noted(describer, turn, given), _statements(turn)
    if noted and said and said[0].startswith(noted):
        said[0] = said[0].removeprefix(noted).strip()
    else:
        noted = None
    prompt = said.pop() if said[-1:] == [say("pick_repair")] or turn.state["choosing"] else None
    shared = turn.result.shared_reasons if turn.result and not turn.chosen else []
    return View(
        turn=turn,
        title=kb.title,
        language=kb.language,
        languages=list(dict.fromkeys([*languages, kb.language])) if len(languages) > 1 else [],
        words={key.removeprefix("page_"): say(key) for key in _PHRASES},
        typing=kb.dialog.typing,
        shows_counts=question is not None and question.shows_counts,
        status=say("products", count=turn.count) if kb.dialog.counts else "",
        noted=noted,
        said=list(filter(None, said)),
        prompt=prompt,
        suggestion=_suggestion(describer, turn),
        current=_current(describer, turn, given),
        picked=_picked(describer, turn, given),
        unit=kb.unit_names.get(question.unit, question.unit) if question and question.unit else None,
        more_options=_more_options(describer, turn),
        answers=_answers(describer, turn, given),
        filters=[
            GivenFilter(
                label=capitalized(kb.products.attributes[each.attribute].label),
                text=each.text,
                action=each.action,
                remove=say("page_remove", filter=each.label),
            )
            for each in turn.filters
            if each.attribute in kb.products.attributes
        ],
        products=_in_words(describer, turn, shared, given),
        shared=describer.phrases.sentences(say("shared_reasons"), *shared) if shared else None,
        compared=_compared(turn),
        notice=kb.notice,
    )


def _current(describer: Describer, turn: Turn, given: dict[str, Any]) -> str | None:
    if turn.question is None or (name := turn.question.name) not in given:
        return None
    return describer.say("page_current", value=describer.answer(describer.kb.questions[name], given[name]))


def _picked(describer: Describer, turn: Turn, given: dict[str, Any]) -> list[Picked]:
    if turn.question is None or (value := given.get(turn.question.name)) is None or isinstance(value, Except):
        return []
    question = describer.kb.questions[turn.question.name]
    if type(value) is tuple:
        return [Picked(value=each, label=describer.option(question, each)) for each in value]
    return [Picked(value=plain(value), label=capitalized(describer.answer(question, value)))]


def _compared(turn: Turn) -> list[Heading]:
    if turn.comparison is None:
        return []
    numbers = {product: number for number, product in enumerate(turn.state["shown"], 1)}
    ids = next(each["products"] for each in reversed(turn.understood) if each["action"] == "compare")
    return [
        Heading(id=product, number=numbers.get(product), name=name.removeprefix(f"#{numbers.get(product)} "))
        for product, name in zip(ids, turn.comparison.columns[1:], strict=True)
    ]


def _more_options(describer: Describer, turn: Turn) -> str | None:
    if turn.question is None or not turn.question.more_options:
        return None
    phrase = "more_options" if describer.kb.dialog.typing else "page_further"
    return describer.say(phrase, count=turn.question.more_options)


def _answers(describer: Describer, turn: Turn, given: dict[str, Any]) -> list[GivenAnswer]:
    questions = describer.kb.questions
    texts = {name: describer.answer(questions[name], value) for name, value in given.items()}
    texts |= (assumed := assumptions(describer, turn))
    standing: dict[str, Any] = dict.fromkeys(assumed, "assumed") | dict.fromkeys(turn.set_aside, "set_aside")
    return [
        GivenAnswer(
            question=name,
            label=capitalized(questions[name].label),
            text=text,
            standing="dropped" if name in turn.dropped else standing.get(name, "kept"),
            change=describer.say("page_change", question=questions[name].label),
        )
        for name, text in texts.items()
    ]


def _noted(describer: Describer, turn: Turn, given: dict[str, Any]) -> str | None:
    names = [each.get("question") for each in turn.understood if each["action"] in _ANSWERING]
    answers = [describer.named_answer(describer.kb.questions[name], given[name]) for name in names if name in given]
    return describer.say("noted", answers=describer.phrases.listed(answers)) if answers else None


def _statements(turn: Turn) -> list[str]:
    text = turn.statement
    if turn.result and turn.result.message:
        text = text.replace(turn.result.message, f"\n{turn.result.message}\n", 1)
    return [line.strip() for line in text.splitlines() if line.strip()]


def _suggestion(describer: Describer, turn: Turn) -> str | None:
    suggested = {turn.question.name: turn.question.default} if turn.question else {}
    for name, value in still_valid(describer.kb, suggested)[0].items():
        if suggested[name] is not None and value is not None:
            return describer.say("page_suggested", value=describer.answer(describer.kb.questions[name], value))
    return None


def _in_words(describer: Describer, turn: Turn, shared: list[str], given: dict[str, Any]) -> dict[str, ProductText]:
    fitting, near = (turn.result.products, turn.result.alternatives) if turn.result else ([], [])
    products = [turn.chosen] if turn.chosen else [*fitting, *near]
    missed = dict(given)
    for name, kept in still_valid(describer.kb, turn.result.kept if turn.result else {})[0].items():
        if type(kept) is tuple and type(values := given.get(name)) is tuple:  # only some may have been given up
            missed[name] = tuple(each for each in values if each not in kept) or values
    texts, price = {}, next(iter(money_attributes(describer.kb)), "")
    has_wishes = bool(turn.filters) or any(value is not None for value in given.values())
    for product in products:
        misses = product.drawback if product in near else describer.misses(product.unmet, missed) or None
        drawback = None if product.drawback == misses else product.drawback
        reasons = product.in_brief(_REASONS, [*shared, misses]) if len(products) > 1 else product.reasons
        facts, is_miss = _facts(describer, product), bool(product.unmet) or product in near
        texts[product.id] = ProductText(
            price=facts.pop(price, None),
            fits=not is_miss if has_wishes or is_miss else None,
            facts=list(facts.values()),
            reasons=reasons,
            drawback=drawback,
            unmet=misses,
            like=describer.say("more_like", product=product.name),
        )
    return texts


def _facts(describer: Describer, product: Product) -> dict[str, Fact]:
    described, in_variant = describer.kb.products, product.variant.options if product.variant else ()
    return {
        name: Fact(label=capitalized(described.attributes[name].label), text=describer.cell(name, value))
        for name in described.shown
        if (value := product.attributes.get(name)) is not None and name not in in_variant
    }
