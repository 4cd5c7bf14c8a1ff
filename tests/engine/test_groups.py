"""A grouped catalog gives what its ungrouped twin gives, with each product's best variant kept."""

import random

import pytest

KB = """
catalog:
  source: products.csv
  id: sku
  group: family
  available: product.price > 3
  attributes:
    family: {type: text}
    price: {}
    size: {}
    tags: {type: list}
questions:
  budget: {attribute: price, match: at_most, suggest: [10, 50, 400]}
  size: {attribute: size}
  tags: {attribute: tags, match: any}
utility:
  economy: {score: {price: lower}}
"""


def table(chance, families):
    rows = [
        f'f{family},{chance.randint(1, 500)},{chance.choice("SML")},"t{chance.randrange(60)},t{chance.randrange(60)}"'
        for family in range(families)
        for _ in range(chance.choice([63, 64, 65, 140]) if family % 50 == 7 else chance.randint(1, 7))
    ]
    chance.shuffle(rows)
    return "sku,family,price,size,tags\n" + "".join(f"{number},{row}\n" for number, row in enumerate(rows))


def best_of_each(rows, answers):
    best = {}
    for row in sorted(rows, key=lambda row: row["price"]):
        fits = row["price"] <= answers.get("budget", 500) and row["size"] == answers.get("size", row["size"])
        if fits and row["price"] > 3 and ("tags" not in answers or answers["tags"] in row["tags"]):
            best.setdefault(row["family"], row["sku"])
    return list(best.values())


@pytest.mark.parametrize("families", [5, 60, 3000])
def test_results_and_counts_are_of_products(load, families):
    text = table(random.Random(families), families)
    cells = (line.replace('"', "").split(",") for line in text.splitlines()[1:])
    rows = [{"sku": c[0], "family": c[1], "price": int(c[2]), "size": c[3], "tags": c[4:]} for c in cells]
    advisor = load(KB, text)
    for answers in ({}, {"budget": 300}, {"size": "M"}, {"budget": 450, "size": "S"}):
        result, expected = advisor.recommend(answers), best_of_each(rows, answers)
        assert (result.count, [product.id for product in result.products]) == (len(expected), expected[:10])
        for name, counts in advisor.counts(answers).items():
            for option, count in list(counts.items())[:4]:
                assert count == len(best_of_each(rows, answers | {name: option})), (answers, name, option)


def test_no_product_is_shown_twice_or_as_its_own_likeness(load):
    advisor = load(KB, table(random.Random(1), 30))
    result = advisor.recommend({"budget": 30}, top=25)
    families = [product.attributes["family"] for product in result.products + result.alternatives]
    assert result.alternatives and len(set(families)) == len(families) == 25
    assert families[0] not in [each.attributes["family"] for each in advisor.similar(result.products[0].id, top=50)]


def test_a_row_without_a_group_stands_alone(load):
    text = "sku,family,price,size,tags\n1,a,9,S,x\n2,A,8,S,x\n3,,7,S,x\n4,,6,S,x\n"
    assert [product.id for product in load(KB, text).recommend({}).products] == list("432")
