"""The shortcuts that only large catalogs take give what a plain calculation gives."""

import numpy as np
import pandas as pd
import pytest

import pickwise

ROWS = 24_000
KNOWLEDGE_BASE = """
catalog:
  id: id
  group: family
  attributes: {rent: {}, charges: {}, light: {}, quiet: {}}
questions:
  income: {type: number}
  brightness: {attribute: light, match: at_least, suggest: [2, 8]}
filters:
  affordable: {require: product.rent + product.charges <= income / 3}
utility:
  light: {score: {light: {0: 0, 10: 10}}}
  quiet: {score: {quiet: {0: 0, 10: 10}}}
"""


@pytest.fixture(scope="module")
def flats():
    chance = np.random.default_rng(0)
    table = pd.DataFrame(chance.integers(11, size=(ROWS, 2)), columns=["light", "quiet"])
    charges = np.where(chance.random(ROWS) < 0.2, np.nan, chance.integers(200, size=ROWS))
    rent = chance.integers(100, 200, ROWS) * (1 + table.light + table.quiet)
    return table.assign(id=range(ROWS), family=chance.integers(ROWS // 4, size=ROWS), rent=rent, charges=charges)


@pytest.fixture(scope="module")
def advisor(flats, tmp_path_factory):
    path = tmp_path_factory.mktemp("flats") / "flats.yaml"
    path.write_text(KNOWLEDGE_BASE)
    return pickwise.load(path, catalog=flats)


@pytest.mark.parametrize("income", [900, 2400, 6000, 30_000])
@pytest.mark.parametrize("light", [0, 1, 3])
def test_unlike_variants_are_ranked_and_counted_as_products(flats, advisor, income, light):
    fitting = flats[flats.rent + flats.charges <= income / 3]
    ranked = fitting.assign(score=light * fitting.light + fitting.quiet).sort_values(
        ["score", "id"], ascending=[False, True]
    )

    result = advisor.recommend({"income": income}, top=30, weights={"light": light, "quiet": 1})

    assert [int(product.id) for product in result.products] == ranked.drop_duplicates("family").id[:30].tolist()
    assert result.count == fitting.family.nunique()
    expected = {least: fitting[fitting.light >= least].family.nunique() for least in (2, 8)}
    assert advisor.counts({"income": income})["brightness"] == expected


@pytest.mark.parametrize("top", [10, 300])
def test_similar_products_are_found_wherever_they_lie(tmp_path, top):
    chance, traits = np.random.default_rng(0), list("abcdef")
    table = pd.DataFrame(chance.choice([f"kind{at}" for at in range(40)], (ROWS, len(traits))), columns=traits)
    table = table.assign(id=range(ROWS), margin=chance.permutation(ROWS))
    (path := tmp_path / "kb.yaml").write_text(
        "catalog: {id: id, attributes: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, margin: {private: true}}}\n"
        "questions: {a: {attribute: a}}\n"
        "utility: {profit: {score: {margin: higher}, private: true}}"
    )
    ranked = table.assign(shared=(table[traits] == table.loc[0, traits]).sum(axis=1)).drop(0)

    found = pickwise.load(path, catalog=table).similar("0", top=top)

    assert [int(each.id) for each in found] == ranked.nlargest(top, ["shared", "margin"]).id.tolist()
