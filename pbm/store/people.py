"""Who holds each seat, where their mail goes, and what follows them from game to game."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from pbm.addresses import mailbox
from pbm.store.table import Table

FORMER = -1


@dataclass(frozen=True)
class Preferences:
    address: str
    told: int
    delivery: str | None
    zone: str | None


class People(Table):
    def person(self, addresses: Sequence[str]) -> int:
        """Whoever has used one of these addresses before, or else a new person."""
        for address in addresses:
            known = self._value(
                "SELECT person FROM addresses WHERE mailbox = ? AND address = ? "
                "ORDER BY rowid DESC",
                mailbox(address),
                address,
            )
            if known is not None:
                return int(known)
        return self._insert("INSERT INTO people DEFAULT VALUES")

    def users_of(self, address: str) -> set[int]:
        """Every person who has had this address, in any spelling."""
        return set(self._column("SELECT person FROM addresses WHERE mailbox = ?", mailbox(address)))

    def remember(self, addresses: Sequence[str]) -> int:
        """A person who has no seat, such as a host who scores."""
        person = self.person(addresses)
        if not self._value("SELECT 1 FROM addresses WHERE person = ?", person):
            self._add("", "", FORMER, addresses[0], person)
        return person

    def seat(self, game: str, seat: str, addresses: Sequence[str], person: int, told: int) -> None:
        self.unseat(game, seat)
        self.readdress(game, seat, addresses, person)
        self._run("INSERT INTO preferences (game, seat, told) VALUES (?, ?, ?)", game, seat, told)

    def readdress(self, game: str, seat: str, addresses: Sequence[str], person: int) -> None:
        self._run("DELETE FROM addresses WHERE game = ? AND seat = ? AND rank >= 0", game, seat)
        for rank, address in enumerate(addresses):
            self._add(game, seat, rank, address, person)

    def move(self, game: str, seat: str, address: str, person: int) -> None:
        """Give the seat this one address. The others are remembered, as by `unseat`."""
        self._run("UPDATE addresses SET rank = ? WHERE game = ? AND seat = ?", FORMER, game, seat)
        self._add(game, seat, 0, address, person)

    def former(self, game: str, seat: str) -> list[str]:
        sql = "SELECT address FROM addresses WHERE game = ? AND seat = ? AND rank = ?"
        return self._column(sql, game, seat, FORMER)

    def games_left(self, address: str) -> list[str]:
        """Those in which this address once had a seat, oldest first."""
        return self._column(
            "SELECT game FROM addresses WHERE mailbox = ? AND rank = ? AND game != '' "
            "ORDER BY rowid",
            mailbox(address),
            FORMER,
        )

    def unseat(self, game: str, seat: str) -> None:
        """Cut the addresses off, but remember whose they are, for bans and the league."""
        self._run("UPDATE addresses SET rank = ? WHERE game = ? AND seat = ?", FORMER, game, seat)
        self._run("DELETE FROM preferences WHERE game = ? AND seat = ?", game, seat)

    def _add(self, game: str, seat: str, rank: int, address: str, person: int) -> None:
        self._run(
            "INSERT INTO addresses VALUES (?, ?, ?, ?, ?, ?)",
            game,
            seat,
            rank,
            address,
            mailbox(address),
            person,
        )

    def addresses(self, game: str, seat: str) -> list[str]:
        return self._column(
            "SELECT address FROM addresses WHERE game = ? AND seat = ? AND rank >= 0 ORDER BY rank",
            game,
            seat,
        )

    def seats_of(self, address: str, game: str | None = None) -> dict[str, str]:
        """Game to seat, oldest first. Another spelling of an address does if it fits one seat."""
        rows = self._run(
            "SELECT game, seat, address FROM addresses "
            "WHERE mailbox = ? AND rank >= 0 AND game = coalesce(?, game) ORDER BY rowid",
            mailbox(address),
            game,
        )
        exact: dict[str, str] = {}
        alike: dict[str, set[str]] = {}
        for id, seat, spelled in rows:
            alike.setdefault(id, set()).add(seat)
            if spelled == address:
                exact[id] = seat
        return {
            id: exact.get(id) or min(seats)
            for id, seats in alike.items()
            if id in exact or len(seats) == 1
        }

    def seats_of_user(self, address: str, game: str | None = None) -> dict[str, str]:
        """As `seats_of`, with the seats of anybody who has moved on from this address."""
        rows = self._run(
            "SELECT game, seat FROM addresses WHERE rank = 0 AND game = coalesce(?, game) "
            "AND person IN (SELECT person FROM addresses WHERE mailbox = ? AND address = ?)",
            game,
            mailbox(address),
            address,
        )
        return dict(rows) | self.seats_of(address, game)

    def preferences(self, game: str) -> dict[str, Preferences]:
        rows = self._run(
            "SELECT seat, address, told, delivery, zone FROM preferences "
            "JOIN addresses USING (game, seat) WHERE game = ? AND rank = 0",
            game,
        )
        return {seat: Preferences(*rest) for seat, *rest in rows}

    def zone(self, game: str, seat: str) -> str | None:
        zone: str | None = self._value(
            "SELECT zone FROM preferences WHERE game = ? AND seat = ?", game, seat
        )
        return zone

    def prefer(self, game: str, seat: str, **choices: str | int | None) -> None:
        columns = ", ".join(f"{column} = ?" for column in choices)
        self._run(
            f"UPDATE preferences SET {columns} WHERE game = ? AND seat = ?",
            *choices.values(),
            game,
            seat,
        )

    def ban(self, person: int, banned: bool) -> None:
        self._run("UPDATE people SET banned = ? WHERE id = ?", banned, person)

    def banned(self, address: str) -> list[int]:
        return self._column(
            "SELECT DISTINCT person FROM addresses JOIN people ON people.id = person "
            "WHERE mailbox = ? AND banned",
            mailbox(address),
        )

    def score(self, game: str, league: str, person: int, name: str, points: int) -> None:
        self._run("INSERT INTO scores VALUES (?, ?, ?, ?, ?)", game, league, person, name, points)

    def totals(self, league: str | None, games: Sequence[str] | None) -> list[tuple[str, int, int]]:
        """Each person's latest name, games and points."""
        rows = self._run(
            "SELECT name, count(*), sum(points), max(rowid) FROM scores "
            "WHERE league = coalesce(?1, league) "
            "AND (?2 IS NULL OR game IN (SELECT value FROM json_each(?2))) GROUP BY person",
            league,
            None if games is None else json.dumps(games),
        )
        return [(name, played, points) for name, played, points, _ in rows]

    def seasons(self) -> dict[str, str]:
        """The season of each game that has been scored and has one, by its file's last version."""
        rows = self._run(
            "SELECT game, json_extract(data, '$.season'), max(id) FROM events WHERE type = 'terms' "
            "AND origin = 'engine' AND game IN (SELECT game FROM scores) GROUP BY game"
        )
        return {game: season for game, season, _ in rows if season}

    def forget(self, address: str) -> int:
        return self._run("DELETE FROM addresses WHERE address = ?", address).rowcount
