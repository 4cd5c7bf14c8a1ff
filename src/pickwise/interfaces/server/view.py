"""A turn's values in words, so that the page's script formats nothing."""

from typing import Literal

from pickwise.dialog.explaining import cell_text
from pickwise.dialog.state import still_valid
from pickwise.models import Model, Product, Turn
from pickwise.wording.describing import Describer
from pickwise.wording.phrases import BUILT_IN, capitalized

_PHRASES = [key for key in BUILT_IN if key.startswith("page_")] + ["alternatives", "trade_offs"]


class Fact(Model):
    label: str
    text: str


class GivenAnswer(Fact):
    question: str
    standing: Literal["kept", "dropped"]


class ProductText(Model):
    facts: list[Fact]
    unmet: str | None


class View(Model):
    turn: Turn
    title: str
    language: str
    words: dict[str, str]
    status: str
    said: str  # the turn's text without its question
    default: str | None
    more_options: str | None
    answers: list[GivenAnswer]
    products: dict[str, ProductText]  # by id


def view_of(describer: Describer, turn: Turn) -> View:
    kb, say, question = describer.kb, describer.say, turn.question
    given = still_valid(kb, turn.answers)[0]  # the knowledge base may have been reloaded since the turn
    defaults = still_valid(kb, {question.name: question.default} if question and question.default is not None else {})[
        0
    ]
    products = [*turn.result.products, *turn.result.alternatives] if turn.result else []
    return View(
        turn=turn,
        title=kb.title,
        language=kb.language,
        words={key.removeprefix("page_"): say(key) for key in _PHRASES},
        status=say("products", count=turn.count),
        said=turn.text.removesuffix(question.text).strip() if question else turn.text,
        default=next((describer.answer(kb.questions[name], value) for name, value in defaults.items()), None),
        more_options=say("more_options", count=question.more_options) if question and question.more_options else None,
        answers=[
            GivenAnswer(
                question=name,
                label=capitalized(kb.questions[name].label),
                text=describer.answer(kb.questions[name], value),
                standing="dropped" if name in turn.dropped else "kept",
            )
            for name, value in given.items()
        ],
        products={each.id: _in_words(describer, each) for each in (*products, *filter(None, [turn.chosen]))},
    )


def _in_words(describer: Describer, product: Product) -> ProductText:
    kb = describer.kb
    shown = (kb.products.attributes[name] for name in kb.products.shown if product.attributes.get(name) is not None)
    unmet = [name for name in product.unmet if name in kb.questions]
    return ProductText(
        facts=[
            Fact(label=capitalized(each.label), text=cell_text(describer, each.name, product.attributes[each.name]))
            for each in shown
        ],
        unmet=describer.say("unmet", answers=describer.labels(unmet)) if unmet else None,
    )
