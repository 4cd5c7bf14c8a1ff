"""The advisor in use, kept up to date without making a request wait."""

import asyncio
import gc
import logging
import time
from collections.abc import Callable

from starlette.concurrency import run_in_threadpool

from pickwise.advisor import Advisor, load
from pickwise.errors import PickwiseError
from pickwise.interfaces.watching import Watch
from pickwise.text import printable

_POLL = 0.25  # seconds between looks at the files, and at the store
_STILL = 1.0  # seconds for which an edited file must lie still

log = logging.getLogger("pickwise")


class Current:
    def __init__(self, advisor: Advisor) -> None:
        self.advisor = advisor
        self._refreshed: tuple[object, float] = None, 0.0  # which memory, and until when

    async def ready(self) -> Advisor:
        """An advisor looks at its store now and then. Doing so here, in a thread, keeps that off the event loop."""
        advisor = self.advisor
        if advisor.knowledge_base.history:
            memory, until = self._refreshed
            if memory is not advisor.memory or time.monotonic() > until:
                self._refreshed = await run_in_threadpool(_refresh, advisor)
        return advisor

    async def follow(self, watch: Watch, count: Callable[[str], None]) -> None:
        """Takes up edits until it is cancelled, and counts the outcome of each."""
        while True:
            await asyncio.sleep(_POLL)
            if await asyncio.to_thread(watch.has_changed):
                count(await self._take_up(watch))

    async def _take_up(self, watch: Watch) -> str:
        while True:
            await asyncio.sleep(_STILL)
            if await asyncio.to_thread(watch.is_being_written):
                continue
            edited = await asyncio.to_thread(_try_to_load, watch)
            if not await asyncio.to_thread(watch.is_being_written):  # or what was read may be half of it
                break
        if isinstance(edited, str):
            log.error("%s\nThe last good version stays in use.", printable(edited))
            return "refused"
        self.advisor = edited
        asyncio.get_running_loop().call_later(_STILL, gc.collect)  # cycles hold the old catalog
        log.info("Took up the edited %s.", watch.path.name)
        return "taken"


def _refresh(advisor: Advisor) -> tuple[object, float]:
    memory, until = advisor.memory, time.monotonic() + _POLL
    memory.refresh_early()
    return memory, until


def warmed(advisor: Advisor) -> Advisor:
    """Builds what the first typed message would otherwise build while every other request waits."""
    _ = advisor.dialog.reader
    return advisor


def _try_to_load(watch: Watch) -> Advisor | str:
    try:
        return warmed(load(watch.path))
    except PickwiseError as error:
        return str(error)
    except Exception as error:  # no file may end the watching
        return f"{watch.path.name} cannot be loaded: {error!r}"
