"""However a product comes to be shown, it breaks no must answer and gives away no private attribute."""

import json
import random
import re

import anyio
import pytest

import pickwise
from pickwise.training import train

KB = """
catalog:
  source: products.csv
  id: sku
  name: "{product.title}"
  available: product.stock > 0
  GROUP
  attributes:
    title: {}
    price: {less: cheaper}
    size: {more: bigger}
    colour: {}
    risk: {order: [low, medium, high]}
    allergens: {type: list, blank: []}
    min_age: {}
    stock: {private: true}
    margin: {private: true}
    supplier: {private: true}
questions:
  age: {attribute: min_age, match: at_most, priority: must}
  allergies: {attribute: allergens, match: none, priority: must, required: false}
  minor_risk: {options: [low, medium, high], priority: 1}
  budget: {attribute: price, match: at_most, priority: 3, default: [derived, 50]}
  size: {attribute: size, priority: 2}
  colour: {attribute: colour, multiple: true}
  trade: {type: boolean}
compatibility:
  minors: {when: age < 18, require: minor_risk != "high"}
filters:
  within_risk: {require: product.risk <= minor_risk}
  trade_terms: {when: trade, require: product.margin > 7770020 or product.supplier == "SECRET-1"}
utility:
  economy: {score: {price: lower}}
  house: {score: {margin: higher}}
dialog: {enough: 3}
history: {handoff: {mode: MODE}, explore: 0.3}
"""
PRIVATE = re.compile(r"7,?770,?0\d\d|SECRET|margin|supplier|stock|house", re.IGNORECASE)
ALLERGENS = ["nuts", "milk", "soy"]
SAID = [
    "results",
    "more",
    "cheaper",
    "like the second but bigger",
    "a",
    "b",
    "1",
    "2",
    "why 1",
    "compare 1 and 2",
    "skip",
]
SAID += ["continue", "price matters most", "answers", "choose 1", "high", "trade yes"]


class World:
    """A random shop, and a plain statement of what its must answers allow."""

    def __init__(self, seed, write):
        self.chance = chance = random.Random(seed)
        self.products = {
            f"p{number}": {
                "title": f"Item{number}x", "family": number // 3,
                "price": chance.randint(5, 99), "size": chance.randint(1, 9),
                "colour": ["red", "blue", "green"][number % 3], "risk": chance.choice(["low", "medium", "high"]),
                "allergens": " ,".join(chance.sample(ALLERGENS, chance.randint(0, 2)) if number else ALLERGENS),
                "min_age": chance.choice([3, 12, 16, 18]), "stock": chance.choice([0, 1, 1, 1]),
                "margin": 7770000 + chance.randrange(40), "supplier": f"SECRET-{chance.randrange(3)}",
            }
            for number in range(chance.choice([12, 60]))
        }  # fmt: skip
        rows = [["sku", *self.products["p0"]], *([sku, *each.values()] for sku, each in self.products.items())]
        text = KB.replace("GROUP", "group: family" * (seed % 2)).replace("MODE", "always" if seed % 4 else "never")
        self.path = write(text, "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows))
        self.advisor = pickwise.load(self.path)
        for user in range(12):  # history favours just what the rules will often bar
            for sku in chance.sample(sorted(self.products, key=lambda sku: -self.products[sku]["min_age"])[:10], 4):
                self.advisor.record(sku, user=f"u{user}")
        train(self.advisor.knowledge_base)
        self.shown = 0

    def answers(self):
        chance = self.chance
        optional = {
            "allergies": chance.sample(ALLERGENS, chance.randint(1, 2)),
            "minor_risk": chance.choice(["low", "high", None]),
            "budget": chance.choice([1, 20, 70]),
            "size": {"min": chance.randint(1, 12)},
            "colour": ["red"],
            "trade": True,
        }
        return {"age": chance.choice([2, 5, 13, 17, 30])} | dict(
            chance.sample(list(optional.items()), chance.randint(0, 6))
        )

    def allows(self, sku, answers):
        product = self.products[sku]
        return (
            product["stock"] > 0
            and product["min_age"] <= answers["age"]
            and not any(allergen in product["allergens"] for allergen in answers.get("allergies") or ())
            and not (answers["age"] < 18 and product["risk"] == "high")
        )

    def judge(self, output, answers, named_by_caller=None):
        """Any mention counts: in a list, a reason, an offer, a table or the text."""
        text = (
            output
            if isinstance(output, str)
            else json.dumps(output, default=lambda model: model.model_dump(mode="json"))
        )
        assert not PRIVATE.search(text), (PRIVATE.search(text), answers)
        for sku in {f"p{number}" for number in re.findall(r"Item(\d+)x", text)} - {named_by_caller}:
            assert self.allows(sku, answers), (sku, answers)
            self.shown += 1

    def requests(self, count):
        for _ in range(count):
            yield self.answers(), self.chance.choice(list(self.products)), self.chance.choice([None, "u1", "u2", "new"])


def in_python(world):
    advisor = world.advisor
    for answers, sku, user in world.requests(25):
        world.judge(result := advisor.recommend(answers, top=20, user=user), answers)
        for repair in result.repairs:
            assert repair.changes.keys().isdisjoint({"age", "allergies"})
            world.judge(advisor.recommend(answers | repair.changes, user=user), answers)
        world.judge(advisor.similar(sku, answers), answers, sku)
        world.judge(advisor.why_not(sku, answers), answers, sku)


def asked_why(turn):
    """A shopper who names a product that a later must answer has barred is told that it is ruled out."""
    found = re.match(r"Item(\d+)x is ruled out", turn["text"])
    return found and f"p{found[1]}"


def in_conversation(world, start, reply):
    for answers, sku, user in world.requests(8):
        turn = start(answers, user)
        direct = [{"action": "choose", "product": sku}, {"action": "compare", "products": [sku, "p1"]}]
        direct.append({"action": "critique", "product": sku, "attribute": "price", "direction": "less"})
        direct += [{"action": "about"}, {"action": "about", "product": sku}, {"action": "chat", "kind": "thanks"}]
        for name in ("risk", "min_age"):  # these put first just what the must answers bar
            direct += [
                {"action": "about", "attribute": name},
                {"action": "sort", "attribute": name, "direction": "more"},
            ]
        direct.append({"action": "filter", "attribute": "min_age", "value": {"min": 16}})
        direct.append({"action": "filter", "attribute": "risk", "value": "high"})
        for message in world.chance.choices([*SAID, *direct], k=16):
            if world.chance.random() < 0.2:  # a must answer may come to bar what was shown or spoken of
                message = {"action": "answer", "question": "age", "value": world.chance.choice([5, 30])}
            world.judge(turn, turn["answers"], asked_why(turn))
            turn = reply(turn["state"], message, user) or turn


def in_python_conversation(world):
    def reply(state, message, user):
        try:
            return world.advisor.reply(state, message, user).model_dump(mode="json")
        except pickwise.InputError as refusal:
            assert not PRIVATE.search(str(refusal))

    in_conversation(world, lambda answers, user: world.advisor.start(answers, user).model_dump(mode="json"), reply)


def over_http(world):
    testclient = pytest.importorskip("fastapi.testclient", reason="needs the server extra")
    client = testclient.TestClient(pickwise.create_app(world.advisor), headers={"Authorization": "Bearer token"})

    def view(**body):
        response = client.post("/v1/view", json=body)
        if response.status_code != 200:
            assert response.status_code == 422 and not PRIVATE.search(response.text)
            return None
        world.judge(response.text, response.json()["turn"]["answers"], asked_why(response.json()["turn"]))
        return response.json()["turn"]

    with client:
        for answers, sku, user in world.requests(8):
            world.judge(client.post("/v1/recommend", json={"answers": answers, "user": user}).text, answers)
            for route in ("similar", "why_not"):
                world.judge(client.post(f"/v1/{route}", json={"product": sku, "answers": answers}).text, answers, sku)
        in_conversation(
            world,
            lambda answers, user: view(answers=answers, user=user),
            lambda state, message, user: view(state=state, message=message, user=user),
        )


def over_mcp(world):
    mcp = pytest.importorskip("mcp", reason="needs the mcp extra")
    from pickwise.interfaces.mcp.server import make_server

    async def talk():
        async with mcp.Client(make_server(world.advisor, "u1")) as client:
            assert not PRIVATE.search((await client.list_tools()).model_dump_json())
            for answers, sku, _ in world.requests(6):
                for tool, more in (("recommend", {}), ("similar", {"product": sku}), ("why_not", {"product": sku})):
                    result = await client.call_tool(tool, {"answers": answers, **more})
                    world.judge(result.model_dump_json(), answers, more.get("product"))

    anyio.run(talk)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("way", [in_python, in_python_conversation, over_http, over_mcp])
def test_nothing_shown_breaks_a_must_answer_or_shows_a_private_attribute(way, seed, write, monkeypatch):
    monkeypatch.setenv("PICKWISE_TOKEN", "token")
    way(world := World(seed, write))
    assert world.shown


def test_a_private_dimension_cannot_be_weighed_and_so_read_off_the_scores(write):
    with pytest.raises(pickwise.InputError, match="no dimension"):
        World(0, write).advisor.recommend({"age": 30}, weights={"house": 1})
