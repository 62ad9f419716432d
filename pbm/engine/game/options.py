"""What the engine keeps of a game's file: the last good version, without any address."""

import hashlib
from dataclasses import dataclass, fields, replace
from datetime import date, datetime, time
from typing import Any, Self

from pbm import rulesets
from pbm.addresses import mailbox
from pbm.api import Settings
from pbm.api._names import fold
from pbm.config import GameFile, Player
from pbm.engine.game.calendar import Calendar
from pbm.engine.game.play import with_defaults


def fingerprint(player: object) -> str:
    """Tells an edited entry from an untouched one, which must never undo a later order."""
    return _digest(repr(sorted(vars(player).items())))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def label(player: Player) -> str:
    return fold(player.name)


@dataclass(frozen=True)
class Options:
    title: str
    rules: str
    starts: datetime
    timezone: str
    deadline: time
    digest_time: time
    delivery: str
    registration: str
    skip: tuple[date, ...]
    settings: Settings
    listed: dict[str, str]  # each listed player's fingerprint, by label; the referee's under ""
    max_players: int | None = None
    prod_after: int | None = None  # seconds
    spectators: tuple[str, ...] = ()  # digests of their mailboxes, or ("open",)
    season: str | None = None

    def admits_spectator(self, address: str) -> bool:
        return not {"open", _digest(mailbox(address))}.isdisjoint(self.spectators)

    @classmethod
    def of(cls, file: GameFile) -> Self:
        listed = {label(player): fingerprint(player) for player in file.players}
        if file.referee:
            listed[""] = fingerprint(file.referee)
        copied = (each.name for each in fields(cls) if each.name != "listed")
        options = cls(**{name: getattr(file, name) for name in copied}, listed=listed)
        # The log is never rewritten, so it must hold no address that `pbm forget` could not erase.
        hidden = (_digest(mailbox(each)) if "@" in each else each for each in file.spectators)
        return replace(options, spectators=tuple(hidden))

    @classmethod
    def load(cls, data: Any) -> Self:
        rules = rulesets.load(data["rules"])
        declared = [each for each in rules.settings if each.key != rules.referee]
        return replace(
            cls(**data),
            settings=with_defaults(data["settings"], declared),
            starts=datetime.fromisoformat(data["starts"]),
            deadline=time.fromisoformat(data["deadline"]),
            digest_time=time.fromisoformat(data["digest_time"]),
            spectators=tuple(data.get("spectators", ())),
            skip=tuple(map(date.fromisoformat, data["skip"])),
        )

    def dump(self) -> dict[str, Any]:
        times = {
            key: getattr(self, key).isoformat() for key in ("starts", "deadline", "digest_time")
        }
        return vars(self) | times | {"skip": [day.isoformat() for day in self.skip]}

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.timezone, self.deadline, frozenset(self.skip))
