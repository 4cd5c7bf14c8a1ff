"""A made-up camping shop, and simulated histories for it. Each shopper likes one family of products."""

import random

import pickwise
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.training import train

FAMILIES = ["tent", "kayak", "rope", "ski", "bike", "stove"]
SIZE = 10
TABLE = "id,name,family,price,sharp,stock,line\n" + "".join(
    f"{family}{n},{family} {n},{family},{10 + 10 * n + at},{n % 3 == 0},{int(n != 9)},{family}{n // 2}\n"
    for at, family in enumerate(FAMILIES)
    for n in range(SIZE)
)
IDS = [f"{family}{n}" for family in FAMILIES for n in range(SIZE)]
RULES = """\
catalog:
  source: products.csv
  id: id
  name: "{product.name}"
  available: product.stock > 0
  attributes: {name: {type: text}, family: {}, price: {}, sharp: {}, stock: {type: number, private: true}}
questions:
  hobby: {options: [tent, kayak, rope, ski, bike, stove]}  # no rule names it: only history can use it
  budget: {attribute: price, match: at_most, suggest: [30, 60]}
  family: {attribute: family}
utility: {cheap: {score: {price: lower}}}
"""
FOR_CHILDREN = RULES.replace("questions:\n", "questions:\n  child: {type: boolean, priority: must}\n") + (
    "filters: {safe: {when: child, require: not product.sharp}}\n"
)


def open_shop(folder, settings="", rules=RULES, table=TABLE):
    """Opening a folder again keeps its history and its model."""
    (folder / "products.csv").write_text(table)
    (folder / "kb.yaml").write_text(f"{rules}history: {{text: [name], {settings}}}\n")
    return pickwise.load(folder / "kb.yaml")


def purchases(users=120, each=6, seed=0):
    """User n likes family n modulo 6."""
    chance = random.Random(seed)
    pairs = [(user, n) for user in range(users) for n in chance.sample(range(SIZE), each)]
    chance.shuffle(pairs)
    return [Event(f"{FAMILIES[user % 6]}{n}", "purchase", 1e9 + at, f"u{user}") for at, (user, n) in enumerate(pairs)]


def talks(count=400, seed=0):
    """Anonymous conversations, and what each chose: something for the hobby that it named."""
    chance, conversations, events = random.Random(seed), [], []
    for at in range(count):
        hobby, time = chance.choice(FAMILIES), 1e9 + at * 720 / count
        conversations.append(Conversation(f"c{at}", time, answers={"hobby": hobby}))
        events.append(Event(f"{hobby}{chance.randrange(9)}", "choose", time, conversation=f"c{at}"))
    return conversations, events


def teach(advisor, events, conversations=()):
    advisor.memory.store.add(list(conversations), events)
    return train(advisor.knowledge_base)


def ids(products):
    return [product.id for product in products]


def families(products):
    return {product.attributes["family"] for product in products}
