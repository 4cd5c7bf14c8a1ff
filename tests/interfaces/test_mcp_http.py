"""MCP at /mcp, against one real server."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import anyio
import httpx
import httpx2
import pytest
from fastapi import Depends, FastAPI, Header
from fastapi.testclient import TestClient
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

import pickwise
from pickwise.advisor import Snapshot
from support.consulting import consult
from support.laptops import LAPTOP_CATALOG, LAPTOPS
from support.serving import AUTHORIZED, TOKEN, running
from support.tool_shops import SHOP

FRIEND = "https://shop.example"
CATALOG = LAPTOP_CATALOG + "  available: product.price != 600\n"  # which is "f"
OFFICE = {"needs": ["office"]}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mcp")
    (folder / "products.csv").write_text(LAPTOPS)
    (folder / "kb.yaml").write_text(SHOP + CATALOG + "history: {store: history.db, audit: true}\n")
    return folder / "kb.yaml"


@pytest.fixture(scope="module")
def server(kb):
    with running(kb, "--access-log", "--allow-origin", FRIEND, "--language", "de") as server:
        yield server


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client


def post(client, tool="recommend", path="/mcp", headers=None, **arguments):
    """A call without a handshake, as it reaches a worker that has seen nothing of this client."""
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
    return client.post(path, json=call, headers=headers)


def text_of(response):
    return response.json()["result"]["content"][0]["text"]


def all_in_store(kb):
    with closing(sqlite3.connect(kb.with_name("history.db"))) as db:
        return "\n".join(db.iterdump())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_whole_consultation_through_the_sdk_client(server, mode):
    async def connect():
        async with (
            httpx2.AsyncClient(trust_env=False, timeout=60) as http,
            Client(streamable_http_client(f"{server.url}/mcp", http_client=http), mode=mode) as client,
        ):
            assert (client.protocol_version >= "2026") == (mode == "auto")
            await consult(client)

    anyio.run(connect)
    assert "Traceback" not in server.log


def test_it_keeps_no_session_and_takes_any_host_name(client):
    response = post(client, answers=OFFICE, headers={"Host": "advisor.shop.example"})
    assert response.json()["result"]["structuredContent"]["count"] == 5
    assert "mcp-session-id" not in response.headers
    assert [client.request(method, "/mcp").status_code for method in ("GET", "DELETE")] == [405, 405]


def test_the_language_is_the_servers_unless_the_call_names_one(client):
    assert "5 Produkte passen." in text_of(post(client, answers=OFFICE))
    assert "5 products" in text_of(post(client, answers=OFFICE, language="en"))
    assert post(client, language=["en"]).json()["result"]["isError"]


def test_a_user_needs_the_token_and_is_never_named_by_the_model(client, kb):
    for given in ("", "Bearer wrong", f"Basic {TOKEN}"):
        refused = post(client, path="/mcp?user=mallory", headers={"Authorization": given}, answers=OFFICE)
        assert (refused.status_code, refused.headers["www-authenticate"]) == (401, "Bearer")
        assert not post(client, headers={"Authorization": given}, answers=OFFICE).json()["result"]["isError"]
    assert 'no argument "user"' in text_of(post(client, headers=AUTHORIZED, answers=OFFICE, user="mallory"))
    assert post(client, path="/mcp?user=", headers=AUTHORIZED).status_code == 422
    assert post(client, path="/mcp?user=annabel", headers=AUTHORIZED, answers=OFFICE).status_code == 200
    stored = all_in_store(kb)
    assert "annabel" in stored and "mallory" not in stored


def test_a_server_without_a_token_takes_no_user(load, monkeypatch):
    monkeypatch.setenv("PICKWISE_TOKEN", "")
    client = TestClient(pickwise.create_app(load(SHOP)))
    assert post(client, path="/mcp?user=ann", headers={"Authorization": "Bearer "}).status_code == 403


@pytest.mark.parametrize("headers", [{}, AUTHORIZED])
def test_an_unavailable_product_is_like_one_that_never_was(client, headers):
    hidden, absent = (text_of(post(client, "why_not", headers=headers, product=each)) for each in "fz")
    assert hidden == absent.replace('"z"', '"f"')


def test_only_named_origins_may_call(client, server):
    assert post(client, headers={"Origin": FRIEND}).headers["access-control-allow-origin"] == FRIEND
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "mcp-protocol-version,mcp-name"}
    assert client.options("/mcp", headers={"Origin": FRIEND, **asked}).status_code == 200
    rebound = {"Origin": "http://other.example", "Host": "other.example"}
    assert post(client, headers=rebound | AUTHORIZED).status_code == 403
    assert "--allow-origin http://other.example" in server.log


@pytest.mark.parametrize("version", ["2025-06-18", "2026-07-28"])
def test_bad_requests_are_refused_and_nothing_of_them_is_logged(client, server, version):
    def status(body):
        return client.post("/mcp?hush", content=body, headers={"MCP-Protocol-Version": version}).status_code

    assert [status(body) for body in ("{hush", '["hush"]', '{"hush": 1}', " " * 70_000)] == [400, 422, 400, 413]
    for method in ("hush", "tools/call", "initialize", "notifications/cancelled", "subscriptions/listen"):
        for identity in ({"id": "hush"}, {}):
            message = {"jsonrpc": "2.0", "method": method, "params": {"name": ["hush"]}}
            assert status(json.dumps(message | identity)) < 500
    assert "hush" in text_of(post(client, path="/mcp?user=hush", headers=AUTHORIZED, answers={"needs": ["hush"]}))
    metrics = client.get("/metrics").text
    assert 'route="/mcp",status="413"' in metrics and "/mcp 413" in server.log
    assert "hush" not in metrics + server.log and "Traceback" not in server.log


def test_a_fault_is_logged_without_its_message(load, monkeypatch, caplog):
    monkeypatch.setattr(Snapshot, "call_tool", lambda self, name, arguments, user: int(name))
    assert post(TestClient(pickwise.create_app(load(SHOP))), "hush").status_code == 500
    assert "ValueError" in caplog.text and "hush" not in caplog.text


def test_advice_that_cannot_be_audited_is_not_given(load, tmp_path, caplog):
    client = TestClient(pickwise.create_app(load(SHOP + "history: {store: history.db, audit: true}\n")))
    assert not post(client, answers=OFFICE).json()["result"]["isError"]
    with closing(sqlite3.connect(tmp_path / "history.db")) as db:
        db.execute("DROP TABLE pickwise_audit")
    result = post(client, answers=OFFICE).json()["result"]
    assert result["isError"] and "structuredContent" not in result
    assert "could not be recorded" in result["content"][0]["text"] and "history.db" in caplog.text


def test_it_works_mounted_or_included_and_follows_a_reload(load, write):
    def member(x_member: str = Header()):
        pass

    advisor, host = load(SHOP), FastAPI()
    host.mount("/mounted", pickwise.create_app(advisor))
    host.include_router(pickwise.create_app(advisor).router, prefix="/included", dependencies=[Depends(member)])
    client = TestClient(host)
    assert post(client, path="/included/mcp").status_code == 422
    client.headers["x-member"] = "ann"
    for count in (6, 5):
        for path in ("/mounted/mcp", "/included/mcp"):
            assert post(client, path=path, answers=OFFICE).json()["result"]["structuredContent"]["count"] == count
            assert post(client, path=path, headers={"Origin": FRIEND}).status_code == 403
        write(SHOP + CATALOG)
        advisor.reload()


def test_the_start_does_without_the_sdk_and_its_absence_is_explained(write):
    program = f"""
import sys, pickwise
from fastapi.testclient import TestClient
client = TestClient(pickwise.create_app(pickwise.load({str(write(SHOP))!r})))
assert client.post("/v1/chat").status_code == 200 and "mcp" not in sys.modules
sys.modules["mcp"] = None
print(client.post("/mcp").text, client.post("/mcp").status_code)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert "needs the extra" in done.stdout and done.stdout.endswith("501\n"), done.stderr
    assert done.stderr.count(" install ") == 2 and sys.executable not in done.stdout  # the advice, and its command
