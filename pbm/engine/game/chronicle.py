"""Who said what under which name: the posts' numbers, and the seats that have changed hands."""

from collections import Counter
from dataclasses import dataclass

from pbm.api import Seat
from pbm.store import Entry

POSTS = ("posted", "shown")  # the types of event


@dataclass(frozen=True)
class FormerHolder:
    seat: Seat
    name: str
    until: int  # the event that ended their time in the seat


class Chronicle:
    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}  # each post's, by its event
        self.posts: Counter[Seat | None] = Counter()  # by the present holder, since the deal
        self.former: list[FormerHolder] = []  # oldest first
        self._names: dict[Seat, str] = {}
        self._dealt = False

    def fold(self, entry: Entry) -> None:
        type, data = entry.event.type, entry.event.data
        if type in POSTS:
            self.numbers[entry.id] = len(self.numbers) + 1
            self.posts[entry.seat] += 1
        elif type == "dealt":
            self._dealt = True
            self.posts.clear()
        elif type == "seated":
            seat, name = data["seat"], data["holder"]["name"]
            if self._dealt and self._names.get(seat, name) != name:
                self.former.append(FormerHolder(seat, self._names[seat], entry.id))
                del self.posts[seat]
            self._names[seat] = name

    def names_at(self, event: int) -> dict[Seat, str]:
        """Who then had each seat that has changed hands since."""
        return {each.seat: each.name for each in reversed(self.former) if each.until > event}

    def earlier_names(self, seat: Seat) -> list[str]:
        return [each.name for each in self.former if each.seat == seat]

    def joint_names(self) -> dict[Seat, str]:
        """Such as "Ada/Zoe", for a telling of the whole game that knows only seats."""
        seats = {each.seat for each in self.former}
        return {seat: "/".join([*self.earlier_names(seat), self._names[seat]]) for seat in seats}
