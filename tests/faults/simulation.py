"""One seeded game through the real engine and a real SQLite file, while things go wrong."""

import asyncio
import sqlite3
from datetime import timedelta
from functools import cache
from random import Random
from unittest.mock import patch

from pbm.config import load_config
from pbm.engine.context import Context
from pbm.mail.imap import Arrival
from pbm.render import Templates
from pbm.service.cycle import Cycle
from pbm.store import Store, open_store
from tests.faults import oracle
from tests.faults.players import HOUR, MINUTE, SECOND, Players, write_config, write_game
from tests.faults.stand_ins import Crash, Disk, Mailbox, Smtp, Weather

SPELLS = (
    "IMAP down", "IMAP hangs", "IMAP refuses the login", "SMTP down", "SMTP hangs",
    "SMTP refuses the login", "disk full", "power cut",
)  # fmt: skip
LONGEST_STEP = 3 * HOUR
MOST_ROUNDS = 5000
_BRISK = 'day_length = "24h"\nnight_length = "12h"\n'
_HAMMER = "majority_ends_day = true\n"
MAFIA = ("mafia", 5, _BRISK + _HAMMER)
GAMES = {  # rules, players and keys: how often each is played
    ("curse-table", 5, _BRISK): 30,
    ("curse-table", 5, ""): 15,
    ("curse", 9, 'delivery = "daily"'): 6,
    ("curse-advanced", 9, _BRISK + 'delivery = "hourly"'): 8,
    ("belmain", 2, 'turn_length = "24h"\nturn_limit = 3'): 4,
    ("norman", 3, 'turn_length = "24h"\ndelivery = "daily"'): 2,
    MAFIA: 15,
    ("mafia", 5, _BRISK): 10,
    ("mafia", 7, _HAMMER + "roles = { Cop = 1, Goon = 2 }"): 10,
}
LIMITS = {"": 6, "daily_limit = 150": 1, "daily_limit = 70": 2, "minute_limit = 8": 1}
SMALLEST = next(iter(GAMES))


@cache
def _templates():
    """Shared by every restart, since compiling them would take most of the time."""
    return Templates(None, None)


class Simulation:
    def __init__(self, folder, seed, game=None, calm=False, provider=None, limit=None):
        self.seed, self.calm, self.random = seed, calm, Random(f"weather {seed}")
        self.weather = Weather(self.random)
        self.provider, self.smtp = provider, (provider or Smtp)(self.weather)
        self.mailbox = self.smtp.mailbox if provider else Mailbox(self.weather)
        if limit is None:
            [limit] = [""] if calm else self.random.choices(list(LIMITS), LIMITS.values())
        self.config = load_config(write_config(folder, smtp=limit))
        write_game(folder, *game or self.random.choices(list(GAMES), GAMES.values())[0])
        self.config.data_dir.mkdir()
        self.players = Players(Random(seed), Context(self.config, self._open(create=True)))
        self.cycle = self.connection = None
        self.totals = {}
        self.doubts, self._full_until = 0, None

    def _open(self, create=False):
        store = open_store(self.config.data_dir, create=create)
        store.db.execute("PRAGMA synchronous = OFF")  # the process dies here, not the machine
        return store

    def play(self):
        """Returns what the oracle finds wrong."""
        dice = Random(f"dice {self.seed}")
        try:
            with (
                patch("secrets.token_hex", lambda size: dice.randbytes(size).hex()),
                patch("pbm.engine.flow.phases.SystemRandom", lambda: Random(0)),
            ):
                if not asyncio.run(self._play()):
                    return [f"stuck in {self.players.game.phase}"]
            self.players.withheld = self.mailbox.kept_back
            self.totals = self.players.totals()
            self.players.refused = self.smtp.refused
            doubts = self.doubts + self.weather.seen["SMTP drops the line after taking a mail"]
            if self.provider:
                self.players.told_late = self.smtp.told_late
                doubts += self.smtp.repeated_notices()
            return oracle.faults(self.players, doubts, timedelta() if self.calm else LONGEST_STEP)
        finally:
            self._stop()
            self.players.context.store.close()

    async def _play(self):
        weather, players = self.weather, self.players
        for _ in range(MOST_ROUNDS):
            went_well = not weather.has("power cut") and await self._round()
            if (
                went_well
                and players.finished
                and not self.smtp.notices
                and players.drained(weather.now)
            ):
                return True
            if players.began and not self.calm:
                self._brew()
            self._pass_time()
            self.keep_clock_within_limit()
        return False

    async def _round(self):
        """True if nothing failed, so that all mail in the mailbox has been read."""
        weather, went_well = self.weather, False
        try:
            if self.cycle is None:
                self._start()
            pages = 1 if weather.has("disk full") else 10**9  # 1 means the file's present size
            self.connection.execute(f"PRAGMA max_page_count = {pages}")
            self.cycle.files.look()
            await self.cycle.play()
            went_well = not self.cycle.troubles
        except sqlite3.OperationalError as error:  # the daemon, too, rests and goes on
            assert "full" in str(error)
            self.doubts += self._full_until != weather.spells["disk full"]  # once a spell
            self._full_until = weather.spells["disk full"]
        except Crash as crash:
            self._stop()
            weather.dead = None
            self.doubts += str(crash) in ("after a send", "before a commit")
            # A game whose file is first read a day after its start is rightly refused.
            hours = self.random.choice([0, 0, 1, 40]) if self.players.began else 0
            weather.spells["power cut"] = weather.now + hours * HOUR
        taken, self.smtp.taken = self.smtp.taken, []
        self.players.look(weather.now, taken)
        return went_well

    def _start(self):
        self._stop()
        self.connection = self._open().db
        context = Context(
            self.config, Store(Disk(self.connection, self.weather)), self.weather.clock
        )
        context.templates = _templates()
        self.cycle = Cycle(context, self.mailbox, self.smtp)

    def _stop(self):
        if self.connection:
            self.connection.close()
        self.cycle = self.connection = None

    def _brew(self):
        weather, random = self.weather, self.random
        weather.chance = 0.01
        for spell in SPELLS:
            if random.random() < 0.012:
                hours = random.choice([0.2, 5, 5, 30, 100]) * random.random()
                weather.spells[spell] = weather.now + hours * HOUR
        if weather.strikes("clock stepped", 8):
            weather.skew = random.choice([0, 1, 1]) * random.uniform(-1, 1) * LONGEST_STEP

    def keep_clock_within_limit(self):
        """A clock that is ahead as a deadline nears ends the phase early: see docs/faults.md."""
        now, clock = self.weather.now, self.weather.clock()
        if any(now < end + MINUTE and clock > end for end in self.players.told.values()):
            self.weather.skew = min(self.weather.skew, timedelta())

    def _pass_time(self):
        weather, players, random = self.weather, self.players, self.players.random
        then = weather.now + random.choice([0.02, 2, 12, 24]) * random.random() * HOUR
        if end := players.next_deadline(weather.now):
            then = min(then, end + random.choice([0, 2, 16, 16, 60, 900]) * SECOND)
        if self.smtp.notices:  # new mail wakes the daemon
            then = min(then, *(each.at for each in self.smtp.notices))
        weather.now = max(then, weather.now + SECOND).replace(microsecond=0)
        # A mail takes some seconds to show in the mailbox, and not in the order of its stamp.
        letters = players.write(weather.now - 5 * SECOND)
        for letter in random.sample(letters, len(letters)):
            folder = random.choices(self.mailbox.names, [8, 1, 1])[0]
            self.mailbox.add(Arrival(letter.raw, letter.at), folder)
        if self.provider:
            self.smtp.deliver_notices()
        self.mailbox.shake()
