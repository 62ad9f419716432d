"""Those who follow a game with no seat in it: its spectators, and its queue of replacements."""

from dataclasses import astuple, dataclass

from pbm.addresses import mailbox
from pbm.store.table import Table


@dataclass(frozen=True)
class Spectator:
    address: str
    secrets: bool
    told: int  # the last event that they were sent
    shown: int = 0  # with secrets, the last of the players' mails


@dataclass(frozen=True)
class Standby:
    address: str
    name: str
    joining: bool  # they found the game full, so they take a seat that sign-up frees


class Followers(Table):
    def spectators(self, game: str) -> list[Spectator]:
        sql = "SELECT address, secrets, told, shown FROM spectators WHERE game = ?"
        return [Spectator(to, bool(secrets), *rest) for to, secrets, *rest in self._run(sql, game)]

    def spectator(self, game: str, address: str) -> Spectator | None:
        found = (each for each in self.spectators(game) if _same(each.address, address))
        return next(found, None)

    def save_spectator(self, game: str, spectator: Spectator) -> None:
        sql = "REPLACE INTO spectators VALUES (?, ?, ?, ?, ?, ?)"
        self._run(sql, game, mailbox(spectator.address), *astuple(spectator))

    def standbys(self, game: str) -> list[Standby]:
        """In the order of the queue."""
        sql = "SELECT address, name, joining FROM standbys WHERE game = ? ORDER BY rowid"
        return [Standby(to, name, bool(joining)) for to, name, joining in self._run(sql, game)]

    def standby(self, game: str, address: str) -> Standby | None:
        return next((each for each in self.standbys(game) if _same(each.address, address)), None)

    def save_standby(self, game: str, standby: Standby) -> None:
        """Somebody who is in the queue already keeps their place."""
        self._run(
            "INSERT INTO standbys VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, mailbox) DO UPDATE "
            "SET address = excluded.address, name = excluded.name, joining = excluded.joining",
            game,
            mailbox(standby.address),
            *astuple(standby),
        )

    def games_of(self, address: str) -> list[str]:
        return self._column(
            "SELECT game FROM spectators WHERE mailbox = ?1 "
            "UNION SELECT game FROM standbys WHERE mailbox = ?1",
            mailbox(address),
        )

    def drop(self, address: str, game: str | None = None) -> int:
        """From one game, or from all. Returns how many places they had."""
        where = "WHERE mailbox = ? AND game = coalesce(?, game)"
        return sum(
            self._run(f"DELETE FROM {table} {where}", mailbox(address), game).rowcount
            for table in ("spectators", "standbys")
        )


def _same(one: str, other: str) -> bool:
    return mailbox(one) == mailbox(other)
