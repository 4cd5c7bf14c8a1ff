"""Every count in the report equals what a script of visits noted down from its own screens."""

import random
from collections import Counter, defaultdict

import pickwise
from support.commands import report, run
from support.dialogs import act, answer, listed

KB = """
title: Outfitter
catalog:
  source: products.csv
  id: sku
  group: model
  name: "{product.model} - {product.colour}"
  show: [price, colour]
questions:
  kind: {attribute: kind}
  budget: {attribute: price, match: at_most, priority: 5}
  colour: {attribute: colour}
utility:
  economy: {score: {price: lower}}
dialog: {enough: 0}
history: {holdout: 0.5, repeat: true, handoff: {mode: always, min_user_events: 1000}}
"""
COLOURS = ("red", "green", "blue")
PRICES = {f"Shirt{n}": 10 + n for n in range(13)} | {f"Coat{n}": 50 + n for n in range(12)}
GONE = "Shirt1"  # it has one variant, and leaves the catalog before the report
PAIR = ("Coat10", "Coat11")  # often taken together
UNWANTED = ("Shirt2", "Coat1")
ROWS = {
    f"{model}.{colour}": f"{model}.{colour},{model},{model.rstrip('0123456789')},{colour},{price}\n"
    for model, price in PRICES.items()
    for colour in (COLOURS[:1] if model == GONE else COLOURS)
}


def table(without=None):
    return "sku,model,kind,colour,price\n" + "".join(row for sku, row in ROWS.items() if model_of(sku) != without)


def model_of(sku):
    return sku.split(".")[0]


def wanted(skus):
    return [sku for sku in skus if model_of(sku) not in UNWANTED]


def name_of(model):
    return f"{GONE}.red (no longer in the catalog)" if model == GONE else model


def gap_of(wishes):
    """The price that would mend the wishes, or None if the catalog meets them."""
    budget = wishes.get("budget") or 100
    return 10 if budget < 10 else 50 if budget < 50 and wishes.get("kind") == "Coat" else None


class Shopper:
    """Talks to the advisor, and notes what was on the screen."""

    def __init__(self, advisor, chance, number):
        self.advisor, self.chance, self.name = advisor, chance, f"customer{number}"
        self.user = self.name if chance.random() < 0.2 else None
        self.is_known = self.user is not None
        self.answered, self.wished, self.lost, self.variants_chosen = set(), set(), set(), set()
        self.list, self.places, self.chosen, self.longest = [], {}, {}, 0
        self.bought, self.orders, self.dead_end, self.chose_with = set(), [], {}, {}
        self.see(advisor.start(user=self.user))
        unrecorded = advisor.dialog.reply(self.turn.state, act("results"), None)
        self.arm = "treatment" if unrecorded.result.ranked_by == "history" else "control"

    def send(self, *messages):
        for message in messages:
            self.see(self.advisor.reply(self.turn.state, message, self.user))
            if self.chance.random() < 0.3:  # the shop's next page
                self.turn.state = self.advisor.reply(self.turn.state, act("repeat"), self.user).state

    def see(self, turn):
        self.turn = turn
        self.answered |= turn.answers.keys()
        self.wished |= {name for name, value in turn.answers.items() if value is not None}
        self.dead_end = turn.answers if turn.dropped else self.dead_end
        if turn.result:
            self.list = self.list[: turn.first_number - 1] + listed(turn)
            self.places |= {model_of(sku): place for place, sku in enumerate(self.list, 1)}
            self.longest = max(self.longest, len(self.list))
        if turn.chosen and turn.chosen.id not in self.variants_chosen:
            self.variants_chosen.add(turn.chosen.id)
            self.chosen.setdefault(model := model_of(turn.chosen.id), self.places[model])
            self.lost |= set(turn.dropped)
            self.chose_with = turn.answers if any(turn.answers.values()) else self.chose_with

    @property
    def is_at_variants(self):
        return "Which colour would you like for" in self.turn.text

    def choose(self, sku=None):
        self.send(act("choose", product=sku or self.chance.choice(wanted(listed(self.turn)))))
        if self.is_at_variants and (sku or self.chance.random() < 0.85):
            self.send(self.chance.choice(self.turn.offers).action)

    def browse(self):
        chance = self.chance
        wishes = [answer("kind", chance.choice(["Shirt", "Coat"])), answer("budget", chance.choice([5, 30, 100, 100]))]
        wishes.append(chance.choice([answer("colour", chance.choice(COLOURS)), act("waive", question="colour")]))
        self.send(*wishes[: chance.randrange(4)])
        if chance.random() < 0.15:
            self.send(act("back"))
        if chance.random() < 0.2:
            return
        self.send(act("results"))
        if self.turn.dropped and chance.random() < 0.6:
            self.send(chance.choice([act("repair", index=0), answer("budget", 100)]), act("results"))
        if chance.random() < 0.15:
            self.send(act("like", product=listed(self.turn)[-1]))
        for _ in range(chance.choice([0, 0, 1, 2])):
            if len(self.list) < self.turn.count:
                self.send(act("more"))
        if wanted(listed(self.turn)) and chance.random() < 0.6:
            self.choose()

    def take_the_pair(self):
        self.send(answer("kind", "Coat"), act("results"), act("more"), act("more"))
        for sku in [sku for sku in self.list if model_of(sku) in PAIR]:
            self.choose(sku)

    def buy(self):
        chance = self.chance
        skus = sorted(self.variants_chosen) or wanted(self.list)[:1]
        skus += ["Coat9.blue"] if chance.random() < 0.15 else []  # found in the shop itself
        way = chance.choice(["conversation", "both", "both", "user" if self.user else "neither"])
        user = self.name if way in ("both", "user") else None
        conversation = self.turn.conversation if way in ("both", "conversation") else None
        basket = f"order {self.name}" if way != "neither" and chance.random() < 0.5 else None
        for sku in skus:
            self.advisor.record(sku, user=user, conversation=conversation, basket=basket)
            self.orders.append((model_of(sku), way))
            self.is_known |= user is not None
        self.bought = {model_of(sku) for sku in skus if conversation}

    def visit(self):
        chance = self.chance
        self.take_the_pair() if chance.random() < 0.08 else self.browse()
        while chance.random() < 0.35:
            self.send(chance.choice([act("restart"), act("restart"), act("results"), act("back"), "thanks"]))
            if not self.turn.answers and chance.random() < 0.6:
                self.browse()
        if chance.random() < (0.5 if self.chosen else 0.1):
            self.buy()
        self.lost |= set(self.turn.dropped)
        return self

    @property
    def has_taken(self):
        return bool(self.chosen or self.bought)

    @property
    def picked(self):
        return {model: self.places[model] for model in self.bought if model in self.places} | self.chosen

    @property
    def took(self):
        """What can be told to be this person's."""
        return {*self.chosen, *(model for model, way in self.orders if way != "neither")}

    @property
    def wishes(self):
        return next((each for each in (self.dead_end, self.turn.answers, self.chose_with) if any(each.values())), {})


def play(write, visits=300):
    """Return the knowledge base, the shoppers, and what each earlier customer bought."""
    kb, chance = write(KB, table()), random.Random(7)
    advisor, earlier = pickwise.load(kb), chance.choices(list(ROWS), k=30)
    for number, sku in enumerate(earlier):
        advisor.record(sku, user=f"earlier{number}")
    assert run("train", kb).exit_code == 0
    advisor = pickwise.load(kb)
    shoppers = [Shopper(advisor, chance, number).visit() for number in range(visits)]
    write(KB, table(without=GONE))
    return kb, shoppers, [{model_of(sku)} for sku in earlier]


def questions(counts, totals):
    return {name: {"count": count, "out_of": totals[name]} for name, count in counts.items()}


def tally(shoppers, earlier):
    def count(test, among=shoppers):
        return sum(bool(test(each)) for each in among)

    def counter(values, among=shoppers):
        return Counter(value for each in among for value in values(each))

    left = [each for each in shoppers if not each.has_taken]
    asked, unasked = [each for each in left if each.turn.question], [each for each in left if not each.turn.question]
    met = counter(lambda each: each.answered | ({each.turn.question.name} if each in asked else set()))
    shown, chosen = counter(lambda each: each.places), counter(lambda each: each.picked)
    gaps, ways = defaultdict(list), counter(lambda each: [way for _, way in each.orders])
    for each in shoppers:
        gaps[gap_of(each.wishes)].append(each)
    customers = [*earlier, *(each.took for each in shoppers if each.took)]
    arms = {arm: [each for each in shoppers if each.arm == arm] for arm in ("control", "treatment")}
    return {
        "totals": {
            "conversations": len(shoppers),
            "imported_conversations": 0,
            "customers": len(earlier) + count(lambda each: each.is_known),
            "events": {
                "view": 0,
                "choose": sum(len(each.variants_chosen) for each in shoppers),
                "purchase": len(earlier) + ways.total(),
                "rating": 0,
            },
            "purchases_outside": len(earlier) + ways["user"] + ways["neither"],
        },
        "leaving": {
            "funnel": {
                "started": len(shoppers),
                "answered": count(lambda each: each.answered),
                "saw_products": count(lambda each: each.places),
                "chose": count(lambda each: each.has_taken),
                "bought": count(lambda each: each.bought),
            },
            "questions": questions(Counter(each.turn.question.name for each in asked), met),
            "at_products": count(lambda each: not each.is_at_variants, unasked),
            "at_variants": count(lambda each: each.is_at_variants, unasked),
            "elsewhere": 0,
        },
        "demand": {
            "replayed": count(lambda each: each.wishes),
            "unmet": len(gaps[10]) + len(gaps[50]),
            "stale": 0,
            "gaps": {
                f"up to {price}": {
                    "conversations": len(gaps[price]),
                    "chose": count(lambda each: each.has_taken, gaps[price]),
                    "repair": {"products": 1},
                }
                for price in (10, 50)
            },
        },
        "dropped": questions(counter(lambda each: each.lost), counter(lambda each: each.wished)),
        "choices": {
            "most_chosen": {name_of(model): {"shown": shown[model], "chosen": n} for model, n in chosen.items()},
            "passed_over": {
                model: {"shown": n, "chosen": 0} for model, n in shown.items() if model not in (*chosen, GONE)
            },
            "places": {
                place: {
                    "place": place,
                    "shown": sum(each.longest >= place for each in shoppers),
                    "chosen": sum(place in each.picked.values() for each in shoppers),
                }
                for place in range(1, 11)
            },
            "chosen_further_down": sum(place > 10 for each in shoppers for place in each.picked.values()),
            "chosen_elsewhere": 0,
            "bought_unlisted": sum(len(each.bought - each.places.keys()) for each in shoppers),
            "products_shown": len(shown),
        },
        "experiment": {
            arm: {"conversations": len(own), "successes": count(lambda each: each.has_taken, own)}
            for arm, own in arms.items()
        },
        "associations": {PAIR: {"together": count(lambda took: took >= set(PAIR), customers)}},
        "map": {
            "population": len(customers),
            "products": {name_of(model): {"customers": n} for model, n in counter(set, customers).items() if n > 1},
        },
    }


def key_of(item):
    if "given" in item:
        return tuple(sorted(item["given"] + item["then"]))
    return item["repair"]["to"] if "repair" in item else item.get("name") or item.get("question") or item["place"]


def counts_in(figures):
    """Every whole number in the JSON, so that a new count cannot go unchecked. Lists become dicts."""
    if isinstance(figures, list):
        return {key_of(each): own for each in figures if isinstance(each, dict) and (own := counts_in(each))}
    found = {key: counts_in(value) if isinstance(value, dict | list) else value for key, value in figures.items()}
    return {key: value for key, value in found.items() if type(value) is int or (value and isinstance(value, dict))}


def test_every_count_equals_the_scripts_own(write, monkeypatch):
    ids = random.Random(0)  # a conversation's id decides its arm, and so its lists
    monkeypatch.setattr("secrets.token_hex", lambda size: ids.randbytes(size).hex())
    kb, shoppers, earlier = play(write)
    figures = report(run("report", kb, "--json"))
    found, expected = counts_in(figures), tally(shoppers, earlier)
    for name, size in (("most_chosen", "chosen"), ("passed_over", "shown")):  # the first ten, with ties in any order
        everything, top = expected["choices"][name], found["choices"].get(name, {})
        sizes = sorted((each[size] for each in everything.values()), reverse=True)
        assert [each[size] for each in top.values()] == sizes[:10]
        expected["choices"][name] = {product: everything.get(product) for product in top}
    assert found == expected
    assert len(figures["map"]["customers"]) == expected["map"]["population"]

    # The script went down every path that it is there for.
    assert expected["leaving"]["at_variants"] and expected["dropped"] and expected["choices"]["passed_over"]
    assert expected["choices"]["chosen_further_down"] and expected["choices"]["bought_unlisted"]
    assert name_of(GONE) in expected["map"]["products"]
    assert any(each.chose_with and not each.turn.answers for each in shoppers)
    assert any(each.dead_end and each.chosen and not each.lost for each in shoppers)
    assert any(each.places and not each.answered for each in shoppers)

    advisor = pickwise.load(kb)  # with another catalog, so the repeated lists differ
    for each in shoppers:
        advisor.reply(each.turn.state, act("repeat"), each.user)
    assert counts_in(report(run("report", kb, "--json"))) == found
