"""The bots, who play by mail, and the fast clock that they play on."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from pbm.api import Seat
from pbm.config import Contact, GameFile
from pbm.demo import letters
from pbm.demo.casting import VISITOR
from pbm.demo.letters import Letter
from pbm.engine.context import Context
from pbm.engine.flow import game_files
from pbm.engine.flow.timers import MARGIN
from pbm.engine.game.state import Game
from pbm.store.kinds import Question

_MOST_TRIES = 4  # by one bot in one wait: one whose order is refused would try for ever
_MOST_WAITS = 300  # rules need not have bots, and may never end without players
_LONGEST_THOUGHT = timedelta(minutes=40)


class StuckError(Exception):
    """The game can't go on. The message says why."""


class Bots(ABC):
    """Subclasses carry the mail."""

    context: Context

    def __init__(self, random: Random) -> None:
        self.random = random
        self.now = datetime.now(UTC)
        self.boxes: dict[str, list[Letter]] = defaultdict(list)  # what each got, and sent
        self.alerts: dict[str, str] = {}  # all that the host was told, by key
        self.watch: Callable[[], None] = lambda: None  # called whenever the game may have moved
        self._tries: Counter[tuple[str, int, Seat]] = Counter()

    @abstractmethod
    async def _carry(self, author: str, raw: bytes) -> None:
        """Take a mail to the games' mailbox."""

    @abstractmethod
    async def _round(self) -> dict[str, list[bytes]]:
        """Let the engine do all that is due. Returns the mail that it sent, by address."""

    @property
    def games(self) -> list[Game]:
        """One, unless sign-up has split it."""
        return [self.context.game(id) for id in self.context.store.games.ids()]

    @property
    def running(self) -> list[Game]:
        return [game for game in self.games if game.wait and game.running]

    async def open(self, file: GameFile) -> None:
        self.now = file.starts - timedelta(hours=12)
        with self.context.transaction():
            game_files.take(self.context, Path(f"{file.id}.toml"), file)
        await self.settle()

    async def settle(self) -> None:
        for address, mails in (await self._round()).items():
            self.boxes[address] += map(Letter, mails)
        self.watch()
        for alert in self.context.store.alerts.standing(self.now):
            self.alerts[alert.key] = alert.text
            if alert.key.startswith("stuck"):
                raise StuckError(alert.text)
            if alert.key.startswith("aside"):  # bots have no secrets, so show an author the cause
                letter = self.context.store.received.get(int(alert.key.split()[1]))
                raise StuckError(f"A bot's mail made this fail:\n{letter.detail.trace}")

    async def send(self, author: Contact, letter: Letter) -> None:
        address = author.addresses[0]
        self.boxes[address].append(letter)
        await self._carry(address, letter.raw)
        await self.settle()

    async def answer(self, author: Contact, text: str, to: Letter) -> None:
        self.now += timedelta(seconds=20)
        habit = sum(author.name.encode())
        await self.send(author, letters.reply(author, self.local_time, text, to, habit))

    @property
    def local_time(self) -> datetime:
        return self.games[0].calendar.local(self.now)

    def contact(self, game: Game, seat: Seat) -> Contact:
        addresses = self.context.store.people.addresses(game.id, seat)
        return Contact(game.holders[seat].name, tuple(addresses))

    async def speak(self, game: Game, author: Contact, text: str) -> None:
        """Answer the game's latest public mail, and then any question that comes back."""
        box = self.boxes[author.addresses[0]]
        public = (m for m in reversed(box) if m.subject.startswith(f"[{game.id}]"))
        read = len(box)
        await self.answer(author, text, next(m for m in public if not m.private))
        for letter in box[read + 1 :]:
            sent = self.context.store.outbox.named_in(letter.header("Message-ID"))
            if sent and isinstance(sent.meaning, Question):
                await self.answer(author, "Yes", letter)

    async def act(self) -> bool:
        """Let each bot have its say. False if none had any."""
        spoken = 0
        for game in self.running:
            turn, seats = game.turn, list(game.holders) if game.play else []
            for seat in self.random.sample(seats, len(seats)):
                game = self.context.game(game.id)
                if game.turn == turn:
                    spoken += await self._act(game, seat)
        return spoken > 0

    async def _act(self, game: Game, seat: Seat) -> bool:
        author, turn, deadline = self.contact(game, seat), game.turn, game.deadline
        absent = author.addresses == VISITOR.addresses or game.removed(seat)
        if (
            absent
            or not (game.play and deadline)
            or self._tries[game.id, turn, seat] >= _MOST_TRIES
        ):
            return False
        texts = game.rules.bot(game.play.state, seat, game.names(), self.random)
        if texts:
            self._tries[game.id, turn, seat] += 1
            thought = min(_LONGEST_THOUGHT, (deadline - self.now) / (2 * len(game.holders)))
            self.now += max(thought, timedelta()) * self.random.random()
        for text in texts:
            if self.context.game(game.id).turn == turn:
                await self.speak(game, author, text)
        return bool(texts)

    async def finish_wait(self) -> None:
        """The bots do all that they will, and the clock runs on until a wait has ended."""
        turns = [game.turn for game in self.games]
        while self.running and turns == [game.turn for game in self.games]:
            if not await self.act():
                await self.tick()

    async def tick(self) -> None:
        """On to the next digest, reminder or deadline."""
        deadlines = [game.deadline + MARGIN for game in self.running if game.deadline]
        if not deadlines:
            raise StuckError("The game is paused, or its opening mail could not be sent.")
        due = self.context.store.games.next_wake(self.now) or min(deadlines)
        self.now = max(self.now, due) + timedelta(seconds=1)
        await self.settle()

    async def play_out(self) -> None:
        while self.running:
            if max(game.turn for game in self.games) > _MOST_WAITS:
                raise StuckError(f"The bots have not ended this game in {_MOST_WAITS} waits.")
            await self.finish_wait()
        if any(game.stage == "signup" for game in self.games):
            raise StuckError("Sign-up closed with no deal. Correct the game's file, or --players.")
