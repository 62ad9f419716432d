"""Values for a template that the sample game never came to."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any


class _Blank(str):
    """Shows as ‹its name›, and passes for a list, a record or a page as well."""

    def __iter__(self) -> Iterator["_Blank"]:
        yield self

    def __getitem__(self, key: Any) -> "_Blank":
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "jinja")) or name in ("unsafe_callable", "alters_data"):
            raise AttributeError(name)
        if name == "blocks":
            return [["paragraph", [["", "text", str(self)]]]]
        return _Blank(f"‹{name}›")


class Anybody(dict[str, tuple[str, str | None]]):
    """A cast in which a blank has a seat."""

    def __missing__(self, seat: str) -> tuple[str, None]:
        return str(seat), None


def stand_ins(name: str, moment: datetime) -> list[object]:
    """The kinds of value that a variable may hold, likeliest first."""
    return [_Blank(f"‹{name}›"), 2, moment, [], "https://example.org/pbm/"]
