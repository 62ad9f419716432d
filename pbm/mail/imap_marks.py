"""How far a folder has been read, as one line of text for the store."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Self

# Mail that the server lists and won't hand over: by UID, its arrival if the server gives that.
Withheld = dict[int, datetime | None]


@dataclass(frozen=True)
class Mark:
    validity: int = 0  # the folder's UIDVALIDITY
    last: int = 0  # the highest UID that was asked for
    withheld: Withheld = field(default_factory=dict)

    @classmethod
    def read(cls, text: str | None) -> Self:
        validity, last, *rest = (text or "0:0").split(":")
        withheld = {
            int(uid): datetime.fromtimestamp(int(at), UTC) if at else None
            for uid, _, at in (each.partition("@") for each in rest)
        }
        return cls(int(validity), int(last), withheld)

    def __str__(self) -> str:
        held = [f"{uid}@{int(at.timestamp()) if at else ''}" for uid, at in self.withheld.items()]
        return ":".join([str(self.validity), str(self.last), *held])
