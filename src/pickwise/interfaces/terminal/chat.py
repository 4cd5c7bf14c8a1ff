"""The conversation in a terminal, or over a pipe."""

import sys
from collections.abc import Callable
from pathlib import Path

from pickwise.advisor import Advisor, free_replaced
from pickwise.errors import InputError
from pickwise.interfaces.terminal.display import show_turn
from pickwise.interfaces.terminal.menu import TurnMenu
from pickwise.interfaces.terminal.output import echo, one_line
from pickwise.interfaces.terminal.saving import read_conversation, save_conversation
from pickwise.interfaces.watching import Watch, take_up_edits
from pickwise.text import fold


def chat(advisor: Advisor, user: str | None, save: Path | None, resume: Path | None, watch: Watch | None) -> None:
    resumed = advisor.reply(read_conversation(resume), {"action": "repeat"}, user) if resume else None
    turn = resumed or advisor.start(user=user)
    read: Callable[[TurnMenu], str | dict[str, object]] = _from_pipe
    if sys.stdin.isatty() and sys.stdout.isatty():
        from pickwise.interfaces.terminal.keyboard import Keyboard

        read = Keyboard().read
    echo(advisor.knowledge_base.title + "\n", bold=True)
    is_new = True
    if watch:
        from pickwise.interfaces.refreshing import QuietRefresher  # a chat that watches nothing starts without it

        feeds = QuietRefresher(advisor)
    try:
        while True:
            if is_new:
                if save:
                    save_conversation(save, turn.state)
                show_turn(advisor.describer, turn)
            if turn.done and turn is not resumed:  # one who comes back to a choice may want to change it
                break
            message = read(TurnMenu(advisor.describer, turn))
            if isinstance(message, str) and fold(message) in advisor.describer.say("quit_words").split():
                break
            if watch and (outcome := take_up_edits(advisor, watch) or feeds.news()):
                echo(outcome.text, err=True, fg="yellow")
                free_replaced(advisor)
            try:
                turn, is_new = advisor.reply(turn.state, message, user), True
            except InputError as error:
                echo(str(error), err=True)
                is_new = False
    except (EOFError, KeyboardInterrupt):
        pass
    if save:
        echo(advisor.describer.say("saved", file=save), err=True)


def _from_pipe(menu: TurnMenu) -> str:
    groups = (menu.offers_title, menu.offers), (menu.title, menu.options), (menu.assumptions_title, menu.assumptions)
    for title, items in groups:
        if title:
            echo(title)
        for item in items:
            echo(f"  {item.line()}")
            if item.help:
                echo(f"     {one_line(item.help)}")
    for note in filter(None, (menu.footer, menu.default_line)):
        echo(f"  {one_line(note)}")
    if menu.filters:
        echo(one_line(f"{menu.filters_title} {menu.filters}"))
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    message = _decoded(line).strip().removeprefix("\ufeff")
    echo(f"> {message[:200]}\n")
    return message


def _decoded(line: str) -> str:
    """Read a piped line as UTF-8 if it is that, and otherwise in the system's encoding."""
    data = line.encode(sys.stdin.encoding, "surrogateescape")
    try:
        return data.decode()
    except UnicodeError:
        return data.decode(sys.stdin.encoding, "replace")
