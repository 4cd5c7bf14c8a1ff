"""Builds ahead all that takes a pass over the catalog, and that the engine keeps once it has it."""

from pickwise.engine.engine import Engine


def warm_engine(engine: Engine) -> None:
    kb, products = engine.kb, engine.kb.products
    products.catalog.warm()
    attributes = [each for each in products.attributes.values() if not each.is_secret]
    engine.index.warm(attributes, [test for each in kb.filters for test in each.formula.plain_tests])
    for each in attributes:
        if products.categories:
            products.categories.having(each.name)
            if each.is_ordered:
                products.categories.spreads(each.name)
        if each.kind == "list":  # a filter may rule out any item
            products.mentions(each.name).warm()
    for question in kb.questions.values():
        if question.mentions:
            question.mentions.warm()
