"""The table of the engine's own orders."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pbm.api import Form

Handler = TypeVar("Handler", bound=Callable[..., None])


@dataclass(frozen=True)
class Command:
    form: Form
    run: Callable[..., None]  # takes the Request, and the order's arguments by name
    seated: bool  # not for a host who only watches


COMMANDS: dict[str, Command] = {}


def command(*patterns: str, seated: bool = True, **traits: Any) -> Callable[[Handler], Handler]:
    """Its form is named `pbm_` and the function's name, apart from any ruleset's forms."""

    def register(run: Handler) -> Handler:
        form = Form(f"pbm_{run.__name__}", patterns, timed=False, **traits)
        COMMANDS[form.name] = Command(form, run, seated and form.by != "host")
        return run

    return register
