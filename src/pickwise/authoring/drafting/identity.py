"""The role of each column: found from its values, with its header as one clue, unless the author has settled it."""

from pickwise.authoring.drafting.availability import find_availability, without_headings
from pickwise.authoring.drafting.concepts import PRIVATE, STOCK
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.hiding import ask_what_is_private, mark_private
from pickwise.authoring.drafting.kinds import find_category
from pickwise.authoring.drafting.links import find_link
from pickwise.authoring.drafting.names import find_id, find_name
from pickwise.authoring.drafting.prices import find_price
from pickwise.authoring.drafting.roles import Role, Roles, Settled
from pickwise.authoring.drafting.sample import Sample
from pickwise.authoring.drafting.weighing import Inquiry
from pickwise.catalog.table import Shop, Table


def roles_of(table: Table, features: list[Feature], settled: Settled, notes: list[str]) -> Roles:
    """Fill the roles. `features` changes too: a role sets its column's concept, and may read the column anew."""
    inquiry, shop = Inquiry(Sample(table), features, settled, notes), table.shop
    mark_private(features, settled)
    roles = Roles(price=find_price(inquiry), doubts=inquiry.doubts)
    mark_private(features, settled)  # again, as the search for the price may have taken a column for a cost
    if shop:
        notes.append(f"This is a {shop.platform} export: it brings its own ids, names, variants, links and stock.")
        roles.title = next((each for each in features if each.header == shop.name), None)

    def is_open(role: Role) -> bool:
        return not shop or role in settled

    if is_open("available"):
        roles.available = find_availability(inquiry)
    if is_open("name"):
        roles.name, roles.title = find_name(inquiry)
    if is_open("id"):
        roles.id = find_id(inquiry)
    if is_open("link"):
        roles.url = find_link(inquiry, "link", roles.title)
    if is_open("image"):
        roles.image = find_link(inquiry, "image", roles.title)
    roles.category = find_category(inquiry, roles.price, roles.name)
    # An export keeps its own stock private.
    roles.private = [each for each in features if each.concept is PRIVATE or (each.concept is STOCK and not shop)]
    roles.columns = (_columns_of_export(shop) if shop else {}) | _columns(roles)
    if not shop:
        roles.available = without_headings(inquiry, roles)
        ask_what_is_private(inquiry, roles)
    return roles


def _columns_of_export(shop: Shop) -> dict[Role, tuple[str, ...]]:
    headers: dict[Role, str | None] = {
        "name": shop.name,
        "id": shop.id,
        "link": shop.url,
        "image": shop.image,
        "available": shop.available,
    }
    return {role: (header,) for role, header in headers.items() if header}


def _columns(roles: Roles) -> dict[Role, tuple[str, ...]]:
    def headers(*features: Feature | None) -> tuple[str, ...]:
        return tuple(header for each in features if each for header in (each.header, each.spec.otherwise) if header)

    columns: dict[Role, tuple[str, ...]] = {
        "name": headers(*roles.name),
        "id": (roles.id,) if roles.id else (),
        "price": headers(roles.price),
        "link": headers(roles.url),
        "image": headers(roles.image),
        "category": headers(roles.category),
        "available": headers(*roles.available.sources) if roles.available else (),
    }
    return {role: found for role, found in columns.items() if found}
