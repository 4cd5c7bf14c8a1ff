"""Real servers under edits, signals and a failing store."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import httpx
import pytest

import pickwise
from support.camping import open_shop, purchases, talks, teach
from support.dialogs import SHOP, act, answer
from support.laptops import LAPTOPS
from support.serving import AUTHORIZED, eventually, running
from support.stores import PostgreSQL, SQLite

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")
# A connection for each request, so that every worker gets some.
http = httpx.Client(headers=AUTHORIZED, trust_env=False, timeout=60, limits=httpx.Limits(max_keepalive_connections=0))


def post(server, route, **body):
    return http.post(f"{server.url}/v1/{route}", json=body).raise_for_status().json()


def remembering(write, store):
    return write(f"{SHOP}history: {{store: '{store.address}'}}\n")


@contextmanager
def without_events(store):
    store.sql("ALTER TABLE pickwise_events RENAME TO lost")
    yield


@contextmanager
def meanwhile(request):
    """Repeats a request, which must never fail, and yields the growing list of its results."""
    results, stop = [], threading.Event()

    def repeat():
        while not stop.wait(0.005):
            results.append(request())

    with ThreadPoolExecutor() as pool:
        repeating = pool.submit(repeat)
        try:
            eventually(lambda: results or repeating.done())
            yield results
        finally:
            stop.set()
            repeating.result()


def test_edits_are_taken_up_whole_and_without_a_failed_request(write):
    kb = write(SHOP)
    with running(kb) as server, meanwhile(lambda: post(server, "chat")["count"]) as counts:
        sound = kb.read_text()
        kb.write_text(sound.replace("product.ram", "product.rem"))
        eventually(lambda: "last good version" in server.log)
        kb.write_text(sound.replace("What is it for?", "What for?"))
        eventually(lambda: "Took up" in server.log)
        assert post(server, "chat", message=act("ask", question="usage"))["question"]["text"] == "What for?"
        with kb.with_name("products.csv").open("w") as catalog:
            print(*LAPTOPS.splitlines()[:-1], sep="\n", file=catalog, flush=True)  # a table that would load
            time.sleep(2 if sys.platform == "linux" else 0.3)
            catalog.write("f,Asus,600,,,,,,,20\ng,Asus,650,,,,,,,20\n")
        eventually(lambda: counts[-1] == 7)
        assert 'pickwise_reloads_total{outcome="refused"} 1.0' in http.get(f"{server.url}/metrics").text
    assert set(counts) == {6, 7}


def workers_of(server):
    children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text().split()
    return [int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_no_worker_serves_a_cut_catalog_and_none_outlives_its_parent(write):
    kb = write(SHOP)
    with running(kb, "--workers", 2) as server:
        post(server, "chat")
        kb.with_name("products.csv").write_text("\n".join(LAPTOPS.splitlines()[:3]) + "\n")
        eventually(lambda: server.log.count("held back") == 2)
        health = http.get(f"{server.url}/healthz")
        assert (health.status_code, health.json()["status"]) == (200, "stale")
        assert {post(server, "chat")["count"] for _ in range(10)} == {6}

        for worker in workers_of(server):
            os.kill(worker, signal.SIGKILL)
        eventually(lambda: server.log.count("A new worker waits") >= 2)
        kb.write_text(kb.read_text())
        assert post(server, "chat")["count"] == 2

        server.process.kill()
        eventually(lambda: not is_listening(server))
        assert "Traceback" not in server.log


def test_the_parent_of_workers_reports_a_fault_once(write):
    kb = write(SHOP.replace("product.ram", "product.rem"))
    command = [sys.executable, "-m", "pickwise", "serve", str(kb), "--port", "0", "--workers", "2"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    with pytest.raises(pickwise.KnowledgeBaseError) as fault:
        pickwise.load(kb)
    assert (done.returncode, done.stderr.strip()) == (1, str(fault.value))


def is_listening(server):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))):
        return True
    return False


def test_an_idle_connection_stays_open_and_a_hanging_store_does_not_stop_the_stopping(write, tmp_path, monkeypatch):
    hanging = "import time, pickwise.cf_fallback.serving.memory as m; "
    hanging += "m.Memory.note = m.Memory.flush = lambda *a, **k: time.sleep(600)"
    (tmp_path / "sitecustomize.py").write_text(hanging)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), *sys.path]))
    with running(remembering(write, SQLite(tmp_path))) as server:
        connection = HTTPConnection(server.url.removeprefix("http://"), timeout=60)
        for pause in (6, 0):  # uvicorn would close it after five seconds
            connection.request("GET", "/healthz")
            assert connection.getresponse().read()
            time.sleep(pause)
        connection.request("POST", "/v1/chat", b'{"user": "ann"}', AUTHORIZED)
        assert post(server, "recommend")["products"]
        server.process.terminate()
        assert server.process.wait(30) == 0
        connection.close()
        assert "Stopping by force" in server.log and "Traceback" not in server.log


def test_a_new_model_is_taken_up(tmp_path):
    advisor, (conversations, chosen) = open_shop(tmp_path), talks()
    with running(tmp_path / "kb.yaml") as server, meanwhile(lambda: post(server, "recommend", user="u0")) as results:
        teach(advisor, purchases() + chosen, conversations)
        eventually(lambda: results[-1]["ranked_by"] == "history")
    assert results[0]["ranked_by"] == "utility"


@pytest.mark.parametrize(
    ("workers", "stop"), [(1, "SIGTERM"), (1, "SIGINT"), (2, "SIGTERM"), (2, "SIGINT")], ids=lambda value: str(value)
)
def test_it_counts_every_request_and_stops_with_nothing_lost(write, tmp_path, workers, stop):
    store = SQLite(tmp_path)
    with running(remembering(write, store), "--workers", workers) as server, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: post(server, "chat", message="gaming"), range(40)))
        eventually(lambda: 'route="/v1/chat",status="200"} 40.0' in http.get(f"{server.url}/metrics").text)

        def slowly():
            yield b'{"message": '
            time.sleep(0.2)
            send = os.killpg if stop == "SIGINT" else os.kill  # a terminal's Ctrl-C reaches the workers too
            send(server.process.pid, getattr(signal, stop))
            time.sleep(0.7)
            yield b'"office"}'

        assert http.post(f"{server.url}/v1/chat", content=slowly()).status_code == 200
        assert server.process.wait(30) == 0 and "Traceback" not in server.log
    assert store.sql("SELECT count(*) FROM pickwise_conversations") == [(41,)]


def test_a_failing_store_holds_up_events_alone(shop, backend):
    with running(shop) as server, ThreadPoolExecutor(45) as pool:
        post(server, "events", product="a")
        with backend.locked():
            waiting = [pool.submit(post, server, "events", product="b") for _ in range(45)]  # more than it has threads
            time.sleep(0.7)
            assert post(server, "chat", message=act("choose", product="c"), user="hush")["done"]
            assert post(server, "chat", message="gaming")["answers"]
            assert not any(each.done() for each in waiting)
        assert all(each.result()["recorded"] for each in waiting)
        with backend.down() if isinstance(backend, PostgreSQL) else without_events(backend):
            refused = http.post(f"{server.url}/v1/events", json={"product": "a", "user": "hush"})
            assert (refused.status_code, refused.headers["retry-after"]) == (503, "5")
            assert post(server, "recommend", user="hush")["products"]
        assert "hush" not in server.log


def test_a_conversation_outlives_one_of_two_servers(write, postgres_url):
    kb = remembering(write, store := PostgreSQL(postgres_url))
    with running(kb) as first, running(kb) as second:
        turn = post(first, "chat", user="ann")
        for server, message in ((second, "gaming"), (first, answer("budget", 2500)), (second, "results")):
            turn = post(server, "chat", state=turn["state"], message=message, user="ann")
        view = {"product": "c", "event": "view", "conversation": turn["conversation"]}
        choice = {"state": turn["state"], "message": act("choose", product="c"), "user": "ann"}
        keys = map(str, range(10_000))
        with (
            pytest.raises(httpx.TransportError),
            meanwhile(lambda: post(first, "events", **view, key=next(keys))) as sent,
        ):
            post(first, "chat", **choice)
            first.process.kill()
            first.process.wait()
            time.sleep(0.1)
        again = [post(second, "events", **view, key=str(key))["recorded"] for key in range(len(sent) + 1)]
        assert not any(again[:-1])  # the last was cut off, and may or may not have been stored
        assert post(second, "chat", **choice)["done"]
    assert dict(store.sql("SELECT event, count(*) FROM pickwise_events GROUP BY 1")) == {
        "view": len(again),
        "choose": 1,
    }
    assert store.sql("SELECT id, answers FROM pickwise_conversations") == [(turn["conversation"], turn["answers"])]
