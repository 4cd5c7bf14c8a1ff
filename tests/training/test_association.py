import json
import random
from itertools import combinations

import pytest

import pickwise
from pickwise.cf_fallback.scorers.association import AssociationRules
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.event_table import EventTable
from pickwise.cf_fallback.scorers.inputs.profile import profile_of
from pickwise.cf_fallback.store.records import Event
from pickwise.errors import InputError
from pickwise.training.association import find_rules
from support.documentation import run

SHOP = """
catalog: {source: products.csv, id: sku, name: "{product.brand} {product.price}", attributes: {brand: {}, price: {}}}
questions: {}
history: {store: history.db}
"""


def bought(*baskets):
    return [Event(each, "purchase", user="u", basket=str(at)) for at, basket in enumerate(baskets) for each in basket]


def sides(rules):
    return {"".join(rule.left) + ">" + "".join(rule.right) for rule in rules}


def subsets(items):
    return [part for size in range(1, len(items) + 1) for part in combinations(items, size)]


@pytest.mark.parametrize("seed", range(20))
def test_the_rules_are_those_that_counting_finds(seed):
    chance = random.Random(seed)
    baskets = [chance.choices("abcdefg", k=chance.randint(1, 9)) for _ in range(chance.choice([3, 64, 100, 200]))]
    support, confidence, size = chance.choice([1, 7, 20]), chance.choice([0, 55, 100]), len(baskets)
    counts = {items: sum(set(items) <= set(basket) for basket in baskets) for items in subsets("abcdefg")}
    expected = {}
    for items, count in counts.items():
        for left in subsets(items)[:-1]:
            right, sure = tuple(each for each in items if each not in left), count / (counts[left] or 1)
            if 100 * count >= support * size and 100 * count >= confidence * counts[left]:
                expected[left, right] = pytest.approx((count / size, sure, sure * size / counts[right]))
    found = find_rules(bought(*baskets), support / 100, confidence / 100)
    assert {(tuple(rule.left), tuple(rule.right)): rule[2:] for rule in found} == expected
    assert len(found) == len(expected)


def test_without_baskets_a_person_is_a_transaction_and_views_stay_out():
    events = [Event("a", "purchase", 1, "u"), Event("b", "choose", 2, "u"), Event("c", "view", 3, "u")]
    assert sides(find_rules(events, 1, 1)) == {"a>b", "b>a"}
    assert sides(find_rules([each._replace(event="view") for each in events[1:]], 1, 1)) == {"b>c", "c>b"}


def test_ratings_above_a_persons_own_mean_make_a_transaction():
    given = {"harsh": (2, 2, 1), "kind": (5, 5, 4), "flat": (3, 3, 3)}
    events = [
        Event(p, "rating", user=user, rating=r) for user in given for p, r in zip("abc", given[user], strict=True)
    ]
    assert sides(find_rules(events, 1, 1)) == {"a>b", "b>a"}


@pytest.mark.parametrize("length", [18, 60, 2000])
def test_an_explosion_is_refused(length):
    with pytest.raises(InputError, match=r"too low.*limit"):
        find_rules(bought(map(str, range(length))), 0.1, 0.5)


@pytest.mark.parametrize("shares", [(0, 0.5), (5, 0.5), (float("nan"), 0.5), (0.1, 50), (0.1, -1)])
def test_what_is_no_share_is_refused(shares):
    with pytest.raises(InputError, match="share"):
        find_rules(bought("ab"), *shares)


def test_the_command_gives_ids_in_json_and_names_in_the_table(write):
    path = write(SHOP)
    assert "no events" in run("rules", path).stderr
    pickwise.load(path).memory.store.add_events(bought("ab", "ab", "b", ["c", "gone"]))
    assert json.loads(run("rules", path, "--support", 0.5, "--confidence", 0.9, "--json").stdout) == [
        {"if": ["a"], "then": ["b"], "support": 0.5, "confidence": 1, "lift": pytest.approx(4 / 3)}
    ]
    table = [" ".join(line.split()) for line in run("rules", path, "--top", 2).stdout.splitlines()]
    assert table[0] == "4 rules; the strongest 2"
    assert table[3] == "Acer 400 Acer 700 50% 100% 1.3"
    assert table[4:] in (["Dell 900 gone 25% 100% 4.0"], ["gone Dell 900 25% 100% 4.0"])
    assert "No rule" in run("rules", path, "--support", 0.9).stdout


def test_a_product_scores_support_times_confidence_over_the_rules_that_apply(load):
    events, places = bought("abc", "abc", "ac", "ab", "de", "de"), {each: at for at, each in enumerate("abcdef")}
    data = Dataset(load(SHOP).knowledge_base, EventTable.of(events), {}, 0, places)
    scorer = AssociationRules(AssociationRules.fit(data), data.index)
    scores = scorer.score(profile_of(data.index, "v", bought("ab"), {}, 0))
    assert scores[data.index.number_of("c")] == pytest.approx(3 / 6 * 3 / 4 + 2 * (2 / 6 * 2 / 3))  # a, b, a with b
    assert scores[data.index.number_of("e")] == 0
