"""An application whose requests are slow, or whose advisor is replaced."""

import gc
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

import pickwise
from support.dialogs import SHOP

REQUESTS = {
    "chat": {"message": "gaming"},
    "view": {},
    "recommend": {},
    "counts": {},
    "why_not": {"product": "a"},
    "similar": {"product": "a"},
    "goes_with": {"product": "a"},
}


def assert_healthy_during(client, route, monkeypatch, engine):
    """The request stands still in the engine until /healthz has answered."""
    has_begun, may_end, resolve = threading.Event(), threading.Event(), engine.resolve

    def held(*arguments, **keywords):
        has_begun.set()
        assert may_end.wait(20), "the request holds the event loop"
        return resolve(*arguments, **keywords)

    with monkeypatch.context() as patch, ThreadPoolExecutor() as pool:
        patch.setattr(engine, "resolve", held)
        request = pool.submit(client.post, f"/v1/{route}", json=REQUESTS[route])
        assert has_begun.wait(20) and client.get("/healthz").status_code == 200
        may_end.set()
        assert request.result().status_code == 200


@pytest.mark.parametrize("route", [route for route in REQUESTS if route != "goes_with"])
def test_a_first_request_does_not_hold_up_others(load, monkeypatch, route):
    advisor = load(SHOP)
    with TestClient(pickwise.create_app(advisor)) as client:
        assert_healthy_during(client, route, monkeypatch, advisor.recommender.engine)


def test_nor_does_one_whose_kind_has_turned_slow(load, monkeypatch):
    advisor = load(SHOP)
    with TestClient(pickwise.create_app(advisor)) as client:
        for _ in range(10):
            client.post("/v1/counts")
        with monkeypatch.context() as patch:
            patch.setattr(time, "thread_time", iter(range(1000)).__next__)  # a second passes at each look
            client.post("/v1/counts")
        assert_healthy_during(client, "counts", monkeypatch, advisor.recommender.engine)


def test_no_request_keeps_an_old_version_alive(load):
    advisor = load(SHOP + "history: {store: history.db}\n")
    old = weakref.ref(advisor.knowledge_base.products.catalog)
    with TestClient(pickwise.create_app(advisor)) as client:
        for route, body in REQUESTS.items():
            client.post(f"/v1/{route}", json=body).raise_for_status()
        advisor.reload()
        gc.collect()
        assert old() is None
