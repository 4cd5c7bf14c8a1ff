"""Headless Chromium, a made-up backpack shop, and a shopper who uses the page."""

import csv
import shutil
import sys
import threading
from contextlib import contextmanager
from copy import copy
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

DESKTOP, PHONE = {"width": 1100, "height": 800}, {"width": 360, "height": 740}
AXE = Path(sys.prefix, "node_modules", "axe-core", "axe.min.js")
MARKUP = "<img src=x onerror=document.title='ran'><b>Bold</b>"
LONG_NAME = "Expedition Pro with a detachable daypack and rain cover " + "XL" * 30
RULES = """\
title: Backpack advisor
catalog:
  source: packs.csv
  id: id
  name: "{product.name}"
  url: "{product.link}"
  image: "{product.photo}"
  show: [price, volume, brand]
  attributes:
    name: {type: text}
    link: {type: text}
    photo: {type: text}
    brand: {}
    price: {type: number, unit: EUR, less: [cheaper]}
    volume: {type: number, unit: l}
questions:
  brand: {ask: "Which brands do you like?", attribute: brand, multiple: true}
  budget: {ask: "What is your budget?", attribute: price, match: at_most, suggest: [60, 120, 300], priority: 9}
  volume: {ask: "How much must it hold?", attribute: volume, match: at_least, suggest: [20, 40]}
utility:
  economy: {score: {price: lower}}
  room: {score: {volume: higher}}
dialog: {first: [brand, budget]}
"""
HOSTILE_STYLE = """<style>
* { color: red !important; font: italic 30px serif !important; letter-spacing: 4px !important; --text: red }
body > * { transform: rotate(2deg) !important; opacity: .6 !important; padding: 20px !important }
button, input, div { display: none !important }
</style>"""
_NO_OTHER_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_PHOTO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<rect x="22" y="12" width="56" height="78" rx="18" fill="#c65"/>
<rect x="32" y="54" width="36" height="26" rx="6" fill="#833"/></svg>"""


def write_shop(folder, site):
    """The knowledge base's path. `site` is the address that serves the folder."""
    rows = [
        (f"p{n}", f"Trail {n}", f"{site}/p{n}", f"{site}/pack.svg", ["Alp", "Fjell", "Tor"][n % 3], 40 + n * 9, 15 + n)
        for n in range(24)
    ]
    rows += [
        ("long", LONG_NAME, f"{site}/long", f"{site}/pack.svg", "Alp", 110, 36),
        ("markup", MARKUP, "javascript:document.title='ran'", "data:image/png,x", "<i>Odd</i>", 20, 10),
        ("tab", "Tab", "\tJava\nScript:document.title='ran'", f"{site}/missing.png", "<i>Odd</i>", 25, 12),
    ]
    with open(folder / "packs.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "name", "link", "photo", "brand", "price", "volume"), *rows])
    (folder / "pack.svg").write_text(_PHOTO)
    (folder / "packs.yaml").write_text(RULES)
    return folder / "packs.yaml"


class _QuietFiles(SimpleHTTPRequestHandler):
    """A page gets the content security policy that lies beside it, in a file that ends in .policy."""

    def end_headers(self):
        if (policy := Path(self.translate_path(self.path) + ".policy")).is_file():
            self.send_header("Content-Security-Policy", policy.read_text())
        super().end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def serving_files(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def chromium(**settings):
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[_NO_OTHER_HOST], **settings)


class Shopper:
    """A request to any server but those `allowed` is listed in `faults` with the script's errors."""

    def __init__(self, browser, allowed, viewport=DESKTOP, **settings):
        self.context = browser.new_context(viewport=viewport, **settings)
        self.context.set_default_timeout(20_000)
        self.faults = []
        hosts = {urlsplit(each).netloc for each in allowed}
        self.context.on("request", lambda sent: urlsplit(sent.url).netloc in hosts or self.faults.append(sent.url))
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.page = self.context.new_page()

    def find(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def in_tab(self, page):
        """The same visitor, in another of their tabs."""
        other = copy(self)
        other.page = page
        return other

    def settle(self):
        self.find('.log[aria-busy="false"]').wait_for()

    def open(self, url):
        self.page.goto(url)
        self.settle()

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name).first.click()
        self.settle()

    def say(self, text):
        self.find(".message input").fill(text)
        self.key("Enter")

    def key(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def focused(self):
        return self.page.evaluate("document.activeElement.shadowRoot?.activeElement?.textContent ?? ''")

    def tab_to(self, text):
        for _ in range(40):
            if self.focused().startswith(text):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {text}")

    def texts(self, selector):
        return self.find(selector).all_text_contents()

    def names(self):
        return self.texts(".card h3 > :not(.number)")

    def save(self, server, state):
        """Put a state where the widget keeps it."""
        self.page.evaluate("([key, state]) => localStorage.setItem(key, state)", [f"pickwise {server}/ state", state])

    def serious_faults(self):
        """What axe-core finds serious or critical."""
        if not AXE.is_file():
            pytest.skip("axe-core is not installed. Run: npm install --no-save --prefix .venv axe-core")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then(results => results.violations)")
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        return [(each["id"], node["html"], node["failureSummary"]) for each in serious for node in each["nodes"]]

    def sideways(self):
        """The parts that are wider than their room."""
        return self.find("html, .panel, .scroll, .card, .comparison").evaluate_all(
            "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.className || 'html')"
        )
