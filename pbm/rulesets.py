"""The installed rulesets, found through the `pbm.rulesets` entry point."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points
from typing import Any

from pbm.api import Ruleset


@cache
def _points() -> EntryPoints:
    return entry_points(group="pbm.rulesets")


def available() -> list[str]:
    return sorted(_points().names)


@cache
def load(name: str) -> Ruleset[Any, Any]:
    """Raises LookupError, naming the fix, if no such ruleset is installed."""
    if name not in _points().names:
        raise LookupError(
            f"No ruleset named {name!r} is installed. Install its package, or use one of: "
            f"{', '.join(available())}."
        )
    ruleset: Ruleset[Any, Any] = _points()[name].load()()
    return ruleset
