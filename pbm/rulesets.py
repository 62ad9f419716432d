"""The installed rulesets, found through the `pbm.rulesets` entry point."""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pbm.api import Ruleset

_GROUP = "pbm.rulesets"


@cache
def _points() -> dict[str, str]:
    """Each name's "module:class". Of two with one name, the first that is found counts."""
    from importlib.metadata import entry_points

    points = [*entry_points(group=_GROUP)]
    return {point.name: f"{point.module}:{point.attr}" for point in reversed(points)}


@cache
def _own_points() -> dict[str, str]:
    """Those that come with pbm, from the file that its installer wrote. Asking every package
    would take a sixth of the time of `pbm status`."""
    for folder in sys.path:
        with suppress(OSError):
            for file in Path(folder).glob("pbm-*.dist-info/entry_points.txt"):
                group = file.read_text("utf-8").partition(f"[{_GROUP}]")[2].partition("[")[0]
                pairs = (line.partition("=") for line in group.splitlines())
                return {name.strip(): target.strip() for name, _, target in pairs if target}
    return {}


def available() -> list[str]:
    return sorted(_points())


@cache
def load(name: str) -> Ruleset[Any, Any]:
    """Raises LookupError, naming the fix, if no such ruleset is installed."""
    if not (target := _own_points().get(name) or _points().get(name)):
        raise LookupError(
            f"No ruleset named {name!r} is installed. Install its package, or use one of: "
            f"{', '.join(available())}."
        )
    ruleset: Ruleset[Any, Any] = resolve_name(target)()
    return ruleset
