"""Builds ahead all that takes a pass over the catalog, and that the engine keeps once it has it."""

from pickwise.engine.engine import Engine


def warm_engine(engine: Engine) -> None:
    products = engine.kb.products
    products.catalog.warm()
    for name, attribute in products.attributes.items():
        if attribute.is_secret:
            continue
        column = products.catalog.columns[name]
        _ = column.has_gaps
        if products.categories:
            products.categories.having(name)
        if attribute.is_ordered:
            engine.index.closeness(name, 0, 0)
            if products.categories:
                products.categories.spreads(name)
        if attribute.kind in ("text", "list"):
            column.codes_holding("")
        if attribute.kind == "list":
            _ = column.lengths
            products.mentions(name).is_in_stock(name)
    engine.counter.base(engine.resolve({}))
