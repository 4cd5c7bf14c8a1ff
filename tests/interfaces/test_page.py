"""The web page and the widget, in headless Chromium against a real server."""

import socket
import threading

import pytest
import uvicorn
from fastapi import FastAPI
from playwright.sync_api import expect

import pickwise
from support.browser import (
    DESKTOP,
    HOSTILE_STYLE,
    LONG_NAME,
    MARKUP,
    PHONE,
    Shopper,
    write_shop,
)
from support.serving import serving


@pytest.fixture(scope="module")
def server(site_folder, site):
    with serving(write_shop(site_folder, site), "--allow-origin", site) as url:
        yield url


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_whole_conversation(shopper, server, site, viewport):
    shopper.page.set_viewport_size(viewport)
    shopper.open(server)
    for name in ("Alp", "Tor", "Use these"):
        shopper.press(name)
    assert shopper.texts(".pick") == ["Up to €60 2", "Up to €120 7", "Up to €300 17"]
    assert "Noted" not in shopper.find(".log").text_content()

    shopper.say("under 60, at least 35 l")
    assert shopper.texts(".log > .note") == ["Noted: budget (up to €60) and volume (at least 35 l)."]
    assert shopper.texts(".chip.dropped") == ["Volume at least 35 l"]
    assert shopper.texts(".unmet")[0] == "Misses: volume (at least 35 l)"
    shopper.press("Raise budget to €110")
    assert shopper.names()[0] == LONG_NAME
    assert shopper.find(".offer", has_text="Raise budget").count() == 0

    shopper.press("Volume at least")
    shopper.press("I don't care")
    assert shopper.texts(".status") == ["6 products"]
    assert shopper.find(".card img").first.get_attribute("src") == f"{site}/pack.svg"
    shopper.press("Why?")
    assert "Economy" in shopper.find(".card .why").text_content()
    shopper.press("Compare")
    shopper.press("Compare with this")
    assert shopper.texts("thead th") == [f"1 {LONG_NAME}", "2 Trail 0"]
    assert shopper.sideways() == []

    shopper.press("Choose", shopper.find("tfoot td").last)
    assert shopper.names() == ["Trail 0"]
    assert shopper.page.get_by_role("link", name="View product").get_attribute("href") == f"{site}/p0"


def test_only_the_current_list_can_be_acted_on(shopper, server):
    shopper.open(server)
    shopper.press("Show results")
    shopper.press("Show more")
    assert shopper.texts(".number") == [str(number) for number in range(1, 11)]
    assert shopper.find(".offers").count() == 1
    shopper.say("under 300")
    assert shopper.texts(".number") == [str(number) for number in range(1, 6)]
    assert shopper.find(".offers").count() == 1

    shopper.press("Cheaper")
    names = shopper.names()
    assert len(names) == 5 and LONG_NAME not in names
    shopper.say("choose 2")
    assert shopper.names() == [names[1]]


def test_cards_have_badges_and_a_like_by_keyboard_says_what_was_learned(shopper, server):
    shopper.page.set_viewport_size(PHONE)
    shopper.open(server)
    shopper.press("Show results")
    badges, names = shopper.texts(".badge"), shopper.names()
    assert badges[0] == "Best match" and len(badges) == len(names)
    shopper.page.get_by_role("button", name=f"More like this: {names[1]}", exact=True).focus()
    shopper.key("Enter")
    expect(shopper.page.get_by_text(f"You like {names[1]}. I take it that you care")).to_be_in_viewport()
    assert shopper.names() != names and shopper.find(".like").count() == len(names)  # the earlier list has gone
    assert shopper.focused().startswith("Best match") and shopper.sideways() == []
    shopper.press("Choose")
    assert shopper.find(".like, .badge").count() == 0


def test_cards_leave_out_the_reasons_that_all_share(shopper, server):
    shopper.open(server)
    shopper.say("Fjell, under 300, show results")
    cards = shopper.texts(".reasons")
    assert len(cards) > 1 and all("Its price" in each and "Fjell" not in each for each in cards)
    assert shopper.texts(".shared") == ["True of each: Its brand is Fjell, as you asked."]


def test_by_keyboard_alone(shopper, server):
    shopper.open(server)
    shopper.tab_to("Alp")
    shopper.key("Space")
    shopper.tab_to("Use these")
    shopper.key("Enter")
    assert shopper.focused().startswith("Up to €60")
    shopper.tab_to("Up to €120")
    shopper.key("Enter")
    shopper.key("Tab")
    assert shopper.focused() == LONG_NAME
    shopper.tab_to("Choose")
    shopper.key("Enter")
    assert shopper.texts(".chosen h3") == [LONG_NAME]


def test_markup_stays_text_and_only_web_links_are_made(shopper, server):
    shopper.open(server)
    shopper.say(MARKUP)
    assert shopper.texts(".mine") == [MARKUP]
    for name in ("<i>Odd</i>", "Use these", "Up to €60", "Why?", "Compare", "Compare with this"):
        shopper.press(name)
    assert set(shopper.names()[:2]) == {each[2:] for each in shopper.texts("thead th")} == {MARKUP, "Tab"}
    for card in shopper.find(".card").all()[:2]:
        assert card.locator("a, img:not([src^=http])").count() == 0
    assert shopper.find(".panel i, .log b, [onerror]").count() == 0
    assert shopper.page.title() == "Backpack advisor"


def test_a_conversation_outlasts_a_reload_and_an_outage(shopper, server):
    shopper.open(server)
    shopper.say("Fjell")
    shopper.page.route("**/v1/view", lambda route: route.fulfill(status=503, json={"detail": "Down"}), times=1)
    shopper.open(server)
    shopper.press("Try again")
    assert shopper.texts(".chip") == ["Brand Fjell"]

    shopper.page.route("**/v1/view", lambda route: route.abort(), times=1)
    shopper.say("under 300")
    assert "cannot be reached" in shopper.page.get_by_role("alert").text_content()
    shopper.press("Try again")
    assert shopper.texts(".chip") == ["Brand Fjell", "Budget up to €300"]

    shopper.save(server, '{"format": 99}')
    shopper.open(server)
    assert shopper.texts(".question, .chip, .error") == ["Which brands do you like?"]


@pytest.mark.parametrize("mode", ["floating", "inline"])
def test_the_widget_on_a_shop_with_hostile_styles(shopper, server, site, site_folder, mode):
    listener = "<script>addEventListener('pickwise:choose', event => window.chosen = event.detail.product.id)</script>"
    tag = f'<script src="{server}/widget.js" data-mode="{mode}"></script>'
    (site_folder / f"{mode}.html").write_text(f"<!doctype html><title>Shop</title>{HOSTILE_STYLE}{listener}<body>{tag}")
    shopper.page.set_viewport_size(PHONE)
    shopper.page.goto(f"{site}/{mode}.html")
    if mode == "floating":
        shopper.press("Help me choose")
        assert shopper.find(".panel").bounding_box() == {"x": 0, "y": 0, **PHONE}
    shopper.settle()
    shopper.press("Show results")
    style = shopper.find(".card").first.evaluate(
        "card => ['color', 'fontSize', 'letterSpacing'].map(name => getComputedStyle(card)[name])"
    )
    assert style == ["rgb(29, 35, 33)", "16px", "normal"]
    assert shopper.sideways() == []
    shopper.press("Choose")
    assert (shopper.page.evaluate("window.chosen"), shopper.page.title()) == ("long", "Shop")
    if mode == "floating":
        shopper.page.keyboard.press("Escape")
        assert shopper.find(".panel").is_hidden() and shopper.focused() == "Help me choose"


def test_in_chinese_mounted_under_a_prefix(browser):
    shop = FastAPI()
    shop.mount("/advisor", pickwise.create_app(pickwise.load("laptops_zh")))
    server = uvicorn.Server(uvicorn.Config(shop, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        (thread := threading.Thread(target=server.run, args=[[listener]], daemon=True)).start()
        shopper = Shopper(browser, [url], PHONE, color_scheme="dark")
        try:
            shopper.open(f"{url}/advisor")
            shopper.press("玩游戏")
            shopper.press("看结果")
            shopper.press("选这款")
            assert shopper.find(".chosen").count() == 1
            assert shopper.find("html").get_attribute("lang") == "zh"
            assert shopper.faults == shopper.sideways() == []
        finally:
            shopper.page.close()
            server.should_exit = True
            thread.join()
