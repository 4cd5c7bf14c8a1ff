"""The files of the web page and the widget.

A shop loads them on each of its pages. So the modules lie under a stamp of their content, where a browser keeps them
for good, and only the way to the stamp is asked for each time. No page can then mix the modules of two releases.
"""

import hashlib
import json
from pathlib import Path

from fastapi import FastAPI, Request, Response

from pickwise.interfaces.server.problems import Refused
from pickwise.language import LANGUAGES, words_of_language

_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' http: https: data:; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Access-Control-Allow-Origin": "*",  # a browser asks this of modules, and they are the same for everyone
}
_ASK_EACH_TIME, _KEEP = "no-cache", "max-age=31536000, immutable"
# A visitor's copy of the loader still runs while the server is down, and waits for it.
_KEEP_AS_SPARE = "max-age=600, stale-while-revalidate=2592000"
_FIRST_WORDS = ("page_failed", "page_retry", "page_close")


class _File:
    def __init__(self, name: str, content: bytes) -> None:
        self._type, self._content = _TYPES[Path(name).suffix], content
        self.stamp = _stamp_of(content)

    def response(self, request: Request, caching: str) -> Response:
        headers = _HEADERS | {"Cache-Control": caching, "ETag": f'"{self.stamp}"'}
        if self.stamp in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(self._content, headers=headers, media_type=self._type)


def add_page_files(app: FastAPI) -> None:
    _add_file(app, "/", "index.html", _ASK_EACH_TIME)
    _add_file(app, "/widget.css", "widget.css", _ASK_EACH_TIME)
    _add_file(app, "/widget.js", "widget.js", _KEEP_AS_SPARE)
    modules = {path.name: _File(path.name, path.read_bytes()) for path in sorted((_STATIC / "widget").glob("*.js"))}
    modules["words.js"] = _File("words.js", _first_words())
    current = _stamp_of("".join(each.stamp for each in modules.values()).encode())

    @app.get("/widget/main.js", include_in_schema=False)
    async def entry() -> Response:
        return Response(None, 307, _HEADERS | {"Cache-Control": _ASK_EACH_TIME, "Location": f"{current}/main.js"})

    @app.get("/widget/{stamp}/{name}", include_in_schema=False)
    async def module(stamp: str, name: str, request: Request) -> Response:
        if name not in modules:
            return Refused(404, "The widget has no such file.").response()
        return modules[name].response(request, _KEEP if stamp == current else _ASK_EACH_TIME)


def _add_file(app: FastAPI, path: str, name: str, caching: str) -> None:
    file = _File(name, (_STATIC / name).read_bytes())

    @app.api_route(path, methods=["GET", "HEAD"], include_in_schema=False)
    async def send(request: Request) -> Response:
        return file.response(request, caching)


def _first_words() -> bytes:
    """Return a module with what the widget may have to say before the server has answered, in each language."""
    words = {}
    for language in LANGUAGES:
        own = words_of_language(language, "phrases")
        words[language] = {key.removeprefix("page_"): own.PHRASES[key] for key in _FIRST_WORDS}
        words[language]["launcher"] = own.LAUNCHER
    return f"export const FIRST_WORDS = {json.dumps(words)};\n".encode()


def _stamp_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
