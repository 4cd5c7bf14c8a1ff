"""Which attributes are amounts of money, and which of them is the price."""

from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.quantities import is_currency
from pickwise.text import name_key


def money_attributes(kb: KnowledgeBase) -> list[str]:
    """Return the public ones, with the likeliest to be the price first."""
    products = kb.products
    paid, asked = products.catalog.price, {each.attribute.name for each in kb.questions.values() if each.attribute}
    money = [
        name
        for name, each in products.attributes.items()
        if each.kind == "number"
        and not each.private
        and (name == paid or "price" in name_key(name).split() or is_currency(each.unit))
    ]
    return sorted(
        money, key=lambda name: (name != paid, name_key(name) != "price", name not in asked, name not in products.show)
    )
