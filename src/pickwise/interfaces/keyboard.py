"""Reading one message on a real terminal: typing with completion, or picking with the arrow keys."""

import os
from collections.abc import Iterator
from itertools import islice
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import ColorDepth

from pickwise.interfaces.menu import Item, Menu
from pickwise.text import fold, printable

Message = str | dict[str, Any]


class _Words(Completer):
    def __init__(self, words: list[str]) -> None:
        self._words = words

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.replace("，", ",").rpartition(",")[2].lstrip()
        for start in dict.fromkeys((typed, typed.rpartition(" ")[2])):
            found = list(islice((word for word in self._words if fold(word).startswith(fold(start))), 50))
            if found:
                yield from (Completion(printable(word), -len(start)) for word in found)
                return


class Keyboard:
    def __init__(self) -> None:
        self._menu: Menu
        self._at: int | None = None
        self._marked: list[Item] = []
        self._session: PromptSession[Any] = PromptSession(
            key_bindings=self._bindings(),
            erase_when_done=True,
            complete_while_typing=False,
            reserve_space_for_menu=0,
            color_depth=ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else None,
        )

    def read(self, menu: Menu) -> tuple[Message, str]:
        """The message, and how it reads in the transcript."""
        self._menu, self._at, self._marked = menu, None, []
        commands = [word for word in menu.hint.split(" · ") if " " not in word]
        entered = self._session.prompt(self._prompt, completer=_Words([*menu.words, *commands]))
        if isinstance(entered, str):
            return entered, entered or menu.default
        action = (
            entered[0].action | {"value": [item.action["value"] for item in entered]}
            if entered[0].markable
            else entered[0].action
        )
        return action, ", ".join(item.label for item in entered)

    def _prompt(self) -> StyleAndTextTuples:
        menu = self._menu
        lines = [("bold", menu.offers_title)]
        for at, item in enumerate(menu.items):
            if at == len(menu.offers):
                lines.append(("bold", menu.title))
            box = ("[x] " if item in self._marked else "[ ] ") if item.markable else ""
            lines.append(
                ("bold fg:ansicyan", f"❯ {box}{menu.line(item)}")
                if at == self._at
                else ("", f"  {box}{menu.line(item)}")
            )
        lines.append(("bold", "" if menu.options else menu.title))
        lines += [
            ("", menu.footer and f"  {menu.footer}"),
            ("fg:ansibrightblack", " · ".join(filter(None, (menu.default, menu.status)))),
        ]
        lines.append(("fg:ansibrightblack", menu.hint))
        return [*((style, printable(text) + "\n") for style, text in lines if text), ("bold", "> ")]

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()
        is_picking = (
            Condition(lambda: bool(self._menu.items) and not self._session.default_buffer.text) & ~has_completions
        )

        @keys.add("down", filter=is_picking)
        def _down(event: KeyPressEvent) -> None:
            self._at = 0 if self._at is None else (self._at + 1) % len(self._menu.items)

        @keys.add("up", filter=is_picking)
        def _up(event: KeyPressEvent) -> None:
            self._at = ((self._at or 0) - 1) % len(self._menu.items)

        @keys.add(" ", filter=is_picking)
        def _mark(event: KeyPressEvent) -> None:
            if self._at is not None and (item := self._menu.items[self._at]).markable:
                self._marked = (
                    [other for other in self._marked if other != item]
                    if item in self._marked
                    else [*self._marked, item]
                )

        @keys.add("enter", filter=is_picking & Condition(lambda: self._at is not None))
        def _pick(event: KeyPressEvent) -> None:
            event.app.exit(result=self._marked or [self._menu.items[self._at or 0]])

        return keys
