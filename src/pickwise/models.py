"""What Python, the command line, HTTP and MCP all return."""

from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema
from pydantic_core import core_schema

# For a dict that may hold anything. Walking through a product's attributes would cost a twentieth of a turn.
_UNCHECKED = GetPydanticSchema(
    lambda *_: core_schema.any_schema(), lambda *_: {"additionalProperties": True, "type": "object"}
)
_REASONS_IN_TEXT = 4


class Model(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


Assembled = TypeVar("Assembled", bound=Model)
_set_fields, _set_given, _set_extra, _set_private = (
    BaseModel.__dict__[f"__{name}__"].__set__
    for name in ("dict", "pydantic_fields_set", "pydantic_extra", "pydantic_private")
)


def assembled(model: type[Assembled], all_fields: Iterable[dict[str, Any]]) -> list[Assembled]:
    """Return a model for each dict, which must have every field, in order, with values that nothing else holds.

    They come from pickwise itself. Checking them takes a tenth of a turn, and `model_construct` even longer.
    """
    made, names = [], _names_in(model)
    for fields in all_fields:
        made.append(each := object.__new__(model))
        _set_fields(each, fields)
        _set_given(each, names)
        _set_extra(each, None)
        _set_private(each, None)
    return made


@cache
def _names_in(model: type[Model]) -> set[str]:
    """Models may share this set. Assigning to a field only adds a name that it has."""
    return set(model.model_fields)


class Variant(Model):
    options: dict[str, Any] = Field(description="Its values of the attributes that tell the product's variants apart.")
    label: str = Field(description="The options in words.")
    others_fit: bool = Field(description="Whether other variants fit too, so that `choose` will ask which.")
    text: str = Field(description="What to show with the name: the label, and a word on the others.")


class Product(Model):
    id: str
    name: str
    url: str | None
    image: str | None
    score: float = Field(
        description="The utility without private dimensions, from 0 to 1; among similar products, the likeness."
    )
    scores: dict[str, float] = Field(description="The score in each public dimension of the utility that counts.")
    attributes: Annotated[dict[str, Any], _UNCHECKED]
    badge: str | None = Field(description="On a varied page, what it is best for.")
    reasons: list[str] = Field(description="How it meets the answers, then its highlight, and last its drawback.")
    highlight: str | None = Field(description="On a page, the reason that sets it apart from the others.")
    drawback: str | None = Field(description="On a page, where it falls furthest behind, or what it misses.")
    unmet: list[str] = Field(description="The questions whose answers this product does not meet.")
    variant: Variant | None = Field(None, description="Which one it is, where the product has variants.")

    @property
    def full_name(self) -> str:
        """The name, with the variant that it stands for."""
        return f"{self.name} ({self.variant.text})" if self.variant else self.name

    def in_brief(self, most: int, said: Container[str | None] = ()) -> list[str]:
        """Return at most so many reasons, without those `said` already. The highlight and the drawback have a place."""
        left = [each for each in self.reasons if each not in said]
        closing = [each for each in left if each in (self.highlight, self.drawback)][:most]
        return [each for each in left if each not in closing][: most - len(closing)] + closing


class Assumption(Model):
    value: Any
    source: Literal["static", "conditional", "derived"]


class Repair(Model):
    changes: dict[str, Any] = Field(description="New answers; null waives one.")
    count: int


class Version(Model):
    model_config = ConfigDict(frozen=True)  # all results share one

    rules: str = Field(description="A hash of the knowledge base and the files of rules and texts that it names.")
    catalog: str = Field(description="A hash of the table of products.")


class Result(Model):
    status: Literal["matched", "relaxed", "none", "incomplete"]
    count: int = Field(description="How many products meet the kept answers.")
    ranked_by: Literal["utility", "history"]
    products: list[Product]
    alternatives: list[Product] = Field(description="Near misses that fill a short list.")
    missing: list[str] = Field(description="Required questions that are still open.")
    kept: dict[str, Any]
    dropped: list[str]
    set_aside: list[str] = Field(description="Answers that do not count, as their question's ask_when is false.")
    implied: dict[str, Any]
    computed: dict[str, Any] = Field(description="The computed values that the kept answers decide.")
    assumed: dict[str, Assumption]
    conflict: list[str] = Field(description="A minimal set of answers that leave nothing together.")
    repairs: list[Repair]
    message: str = Field(description="The status in words: what was found or, if nothing, why.")
    notice: str | None
    version: Version

    @property
    def shared_reasons(self) -> list[str]:
        """The reasons that several products all have, which a display says once."""
        if len(self.products) < 2:
            return []
        return [each for each in self.products[0].reasons if all(each in other.reasons for other in self.products)]


class Exclusion(Model):
    rule: str = Field(description='A filter, a question with an attribute, or "available".')
    answers: dict[str, Any] = Field(description="The answers that bring the rule to bear.")
    text: str


class SimilarUser(Model):
    user: str
    similarity: float = Field(description="From 0 to 1.")


class Choice(Model):
    value: Any
    label: str
    count: int | None = Field(description="How many products it leaves; null with dialog.counts: false.")
    help: str | None = Field(description="What the option means.")
    image: str | None = Field(description="The address of its picture: http, https or relative.")


class Question(Model):
    name: str
    text: str
    type: Literal["choice", "boolean", "number", "range"]
    options: list[Choice] = Field(description="Options or suggestions that leave a product.")
    numbered: bool = Field(description="Whether an option may be picked by its place in the list.")
    more_options: int = Field(description="How many further options may be typed.")
    further_options: list[Choice] = Field(description="Those options, with dialog.typing: false; otherwise empty.")
    default: Any
    multiple: bool
    required: bool
    unit: str | None
    min: int | float | None
    max: int | float | None
    integer: bool
    help: str | None

    @property
    def shows_counts(self) -> bool:
        """Whether the options' counts are worth showing. The same one on every option says nothing."""
        return len({option.count for option in self.options}) > 1


class Offer(Model):
    """One pick away: send `action` as the next message, or type `key`."""

    key: str
    label: str
    action: dict[str, Any]


class Filter(Model):
    """A wish for a value, or a trade-off that was taken. Send `action` as the next message to remove it."""

    attribute: str
    label: str
    text: str = Field(description="The label without the attribute's name.")
    action: dict[str, Any]


class Button(NamedTuple):
    label: str
    payload: str  # at most 64 ASCII characters; send it as the next message


class Table(Model):
    columns: list[str]
    rows: list[list[str]]


EXTRAS = 5  # how many products each entry of `goes_with` offers, unless the caller says


class Extra(Model):
    """What one entry of `goes_with` offers with a product."""

    name: str
    label: str
    products: list[Product] = Field(description="The best that fit, from the entry's advisor; there may be none.")
    summaries: dict[str, str] = Field(description="By id, each product's shown attributes in words.")
    notice: str | None = Field(description="That of the entry's advisor.")


class Turn(Model):
    conversation: str
    text: str
    question: Question | None
    understood: list[dict[str, Any]]
    answers: dict[str, Any]
    filters: list[Filter] = Field(description="What narrows the products besides the answers.")
    count: int = Field(description="How many products fit the answers and filters so far.")
    questions_left: int = Field(description="At most this many questions are still to come.")
    dropped: list[str] = Field(description="The answers that nothing fits, and that are left out for now.")
    set_aside: list[str] = Field(description="Answers that do not count, as their question's ask_when is false.")
    result: Result | None
    first_number: int = Field(description="The number by which the shopper refers to the result's first product.")
    offers: list[Offer] = Field(description="Repairs, trade-offs, variants, or the readings of an ambiguous message.")
    comparison: Table | None
    mentioned: list[str] = Field(description="The ids of the products that the text or the comparison tells of.")
    chosen: Product | None
    extras: list[Extra] = Field(description="What goes with the chosen product.")
    done: bool
    state: dict[str, Any]

    @property
    def statement(self) -> str:
        """The turn's text without the question that closes it."""
        return self.text.removesuffix(self.question.text).strip() if self.question else self.text

    @property
    def changes_only_buttons(self) -> bool:
        """Whether a button ticked an option or turned the page of buttons, so that the last message can stay."""
        return bool(self.understood) and self.understood[0]["action"] == "arrange"

    def as_text(self, *, with_options: bool = True) -> str:
        """Return the whole turn, for a channel that has only plain text."""
        question, result = self.question, self.result
        lines = [self.statement]
        lines += _product_lines(result, self.first_number) if result else ()
        lines.append(result.notice or "" if result else "")
        for extra in (each for each in self.extras if each.products):
            named = (f"- {each.full_name}: {extra.summaries[each.id]}".removesuffix(": ") for each in extra.products)
            lines += [extra.label, *named, extra.notice or ""]
        lines += map(" | ".join, [self.comparison.columns, *self.comparison.rows] if self.comparison else ())
        lines += (f"{offer.key}. {offer.label}" for offer in self.offers if with_options)
        lines.append(" ".join(f"[{each.label}]" for each in self.filters))
        lines.append(question.text if question else "")
        lines += _option_lines(question) if question and with_options else ()
        return "\n".join(filter(None, lines))


def _product_lines(result: Result, first_number: int) -> Iterator[str]:
    if shared := result.shared_reasons:
        yield f"#{first_number}–{first_number + len(result.products) - 1}: {' '.join(shared)}"
    for number, product in enumerate([*result.products, *result.alternatives], first_number):
        remarks = product.in_brief(_REASONS_IN_TEXT, shared)
        name = f"{product.full_name} [{product.badge}]" if product.badge else product.full_name
        yield f"#{number} {name}: {' '.join(remarks)}".removesuffix(": ")


def _option_lines(question: Question) -> Iterator[str]:
    shows_counts = question.shows_counts
    for number, option in enumerate(question.options, 1):
        key = f"{number}." if question.numbered else "-"
        line = f"{key} {option.label} ({option.count})" if shows_counts else f"{key} {option.label}"
        yield f"{line}: {option.help}" if option.help else line
