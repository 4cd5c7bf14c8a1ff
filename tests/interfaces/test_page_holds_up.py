"""The widget across tabs and outages, with any accent, and through a screen reader or an input method."""

import json
import time

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, RULES, Shopper, serving_files, write_shop
from support.serving import serving

GERMAN = """title: Rucksackberatung
questions: {brand: {ask: "Welche Marken?", label: Marke}, budget: {ask: "Ihr Budget?"}}
"""
CONTRAST = """node => {
  const paint = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
  const luminance = (color) => {
    paint.fillStyle = color;
    paint.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((each) => ((each / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const style = getComputedStyle(node), [text, ground] = [style.color, style.backgroundColor].map(luminance);
  return Math.max(text / ground, ground / text);
}"""


@pytest.fixture(scope="module")
def server(site_folder, site):
    kb = write_shop(site_folder, site)
    kb.write_text(RULES.replace("dialog: {", "translations: {de: de.yaml}\ndialog: {max_options: 3, "))
    (site_folder / "de.yaml").write_text(GERMAN, "utf-8")
    with serving(kb, "--allow-origin", site) as url:
        yield url


@pytest.fixture
def shop_page(site_folder, site, server):
    def write(name, settings="data-mode=inline", head="", source=f"{server}/widget.js"):
        tag = f'<script src="{source}" {settings}></script>'
        (site_folder / f"{name}.html").write_text(f"<!doctype html><html lang=en><title>Shop</title>{head}<body>{tag}")
        return f"{site}/{name}.html"

    return write


def test_tabs_share_one_conversation_until_it_has_been_idle(shopper, shop_page):
    url, conversations = shop_page("tabs"), []
    shopper.context.on("response", lambda sent: sent.url.endswith("/view") and conversations.append(sent))
    shopper.open(url)
    shopper.say("Fjell")
    other = shopper.in_tab(shopper.context.new_page())
    other.open(url)
    other.say("under 300")
    expect(shopper.find(".chip b")).to_have_text(["Fjell", "up to €300"])
    assert len({each.json()["turn"]["conversation"] for each in conversations if each.request.method == "POST"}) == 1
    other.page.close()
    for minutes, answers in ((25, 2), (50, 2), (82, 0)):  # each page is a sign of life
        shopper.page.clock.set_system_time(time.time() + 60 * minutes)
        shopper.open(url)
        assert len(shopper.texts(".chip")) == answers


def test_a_tab_that_is_come_back_to_after_the_idle_time_starts_anew(shopper, shop_page):
    shopper.open(shop_page("idle", "data-mode=inline data-idle=5"))
    shopper.say("Fjell")
    shopper.page.clock.set_system_time(time.time() + 6 * 60)
    shopper.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(shopper.find(".chip, .mine")).to_have_count(0)


def test_two_tags_on_a_page_keep_in_step(shopper, shop_page, server):
    second = f'<body><script src="{server}/widget.js" data-mode=inline></script>'
    shopper.page.goto(shop_page("two", head=second))
    expect(shopper.find(".question")).to_have_count(2)
    shopper.page.get_by_role("button", name="I don't care").first.click()
    expect(shopper.find(".chip")).to_have_text(["Brand any"] * 2)


def test_a_double_enter_does_not_answer_the_next_question_unseen(shopper, server):
    shopper.open(server)
    shopper.find(".panel").evaluate(  # from within the page, so that a busy machine does not delay it
        """panel => panel.addEventListener("focusin", ({target}) => target.matches(".pick") && setTimeout(() => {
          target.click();
          window.isPressed = true;
        }))"""
    )
    shopper.page.get_by_role("button", name="I don't care").focus()
    shopper.key("Enter")
    shopper.page.wait_for_function("() => window.isPressed")
    shopper.settle()
    assert shopper.texts(".chip") == ["Brand any"]


def test_ticks_count_without_being_confirmed(shopper, server):
    shopper.open(server)
    for name in ("Alp", "Why do you ask?", "Tor"):
        shopper.press(name)
    assert len(shopper.texts(".pick[aria-pressed=true]")) == 2
    shopper.press("Show results")
    assert shopper.texts(".chip b") == ["Alp or Tor"] and len(shopper.names()) == 5


def test_the_button_that_confirms_ticks_is_in_view(shopper, server):
    shopper.page.set_viewport_size({"width": 320, "height": 380})
    shopper.open(server)
    shopper.press("Alp")
    expect(shopper.find(".confirm")).to_be_in_viewport(ratio=1)


def test_an_answer_that_is_opened_again_is_shown_whole_and_can_be_kept(shopper, server):
    shopper.open(server)
    shopper.say("Tor or <i>Odd</i>, under 120")
    shopper.press("Budget up to")
    assert shopper.texts(".pick[aria-pressed=true] span") == ["Up to €120"]
    assert shopper.find(".numbers input").input_value() == "120"
    shopper.press("Cancel")
    assert "took that back" not in shopper.find(".log").text_content()
    shopper.press("Brand")
    assert sorted(shopper.texts(".pick[aria-pressed=true] span")) == ["<i>Odd</i>", "Tor"]
    for name in ("Alp", "Use these"):
        shopper.press(name)
    assert shopper.texts(".chip b") == ["up to €120", "Tor, <i>Odd</i>, or Alp"]


def test_all_that_is_typed_during_an_outage_arrives_in_order(shopper, server):
    shopper.open(server)
    shopper.page.route("**/v1/view", lambda route: route.abort())
    for text in ("under 60", "Fjell, under 300"):
        shopper.say(text)
    assert shopper.texts(".pending") == ["under 60", "Fjell, under 300"]
    shopper.page.unroute("**/v1/view")
    shopper.press("Try again")
    assert shopper.texts(".chip b") == ["up to €300", "Fjell"] and shopper.texts(".pending, .error") == []
    assert shopper.texts(".mine") == ["under 60", "Fjell, under 300"]


@pytest.mark.parametrize("part", ["widget/main.js", "widget/*/cards.js", "widget.css", "v1/view"])
def test_the_widget_appears_once_the_part_that_failed_can_be_had(shopper, shop_page, server, site_folder, part):
    (site_folder / "copy.js").write_bytes(shopper.page.request.get(f"{server}/widget.js").body())
    shopper.page.clock.install()
    shopper.page.route(f"**/{part}", lambda route: route.abort(), times=1)
    with shopper.page.expect_event("requestfailed"):
        shopper.page.goto(shop_page("copy", f'data-mode=inline data-server="{server}"', source="copy.js"))
    while not shopper.find(".question").count():
        assert shopper.page.evaluate("performance.now()") < 600_000
        shopper.page.clock.run_for(1000)
    expect(shopper.find(".question")).to_be_visible()
    assert shopper.texts(".error") == []


@pytest.mark.parametrize(("accent", "theme"), [("navy", "dark"), ("#ffd400", "light"), ("#e91e63", "light")])
def test_any_accent_is_readable(shopper, shop_page, accent, theme):
    shopper.open(
        shop_page(
            "accent", f"data-mode=inline data-theme={theme}", f"<style>:root {{ --pickwise-accent: {accent} }}</style>"
        )
    )
    shopper.press("Show results")
    for selector in (".card .primary", ".like", ".badge", ".status", ".mine"):
        assert shopper.find(selector).first.evaluate(CONTRAST) >= 4.5, selector


def test_a_low_window_leaves_most_of_its_height_to_the_results(shopper, server):
    shopper.page.set_viewport_size({"width": 720, "height": 340})
    shopper.open(server)
    shopper.say("Alp or Tor or Fjell, under 300, at least 20 l, show results")
    assert len(shopper.texts(".chip")) == 3 and shopper.find(".scroll").bounding_box()["height"] > 230
    expect(shopper.find(".card h3").first).to_be_in_viewport()


def test_a_card_says_whether_it_fits(shopper, server):
    shopper.open(server)
    shopper.say("under 60, at least 16 l, show results")
    matches = shopper.texts(".match")
    assert matches[:2] == ["Fits your answers"] * 2 and set(matches[2:]) == {"Near miss"}
    assert "%" not in shopper.find(".results").text_content()


def test_the_language_can_change_at_any_time_and_then_holds(shopper, shop_page):
    shopper.open(shop_page("english"))
    shopper.say("Fjell")
    shopper.page.goto(shop_page("german", "data-language=de"))
    shopper.press("Beratung starten")
    assert shopper.texts(".chip, .question") == ["Marke Fjell", "Ihr Budget?"]
    shopper.page.get_by_label("Sprache").select_option("en")
    shopper.settle()
    shopper.open(shopper.page.url)
    assert shopper.texts(".chip, .question") == ["Brand Fjell", "What is your budget?"]


def test_enter_within_an_input_method_sends_nothing(shopper, server):
    shopper.open(server)
    shopper.find(".message input").focus()
    protocol = shopper.context.new_cdp_session(shopper.page)
    protocol.send("Input.imeSetComposition", {"text": "fje", "selectionStart": 3, "selectionEnd": 3})
    shopper.key("Enter")
    assert shopper.texts(".mine") == []
    protocol.send("Input.insertText", {"text": "Fjell"})
    shopper.key("Enter")
    assert shopper.texts(".mine") == ["Fjell"]


def test_a_reply_is_added_to_a_live_log_that_is_not_busy(shopper, server):
    shopper.open(server)
    shopper.page.get_by_role("log").evaluate(
        """log => {
          const append = log.append;
          log.append = (...nodes) => {
            const spoken = nodes.filter((each) => each.ariaLive !== "off").map((each) => each.textContent);
            window.heard = [log.ariaLive, log.ariaBusy, ...spoken];
            append.apply(log, nodes);
          };
        }"""
    )
    shopper.press("Show results")
    assert shopper.page.evaluate("heard")[:3] == ["polite", "false", "27 products fit."]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(shopper, server, shop_page, theme):
    shopper.page.emulate_media(color_scheme=theme)
    if theme == "light":
        shopper.open(server)
    else:
        shopper.page.set_viewport_size(PHONE)
        shopper.page.goto(shop_page("floating", "data-theme=dark"))
        shopper.press("Help me choose")
    for steps in (
        ["Alp"],
        ["Use these"],
        ["Up to €60", "Brand", "Cancel", "Why?", "Compare", "Compare with this"],
        ["Choose"],
    ):
        for name in steps:
            shopper.press(name)
        assert shopper.serious_faults() == [], steps


def test_on_a_shopify_page_a_link_leads_to_the_variant_whose_price_is_shown(browser, tmp_path):
    (tmp_path / "export.csv").write_text(
        "Handle,Title,Option1 Name,Option1 Value,Variant Price\nlock,Lock,Size,Large,55\nlock,,,Mini,45\n"
    )
    (tmp_path / "kb.yaml").write_text(
        "catalog: {source: export.csv}\nquestions: {budget: {attribute: price, match: at_most}}\n"
    )
    (tmp_path / "products").mkdir()
    variants = [{"id": 71, "options": ["Large"]}, {"id": 72, "options": ["Mini"]}]
    (tmp_path / "products" / "lock.js").write_text(json.dumps({"handle": "lock", "variants": variants}))
    with serving_files(tmp_path) as site, serving(tmp_path / "kb.yaml", "--allow-origin", site) as server:
        tag = f'<script src="{server}/widget.js" data-mode=inline></script>'
        (tmp_path / "index.html").write_text(f"<script>Shopify = {{}}</script><body>{tag}")
        shopper = Shopper(browser, [server, site])
        shopper.open(site)
        shopper.say("under 50")
        assert shopper.texts(".price dd") == ["45"]
        expect(shopper.find(".card h3 a")).to_have_attribute("href", f"{site}/products/lock?variant=72")
        shopper.context.close()
