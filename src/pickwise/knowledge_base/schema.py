"""The keys of a knowledge base, as written. Their descriptions are what an editor shows."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from pickwise.knowledge_base.matches import MATCHES
from pickwise.language import DEFAULT_LANGUAGE, LANGUAGES

SCALAR = {"type": ["string", "number", "boolean"]}
Number = Annotated[float, Field(allow_inf_nan=False)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1)]
Texts = Annotated[
    list[str],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value or []),
    WithJsonSchema({"anyOf": [SCALAR, {"type": "array", "items": SCALAR}, {"type": "null"}]}),
]
if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]
IfMissing = Literal["exclude", "keep"]
MatchName: Any = Literal[tuple(MATCHES)]


# Some values take their type from a question or an attribute, and are checked later. These shapes are for editors.
Shape = dict[str, Any]


def _keys(**keys: tuple[str, Shape]) -> Shape:
    described = {key: shape | {"description": description} for key, (description, shape) in keys.items()}
    return {"type": "object", "properties": described, "additionalProperties": False}


def _entries(*values: Shape) -> Shape:
    """One value or `{when, value}`, or a list of them."""
    conditional = _keys(
        when=("A rule; the entry applies while it is true.", SCALAR),
        value=("The value while the rule is true.", {"anyOf": list(values)}),
    )
    entry = [*values, conditional | {"required": ["when", "value"]}]
    return {"anyOf": [*entry, {"type": "array", "items": {"anyOf": entry}}]}


_BOUND = {"type": ["number", "string", "null"]}
_LIST = {"type": "array", "items": SCALAR}
_RANGE = _keys(min=("The lower bound, included.", _BOUND), max=("The upper bound, included.", _BOUND))
_EXCEPT = _keys(**{"not": ("Any option but these.", {"anyOf": [SCALAR, _LIST]})})
_POINTS = {"type": ["number", "string"], "minimum": 0, "maximum": 10, "description": "Points out of 10."}
_SCALE = {
    "description": "higher or lower for the better end, or points out of 10 by value, such as {1: 10, 3: 0}.",
    "anyOf": [{"enum": ["higher", "lower"]}, {"type": "object", "additionalProperties": _POINTS}],
}
Answer = Annotated[Any, WithJsonSchema({"anyOf": [SCALAR, _LIST, _RANGE, _EXCEPT, {"type": "null"}]})]
Suggestion = Annotated[Any, WithJsonSchema({"anyOf": [_BOUND, _LIST, _RANGE]})]
Default = Annotated[Any, WithJsonSchema(_entries({"const": "derived"}, SCALAR, _LIST, _RANGE, _EXCEPT))]
Weight = Annotated[Any, WithJsonSchema(_entries({"type": ["number", "string"], "minimum": 0}))]
Cases = Annotated[Any, WithJsonSchema(_entries(SCALAR))]
_ROW = {"type": "array", "items": {"anyOf": [SCALAR, _LIST, {"type": "null"}]}}
Rows = Annotated[
    Any, WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "array", "items": {"anyOf": [_ROW, SCALAR]}}]})
]
Score = Annotated[Any, WithJsonSchema({"anyOf": [SCALAR, {"type": "object", "additionalProperties": _SCALE}]})]


def about(description: str, default: Any = None, **more: Any) -> Any:
    return Field(default, description=description, **more)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)
    NEEDS: ClassVar[str]  # of a whole file: the error if it has no keys at all
    HOLDS: ClassVar[str]  # of a file beside the main one: the advice for a key that only the main file takes

    @model_validator(mode="before")
    @classmethod
    def _pass_over_empty_keys(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return {} if written is None else written
        return {key: value for key, value in written.items() if value is not None or key not in cls.model_fields}


class ReadSection(Section):
    encoding: str | None = about("The file's encoding, such as utf-8, cp1252 or gbk.")
    delimiter: str | None = about("The character between cells; `tab` for a tab.", pattern=r"^([\s\S]|tab|\\t)$")
    decimal: Literal[".", ","] | None = about("The mark before decimals.")
    header_row: Count | None = about("The row that holds the column names, from 1.", le=10_000)
    columns: list[str] | None = about("Names for the columns, for a file that has none.")
    sheet: str | None = about("The sheet of a workbook.")
    records: str | None = about("Where a JSON file keeps its list of products, such as data.items.")


class CatalogReadSection(ReadSection):
    products_in: Literal["rows", "columns"] | None = about("Where the products stand; by default the values tell.")
    shop: bool = about("false reads a shop's export as a plain table.", True)


class AttributeSection(Section):
    column: str | None = about("The column to read; by default the one with the attribute's name.")
    otherwise: str | None = about("For a number: the column that counts where the first has none.")
    type: Literal["text", "number", "boolean", "list"] | None = about("By default inferred from the whole column.")
    unit: str | None = about("Numbers are converted to this unit, such as kg, GB or EUR.")
    formula: str | None = about("Works the value out from other attributes.")
    separator: str | None = about("What separates a list's items; by default the column's own mark.", min_length=1)
    order: list[str] = about("Makes text comparable, lowest first.", [])
    extract: str | None = about("A pattern; its first group, or its whole match, is the value.", max_length=1000)
    values: dict[str, Texts] = about("Other spellings of each value, in cells and in what shoppers type.", {})
    missing: Texts = about('Further spellings of "not known".', [])
    blank: str | list[str] | None = about("The value of an empty cell or a failed extract.")
    label: str | None = about("What the dialog calls the attribute.")
    help: str | None = about("What the attribute means.")
    less: Texts = about("Words that ask for less of it, such as cheaper.", [])
    more: Texts = about("Words that ask for more of it, such as faster.", [])
    private: bool = about("Usable in rules and never shown.", False)


class CatalogSection(Section):
    source: str | None = about("The table of products: a file, relative to this one, or an http or https address.")
    refresh: str | None = about("How often a server asks the address for news, such as 15m or 1h.")
    timeout: str | None = about("How long a download from the address may take; by default 2m.")
    id: str | None = about("The column of ids; by default the row's number.")
    name: str | None = about('A template such as "{product.brand} {product.model}"; by default the id.')
    url: str | None = about("A template for the product's link.")
    image: str | None = about("A template for the link to the product's picture.")
    show: Texts = about("The attributes shown beside each product.", [])
    available: str | None = about("A rule; other products are never shown.")
    group: str | None = about("The column that makes rows variants of one product.")
    category: str | None = about("The attribute that says what kind of product each is.")
    read: CatalogReadSection = about("Settles what the file leaves ambiguous.", {}, validate_default=True)
    attributes: dict[str, AttributeSection] = about(
        "What is known of a product; by default every column, public if named.", {}
    )


class OptionTexts(Section):
    label: str | None = about("What the shopper sees.")
    also: Texts = about("Other words for this option.", [])
    help: str | None = about("What the option means; shown with it.")
    examples: Texts = about('Sentences in which shoppers say it, such as "we have three kids".', [])


class OptionSection(OptionTexts):
    image: str | None = about("The address of a picture that is shown with it.")
    points: Number | None = about("What the option adds to NAME.points in a rule.")


def _options_by_value(written: Any) -> Any:
    if isinstance(written, list) and all(isinstance(value, str) for value in written):
        if len(set(written)) < len(written):
            raise ValueError("An option stands twice in this list. Remove one.")
        return dict.fromkeys(written)
    if not isinstance(written, dict):
        raise ValueError('Write options as a list such as [a, b], or as lines of "value: Label" without dashes.')
    return {value: {"label": option} if isinstance(option, str) else option for value, option in written.items()}


Options = Annotated[
    dict[str, OptionSection],
    BeforeValidator(_options_by_value, json_schema_input_type=list[str] | dict[str, str | OptionSection | None]),
]


class QuestionSection(Section):
    ask: str | None = about("The question as the shopper reads it.")
    type: Literal["choice", "boolean", "number", "range"] | None = about("Implied by options or attribute.")
    options: Options | None = about("A list of values, or a mapping from values to labels.")
    multiple: bool | None = about("Takes several options.")
    attribute: str | None = about("Takes type, unit and options from this attribute, and filters on it.")
    match: MatchName | None = about("How the answer is held against the attribute.")
    min: str | None = about("The lowest number accepted.")
    max: str | None = about("The highest number accepted.")
    unit: str | None = about("The unit of a number.")
    integer: bool = about("Accepts whole numbers only.", False)
    suggest: list[Suggestion] = about("Numbers or ranges to offer.", [])
    default: Default = about("A value, or a list tried in order: values, {when, value} and derived.")
    priority: str = about("Higher numbers are dropped last; must is never dropped.", "0")
    required: bool | None = about("Cannot be waived; nothing is shown until it is answered.")
    ask_when: str | None = about("A rule over earlier questions; asked only while it is true.")
    weight: Weight = about("For near and prefer: the weight in the utility.")
    if_missing: IfMissing = about("keep lets products without a value through.", "exclude")
    because: str | None = about("The reason shown for a product that meets the answer; a template.")
    label: str | None = about("What the dialog and the shopper call the question.")
    also: Texts = about("Other words by which a shopper names the question.", [])
    help: str | None = about('The answer to "why do you ask?".')


class ComputedSection(Section):
    formula: str | None = about("Works out a number, or yes or no, from answers and other computed values.")
    cases: Cases = about("A list tried in order: {when, value}, and last a value for all other cases.")
    unit: str | None = about("The unit of a number.")
    label: str | None = about("What the dialog calls the value. One that has a label is told with the results.")
    priority: Literal["must"] | None = about("must makes every question that the value comes from a must.")
    private: bool = about("Usable in rules and never shown.", False)


class TableSection(Section):
    model_config = ConfigDict(
        json_schema_extra={"oneOf": [{"required": [key]} for key in ("require", "allow", "forbid")]}
    )

    columns: list[str] | None = about("What a table's columns are about; for a file, those of its columns to use.")
    allow: Rows = about("A table of the only combinations that are allowed: its rows, or the name of a file.")
    forbid: Rows = about("A table of combinations that are not allowed: its rows, or the name of a file.")
    read: ReadSection = about("Settles what a table's file leaves ambiguous.", {}, validate_default=True)


class CompatibilitySection(TableSection):
    when: str | None = about("The rule applies while this is true.")
    require: str | None = about("What the answers must then meet.")
    because: str | None = about("What the shopper is told when answers clash.")


class FilterSection(TableSection):
    when: str | None = about("The filter applies while this is true.")
    require: str | None = about("What a product must then meet.")
    because: str | None = about("The reason shown for a product that meets it; a template.")
    if_missing: IfMissing = about("keep lets products without a value through.", "exclude")


class DimensionSection(Section):
    weight: Weight = about("A number, or a list tried in order of {when, value} and numbers.")
    score: Score = about("For each attribute higher, lower or points out of 10; or a rule.", ...)
    label: str | None = about("What the dialog calls the dimension.")
    when: str | None = about("A rule over answers; the dimension counts only while it is true.")
    because: str | None = about("The reason shown for a product that scores well on it; a template.")
    badge: str | None = about('Marks the product that is best at it on a page, such as "Lightest".')
    private: bool = about("Bears on the order, and on nothing that is shown.", False)


class GoesWithSection(Section):
    advisor: str = about("The knowledge base of the things that go with a product, relative to this file.", ...)
    label: str | None = about("The heading under which they are offered.")
    when: str | None = about("A rule over the chosen product and the answers. They are offered only while it is true.")
    answers: dict[str, str] = about("For its questions, formulas over the chosen product and the answers.", {})


class DialogSection(Section):
    order: Literal["written", "adaptive"] = about("adaptive asks the most telling question next.", "written")
    first: Texts = about("Questions that are always asked, and first.", [])
    enough: Annotated[int, Field(ge=0)] = about("The number of products at which results are offered.", 5)
    max_options: Count = about("How many options a question shows.", 10)
    counts: bool = about("false shows no counts with the options, where they would coach the shopper.", True)
    variety: bool = about("false makes pages of results go by utility alone.", True)
    typing: bool = about("false leaves the web page with buttons and number fields only.", True)
    model: str | None = about("A sentence-embedding model, by hub name or folder, for matching needs to options.")


class ExpectSection(Section):
    status: Literal["matched", "relaxed", "none", "incomplete"] | None = about("The result's status.")
    count: Annotated[int, Field(ge=0)] | None = about("The number of matching products.")
    first: str | None = about("The id or name of the best product.")
    includes: Texts = about("Ids or names of products that match.", [])
    excludes: Texts = about("Ids or names of products that do not.", [])
    dropped: Texts | None = about("Exactly the answers that are dropped.")
    all: str | None = about("A rule that every match meets.")
    computed: dict[str, str | None] = about("What computed values must be, private ones too; null for none.", {})
    extras: dict[str, Texts] = about("By entry of goes_with, exactly what is offered with the best product.", {})


class CaseSection(Section):
    answers: dict[str, Answer] = about("The shopper's answers.", {})
    priorities: Texts = about("The shopper's own order of importance.", [])
    weights: dict[str, Annotated[Number, Field(ge=0)]] | None = about("The shopper's own utility weights.")
    expect: ExpectSection = about("What the result must be.", ...)


class HandoffSection(Section):
    mode: Literal["auto", "always", "never"] = about("auto hands over only after a won backtest.", "auto")
    min_events: Annotated[int, Field(ge=0)] = about("Events needed before any hand-off.", 500)
    min_user_events: Annotated[int, Field(ge=0)] = about("Events that make a customer known.", 3)


class HistorySection(Section):
    store: str = about("A SQLite file, relative to this one, a PostgreSQL URL, or ${VARIABLE}.", "history.db")
    text: Texts = about("Attributes whose words describe a product.", [])
    handoff: HandoffSection = about("When learned models take over the order.", {}, validate_default=True)
    repeat: bool = about("false puts what the customer already has last.", False)
    holdout: Share = about("The share of conversations kept on utility, as a control.", 0.0)
    explore: Share = about("The share of places given to rarely shown products.", 0.0)
    audit: bool = about("Stores every list that is shown, with the answers and reasons, before it is shown.", False)
    anonymous_per_day: Annotated[int, Field(ge=0)] = about(
        "The conversations a day that one address adds without the token.", 20
    )


class KnowledgeBaseFile(Section):
    """A pickwise knowledge base: products, questions and rules."""

    NEEDS = 'A knowledge base needs the sections "catalog:" and "questions:".'

    format: Annotated[Literal["1"], WithJsonSchema({"enum": [1, "1"]})] = about("The format's version.", "1")
    title: str | None = about("The advisor's name.")
    language: Language = about("The language of this file's texts, and of the built-in phrases.", DEFAULT_LANGUAGE)
    translations: dict[Language, str] = about("For other languages, the file of their texts, relative to this one.", {})
    notice: str | None = about("A text shown with every result.")
    phrases: dict[str, str] = about("Replacements for built-in phrases.", {})
    include: Texts = about("Other files whose named entries are merged into this one, relative to it.", [])
    catalog: CatalogSection = about("The products.", ...)
    questions: dict[str, QuestionSection] = about("What the shopper is asked.", ...)
    computed: dict[str, ComputedSection] = about("Values that follow from the answers.", {})
    compatibility: dict[str, CompatibilitySection] = about("Which answers can hold together.", {})
    filters: dict[str, FilterSection] = about("What the answers demand of a product.", {})
    utility: dict[str, DimensionSection] = about("How the products that fit are ordered.", {})
    goes_with: dict[str, GoesWithSection] = about("What is offered with a chosen product.", {})
    dialog: DialogSection = about("How the conversation goes.", {}, validate_default=True)
    tests: dict[str, CaseSection] = about("Answers, and the results they must give.", {})
    history: HistorySection | None = about("Where conversations and events are stored, and what is learned.")
