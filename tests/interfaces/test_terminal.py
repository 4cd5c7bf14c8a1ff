"""`pickwise chat` on a real pseudo-terminal."""

import json
import os
import re
import select
import subprocess
import sys

import pytest
from rich.cells import cell_len

from support.dialogs import SHOP

pty = pytest.importorskip("pty")

DOWN, UP, ENTER = "\x1b[B", "\x1b[A", "\r"
READY = "\x1b[?2004h"  # each prompt turns bracketed paste on
COLOR = re.compile(r"\x1b\[(?:\d+;)*(?:3[0-8]|9[0-7])(?:;\d+)*m")
ESCAPE = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")


class Terminal:
    def __init__(self, arguments, environment):
        self._screen, far_end = pty.openpty()
        settings = {"TERM": "xterm", "COLUMNS": "80", "NO_COLOR": "", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUTF8": "1"}
        command = [sys.executable, "-m", "pickwise", "chat", *arguments]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
        self.process = subprocess.Popen(command, env=os.environ | settings | environment, **streams)
        os.close(far_end)
        self.output = ""
        self.press("")

    def press(self, keys, until=READY):
        """What is written up to `until` or the program's end, as plain text."""
        os.write(self._screen, keys.encode())
        written = b""
        while until.encode() not in written:
            assert select.select([self._screen], [], [], 30)[0], written
            try:
                written += (chunk := os.read(self._screen, 65536))
            except OSError:
                break
            if not chunk:
                break
        self.output += (text := written.decode(errors="replace"))
        return ESCAPE.sub("", text)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._screen)


@pytest.fixture
def chat():
    opened = []

    def chat(*arguments, **environment):
        opened.append(Terminal(arguments, environment))
        return opened[-1]

    yield chat
    for terminal in opened:
        terminal.close()


def test_arrows_marks_completion_and_a_clean_ctrl_c(chat, write, tmp_path):
    terminal = chat(write(SHOP), "--save", tmp_path / "talk.json")
    terminal.press("gam\t", until="ing")
    assert "usage (Gaming)" in terminal.press(ENTER)
    assert "streaming (no)" in terminal.press(UP + ENTER)
    assert "budget (any)" in terminal.press("skip" + ENTER)
    assert "brand (Dell or Asus)" in terminal.press(f"{DOWN} {DOWN} {ENTER}")
    assert "saved in" in terminal.press("half a thought\x03")
    assert terminal.process.wait(30) == 0 and COLOR.search(terminal.output)
    assert json.loads((tmp_path / "talk.json").read_text())["answers"]["brand"] == ["Dell", "Asus"]


def test_chinese_wraps_at_80_columns_without_color_and_ctrl_d_ends_cleanly(chat):
    terminal = chat("laptops_zh", NO_COLOR="1")
    terminal.press("游戏，需要长续航，7000以内" + ENTER)
    assert "Traceback" not in terminal.press("\x04") and terminal.process.wait(30) == 0
    transcript = ESCAPE.sub("", terminal.output[terminal.output.index("已记下") :].partition(READY)[0]).splitlines()
    assert 76 <= max(map(cell_len, transcript)) <= 80
    assert not any(line.lstrip().startswith(tuple("，。）")) for line in transcript)
    assert not COLOR.search(terminal.output)
