"""What the catalog says about products, in a shopper's words."""

from pickwise.dialog.visit import Visit
from pickwise.knowledge_base.model import Attribute
from pickwise.language.wording.phrases import capitalized
from pickwise.text import name_key

_MAX_FACTS = 15
_LONGEST_ASKED, _LONGEST_UNASKED = 600, 80  # characters of one value


def about(visit: Visit, rows: list[int], asked: str | None) -> str:
    """Tell the attribute that is asked for or, where the catalog does not say, what it does know.

    A private attribute gets the same words as an unknown one, or the reply would tell that it exists.
    """
    attribute = None if asked is None else _find(visit, asked)
    if attribute and any(_value(visit, row, attribute.name) is not None for row in rows):
        return "\n".join(_one_attribute(visit, rows, attribute))
    opening = None if asked is None else visit.say("about_unknown")
    if len(rows) > 1:
        heading = visit.say("about_several")
        shown = visit.kb.products.shown
        lines = [_item(visit, _name(visit, row), _summary(visit, row, shown)) for row in rows]
    else:
        heading = visit.say("about_one", product=_name(visit, rows[0]))
        lines = _all_facts(visit, rows[0])
    return "\n".join([visit.describer.phrases.sentences(opening, heading), *lines])


def _find(visit: Visit, asked: str) -> Attribute | None:
    public, key = visit.recommender.engine.filterer.attributes, name_key(asked)
    named = (each for each in public.values() if key in (name_key(each.name), name_key(each.label)))
    return public.get(asked) or next(named, None)


def _one_attribute(visit: Visit, rows: list[int], attribute: Attribute) -> list[str]:
    texts, label = [_text(visit, row, attribute.name, _LONGEST_ASKED) for row in rows], attribute.label
    if len(rows) == 1:
        return [capitalized(visit.say("about_value", product=_name(visit, rows[0]), attribute=label, value=texts[0]))]
    if len(set(texts)) == 1:
        return [capitalized(visit.say("about_same", attribute=label, value=texts[0]))]
    lines = [_item(visit, _name(visit, row), text) for row, text in zip(rows, texts, strict=True)]
    return [capitalized(visit.say("about_each", attribute=label)), *lines]


def _all_facts(visit: Visit, row: int) -> list[str]:
    products = visit.kb.products
    names = dict.fromkeys([*products.shown, *visit.recommender.engine.filterer.attributes])
    known = [name for name in names if name not in products.addresses and _value(visit, row, name) is not None]
    return [
        _item(visit, capitalized(products.attributes[name].label), _text(visit, row, name, _LONGEST_UNASKED))
        for name in known[:_MAX_FACTS]
    ]


def _summary(visit: Visit, row: int, names: tuple[str, ...]) -> str:
    attributes = visit.kb.products.attributes
    facts = [
        visit.say("has", attribute=attributes[name].label, value=_text(visit, row, name, _LONGEST_UNASKED))
        for name in names
        if _value(visit, row, name) is not None
    ]
    return visit.describer.phrases.comma.join(facts) or visit.say("not_known")


def _item(visit: Visit, name: str, text: str) -> str:
    return "- " + visit.say("entry", name=name, text=text)


def _name(visit: Visit, row: int) -> str:
    """Return a product's name, with its number if it is on the list, as two may have the same name."""
    card, shown = visit.recommender.cards.of(row), visit.state.shown
    return visit.say("numbered", number=shown.index(card.id) + 1, product=card.name) if card.id in shown else card.name


def _value(visit: Visit, row: int, attribute: str) -> object:
    return visit.recommender.cards.of(row).attributes[attribute]


def _text(visit: Visit, row: int, attribute: str, longest: int) -> str:
    text = " ".join(visit.describer.cell(attribute, _value(visit, row, attribute)).split())
    return text if len(text) <= longest else text[: longest - 1] + "…"
