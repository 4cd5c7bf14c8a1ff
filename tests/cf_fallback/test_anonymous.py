"""What callers without a token can add to the history, and what it then counts for."""

import asyncio
import json
import os
import random
import time
from collections import Counter

import pytest

import pickwise
from pickwise.cf_fallback.store.records import DAY, Conversation, Event
from pickwise.training import train
from support.camping import FAMILIES, IDS, RULES, ids, open_shop, talks, teach
from support.dialogs import SHOP, act, answer
from support.documentation import run
from support.stores import forking, only, run_forked, stored

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
HOME, PHONE = "192.0.2.1", "192.0.2.2"
LARGE_FLOOD = 10_000 if "PICKWISE_SEEDS" in os.environ else 3000
DERIVED = RULES.replace("family: {attribute: family}", "family: {attribute: family, default: derived}")


def send(advisor, state=None, message=None, *, answers=None, client=HOME):
    """One request without a token."""
    turn = advisor.dialog.reply(state, message, None) if state else advisor.dialog.start(answers, None)
    advisor.memory.note(turn, None, None, client=client)
    return turn


def pick(advisor, product, answers=None, client=HOME):
    state = send(advisor, answers=answers, client=client).state
    return send(advisor, state, act("choose", product=product), client=client)


def size_of(folder):
    return sum(path.stat().st_size for path in folder.glob("history.db*"))


async def post(app, path, body):
    """A request from HOME, straight to the application. An HTTP client would nearly double the time of a flood."""
    arriving, sent = asyncio.Queue(), []
    arriving.put_nowait({"type": "http.request", "body": (content := json.dumps(body).encode())})
    headers = [(b"host", b"shop"), (b"content-type", b"application/json"), (b"content-length", b"%d" % len(content))]
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b"", "headers": headers}

    async def keep(message):
        sent.append(message)

    await app(scope | {"client": (HOME, 1)}, arriving.get, keep)
    assert sent[0]["status"] == 200, sent
    return json.loads(b"".join(message["body"] for message in sent[1:]))


async def flood_over_http(advisor, requests):
    """New conversations that claim to have seen made-up products, and one that never ends."""
    pytest.importorskip("fastapi", reason="needs the server extra")
    app, own = pickwise.create_app(advisor), None

    async def chat(**body):
        return (await post(app, "/v1/chat", body))["state"]

    for at in range(requests // 4):
        state = await chat(answers={"hobby": "ski", "family": "stove"})
        state["shown"] = [f"{at} {n} {'x' * 250}" for n in range(100)]
        await chat(state=state, message=act("choose", product="stove8"))
        own = own or state
        await chat(state=own, message=answer("budget", 100 + at))
        await chat(state=own, message=act("choose", product=f"stove{at % 9}"))


@pytest.mark.parametrize(("has_taste", "requests"), [(False, 2000), (True, LARGE_FLOOD)])
def test_a_flood_from_one_address_changes_neither_a_default_nor_the_hand_off(tmp_path, has_taste, requests):
    advisor, chance = open_shop(tmp_path, rules=DERIVED), random.Random(0)
    conversations, events = talks(3000)
    for each in conversations[::5]:
        each.answers["family"] = chance.choice([*FAMILIES, "tent", "tent"])
    if not has_taste:
        events = [event._replace(product=f"{chance.choice(FAMILIES)}0") for event in events]

    def outcome(training):
        advisor.reload()
        result = advisor.recommend({"hobby": "ski"}, top=60)
        first = ids(result.products)[0]
        return result.assumed["family"].value, training.groups["anonymous"].served_by, first == "stove8"

    before = outcome(teach(advisor, events, conversations))
    advisor.memory.store.database.wipe_traces()
    size = size_of(tmp_path)
    asyncio.run(flood_over_http(advisor, requests))
    advisor.memory.flush()
    added = size_of(tmp_path) - size
    print(f"The flood added {added:,} bytes.")
    assert added < 1_000_000
    training = train(advisor.knowledge_base)
    assert training.events == 3001
    assert outcome(training) == before == ("tent", "history" if has_taste else "utility", False)


def test_one_choice_today_does_not_outweigh_an_old_history(tmp_path):
    advisor = open_shop(tmp_path, "handoff: {mode: always}")
    chance, events = random.Random(0), []
    for at in range(3000):  # the fashion keeps changing, so the model learns to trust the latest events
        product = f"{FAMILIES[at // 500]}{chance.randrange(3)}"
        events.append(Event(product, "choose", 1e9 + at, conversation=f"c{at}"))
    teach(advisor, events, [Conversation(f"c{at}", answers={"budget": 500}) for at in range(3000)])
    pick(advisor, "tent8")
    train(advisor.knowledge_base)
    assert set(ids(advisor.recommend(top=3).products)) == {"stove0", "stove1", "stove2"}


@forking
def test_the_daily_limit_holds_across_workers_and_restarts(write, backend):
    shop = write(f"{SHOP}history: {{store: '{backend.address}', anonymous_per_day: 4}}\n")
    shared = send(pickwise.load(shop)).state

    def flood():
        advisor = pickwise.load(shop)
        for product in random.SystemRandom().sample("abcdef", 6):
            assert send(advisor, shared, act("choose", product=product)).done
            assert pick(advisor, product).done

    run_forked(flood, 3)
    run_forked(flood, 1)
    advisor = pickwise.load(shop)
    pick(advisor, "a", client=PHONE)
    assert sorted(Counter(each.client for each in stored(advisor).conversations()).values()) == [1, 4]
    assert max(Counter(event.conversation for event in stored(advisor).events()).values()) == 3


def test_a_client_is_one_voter_and_one_viewer(tmp_path):
    advisor = open_shop(tmp_path, "explore: 0.1", DERIVED)
    for _ in range(15):
        shown = send(advisor, send(advisor, answers={"family": "ski"}).state, act("results")).state["shown"]
    send(advisor)
    advisor.reload()
    assert "family" not in advisor.recommend({}).assumed
    assert advisor.memory.times_shown(shown[0]) == 1
    for number in range(9):
        send(advisor, answers={"family": "ski"}, client=f"198.51.100.{number}")
    advisor.reload()
    assert advisor.recommend({}).assumed["family"].value == "ski"


def test_a_client_decides_nothing_in_the_report(tmp_path):
    advisor = open_shop(tmp_path, "holdout: 0.5")
    teach(advisor, [Event(IDS[at % 30], "purchase", 1e9, f"u{at}") for at in range(100)])
    for _ in range(20):
        state = advisor.dialog.start(None, None).state
        for product in ("stove1", "stove2"):
            turn = advisor.dialog.reply(state, act("choose", product=product), None)
            advisor.memory.note(turn, None, "treatment", client=HOME)
    report = json.loads(run("report", tmp_path / "kb.yaml", "--json").stdout)
    assert (report["experiment"]["treatment"]["conversations"], report["associations"]) == (1, [])


def test_nobody_writes_into_a_conversation_of_another(shop):
    advisor = pickwise.load(shop)
    advisor.memory.store.add([Conversation("imported-1", answers={"usage": "office"})], [])
    advisor.record("a", user="bob", conversation="order-7")
    others = [advisor.start({"usage": "office"}, "ann"), advisor.start({"usage": "office"})]
    others.append(send(advisor, answers={"usage": "office"}, client=PHONE))
    names = {"imported-1", "order-7", *(turn.conversation for turn in others)}

    def theirs():
        store = stored(advisor)
        events = [event for event in store.events() if event.conversation in names]
        return [each for each in store.conversations() if each.id in names], events, store.all_of("ann")

    before = theirs()
    for name in names:
        send(advisor, {"format": 1, "id": name, "answers": {"usage": "gaming"}}, act("choose", product="c"))
    assert theirs() == before


def test_a_visitor_whose_address_changes_is_still_stored_and_can_be_forgotten(shop):
    advisor = pickwise.load(shop)
    turn = send(advisor, send(advisor).state, answer("usage", "gaming"), client=PHONE)
    send(advisor, turn.state, act("choose", product="c"), client=PHONE)
    [_, later], [choice] = stored(advisor).conversations(), stored(advisor).events()
    assert (later.answers, choice.conversation) == ({"usage": "gaming"}, later.id)
    advisor.record("c", user="ann", conversation=turn.conversation)
    assert "Deleted 2 conversations and 2 events" in run("history", "forget", shop, "--user", "ann").stdout


def test_only_checked_values_are_stored(shop):
    advisor = pickwise.load(shop)
    turn = send(advisor, send(advisor, answers={"usage": "gaming"}).state, act("results"))
    advisor.memory.flush()
    padded = {"usage": "gaming", "brand": ["Dell"] * 2000, "budget": "900" + " " * 9000, "made up": 1}
    send(advisor, turn.state | {"shown": ["made up"] * 200, "answers": padded}, act("choose", product="c"))
    [conversation] = stored(advisor).conversations()
    assert conversation.answers == {"usage": "gaming", "brand": ["Dell"], "budget": 900}
    assert conversation.shown == turn.state["shown"]


@only("sqlite")
def test_the_address_is_not_stored_and_its_secret_goes_with_the_day(shop, backend, tmp_path, monkeypatch):
    advisor = pickwise.load(shop)
    pick(advisor, "a")
    advisor.memory.flush()
    [(secret,)], now = backend.sql("SELECT secret FROM pickwise_secrets"), time.time
    monkeypatch.setattr(time, "time", lambda: now() + DAY)
    advisor.reload()
    pick(advisor, "a")
    assert len({each.client for each in stored(advisor).conversations()}) == 2
    contents = b"".join(path.read_bytes() for path in tmp_path.glob("history.db*") if not path.name.endswith("shm"))
    assert secret not in contents and HOME.encode() not in contents
    assert "client" not in run("history", "export", shop).stdout


def test_prune_removes_by_age_and_by_anonymity(shop):
    advisor, old = pickwise.load(shop), time.time() - 40 * DAY
    past = [Conversation("imported", old), Conversation("old", old, knowledge_base="x"), Conversation("undated")]
    advisor.memory.store.add(past, [Event("a", "view", old), Event("b", "view")])
    pick(advisor, "a")
    advisor.record("b", conversation=(buyer := pick(advisor, "b").conversation))
    named = advisor.start(user="ann").conversation

    def prune(*flags):
        found = json.loads(run("history", "prune", shop, "--json", *flags).stdout)
        return found["conversations"], found["events"]

    assert run("history", "prune", shop).exit_code == 2
    assert prune("--anonymous", "--dry-run") == (2, 1)
    assert prune("--older-than", 30, "--dry-run") == (2, 1)
    assert prune("--anonymous", "--older-than", 30) == (1, 0)
    assert prune("--anonymous") == (1, 1)
    assert prune("--older-than", 30) == (1, 1)
    assert {each.id for each in stored(advisor).conversations()} == {"undated", buyer, named}
    assert [event.product for event in stored(advisor).events()] == ["b"] * 3
