"""The records of a checked knowledge base, in which every name resolves and every value has its type."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pickwise.catalog.arrow import Array
from pickwise.catalog.catalog import Catalog
from pickwise.catalog.columns import Kind
from pickwise.errors import Place
from pickwise.knowledge_base.document import Document, KeyPath
from pickwise.knowledge_base.fingerprint import version_of
from pickwise.knowledge_base.matches import NO_MATCH, Match
from pickwise.knowledge_base.mentions import Mentions, words_of
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.tree import Node, Rule
from pickwise.knowledge_base.rules.values import NOTHING_TO_AVOID, Answers, Range, folded, place_in, verdict
from pickwise.knowledge_base.schema import DialogSection, ExpectSection, HistorySection, Language
from pickwise.knowledge_base.templates import Template
from pickwise.models import Version
from pickwise.text import fold, truth_of

if TYPE_CHECKING:
    from pickwise.catalog.categories import Categories
    from pickwise.knowledge_base.feeds.feed import FeedVersion

QuestionType = Literal["choice", "boolean", "number", "range"]
Direction = Literal["less", "more"]


@dataclass(frozen=True, eq=False)
class Attribute:
    name: str
    place: Place
    label: str
    kind: Kind
    unit: str | None = None
    order: tuple[str, ...] = ()
    less: tuple[str, ...] = ()
    more: tuple[str, ...] = ()
    private: bool = False
    spellings: Mapping[str, list[str]] = field(default_factory=dict)
    help: str | None = None
    is_unnamed: bool = False  # private only because the knowledge base declares no attributes and never names it
    value_names: Mapping[str, str] = field(default_factory=dict)  # in a translation, what each folded value is called

    def name_of(self, value: Any) -> Any:
        """Return a cell's text, or its list of texts, as the advisor's language calls it. Other values stay."""
        if not self.value_names:
            return value
        if isinstance(value, tuple | list):
            return tuple(map(self.name_of, value))
        return self.value_names.get(fold(value), value) if isinstance(value, str) else value

    @property
    def is_secret(self) -> bool:
        """Whether the author made it private. A column that is merely unnamed still tells which products are alike."""
        return self.private and not self.is_unnamed

    @property
    def is_ordered(self) -> bool:
        return self.kind == "number" or bool(self.order)


class Wish(NamedTuple):
    """A way in which a shopper wants products to differ, such as less price."""

    attribute: str
    direction: Direction


@dataclass(frozen=True, slots=True)
class Option:
    value: Any
    label: str
    also: tuple[str, ...] = ()
    help: str | None = None
    examples: tuple[str, ...] = ()
    image: str | None = None
    points: float | None = None


@dataclass(frozen=True, eq=False)
class Conditional:
    """One line of a default or a weight. The value None stands for `derived`."""

    value: Any
    place: Place
    when: Rule | None = None

    def applies(self, answers: Answers) -> bool:
        return self.when is None or bool(verdict(self.when.formula, answers))


@dataclass(eq=False)
class Question:
    name: str
    place: Place
    label: str
    type: QuestionType
    kind: str  # of its values: text, number, boolean or range
    ask: str | None = None
    also: tuple[str, ...] = ()
    help: str | None = None
    options: tuple[Option, ...] = ()
    own_options: bool = False  # written by the author, not taken from the catalog
    unlisted: tuple[Option, ...] = ()  # named by rules or defaults, but not offered, as no available product has them
    unavailable: frozenset[Any] = frozenset()  # the folded values that only unavailable products have
    mentions: Mentions | None = None  # where a must answer may rule out any text, and not only an option
    multiple: bool = False
    required: bool = False
    must: bool = False
    priority: float = 0
    unit: str | None = None
    min: float | None = None
    max: float | None = None
    integer: bool = False
    attribute: Attribute | None = None
    match: Match = NO_MATCH
    suggest: tuple[Any, ...] = ()
    defaults: tuple[Conditional, ...] = ()
    ask_when: Rule | None = None
    named_in_rules: bool = False

    @cached_property
    def by_spelling(self) -> dict[Any, Any]:
        """The option for each folded value, label or other word. A value wins over another option's label."""
        options = (*self.unlisted, *self.options)
        others = {folded(word): option.value for option in options for word in (*option.also, option.label)}
        return others | {folded(option.value): option.value for option in options}

    @cached_property
    def by_value(self) -> dict[Any, Option]:
        return {option.value: option for option in (*self.options, *self.unlisted)}

    @cached_property
    def domain(self) -> tuple[Any, ...]:
        """The values on offer."""
        return (True, False) if self.type == "boolean" else tuple(option.value for option in self.options)

    @property
    def values(self) -> tuple[Any, ...]:
        """The values that rules can tell apart, whether they are on offer or not."""
        return self.domain + tuple(option.value for option in self.unlisted)

    @cached_property
    def option_words(self) -> list[str]:
        """Each option on offer and each of its words, for telling a slip of the pen from a new thing."""
        phrases = [words_of(str(value)) for value in self.domain]
        return list({text for words in phrases for text in (" ".join(words), *words)})

    def label_of(self, value: Any) -> str:
        """Return an option's label, or the value itself if it is no option, as in a must answer."""
        return option.label if (option := self.by_value.get(value)) else str(value)

    def names_of(self, value: Any) -> tuple[str, ...]:
        """Return what a cell may call an option: its value and, if the author lists it, its label and other words."""
        option = self.by_value.get(value) if self.own_options and value != NOTHING_TO_AVOID else None
        others = (option.label, *option.also) if option else ()
        return (value, *(name for name in others if truth_of(name) is None))

    def add_unlisted(self, value: Any) -> None:
        if value not in self.by_value:
            self.unlisted += (option := Option(value, str(value)),)
            self.by_value[value], self.by_spelling[folded(value)] = option, value

    @property
    def follows_catalog(self) -> bool:
        """Whether the options are the values that the catalog holds today."""
        return self.type == "choice" and bool(self.attribute) and not (self.own_options or self.match.is_by_size)

    @property
    def ranks(self) -> bool:
        """Whether the answer only orders the products, as a dimension of the utility."""
        return not self.match.filters

    @cached_property
    def offered(self) -> tuple[Any, ...]:
        """The question's options or, for a number, the author's suggestions."""
        return self.domain or self.suggest

    def as_answer(self, offered: Any) -> Any:
        """Return the answer that picking one option or suggestion gives."""
        if self.multiple:
            return (offered,)
        return Range(offered, offered) if self.type == "range" and not isinstance(offered, Range) else offered

    def admits(self, number: float) -> bool:
        is_outside = (self.min is not None and number < self.min) or (self.max is not None and number > self.max)
        return not is_outside and not (self.integer and number != int(number))

    @cached_property
    def has_numerals(self) -> bool:
        """Whether an option is named by a small number, so that a typed number cannot mean a place in the list."""
        return any(isinstance(word, str) and word.isdecimal() and len(word) < 3 for word in self.by_spelling)

    @property
    def takes_one_option(self) -> bool:
        return self.type in ("choice", "boolean") and not self.multiple

    @property
    def takes_exceptions(self) -> bool:
        """Whether "anything but X" can stand as an answer. It cannot if a rule would have to judge it."""
        is_about_values = self.attribute is not None and not (self.match.is_by_size or self.match.rules_out)
        return self.type == "choice" and is_about_values and not self.named_in_rules


@dataclass(frozen=True, eq=False)
class ComputedValue:
    """A value that follows from answers, by a formula or by cases."""

    name: str
    place: Place
    label: str
    kind: str  # text, number or boolean
    node: tree.Computed  # what stands for it in a rule
    sources: tuple[str, ...]  # the questions that it comes from, without those that only decide whether one is asked
    cases: tuple[Conditional, ...] = ()  # as written; each value is a node
    unit: str | None = None
    must: bool = False
    private: bool = False
    is_told: bool = False  # with the results, as the author gave it a label
    value_names: Mapping[str, str] = field(default_factory=dict)  # in a translation, what each text is called

    @cached_property
    def texts(self) -> tuple[str, ...]:
        """The texts that it can be."""
        return tuple(dict.fromkeys(case.value.value for case in self.cases)) if self.kind == "text" else ()


@dataclass(frozen=True, eq=False)
class Constraint:
    """A filter or a compatibility rule."""

    name: str
    place: Place
    when: Rule | None
    require: Rule
    because: Template | None = None
    keep_missing: bool = False
    question: Question | None = None  # whose `match` this is

    @cached_property
    def formula(self) -> Node:
        """The whole constraint in normal form: `when` is false, or `require` is true."""
        if self.when is None:
            return self.require.formula
        return tree.Or((tree.normal_form(self.when.tree, negated=True), self.require.formula))

    @cached_property
    def questions(self) -> tuple[str, ...]:
        return self.formula.questions

    @cached_property
    def table(self) -> tree.Table | None:
        """What it requires, if that is written as a table."""
        return self.require.formula if isinstance(self.require.formula, tree.Table) else None

    @cached_property
    def is_met_by_matches(self) -> bool:
        """Whether each product that it lets through surely meets it, once it applies and its questions are answered."""
        has_way_round = self.keep_missing or (self.when and self.when.tree.attributes)
        if self.question:
            return not has_way_round and not isinstance(self.formula, tree.Or)
        return not has_way_round and not any(answer.part for answer in self.formula.answers)

    @cached_property
    def fired(self) -> Node:
        """The formula that is true where the constraint applies and is met."""
        return self.require.formula if self.when is None else tree.And((self.when.formula, self.require.formula))


@dataclass(frozen=True)
class Scoring:
    attribute: str
    scale: Literal["higher", "lower"] | Mapping[Any, float]  # points run from 0 to 1

    def better(self, attribute: Attribute) -> Direction | None:
        """Return which way its attribute scores higher, if there is one."""
        if isinstance(self.scale, str):
            return "more" if self.scale == "higher" else "less"
        if attribute.kind != "number" and not attribute.order:
            return None
        values = sorted(self.scale, key=partial(place_in, attribute.order) if attribute.order else None)
        points = [self.scale[value] for value in values]
        if points[0] == points[-1]:
            return None
        return "more" if points == sorted(points) else "less" if points == sorted(points, reverse=True) else None


@dataclass(frozen=True, eq=False)
class Dimension:
    """A part of the utility, scored by attributes or by a rule. A question that ranks brings the rule of its match."""

    name: str
    place: Place
    label: str
    weights: tuple[Conditional, ...]
    scorings: tuple[Scoring, ...] = ()
    rule: Rule | None = None
    question: Question | None = None
    private: bool = False
    when: Rule | None = None
    because: Template | None = None
    badge: str | None = None

    @cached_property
    def is_static(self) -> bool:
        """Whether no answer changes its scores."""
        return self.rule is None or not self.rule.tree.questions

    def counts(self, answers: Answers) -> bool:
        """Whether it is a part of the utility, whoever sets the weights. A question's needs an answer to be near to."""
        if self.question:
            return answers.get(self.name) is not None
        return self.when is None or bool(verdict(self.when.formula, answers))

    def weight(self, answers: Answers) -> float:
        for entry in self.weights:
            if entry.applies(answers):
                return float(entry.value)
        return 1.0


@dataclass(frozen=True, eq=False)
class TestCase:
    name: str
    place: Place
    answers: dict[str, Any]
    priorities: list[str]
    weights: dict[str, float] | None
    expect: ExpectSection
    all: Rule | None
    faults: list[str]  # answers that the catalog does not allow today
    computed: dict[str, Any]  # the expected values


class AbsentValue(NamedTuple):
    """A value that a rule or default names, and that no available product has today."""

    question: Question
    value: Any
    place: Place


@dataclass(frozen=True, eq=False)
class Products:
    """The catalog, with its attributes, what is available, and how a product is shown."""

    catalog: Catalog
    attributes: dict[str, Attribute]
    available: Array  # by row
    available_rule: Rule | None
    show: tuple[str, ...]
    name: Template | None
    url: Template | None
    image: Template | None
    file: Path | None
    changes_at: float | None  # when a dated price or availability next changes, in seconds since 1970
    checksum: bytes  # of the table as it was read
    categories: "Categories | None" = None
    is_delimited: bool = False  # a table of any other format does not parse once it is cut
    origin: "FeedVersion | None" = None  # if the catalog came from an address
    _mentions: dict[str, Mentions] = field(default_factory=dict)

    def available_row(self, product_id: str) -> int | None:
        row = self.catalog.row_of(product_id)
        return row if row is not None and self.available[row] else None

    def has_private(self, attributes: Iterable[str]) -> bool:
        return any(self.attributes[name].private for name in attributes)

    def mentions(self, attribute: str) -> Mentions:
        if attribute not in self._mentions:
            column, spellings = self.catalog.columns[attribute], self.attributes[attribute].spellings
            self._mentions[attribute] = Mentions(column, self.available, spellings)
        return self._mentions[attribute]

    @cached_property
    def addresses(self) -> frozenset[str]:
        """The attributes that hold a link or a picture's address, and so are nothing to read."""
        starts = (template.pieces[0] for template in (self.url, self.image) if template and template.pieces)
        return frozenset(piece.node.name for piece in starts if not isinstance(piece, str))

    @cached_property
    def name_parts(self) -> frozenset[str]:
        return frozenset(slot.node.name for slot in (self.name.slots if self.name else ()))

    @cached_property
    def shown(self) -> tuple[str, ...]:
        """The attributes to show: `show`, or else four public ones that the name leaves out, ordered ones first."""
        named = self.addresses | self.name_parts
        public = [each for each in self.attributes.values() if not each.private and each.name not in named]
        return self.show or tuple(each.name for each in sorted(public, key=lambda each: not each.is_ordered)[:4])


class Handover(NamedTuple):
    """An answer that is worked out for a question of another advisor."""

    question: str
    part: str | None  # min or max, where it gives one end of a range
    place: Place
    formula: Node
    factor: Fraction  # from the formula's unit to the question's
    is_private: bool  # whether it comes from a private attribute or computed value
    # For a formula that is a condition: where it is true and where it is false, both in normal form.
    verdicts: tuple[Node, Node] | None = None


@dataclass(frozen=True, eq=False)
class GoesWith:
    """What is offered with a chosen product."""

    name: str
    place: Place
    label: str
    advisor: "KnowledgeBase | None"  # None for this one. Its own `goes_with` is not read, as extras have no extras
    answers: tuple[Handover, ...]  # the author's
    musts: tuple[Handover, ...]  # the shopper's must answers to questions of the same name
    when: Rule | None

    @property
    def formulas(self) -> list[Node]:
        """All that the author wrote here."""
        return [*(each.formula for each in self.answers), *([self.when.tree] if self.when else [])]


class Translation(NamedTuple):
    """A checked file of texts in another language."""

    document: Document
    texts: Mapping[KeyPath, Any]  # by their keys in the file; each is a text, a list of texts or a template
    checksums: Mapping[str, str]  # of the originals that they were translated from, by their dotted keys


@dataclass(frozen=True, eq=False)
class KnowledgeBase:
    path: Path
    sources: Mapping[str, bytes]  # each file of rules or texts as it was read, by its name from `path`, which is first
    title: str
    language: Language
    notice: str | None
    phrases: dict[str, str]
    products: Products
    questions: dict[str, Question]
    compatibility: tuple[Constraint, ...]
    filters: tuple[Constraint, ...]
    utility: dict[str, Dimension]
    dialog: DialogSection
    tests: tuple[TestCase, ...]
    history: HistorySection | None
    absent_values: tuple[AbsentValue, ...]
    computed: Mapping[str, ComputedValue] = field(default_factory=dict)
    translations: Mapping[str, Translation] = field(default_factory=dict)  # by language
    unit_names: Mapping[str, str] = field(default_factory=dict)  # in a translation, what each unit is called
    goes_with: Mapping[str, GoesWith] = field(default_factory=dict)
    files: tuple[Path, ...] = ()  # the further files that its rules were read from: included ones, and tables

    @cached_property
    def other_advisors(self) -> "list[KnowledgeBase]":
        """Those that `goes_with` names, each once."""
        return list(dict.fromkeys(each.advisor for each in self.goes_with.values() if each.advisor))

    @cached_property
    def version(self) -> Version:
        return version_of(self.sources, self.catalog_checksum)

    @property
    def catalog_checksum(self) -> bytes:
        return b"".join([self.products.checksum, *(each.catalog_checksum for each in self.other_advisors)])

    @cached_property
    def required(self) -> list[Question]:
        return [question for question in self.questions.values() if question.required]

    @cached_property
    def gated_musts(self) -> list[Question]:
        """The required must questions that have an `ask_when`."""
        return [question for question in self.required if question.must and question.ask_when]

    @cached_property
    def defaulted(self) -> list[Question]:
        return [question for question in self.questions.values() if question.defaults]

    @cached_property
    def followers(self) -> dict[str, list[Question]]:
        """The questions that each question leads to, by being named in their `ask_when`."""
        followers: dict[str, list[Question]] = {}
        for question in self.questions.values():
            for name in question.ask_when.tree.questions if question.ask_when else ():
                followers.setdefault(name, []).append(question)
        return followers

    def rules(self) -> Iterator[Rule]:
        """Yield every rule that the author wrote about answers."""
        entries = [entry for question in self.questions.values() for entry in question.defaults]
        entries += [entry for dimension in self.utility.values() for entry in dimension.weights]
        entries += [case for each in self.computed.values() for case in each.cases]
        written = [each for each in (*self.filters, *self.compatibility) if each.question is None]
        yield from filter(None, [
            *(rule for each in written for rule in (each.when, each.require)),
            *(question.ask_when for question in self.questions.values()),
            *(entry.when for entry in entries),
            *(dimension.when for dimension in self.utility.values()),
            *(dimension.rule for dimension in self.utility.values() if dimension.question is None),
        ])  # fmt: skip
