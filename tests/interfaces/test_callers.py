"""Which client a server takes an anonymous turn to come from."""

import httpx
import pytest
from fastapi.testclient import TestClient

import pickwise
from support.dialogs import SHOP
from support.documentation import run
from support.serving import AUTHORIZED, TOKEN, running

WARNING = "comes from one address"


@pytest.fixture
def kb(write):
    return write(SHOP + "history: {store: history.db}\n")


@pytest.mark.parametrize("route", ["chat", "view"])
@pytest.mark.parametrize(
    ("peer", "headers", "expected"),
    [
        ("192.0.2.7", {}, "192.0.2.7"),
        ("192.0.2.7", {"X-Forwarded-For": "192.0.2.8"}, "192.0.2.7"),
        ("192.0.2.7", {"Authorization": "Bearer wrong"}, "192.0.2.7"),
        ("192.0.2.7", AUTHORIZED, None),
        ("::ffff:192.0.2.7", {}, "192.0.2.7"),
        ("2001:db8:0:1:a:b:c:d", {}, "2001:db8:0:1::/64"),
        ("no address", {}, "unknown"),
        (None, {}, "unknown"),
    ],
)
def test_a_turn_is_noted_once_with_its_client(kb, monkeypatch, route, peer, headers, expected):
    advisor, clients = pickwise.load(kb), []
    monkeypatch.setenv("PICKWISE_TOKEN", TOKEN)
    monkeypatch.setattr(advisor.memory, "note", lambda *turn, client: clients.append(client))
    caller = TestClient(pickwise.create_app(advisor), client=peer and (peer, 1), headers=headers)
    assert caller.post(f"/v1/{route}", json={"message": "gaming"}).status_code == 200
    assert clients == [expected]


@pytest.mark.parametrize(
    ("options", "forwarded", "warnings"),
    [
        ([], "192.0.2.{}", 0),
        ([], "192.0.2.{}, 198.51.100.9", 1),  # what the caller wrote, then what the proxy added
        (["--trust-proxy", "127.0.0.0/8", "--trust-proxy", "198.51.100.9"], "192.0.2.{}, 198.51.100.9", 0),
        (["--trust-proxy", "none"], "192.0.2.{}", 1),
    ],
)
def test_only_a_trusted_proxy_names_the_client(kb, options, forwarded, warnings):
    with running(kb, "--access-log", *options) as server, httpx.Client(trust_env=False, timeout=60) as http:
        for number in range(110):
            http.post(f"{server.url}/v1/chat", headers={"X-Forwarded-For": forwarded.format(number)})
        log = server.log.partition(server.url)[2]
    assert log.count(WARNING) == warnings
    assert not any(address in log for address in ("192.0.2.", "198.51.100.", "127.0.0.1"))


@pytest.mark.parametrize("proxy", ["*", "0.0.0.0/0", "proxy.example"])
def test_a_proxy_must_be_an_address_or_a_network(kb, proxy):
    done = run("serve", kb, "--trust-proxy", proxy)
    assert done.exit_code == 2 and "--trust-proxy" in done.stderr
