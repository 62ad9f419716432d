"""`pbm run`: rounds for ever, woken by new mail, by the scheduler, or by a changed file."""

import asyncio
import logging
import signal
import sqlite3
import time
from contextlib import suppress
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from pbm.config import ConfigError, load_config
from pbm.engine.context import Context
from pbm.engine.flow.watcher import Watcher
from pbm.engine.outgoing.alerts import alert
from pbm.service import supervision
from pbm.service.cycle import Cycle, connections
from pbm.service.site_keeper import Keeper

log = logging.getLogger("pbm")

POLL_SECONDS = 30  # IDLE watches one folder only, and can miss mail
LOOK_SECONDS = 4  # at the host's files, and for the work of `pbm host`
_SITTING_SECONDS = 20  # of sending, before the mailbox gets another look
_REST_SECONDS = 55  # after the disk has failed
_GOODBYE_SECONDS = 5


async def run_once(context: Context) -> bool:
    """One whole round. False if it should be tried again soon."""
    cycle = Cycle(context, *connections(context.config))
    try:
        cycle.files.look()
        await cycle.play()
        Keeper(context).refresh(cycle.tended)
    finally:
        await cycle.close()
    if not cycle.troubles:
        await supervision.heartbeat(context.config.heartbeat_url)
    return not (cycle.troubles or context.store.outbox.owed())


class Daemon:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.cycle = Cycle(context, *connections(context.config))
        self.idle = asyncio.Event()  # set between rounds, when nothing more is ready to do
        self.cycle.files = Watcher(context, patient=True)
        self._site = Keeper(context)
        self._scheduler = AsyncIOScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True}
        )
        self._wake, self._stop = asyncio.Event(), asyncio.Event()
        self._config_text: bytes | None = None
        self._config_changed = False
        self._store_version = context.store.version()
        self._alive = self._beat = time.monotonic() - supervision.HEARTBEAT_SECONDS

    def wake(self) -> None:
        self.idle.clear()
        self._wake.set()

    def stop(self) -> None:
        self._stop.set()
        self._wake.set()

    async def serve(self) -> None:
        """Run until SIGTERM or SIGINT."""
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, self.stop)
        await self.run()

    async def run(self) -> None:
        self._scheduler.start()
        supervision.notify("READY=1")
        tasks = [asyncio.create_task(job()) for job in (self._work, self._watch, self._stop.wait)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            supervision.notify("STOPPING=1")
            for task in done:
                task.result()
            # A mail that is half sent gets a moment to finish, which spares a duplicate.
            await asyncio.wait(tasks[:1], timeout=_GOODBYE_SECONDS)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._scheduler.shutdown(wait=False)
            await self.cycle.close()

    async def _work(self) -> None:
        while not self._stop.is_set():
            self._wake.clear()
            self._alive = time.monotonic()
            try:
                await self._reconfigure()
                if not await self.cycle.play(self._enough):
                    continue
                await self._after_round()
                rest = False
            except sqlite3.OperationalError as error:
                log.error(
                    "Can't use %s: %s. Is the disk full?", self.context.config.data_dir, error
                )
                rest = True
            await self._sleep(rest)

    def _enough(self) -> bool:
        return self._stop.is_set() or time.monotonic() - self._alive > _SITTING_SECONDS

    async def _after_round(self) -> None:
        context, cycle = self.context, self.cycle
        self._site.refresh(cycle.tended)
        now = context.clock()
        if (
            context.store.games.roused()
        ):  # sending has opened a wait, whose deadline needs its timer
            self._wake.set()
        elif due := context.store.games.next_wake(now):
            # The store holds the deadlines; this job only wakes us, by the machine's own clock.
            at = datetime.now(UTC) + (due - now)
            self._scheduler.add_job(
                self._ring, "date", run_date=at, id="due", replace_existing=True
            )
        if not cycle.troubles and time.monotonic() - self._beat >= supervision.HEARTBEAT_SECONDS:
            self._beat = time.monotonic()
            self._scheduler.add_job(supervision.heartbeat, args=[context.config.heartbeat_url])

    async def _ring(self) -> None:
        self.wake()

    async def _sleep(self, rest: bool) -> None:
        if not self._wake.is_set():
            self.idle.set()
        pause = asyncio.sleep(_REST_SECONDS) if rest else self.cycle.inbox.wait(POLL_SECONDS)
        waits = [asyncio.ensure_future(each) for each in (pause, self._wake.wait())]
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.idle.clear()
            for task in waits:
                task.cancel()
            await asyncio.gather(*waits, return_exceptions=True)

    async def _watch(self) -> None:
        """Apart from the rounds, so that the cost of a vote does not grow with the files."""
        store = self.context.store
        while True:
            if time.monotonic() - self._alive < supervision.LONGEST_ROUND_SECONDS:
                supervision.notify("WATCHDOG=1")
            with suppress(sqlite3.OperationalError):  # the round reports it
                before = self._signs()
                self.cycle.files.look()
                self._look_at_config()
                self._store_version = store.version()
                if self._config_changed or before != self._signs():
                    self.wake()
            await asyncio.sleep(1 if self.cycle.files.undecided else LOOK_SECONDS)

    def _signs(self) -> object:
        """What changes when there is something new for a round to do."""
        return self.context.store.db.total_changes, self._store_version, self.cycle.files.edits

    def _look_at_config(self) -> None:
        context, path, seen = self.context, self.context.config.path, self._config_text
        try:
            self._config_text = path.read_bytes()
        except OSError:  # load_config says why, if it lasts
            self._config_text = b""
        if seen != self._config_text:
            return
        try:
            config = load_config(path)
            if config.data_dir != context.config.data_dir:
                raise ConfigError(f"{path}: data_dir: changes only when pbm is restarted.")
        except ConfigError as error:
            alert(context, "config", "faulty_file", faults=error.faults, running=True)
            return
        context.store.alerts.clear("config")
        if config != context.config:
            log.info("Took %s", path)
            context.configure(config)
            self._config_changed = True

    async def _reconfigure(self) -> None:
        if self._config_changed:
            self._config_changed = False
            await self.cycle.close()
            self.cycle.inbox, self.cycle.sender = connections(self.context.config)
