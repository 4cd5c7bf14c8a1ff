import json
import signal
import subprocess
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters, stdio_client

from support.consulting import consult
from support.tool_shops import CHINESE, CHINESE_TABLE, SHOP

ARGUMENTS = ["-m", "pickwise", "mcp"]
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


def test_a_whole_conversation_through_the_sdk_client(write):
    async def connect():
        server = StdioServerParameters(command=sys.executable, args=[*ARGUMENTS, str(write(SHOP))])
        with anyio.fail_after(60):
            async with Client(stdio_client(server)) as client:
                await consult(client)

    anyio.run(connect)


def send(server, **message):
    server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode() + b"\n")


@pytest.fixture
def server(write, monkeypatch):
    """Past its handshake, on a system whose encoding is not UTF-8."""
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, *ARGUMENTS, write(CHINESE, CHINESE_TABLE)]
    with subprocess.Popen(
        command, bufsize=0, **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    ) as server:
        try:
            send(server, id=1, method="initialize", params=HELLO)
            assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "pickwise"
            send(server, method="notifications/initialized")
            yield server
        finally:
            server.kill()


def test_output_is_protocol_alone_and_closing_the_input_ends_the_server(server):
    call = {"name": "recommend", "arguments": {"answers": {"预算": {"max": 4000}}}}
    send(server, id=2, method="tools/call", params=call)
    assert json.loads(server.stdout.readline())["result"]["structuredContent"]["kept"] == {"预算": {"max": 4000}}
    assert server.communicate(timeout=30) == (b"", b"")
    assert server.returncode == 0


def test_an_edit_is_taken_up_at_the_next_call_and_a_broken_one_is_not(server, write):
    def count():
        send(server, id=2, method="tools/call", params={"name": "recommend", "arguments": {}})
        while "id" not in (message := json.loads(server.stdout.readline())):
            notices.append(message["method"])
        return message["result"]["structuredContent"]["count"]

    notices, rules = [], "catalog: {source: products.csv}\nquestions: {brand: {attribute: brand}}\n"
    write(rules, "brand,price\n" + "Acer,1\n" * 7)
    assert (count(), notices) == (7, ["notifications/tools/list_changed"])
    write(rules + "filtres: {}\n", "brand,price\n" + "Acer,1\n" * 8)
    assert count() == 7
    assert b"last good version" in server.communicate(timeout=30)[1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_the_server_while_its_input_is_open(server):
    server.send_signal(signal.SIGINT)
    assert server.wait(30) == -signal.SIGINT
    assert server.communicate() == (b"", b"")


def test_a_client_that_leaves_before_its_answer_causes_no_traceback(server):
    server.stdout.close()
    send(server, id=2, method="tools/list")
    server.stdin.close()
    assert (server.wait(30), server.stderr.read()) == (0, b"")


def test_a_broken_knowledge_base_is_reported_on_standard_error(write):
    path = write("questions: {budget: {attribute: prise}}\n")
    done = subprocess.run([sys.executable, *ARGUMENTS, path], input="", capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"{path}:1:")
    assert 'Did you mean "price"?' in done.stderr
