"""The plan of a draft: its attributes, its questions, and what it scores and shows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pickwise.authoring.drafting.bystanders import ROW_ORDER, bystander_notes, bystanders_among
from pickwise.authoring.drafting.concepts import PRICE
from pickwise.authoring.drafting.evidence import product_rows
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.headers import free_name
from pickwise.authoring.drafting.identity import roles_of
from pickwise.authoring.drafting.legibility import rewording_notes
from pickwise.authoring.drafting.made_up_names import telling_parts
from pickwise.authoring.drafting.per_kind import main_kinds, name_blank_kinds
from pickwise.authoring.drafting.prices import label_as_price
from pickwise.authoring.drafting.questions import DraftQuestion, questions_for
from pickwise.authoring.drafting.reading import mark_votes, read_features
from pickwise.authoring.drafting.repeats import repeat_notes
from pickwise.authoring.drafting.roles import Roles, Settled
from pickwise.authoring.drafting.selection import candidates_among, choose_for_catalog
from pickwise.authoring.drafting.titles import title_for, wares_of
from pickwise.authoring.drafting.utility import utility_for
from pickwise.authoring.drafting.valuation import Valuation, assumed_merits, learn, remarks
from pickwise.authoring.drafting.words import draft_words, language_of
from pickwise.catalog.table import Shop, Table
from pickwise.errors import CatalogError
from pickwise.language import words_of_language
from pickwise.progress import Progress, step
from pickwise.text import quoted

_MAX_ATTRIBUTES = 16
_MAX_SHOWN = 6


@dataclass(frozen=True)
class Plan:
    language: str
    roles: Roles
    attributes: list[Feature]
    questions: list[DraftQuestion]
    scored: list[Feature]
    shown: list[Feature]
    unused: list[str]
    notes: list[str]
    valuation: Valuation
    utility: dict[str, dict[str, Any]]  # as it is written to the YAML
    wares: str | None  # a title, if the table tells what it sells

    @property
    def valuing_words(self) -> Any:
        return words_of_language(self.language, "valuing")

    @property
    def words(self) -> Any:
        return draft_words(self.language)

    def title(self, file_name: str) -> str:
        return title_for(self.wares, file_name, self.valuing_words)


def plan_for(
    table: Table, language: str | None, settled: Settled, progress: Progress, review: Callable[[Roles], Settled | None]
) -> Plan:
    """Without a `language`, the draft is in that of the headers. `review` may settle more, before the slow part."""
    if not len(table):
        raise CatalogError(f"{table.source} has no products. Add a row for each under the column names.")
    notes = [
        f"Rows {', '.join(map(str, note.rows[:5]))}{' and more' * (len(note.rows) > 5)} are {note.message}."
        for note in table.notes
    ]
    notes += repeat_notes(table)
    if table.guessed_encoding:
        notes.append(f"The encoding is taken to be {table.guessed_encoding}. If names look wrong, set --encoding.")
    language = language or language_of(table.names)
    words = words_of_language(language, "valuing")
    with step(progress, "Reading the columns"):
        features = read_features(table, notes)
        roles = roles_of(table, features, settled, notes)
    if changed := review(roles):
        return plan_for(table, language, changed, progress, review)
    if roles.category:
        name_blank_kinds(table, roles.category, words.OTHER_KIND)
    label_as_price(roles.price, language)
    private = roles.private
    mark_votes(features)
    group = next((each for each in features if table.shop and each.spec.column == table.shop.group), None)
    open_to_use = _open_to_use(features, roles, table.shop)
    bystanders = bystanders_among(open_to_use, roles.price, features)
    open_to_use = [each for each in open_to_use if each not in bystanders]
    with step(progress, "Learning what is better"):
        drifts = [each for each in bystanders if bystanders[each] == ROW_ORDER]
        valuation = learn(open_to_use, drifts, roles, group, words, {each.name for each in features})
    features = [*features, *valuation.classes]
    unaskable = {*valuation.leaks, *valuation.classes.values()}
    askable = [each for each in (*open_to_use, *valuation.classes) if each not in unaskable]
    with step(progress, "Choosing the questions"):
        kinds = main_kinds(roles, product_rows(roles, group))
        questions = questions_for(choose_for_catalog(askable, roles, valuation, kinds, table.shop), roles, language)
    if not questions:
        raise CatalogError(
            f"No column of {table.source} would make a question: each is an id, a name, a link, a date or prose, or is "
            "the same in all rows. Add a column such as a price or a category."
        )
    asked = [feature for each in questions for feature in (each.feature, each.upper) if feature]
    if not roles.name and not table.shop:
        roles.name = telling_parts(
            asked, [*filter(None, [roles.category]), *(each for each in open_to_use if each not in valuation.leaks)]
        )
    assumed = assumed_merits(valuation, [each for each in asked if each in askable], askable)
    scored = list(dict.fromkeys(each.feature for each in (*valuation.merits, *assumed)))
    shown = _shown(asked, scored, roles, valuation)
    needed = {*asked, *scored, *shown, *roles.needed}
    spare = [each.feature for each in candidates_among(askable, valuation.whole, table.shop)]
    spare += [] if table.shop else askable
    # A column with troubled cells is not worth a warning where nothing needs it.
    spare = [each for each in dict.fromkeys(spare) if each not in needed and not each.remark]
    kept = {*needed, *spare[: max(0, _MAX_ATTRIBUTES - len(needed))]}
    attributes = [each for each in features if each in kept]
    notes += [each.remark for each in attributes if each.remark]
    notes += [f"{quoted(each.spec.column)} is private: shoppers never see it." for each in private]
    notes += remarks(valuation, assumed, roles.price is not None)
    notes += bystander_notes(bystanders)
    if valuation.low_prices:
        notes.append(valuation.low_prices.note(free_name(words.PLAUSIBLE, ())))
    notes += rewording_notes([each for each in (*asked, *scored, *shown) if each is not roles.price])
    used = {roles.id, *roles.columns.get("price", ()), *(each.spec.column for each in attributes)}
    unused = [each.spec.column for each in features if each.spec.column not in used]
    utility = utility_for(valuation, assumed, roles, questions, words)
    wares = wares_of(kinds, [each for each in features if _is_trait(each, table.shop)], roles.name, words)
    return Plan(language, roles, attributes, questions, scored, shown, unused, notes, valuation, utility, wares)


def _open_to_use(features: list[Feature], roles: Roles, shop: Shop | None) -> list[Feature]:
    """Return what may be asked about or scored, besides the kind and the price."""
    taken = (roles.title, roles.available, roles.category, roles.price, roles.url, roles.image)
    hidden = {roles.id, *(each.spec.column for each in roles.private)}
    offered = np.array([cell is True for cell in roles.available.cells]) if roles.available else True
    return [
        each
        for each in features
        if len(np.unique(each.column.codes[each.known & offered])) > 1
        if each not in taken and each.spec.column not in hidden and each.concept is not PRICE
        if _is_trait(each, shop)
    ]


def _is_trait(feature: Feature, shop: Shop | None) -> bool:
    """An export's columns beyond its facets are for running the shop: its weights are for postage."""
    return not feature.is_bookkeeping and (not shop or feature.header in shop.facets or bool(feature.spec.extract))


def _shown(asked: list[Feature], scored: list[Feature], roles: Roles, valuation: Valuation) -> list[Feature]:
    """Return the price, and then what is both asked and scored, what is asked, and what is scored."""
    ranked = sorted(dict.fromkeys([*asked, *scored]), key=lambda each: not (each in asked and each in scored))
    in_full = [valuation.classes.get(each, each) for each in ranked if each is not roles.category]
    fitting = [each for each in in_full if each not in roles.name and _mean_width(each) < 40]
    return list(dict.fromkeys(filter(None, [roles.price, *fitting])))[:_MAX_SHOWN]


def _mean_width(feature: Feature) -> float:
    return float((feature.mean_length + 2) * feature.counts.total() / feature.known.sum())
