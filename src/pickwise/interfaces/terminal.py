"""The conversation in a terminal, or over a pipe."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

from pickwise.advisor import Advisor
from pickwise.errors import InputError
from pickwise.interfaces.display import show_turn
from pickwise.interfaces.menu import Menu
from pickwise.interfaces.output import echo, echo_wrapped
from pickwise.models import Turn
from pickwise.text import fold

_QUIT = {"quit", "exit", "q", "bye", "退出", "再见"}


def chat(
    advisor: Advisor, user: str | None, save: Path | None, resume: Path | None, refresh: Callable[[], None]
) -> None:
    """`refresh` runs before each message is answered."""
    turn = advisor.reply(_read_state(resume), {"action": "repeat"}, user) if resume else advisor.start(user=user)
    read = _from_keyboard() if sys.stdin.isatty() and sys.stdout.isatty() else _from_pipe
    echo(advisor.knowledge_base.title + "\n", bold=True)
    is_new = True
    try:
        while True:
            if is_new:
                _save(save, turn)
                show_turn(advisor.describer, turn)
            if turn.done:
                break
            message = read(Menu(advisor.describer, turn))
            if isinstance(message, str) and fold(message) in _QUIT:
                break
            refresh()
            try:
                turn, is_new = advisor.reply(turn.state, message, user), True
            except InputError as error:
                echo(str(error), err=True)
                is_new = False
    except (EOFError, KeyboardInterrupt):
        pass
    if save:
        echo(advisor.describer.say("saved", file=save), err=True)


def _from_keyboard() -> Callable[[Menu], str | dict[str, object]]:
    from pickwise.interfaces.keyboard import Keyboard

    keyboard = Keyboard()

    def read(menu: Menu) -> str | dict[str, object]:
        message, transcript = keyboard.read(menu)
        if menu.title:
            echo_wrapped(menu.title, bold=True)
        echo(f"> {transcript}\n", fg="cyan")
        return message

    return read


def _from_pipe(menu: Menu) -> str:
    lines = [menu.offers_title, *(f"  {menu.line(item)}" for item in menu.offers), menu.title]
    lines += [
        *(f"  {menu.line(item)}" for item in menu.options),
        *(f"  {note}" for note in (menu.footer, menu.default) if note),
    ]
    for line in filter(None, lines):
        echo(line)
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    message = line.strip().removeprefix("\ufeff")
    echo(f"> {message[:200]}\n")
    return message


def _read_state(path: Path) -> dict[str, object]:
    try:
        state: dict[str, object] = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not JSON"
        raise InputError(f"{path} cannot be resumed: {reason}. Name a file that --save wrote.") from None
    return state


def _save(path: Path | None, turn: Turn) -> None:
    if path is None:
        return
    try:
        # Whole or not at all, and for its owner alone: it may hold must answers.
        draft = path.with_name(f".{path.name}.draft")
        with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            json.dump(turn.state, file)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Name another file with --save.") from None


def check_save_target(save: Path | None, resume: Path | None) -> None:
    """A slip of the finger must not overwrite a knowledge base."""
    if save and save != resume and save.is_file() and save.stat().st_size:
        try:
            is_conversation = "id" in _read_state(save)
        except (InputError, TypeError):
            is_conversation = False
        if not is_conversation:
            raise InputError(f"{save} exists and is no saved conversation. Name another file with --save.")
