"""Filters, options' help and a kept choice, on the page and in the terminal."""

import json

import pytest

import pickwise
from support.dialogs import SHOP, act, talk
from support.documentation import run
from support.laptops import LAPTOP_CATALOG, LAPTOPS
from support.serving import serving

HELP = "It needs a <b>graphics</b> card."
WITH_HELP = SHOP.replace("gaming: Gaming,", f"gaming: {{label: Gaming, help: {HELP}}},")
TOUCH = act("filter", attribute="touch", value=True)


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    (folder / "products.csv").write_text(LAPTOPS)
    (folder / "kb.yaml").write_text(WITH_HELP + LAPTOP_CATALOG)
    return folder / "kb.yaml"


@pytest.fixture(scope="module")
def server(kb):
    with serving(kb) as url:
        yield url


def resume(shopper, server, turn):
    shopper.open(server)
    shopper.save(server, json.dumps(turn.state))
    shopper.open(server)


def test_a_filter_is_a_chip_that_removes_it(shopper, server, kb):
    resume(shopper, server, talk(pickwise.load(kb), TOUCH))
    assert (shopper.texts(".chip.filter"), shopper.texts(".status")) == (["Touch yes"], ["2 products"])
    shopper.press("Remove: Touch (yes)")
    assert (shopper.texts(".chip"), shopper.texts(".status")) == ([], ["6 products"])


def test_the_page_shows_an_option_s_help_as_text(shopper, server, kb):
    resume(shopper, server, talk(pickwise.load(kb), act("ask", question="usage")))
    assert shopper.texts(".pick em") == [HELP]


def test_an_answer_that_is_set_aside_says_so(shopper, server, kb):
    resume(shopper, server, pickwise.load(kb).start({"usage": "office", "streaming": True}))
    assert shopper.texts(".chip.set_aside") == ["Streaming yes set aside"]


def test_a_choice_outlasts_a_reload_and_fires_only_once(shopper, server):
    shopper.page.add_init_script("addEventListener('pickwise:choose', () => (localStorage.fired += 'x'))")
    shopper.open(server)
    shopper.page.evaluate("localStorage.fired = ''")
    shopper.press("Show results")
    shopper.press("Choose")
    chosen = shopper.names()
    shopper.open(server)
    assert shopper.names() == chosen and shopper.page.evaluate("localStorage.fired") == "x"


def test_the_widget_names_its_language_in_the_first_request(shopper, server):
    tag = '<body><script src="widget.js" data-mode="page" data-language="en"></script>'
    shopper.page.route(f"{server}/shop", lambda route: route.fulfill(body=tag, content_type="text/html"))
    with shopper.page.expect_request("**/v1/view") as first:
        shopper.open(f"{server}/shop")
    assert first.value.post_data_json == {"language": "en"}


def test_the_terminal_shows_the_filters_and_an_option_s_help(kb, tmp_path):
    turn = talk(pickwise.load(kb), act("filter", attribute="touch", value=False), act("ask", question="usage"))
    (saved := tmp_path / "saved.json").write_text(json.dumps(turn.state))
    output = run("chat", kb, "--resume", saved).stdout
    assert "Filters: Touch (no)" in output and HELP in output
