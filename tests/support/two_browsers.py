"""The same few moves in Chromium and in Firefox, both with their back/forward cache on.

Firefox is driven by WebDriver BiDi, which it speaks itself, so it needs no driver program.
"""

import json
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import Error
from websockets.sync.client import connect

from support.browser import chromium
from support.serving import eventually

_ADVISOR = "document.querySelector('pickwise-advisor')?.shadowRoot"
# The tests name no host, and Firefox is not to call its maker.
_NO_CALLS_HOME = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'


class Tab:
    """A browser gives it `run`, `goto`, `resize`, `click`, `wheel` and `type`."""

    def each(self, selector, expression):
        """The expression's value for `each` of the widget's elements that the selector finds."""
        return self.run(f"[...{_ADVISOR}?.querySelectorAll({json.dumps(selector)}) ?? []].map(each => {expression})")

    def texts(self, selector):
        return self.each(selector, "each.textContent")

    def box(self, selector):
        return self.each(selector, "each.getBoundingClientRect().toJSON()")[0]

    def settle(self):
        eventually(lambda: self.texts('.log[aria-busy="false"]'), 20)

    def press(self, text):
        is_it = f"each.textContent.startsWith({json.dumps(text)})"
        place = f"{is_it} && (each.scrollIntoView({{block: 'center'}}), each.getBoundingClientRect().toJSON())"
        self.click(*_middle(eventually(lambda: next(filter(None, self.each("button", place) or ()), None), 20)))
        self.settle()

    def say(self, text):
        self.each(".message input", "each.focus()")
        self.type(text)
        self.settle()

    def wheel_over(self, selector, pixels):
        self.wheel(*_middle(self.box(selector)), pixels)


def _middle(box):
    return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)


class _Chromium(Tab):
    def __init__(self, page):
        self._page, self._protocol = page, page.context.new_cdp_session(page)

    def run(self, expression):
        try:  # Playwright's own `evaluate` loses track of a page that comes back from the cache
            reply = self._protocol.send("Runtime.evaluate", {"expression": expression, "returnByValue": True})
        except Error:  # between two pages
            return None
        return reply["result"].get("value")

    def goto(self, url):
        self._page.goto(url)

    def resize(self, viewport):
        self._page.set_viewport_size(viewport)

    def click(self, x, y):
        self._page.mouse.click(x, y)

    def wheel(self, x, y, pixels):
        self._page.mouse.move(x, y)
        self._page.mouse.wheel(0, pixels)

    def type(self, text):
        self._page.keyboard.type(text + "\n")


class _Firefox(Tab):
    _ENTER = "\ue007"

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **parameters):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": parameters}))
        reply = json.loads(self._socket.recv(30))
        assert reply["type"] == "success" or method == "script.evaluate", reply  # that may fall between two pages
        return reply.get("result", {})

    def _act(self, kind, *actions):
        sources = [{"type": kind, "id": kind, "actions": actions}]
        self._send("input.performActions", context=self._context, actions=sources)

    def run(self, expression):
        as_json, target = f"JSON.stringify({expression})", {"context": self._context}
        reply = self._send("script.evaluate", expression=as_json, target=target, awaitPromise=False)
        return json.loads(reply.get("result", {}).get("value", "null"))

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def resize(self, viewport):
        self._send("browsingContext.setViewport", context=self._context, viewport=viewport)

    def click(self, x, y):
        buttons = ({"type": each, "button": 0} for each in ("pointerDown", "pointerUp"))
        self._act("pointer", {"type": "pointerMove", "x": x, "y": y}, *buttons)

    def wheel(self, x, y, pixels):
        self._act("wheel", {"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": pixels})

    def type(self, text):
        self._act("key", *({"type": each, "value": key} for key in text + self._ENTER for each in ("keyDown", "keyUp")))


@contextmanager
def chromium_tab():
    with chromium(ignore_default_args=["--disable-back-forward-cache"]) as browser:
        yield _Chromium(browser.new_page())


@contextmanager
def firefox_tab():
    if (path := shutil.which("firefox-esr") or shutil.which("firefox")) is None:
        pytest.skip("Firefox is not installed.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(_NO_CALLS_HOME)
        command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        with (
            (log := Path(profile, "log")).open("wb") as file,
            subprocess.Popen(command, stdout=file, stderr=file) as process,
        ):
            try:
                address = eventually(lambda: re.search(r"BiDi listening on (ws://\S+)\n", log.read_text()))[1]
                with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                    yield _Firefox(socket)
            finally:
                process.terminate()
