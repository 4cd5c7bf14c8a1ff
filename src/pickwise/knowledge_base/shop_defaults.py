"""What a shop's export settles in the `catalog` section, where the author says nothing."""

import re

from pickwise.catalog.shops.privacy import is_confidential
from pickwise.catalog.table import Shop
from pickwise.knowledge_base.schema import AttributeSection, CatalogSection
from pickwise.text import name_key


def name_for(column: str) -> str:
    return re.sub(r"\W+", "_", column).strip("_")


def shop_sections(shop: Shop, sections: dict[str, AttributeSection], *, declared: bool) -> dict[str, AttributeSection]:
    """`price` is what the shopper pays, and costs and stock are private, unless the author says otherwise."""
    texts = {name_key(column) for column in (shop.id, shop.group, shop.name, shop.url, shop.image) if column}
    adjusted = {}
    for name, section in sections.items():
        if section.formula is None:
            column = section.column or name
            if name_key(name) == "price" and shop.price and not (declared and section.column):
                column = shop.price
            defaults: dict[str, object] = {"private": is_confidential(shop, column) or column == shop.available}
            if name_key(column) in texts and not (section.unit or section.separator or section.extract):
                defaults["type"] = "text"
            section = section.model_copy(update=defaults | section.model_dump(exclude_unset=True) | {"column": column})
        adjusted[name] = section
    return adjusted


def shop_defaults(shop: Shop, written: CatalogSection, sections: dict[str, AttributeSection]) -> CatalogSection:
    """Fills in what the author left open, and adds to `sections` the attributes that this takes."""
    featured = [name_key(column) for column in (shop.price, *shop.facets) if column]
    elsewhere = {name_key(column or "") for column in (shop.id, shop.group, shop.name, shop.url, shop.image, "tags")}
    public = {name_key(each.column or name): name for name, each in reversed(sections.items()) if not each.private}
    keys = dict.fromkeys([*featured, *(reversed(public) if written.attributes else ())])
    show = [public[key] for key in keys if key in public and key not in elsewhere]
    defaults: dict[str, object] = {"id": shop.id, "group": shop.group, "show": show[:4]}
    for key, column in (("name", shop.name), ("url", shop.url), ("image", shop.image)):
        if column and getattr(written, key) is None:
            defaults[key] = f"{{product.{attribute_for(column, sections, AttributeSection(type='text'))}}}"
    return written.model_copy(update={key: value for key, value in defaults.items() if not getattr(written, key)})


def attribute_for(column: str, sections: dict[str, AttributeSection], wanted: AttributeSection) -> str:
    """The attribute that reads the column as it is. One is added if there is none."""
    for name, section in sections.items():
        is_plain = not (section.extract or section.values) and section.type in (None, wanted.type)
        is_same = name.isidentifier() and not section.formula and name_key(section.column or name) == name_key(column)
        if is_same and is_plain and (wanted.private or not section.private):
            return name
    name = name_for(column).lower()
    while name_key(name) in map(name_key, sections):
        name = f"shop_{name}"
    sections[name] = wanted.model_copy(update={"column": column})
    return name
