"""The index of games."""

from datetime import datetime

from pbm.store.table import Table, moment


class Games(Table):
    def add(self, id: str) -> None:
        self._run("INSERT INTO games (id, stage) VALUES (?, 'signup')", id)

    def ids(self, *stages: str) -> list[str]:
        stages = stages or ("signup", "play", "over")
        marks = ", ".join("?" * len(stages))
        return self._column(f"SELECT id FROM games WHERE stage IN ({marks}) ORDER BY id", *stages)

    def exists(self, id: str) -> bool:
        return self._value("SELECT 1 FROM games WHERE id = ?", id) is not None

    def sources(self) -> dict[str, str | None]:
        return dict(self._run("SELECT id, source FROM games"))

    def source(self, id: str) -> str | None:
        source: str | None = self._value("SELECT source FROM games WHERE id = ?", id)
        return source

    def set_source(self, id: str, source: str) -> None:
        self._run("UPDATE games SET source = ? WHERE id = ?", source, id)

    def set_stage(self, id: str, stage: str) -> None:
        self._run("UPDATE games SET stage = ? WHERE id = ?", stage, id)

    def set_wake(self, id: str, wake: datetime | None) -> None:
        self._run("UPDATE games SET wake = ? WHERE id = ?", wake, id)

    def rouse(self, id: str) -> None:
        self._run("UPDATE games SET wake = 0 WHERE id = ? AND wake IS NOT 0", id)

    def roused(self) -> bool:
        return self._value("SELECT 1 FROM games WHERE wake = 0") is not None

    def due(self, now: datetime) -> list[str]:
        return self._column("SELECT id FROM games WHERE wake <= ? ORDER BY wake", now)

    def next_wake(self, after: datetime) -> datetime | None:
        wake = self._value("SELECT min(wake) FROM games WHERE wake > ?", after)
        return None if wake is None else moment(wake)
