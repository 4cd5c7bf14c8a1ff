"""What a report says, apart from how it looks. Nothing here identifies a person."""

import datetime
from typing import Literal

from pickwise.models import Model

FEWEST_IN_ARM = 30  # conversations
FEWEST_ON_MAP = 20  # customers


class Totals(Model):
    conversations: int
    imported_conversations: int  # among those; they hold answers, but not what happened on the way
    customers: int  # with a user id
    events: dict[str, int]
    purchases_outside: int  # of those events, the purchases that belong to no stored conversation
    first_day: datetime.date | None
    last_day: datetime.date | None


class Funnel(Model):
    """Each counts the conversations in which it happened. A shopper may skip a step."""

    started: int
    answered: int
    saw_products: int
    chose: int  # or bought
    bought: int


class QuestionCount(Model):
    question: str | None  # None for all that have since been removed
    label: str
    count: int
    out_of: int | None  # not known for a must question, whose answers are never stored


class Leaving(Model):
    funnel: Funnel
    questions: list[QuestionCount]  # left while it was open, out of those and the ones that answered it
    at_products: int  # left with products on show and no question open
    at_variants: int  # left when asked which variant
    elsewhere: int


class GapRepair(Model):
    wishes: list[str]  # the gap's most frequent exact form, which this repairs
    question: str
    label: str
    to: str | None  # None gives the wish up
    products: int


class Gap(Model):
    wishes: list[str]
    cause: Literal["catalog", "rules", "withdrawn"]
    conversations: int
    chose: int  # of those, how many chose or bought something all the same
    repair: GapRepair | None


class Demand(Model):
    replayed: int
    unmet: int
    stale: int  # conversations with an answer that today's questions do not take
    gaps: list[Gap]


class ProductCount(Model):
    id: str  # of its first variant
    name: str
    shown: int  # in so many conversations
    chosen: int


class Position(Model):
    place: int
    shown: int
    chosen: int


class Choices(Model):
    most_chosen: list[ProductCount]
    passed_over: list[ProductCount]
    places: list[Position]
    chosen_further_down: int  # than `places` go
    chosen_elsewhere: int  # from no list that is known
    bought_unlisted: int  # in a conversation that never showed them, and so not counted as chosen
    products_shown: int


class Arm(Model):
    conversations: int
    successes: int
    share: float | None


class Experiment(Model):
    holdout: float
    control: Arm
    treatment: Arm
    difference: float | None = None  # of the shares, treatment less control
    interval: tuple[float, float] | None = None
    verdict: Literal["not run", "too little data", "better", "worse", "no clear difference"]


class Association(Model):
    given: list[str]
    then: list[str]
    together: int  # baskets or customers with both sides
    support: float
    confidence: float
    lift: float


class Spot(Model):
    name: str
    x: float
    y: float
    customers: int


class Axis(Model):
    explained: float
    low: list[str]  # what pulls a customer to that end
    high: list[str]


class Map(Model):
    population: int  # that `customers` is drawn from
    customers: list[tuple[float, float]]
    products: list[Spot]  # the most often taken first
    axes: list[Axis]


class Report(Model):
    title: str
    language: str
    totals: Totals
    leaving: Leaving
    demand: Demand
    dropped: list[QuestionCount]  # at a choice or at the end, out of the conversations that answered it
    choices: Choices
    experiment: Experiment
    associations: list[Association]
    map: Map | None
