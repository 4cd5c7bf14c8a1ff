"""Numbers, money, plurals and lists, as each language writes them."""

import pytest
from babel import lists, numbers

from pickwise.language import LANGUAGES
from pickwise.language.wording.phrases import Phrases
from pickwise.quantities import format_quantity


@pytest.mark.parametrize(
    ("number", "unit", "language", "text"),
    [
        (3306, "$", "en", "$3,306"),
        (3306, "USD", "en", "$3,306"),
        (0.9, "$", "en", "$0.90"),
        (0.004, "$", "en", "$0.004"),
        (-5, "$", "en", "-$5"),
        (1200, "CHF", "en", "CHF 1,200"),
        (9.5, "euros", "en", "9.50 euros"),
        (1299.5, "EUR", "de", "1.299,50 €"),
        (1.25, "kg", "it", "1,25 kg"),
        (5999, "元", "zh", "5,999元"),
        (1.5, "万元", "zh", "1.5万元"),
        (2019, None, "de", "2019"),
        (2019, "年", "zh", "2019年"),
        (25000, None, "de", "25.000"),
    ],
)
def test_a_quantity_is_written_as_its_language_does(number, unit, language, text):
    assert format_quantity(number, unit, language).replace("\u00a0", " ") == text


@pytest.mark.parametrize("language", LANGUAGES)
def test_money_and_lists_are_those_of_babel(language):
    for amount in (0.9, 12.34, 1234567.89):
        assert format_quantity(amount, "EUR", language) == numbers.format_currency(amount, "EUR", locale=language)
    for texts in (["a", "{b}"], ["a", "b", "c"], ["a", "b", "c", "d"]):
        assert Phrases(language, {}).listed(texts) == lists.format_list(texts, locale=language)
        assert Phrases(language, {}).listed(texts, "or") == lists.format_list(texts, "or", locale=language)


def test_a_count_takes_its_plural_and_its_marks():
    say = Phrases("de", {}).say
    assert [say("products", count=count) for count in (0, 1, 1200)] == ["0 Produkte", "1 Produkt", "1.200 Produkte"]


def test_an_authors_conjunction_holds_for_long_lists_too():
    assert Phrases("en", {"and": "{first} & {second}"}).listed(["a", "b", "c"]) == "a, b & c"


def test_a_template_keeps_its_style_and_a_name_or_link_its_digits(load):
    kb = """
        language: de
        catalog: {source: products.csv, name: "Nr. {product.size}", url: "https://example.org/{product.size}"}
        questions:
          budget: {attribute: price, match: at_most, because: "{product.price} / {product.price:,.2f}"}
    """
    product = load(kb, "size,price\n1.5,1299.5\n").recommend({"budget": 2000}).products[0]
    assert (product.name, product.url) == ("Nr. 1.5", "https://example.org/1.5")
    assert product.reasons == ["1299,5 / 1.299,50"]
