"""Private attributes and unavailable products reach no shopper and no anonymous caller."""

import json
import random
import re
from contextlib import ExitStack

import pytest

import pickwise
from support import commands
from support.dialogs import act, listed, talk
from support.documentation import run

KB = """
catalog:
  source: products.csv
  id: sku
  name: "{product.model}"
  available: product.live
  attributes:
    model: {}
    brand: {}
    tags: {type: list}
    size: {type: number}
    price: {type: number}
    margin: {type: number, private: true}
    floor: {type: number, private: true}
    supplier: {private: true}
    live: {type: boolean, private: true}
questions:
  offer: {type: number}
  model: {attribute: model, priority: 9}
  brand: {attribute: brand, match: prefer}
  avoid: {attribute: tags, match: none, priority: must, required: false}
  size: {attribute: size, type: choice}
  budget: {attribute: price, match: at_most}
  span: {type: range}
filters:
  above_floor: {require: offer >= product.floor}
  in_span: {require: product.price - product.margin >= span.min and product.floor * 2 <= span.max}
utility:
  economy: {score: {price: lower}}
  profit: {score: {margin: {0: 0, 1000: 10}}}
"""
# Private numbers and all values of unavailable products carry a marker. Public prices are whole and under 1000.
MARKER = re.compile(r"zzq|\d\.7319|8,?317|[45]\d\d\.\d\d", re.IGNORECASE)
SAID = ["results", "more", "cheaper", "a", "1", "2", "why 1", "compare 1 and 2", "skip", "continue", "answers", "help"]
SAID += ["why not the launch", "what about the launch?", "compare launch and 1", "choose launch", "launch", "lanch"]
SAID += ["like the launch but cheaper", "similar to the launch", "why not id u0", "choose id u1", "change model"]


def shop_table(chance):
    def private():
        return f"{chance.randint(400, 599)}.7319,{chance.randint(400, 599)}.7319,ZZQ supplier"

    rows = [
        f"p{at},Item{at},{chance.choice('AB')},{chance.choice(['red', 'oak'])},{at % 3},{chance.randint(600, 999)},"
        f"{private()},yes"
        for at in range(8)
    ]
    rows += [f"u{at},Launch ZZQ{at},ZZQ brand,ZZQ tag,8317{at},8317{at},{private()},no" for at in range(3)]
    return "\n".join(["sku,model,brand,tags,size,price,margin,floor,supplier,live", *chance.sample(rows, len(rows))])


def some_answers(chance):
    answers = {"offer": 1, "model": f"Item{chance.randrange(8)}", "budget": chance.choice([5, 800])}
    answers |= {"avoid": ["oak"], "span": {"min": 700, "max": 701}, "brand": "Launch", "size": 77}
    return {name: value for name, value in answers.items() if chance.random() < (0.1 if name in "brand size" else 0.5)}


@pytest.fixture
def client_of():
    """Clients that are entered, and so keep one thread and event loop for all their requests."""
    testclient = pytest.importorskip("fastapi.testclient", reason="needs the server extra")
    with ExitStack() as stack:
        yield lambda advisor: stack.enter_context(testclient.TestClient(pickwise.create_app(advisor)))


@pytest.mark.parametrize("seed", range(4))
def test_no_marker_reaches_a_shopper_or_an_anonymous_caller(load, client_of, seed):
    chance = random.Random(seed)
    advisor = load(KB, shop_table(chance))
    client, received = client_of(advisor), [json.dumps(advisor.tool_schema())]

    def post(route, **body):
        response = client.post(f"/v1/{route}", json=body)
        assert response.status_code in (200, 422)
        received.append(response.text)
        return response.json()

    for _ in range(10):
        answers, product = some_answers(chance), chance.choice(["u0", "u1", "p0"])
        for name, more in {
            "recommend": {},
            "counts": {},
            "why_not": {"product": product},
            "similar": {"product": product},
        }.items():
            post(name, answers=answers, **more)
            try:
                received.append(json.dumps(advisor.call_tool(name, {"answers": answers, **more})))
            except pickwise.InputError as refusal:
                received.append(str(refusal))
        state = post("chat", answers=answers).get("state") or post("chat")["state"]
        direct = [act("why", product=product), act("choose", product=product), act("compare", products=[product, "p1"])]
        direct.append(act("critique", product=product, attribute="price", direction="less"))
        direct += [
            act("about"),
            act("about", product=product),
            act("chat", kind="thanks"),
            act("define", term="launch"),
        ]
        for name in ("size", chance.choice(["margin", "supplier", "model", "tags"])):
            direct += [act("about", attribute=name), act("sort", attribute=name, direction="more")]
            direct += [act("filter", attribute=name, value=value) for value in ("launch", {"min": 2}, None)]
        for message in chance.choices([*SAID, *direct], k=20):
            if chance.random() < 0.2:  # the caller holds the state, and may claim to have seen anything
                state = state | {"shown": ["u0", "u1", "u2"], "critiques": [["u0", "price", "less"]]}
                state |= {"spoken_of": "u0", "chosen": chance.choice(["u1", None]), "sort": ["margin", "more"]}
                state |= {"filters": {"margin": {"min": 500}, "brand": ["ZZQ brand"]}}
            state = post("view", state=state, message=message).get("turn", {}).get("state", state)
    assert sum("Item" in text for text in received) > 50
    marked = filter(None, (MARKER.search(unscored(text)) for text in received))
    assert [found.string[: found.end()][-70:] for found in marked] == []


def unscored(text):
    return re.sub(r"\b0\.\d+|[0-9a-f]{24}", "", text)


@pytest.fixture
def advisor(load):
    return load(KB, shop_table(random.Random(0)))


def test_a_repair_waives_an_answer_where_its_number_would_be_private(advisor):
    repairs = advisor.recommend({"model": "Item1", "offer": 1}).repairs
    assert [repair.changes for repair in repairs] == [{"offer": None}]


def test_check_warns_that_a_private_number_can_be_probed(advisor):
    findings = json.loads(run("check", advisor.knowledge_base.path, "--json").stdout)
    assert sum(each["code"] == "private-probe" for each in findings) == 2


@pytest.mark.parametrize(("setting", "warnings"), [("", 3), (", private: false", 2), (", private: true", 2)])
def test_check_warns_of_a_public_formula_over_a_private_attribute(write, setting, warnings):
    text = KB.replace("    tags:", f"    room: {{formula: product.price - product.floor{setting}}}\n    tags:", 1)
    findings = json.loads(run("check", write(text, shop_table(random.Random(0))), "--json").stdout)
    assert sum(each["code"] == "private-probe" for each in findings) == warnings


def test_the_score_leaves_private_dimensions_out_and_the_order_does_not(load):
    table = "sku,model,brand,tags,size,price,margin,floor,supplier,live\n"
    table += "".join(f"{sku},M,B,t,1,{price},{margin},0,s,yes\n" for sku, price, margin in ["a10", "b29", "c30"])
    advisor = load(KB.replace("1000: 10", "9: 10"), table)
    products = advisor.recommend({}).products
    assert [(each.id, each.score, each.scores) for each in products] == [
        ("b", 0.5, {"economy": 0.5}),
        ("a", 1.0, {"economy": 1.0}),
        ("c", 0.0, {"economy": 0.0}),
    ]
    assert "Economy: 50%, which counts for 100%" in talk(advisor, "results", "why 1").text


def test_over_http_only_the_token_shows_that_an_unavailable_product_exists(advisor, monkeypatch):
    testclient = pytest.importorskip("fastapi.testclient", reason="needs the server extra")
    monkeypatch.setenv("PICKWISE_TOKEN", "token")
    client = testclient.TestClient(pickwise.create_app(advisor))
    for route in ("/v1/why_not", "/v1/similar"):
        hidden, absent = (client.post(route, json={"product": each}).text.replace(each, "") for each in ("u0", "x9"))
        assert hidden == absent
        assert client.post(route, json={"product": "u0"}, headers={"Authorization": "Bearer token"}).status_code == 200


def test_an_unavailable_product_is_refused_like_one_that_never_was(advisor):
    def refusal(call, product):
        with pytest.raises(pickwise.InputError) as raised:
            call(product)
        return str(raised.value).replace(product, "")

    for call in (
        lambda product: advisor.call_tool("why_not", {"product": product}),
        lambda product: advisor.call_tool("similar", {"product": product}),
        lambda product: talk(advisor, act("why", product=product)),
        lambda product: talk(advisor, act("about", product=product)),
    ):
        assert refusal(call, "u0") == refusal(call, "x9")


def reply_without(advisor, word, action):
    """Return what an action gets, as a turn's text or as an error, without the word that the caller gave."""
    try:
        return talk(advisor, "results", action).text.replace(word, "")
    except pickwise.InputError as refusal:
        return str(refusal).replace(word, "")


@pytest.mark.parametrize(
    "action",
    [
        lambda name: act("about", attribute=name),
        lambda name: act("about", product="p0", attribute=name),
        lambda name: act("define", term=name),
        lambda name: act("sort", attribute=name, direction="less"),
        lambda name: act("filter", attribute=name, value={"min": 500}),
        lambda name: act("filter", attribute=name, value=None),
    ],
)
def test_a_private_attribute_gets_the_same_reply_as_an_unknown_one(load, action):
    table = shop_table(random.Random(0))
    private = load(KB.replace("    margin: {", "    margin: {help: What we earn., "), table)
    renamed = load(KB.replace("margin", "gain"), table.replace("margin", "gain"))
    assert reply_without(private, "margin", action("margin")) == reply_without(renamed, "margin", action("margin"))


@pytest.mark.parametrize(
    "action",
    [
        lambda value: act("filter", attribute="tags", value=value),
        lambda value: act("filter", attribute="tags", value={"not": [value]}),
        lambda value: act("define", term=value),
    ],
)
def test_a_value_of_unavailable_products_gets_the_same_reply_as_an_unknown_one(advisor, action):
    hidden, absent = (reply_without(advisor, value, action(value)) for value in ("ZZQ tag", "QQY tag"))
    assert hidden == absent


def test_the_shop_s_own_program_may_still_ask_about_an_unavailable_product(advisor):
    assert [each.rule for each in advisor.why_not("u0", {"budget": 5})] == ["available"]
    assert not MARKER.search(" ".join(reason for each in advisor.similar("u0") for reason in each.reasons))
    assert advisor.recommend({"model": "Launch ZZQ0"}).dropped == ["model"]
    for call in (advisor.start, lambda answers: advisor.call_tool("recommend", {"answers": answers})):
        with pytest.raises(pickwise.InputError, match="does not offer"):
            call({"model": "Launch ZZQ0"})


@pytest.mark.parametrize("change", [lambda row: row.replace("yes", "no"), lambda row: ""], ids=["sold out", "removed"])
def test_a_product_that_was_shown_is_no_longer_available(load, change):
    table = shop_table(random.Random(0))
    turn = talk(load(KB, table), "results")
    first = listed(turn)[0]
    later = load(KB, "\n".join(change(row) if row.startswith(first) else row for row in table.splitlines()))
    for message in ("I'll take the first one", "why 1", "compare 1 and 2"):
        reply = talk(later, message, after=turn)
        assert reply.text.startswith("That product is no longer available.") and not reply.done
    reply = talk(later, "results", act("choose", product=first), after=turn)
    assert reply.text.startswith("That product is no longer available.") and not reply.done


UNDECLARED = """
    catalog: {source: products.csv, id: sku, name: "{product.name}", available: product.stock > 0}
    questions: {kind: {attribute: kind}}
    utility: {economy: {score: {price: lower}}}
"""
BICYCLES = "sku,name,kind,price,margin,stock\nB1,City,Bike,400,31,3\nB2,Tour,Bike,400,77,2"


def test_without_attributes_only_named_columns_are_public(load):
    advisor = load(UNDECLARED, BICYCLES)
    assert advisor.recommend({}).products[0].attributes == {"sku": "B1", "name": "City", "kind": "Bike", "price": 400}
    assert not re.search("margin|stock", talk(advisor, "results", "compare 1 and 2").model_dump_json(), re.I)
    wider = load(UNDECLARED, BICYCLES.replace("77", "32") + "\nB3,Race,Bike,400,99,9")
    assert len({product.score for product in wider.similar("B1")}) == 1


def test_the_author_sees_unnamed_columns_and_is_told_that_shoppers_do_not(write):
    output = " ".join(run("catalog", write(UNDECLARED, BICYCLES)).stdout.split())
    assert "31 to 77" in output and "Shoppers do not see margin, stock" in output


def test_the_terminal_shows_no_scores_that_contradict_the_order(tmp_path):
    (tmp_path / "p.csv").write_text("name,size,fee\nLarge,9,1\nSmall,2,8\n", "utf-8")
    knowledge = """
catalog: {source: p.csv, name: "{product.name}", attributes: {name: {}, size: {type: number}, fee: {type: number}}}
questions: {size: {attribute: size, match: at_least}}
utility: {room: {score: {size: higher}}, earnings: {weight: WEIGHT, score: {fee: higher}, private: true}}
"""
    for weight, first, has_scores in (("0.1", "Large", True), ("9", "Small", False)):
        (tmp_path / "kb.yaml").write_text(knowledge.replace("WEIGHT", weight), "utf-8")
        shown = commands.run("recommend", tmp_path / "kb.yaml").output
        assert f"1  {first}" in shown and ("Score" in shown) == has_scores
