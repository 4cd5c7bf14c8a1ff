"""The API, against one real server."""

import json
import subprocess
import sys

import httpx
import jsonschema
import pytest
from fastapi import Depends, FastAPI, Header, HTTPException, Response
from fastapi.testclient import TestClient
from pydantic_core import to_jsonable_python

import pickwise
from support.dialogs import SHOP, act, answer
from support.laptops import LAPTOP_CATALOG, LAPTOPS
from support.serving import AUTHORIZED, TOKEN, eventually, running

FRIEND = "https://shop.example"


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("http")
    (folder / "products.csv").write_text(LAPTOPS)
    (folder / "kb.yaml").write_text(SHOP + LAPTOP_CATALOG + "history: {store: history.db}\n")
    return folder / "kb.yaml"


@pytest.fixture(scope="module")
def server(kb):
    with running(kb, "--access-log", "--allow-origin", "https://Shop.example:443/") as server:
        yield server


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def assert_refused(response, status, words=""):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    problem = response.json()
    assert problem.keys() == {"type", "title", "status", "detail"}
    assert problem["status"] == status and words in problem["detail"]


def described(client, route, body):
    """The response, which must meet the OpenAPI document."""
    document, response = client.get("/openapi.json").json(), client.post(f"/v1/{route}", json=body)
    content = document["paths"][f"/v1/{route}"]["post"]["responses"][str(response.status_code)]["content"]
    jsonschema.validate(response.json(), content["application/json"]["schema"] | {"components": document["components"]})
    return response.json()


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("recommend", {}),
        ("recommend", {"answers": {"usage": "gaming", "budget": 500}, "top": 3, "priorities": ["usage"]}),
        ("recommend", {"weights": {"economy": 0, "power": 1}}),
        ("counts", {"answers": {"usage": "gaming"}}),
        ("why_not", {"product": "a", "answers": {"usage": "gaming"}}),
        ("similar", {"product": "b", "top": 2}),
    ],
)
def test_a_route_returns_what_python_does(client, kb, route, body):
    expected = to_jsonable_python(getattr(pickwise.load(kb), route)(**body))
    assert expected and described(client, route, body) == expected


def test_a_conversation_is_the_one_in_python(client, kb):
    advisor, turn = pickwise.load(kb), described(client, "chat", {"answers": {"light": False}})
    for message in ("gaming", answer("budget", 2500), "results", act("compare", products=["c", "e"]), "choose 1"):
        expected = advisor.reply(turn["state"], message).model_dump(mode="json")
        turn = described(client, "chat", {"state": turn["state"], "message": message})
        assert turn == expected
    assert turn["done"]


def test_the_document_has_no_stray_model(client):
    document = client.get("/openapi.json")
    assert "ValidationError" not in document.text
    assert all(f'schemas/{name}"' in document.text for name in document.json()["components"]["schemas"])


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("nowhere", "{}", 404, "openapi.json"),
        ("chat", "{", 400, "not JSON"),
        ("chat", b'{"message": "\xff"}', 400, "UTF-8"),
        ("chat", r'{"message": "\ud800"}', 400, "not JSON"),
        ("chat", "[]", 422, "object"),
        ("chat", '{"mesage": "hi"}', 422, "mesage"),
        ("chat", '{"message": 5}', 422, "text"),
        ("chat", '{"state": {}}', 422, "state"),
        pytest.param("chat", '{"state":' + "[" * 30_000 + "]" * 30_000 + "}", 400, "recursion", id="deep"),
        pytest.param("chat", json.dumps({"message": "a" * 2001}), 422, "2,000", id="long"),
        pytest.param("chat", " " * 65_535 + "{}", 413, "64 KB", id="large"),
        pytest.param("chat", [b" " * 1024] * 65, 413, "64 KB", id="chunked"),
        ("recommend", '{"answers": {"budget": NaN}}', 400, "not JSON"),
        ("recommend", '{"answers": {"budget": 1e999}}', 422, "budget"),
        ("recommend", '{"answers": {"usage": "gamng"}}', 422, "gaming"),
        ("recommend", '{"top": 1000000}', 422, "top"),
        ("similar", '{"product": "zz"}', 422, "zz"),
        ("events", '{"product": "a", "time": true}', 422, "time"),
    ],
)
def test_a_refusal_is_a_problem_document(client, route, body, status, words):
    assert_refused(client.post(f"/v1/{route}", content=body, headers=AUTHORIZED), status, words)


def test_a_body_at_the_limit_is_taken(client):
    assert client.post("/v1/chat", content=[b" " * 65_534, b"{}"]).status_code == 200


def test_a_wrong_method_names_the_right_one(client):
    assert_refused(response := client.get("/v1/chat"), 405)
    assert response.headers["allow"] == "POST"


@pytest.mark.parametrize("route", ["chat", "view", "recommend", "events"])
def test_users_and_events_need_the_token(client, kb, monkeypatch, route):
    path, body = f"/v1/{route}", {"product": "a"} if route == "events" else {"user": "ann"}
    for given in ("", "Bearer", "Bearer wrong", f"Basic {TOKEN}", b"Bearer \xe9"):
        assert_refused(client.post(path, json=body, headers={"Authorization": given}), 401)
    assert client.post(path, json=body, headers=AUTHORIZED).status_code == 200
    monkeypatch.setenv("PICKWISE_TOKEN", "")
    tokenless = TestClient(pickwise.create_app(pickwise.load(kb)))
    assert_refused(tokenless.post(path, json=body, headers={"Authorization": "Bearer "}), 403, "PICKWISE_TOKEN")


def test_only_named_origins_may_call(client, kb):
    def preflight(client, origin):
        return client.options("/v1/chat", headers={"Origin": origin, "Access-Control-Request-Method": "POST"})

    allowed = "access-control-allow-origin"
    assert preflight(client, FRIEND).headers[allowed] == FRIEND
    assert client.post("/v1/chat", json={"top": 1}, headers={"Origin": FRIEND}).headers[allowed] == FRIEND
    assert_refused(preflight(client, "https://other.example"), 403)
    assert_refused(client.post("/v1/chat", content="{}", headers={"Origin": "https://other.example"}), 415)
    assert allowed not in preflight(TestClient(pickwise.create_app(pickwise.load(kb))), FRIEND).headers
    with pytest.raises(pickwise.InputError, match="scheme and host"):
        pickwise.create_app(pickwise.load(kb), ["shop.example"])


def test_logs_and_metrics_hold_nothing_of_the_shopper(client, server):
    client.post("/v1/chat?hush", json={"message": "hush", "user": "hush"}, headers=AUTHORIZED)
    client.get("/hush")
    client.post("/v1/why_not", json={"product": "a", "answers": {"usage": "hush"}})
    eventually(lambda: "/v1/why_not 422" in server.log)
    metrics = client.get("/metrics").text
    assert 'route="/v1/why_not",status="422"' in metrics and "hush" not in metrics + server.log


def test_a_fault_is_logged_without_its_message(kb, monkeypatch, caplog):
    advisor = pickwise.load(kb)
    monkeypatch.setattr(advisor, "why_not", lambda product, answers, language: int(product))
    assert_refused(TestClient(pickwise.create_app(advisor)).post("/v1/why_not", json={"product": "hush"}), 500)
    assert "ValueError" in caplog.text and "hush" not in caplog.text


def test_it_mounts_under_a_prefix(load, monkeypatch):
    monkeypatch.setenv("PICKWISE_TOKEN", TOKEN)
    (host := FastAPI()).mount("/advisor", pickwise.create_app(load(SHOP)))
    client = TestClient(host)
    assert client.post("/advisor/v1/chat", json={"message": "gaming"}).json()["answers"] == {"usage": "gaming"}
    assert client.get("/advisor/openapi.json").json()["servers"] == [{"url": "/advisor"}]
    assert "widget.js" in client.get("/advisor").text and client.get("/advisor/widget.js").status_code == 200
    assert_refused(client.get("/advisor/nowhere"), 404)
    assert_refused(client.post("/advisor/v1/events", json={"product": "a"}, headers=AUTHORIZED), 409, "history")
    assert client.get("/nowhere").json() == {"detail": "Not Found"}


def including(kb, dependency):
    router = pickwise.create_app(pickwise.load(kb)).router
    (host := FastAPI()).include_router(router, prefix="/advisor", dependencies=[Depends(dependency)])
    return TestClient(host, base_url="http://testserver/advisor"), router


def test_a_hosts_dependency_runs_on_every_route(kb):
    def deny():
        raise HTTPException(418, "Members only")

    client, router = including(kb, deny)
    responses = [client.request(method, route.path) for route in router.routes for method in route.methods]
    assert len(responses) >= 13 and {each.status_code for each in responses} == {418}


def test_an_included_router_keeps_its_refusals_and_the_hosts(kb, monkeypatch):
    def member(response: Response, x_member: str = Header()):
        response.headers["x-greeting"] = x_member

    monkeypatch.setenv("PICKWISE_TOKEN", TOKEN)
    client, _ = including(kb, member)
    assert client.post("/v1/chat", json={}).json()["detail"][0]["loc"] == ["header", "x-member"]
    client.headers["x-member"] = "ann"
    assert client.post("/v1/chat", content='{"message": "gaming"}').headers["x-greeting"] == "ann"
    assert_refused(client.post("/v1/chat", content="{"), 400)
    assert_refused(client.post("/v1/chat", json={"user": "ann"}), 401)
    assert_refused(client.post("/v1/events", json={"product": "a"}), 401)
    assert_refused(client.post("/v1/chat", content=" " * 70_000), 413)
    assert_refused(client.post("/v1/chat", content="{}", headers={"Origin": FRIEND}), 415)
    assert_refused(client.post("/v1/recommend", json={"top": -1}), 422, '"top"')
    assert_refused(client.post("/v1/similar", json={"product": "zz"}), 422, "zz")
    assert client.get("/openapi.json").json()["servers"] == [{"url": "/advisor"}]


def test_a_port_in_use_and_a_missing_extra_are_explained(server):
    def complaint(prelude, port):
        program = f"import sys; {prelude}; from pickwise.interfaces.cli import main; main()"
        command = [sys.executable, "-c", program, "serve", "cars", "--port", port]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert done.returncode == 1 and "Traceback" not in done.stderr
        return done.stderr

    assert "Choose another --host or --port" in complaint("pass", server.url.rpartition(":")[2])
    assert 'needs the extra "server"' in complaint("sys.modules['fastapi'] = None", "0")


def test_schemathesis_finds_no_fault(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = f"--checks {checks} --phases fuzzing --max-examples 15 --seed 1 --generation-database none".split()
    program = "import gc, runpy; gc.disable(); runpy.run_module('schemathesis.cli', run_name='__main__')"
    command = [sys.executable, "-c", program, "run", f"{server.url}/openapi.json", *options]
    done = subprocess.run([*command, "-H", f"Authorization: Bearer {TOKEN}"], capture_output=True, cwd=tmp_path)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
