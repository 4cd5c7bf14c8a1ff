"""The widget on a shop's own pages: a second origin with a strict content security policy, in Chromium and Firefox."""

import pytest

from support.browser import DESKTOP, PHONE, serving_files, write_shop
from support.serving import eventually, serving
from support.two_browsers import chromium_tab, firefox_tab

LAYOUTS = {
    "flex-row": ".holder { display: flex }",
    "centred-column": ".holder { display: flex; flex-direction: column; align-items: center }",
    "centred-grid": ".holder { display: grid; place-items: center }",
    "float": ".holder { float: left }",
    "wrapper-in-a-row": "main { display: flex }",
}
WATCHER = """
window.violations = [];
addEventListener("securitypolicyviolation", (event) => violations.push(event.blockedURI));
addEventListener("pageshow", (event) => (window.isFromCache = event.persisted));
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Returns a function that writes a page, and gives its address."""
    folder = tmp_path_factory.mktemp("shop")
    with serving_files(folder) as site, serving(write_shop(folder, site), "--allow-origin", site) as server:
        (folder / "watch.js").write_text(WATCHER)

        def page(name, style="", mode="inline"):
            (folder / f"{name}.css").write_text(
                f"body {{ margin: 8px }} footer {{ clear: both; height: 3000px }} {style}"
            )
            (folder / f"{name}.html").write_text(
                f"<!doctype html><title>Shop</title><link rel=stylesheet href={name}.css><script src=watch.js></script>"
                f'<main><div class=holder><script src="{server}/widget.js" data-mode={mode} defer></script></div>'
                "</main><footer></footer>"
            )
            (folder / f"{name}.html.policy").write_text(
                f"default-src 'none'; script-src 'self' {server}; style-src 'self' {server}; connect-src {server}; "
                "img-src 'self'; require-trusted-types-for 'script'"
            )
            return f"{site}/{name}.html"

        yield page


@pytest.fixture(scope="module", params=[chromium_tab, firefox_tab], ids=["chromium", "firefox"])
def browser(request):
    with request.param() as tab:
        yield tab


@pytest.fixture
def tab(browser):
    browser.resize(DESKTOP)
    yield browser
    assert browser.run("violations") == []
    browser.run("[localStorage.clear(), sessionStorage.clear()]")


def visit(tab, url):
    tab.goto(url)
    tab.settle()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_inline_widget_has_room_in_any_layout_and_takes_no_more(shop, tab, layout):
    visit(tab, shop(layout, LAYOUTS[layout]))
    tab.press("Show results")
    assert len(tab.texts(".card")) == 5 and tab.box(".panel")["width"] >= 700
    tab.resize(PHONE)
    assert 300 <= tab.box(".panel")["width"] <= PHONE["width"] - 16
    assert tab.run("document.documentElement.scrollWidth <= innerWidth")


def test_the_shop_scrolls_once_the_inline_widget_cannot(shop, tab):
    visit(tab, shop("long"))
    tab.press("Show results")
    tab.run("scrollTo(0, 0)")
    tab.each(".scroll", "each.scrollTop = each.scrollHeight")
    eventually(lambda: tab.wheel_over(".scroll", 120) or tab.run("scrollY") > 0, 10)


def test_back_shows_the_answers_of_the_later_page_and_loses_none(shop, tab):
    visit(tab, shop("first"))
    tab.say("Fjell")
    visit(tab, shop("second"))
    tab.press("Up to €300")
    tab.run("history.back()")
    eventually(lambda: tab.run("location.pathname == '/first.html' && window.isFromCache"), 20)
    eventually(lambda: tab.texts(".chip b") == ["Fjell", "up to €300"], 20)
    tab.say("at least 20 l")
    visit(tab, shop("second"))
    assert tab.texts(".chip b") == ["Fjell", "up to €300", "at least 20 l"]


def test_the_floating_panel_stays_as_it_was_on_the_next_page(shop, tab):
    tab.goto(shop("one", mode="floating"))
    tab.press("Help me choose")
    tab.say("Tor")
    visit(tab, shop("two", mode="floating"))
    assert tab.texts(".panel:not([hidden]) .chip b") == ["Tor"]
    assert tab.run("document.activeElement == document.body")
    tab.press("✕")
    tab.goto(shop("one", mode="floating"))
    eventually(lambda: tab.texts(".launcher:not([hidden])"), 20)
