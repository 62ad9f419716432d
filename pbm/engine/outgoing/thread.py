"""All that a table has been told, phase by phase: for the web pages, and for catching up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.engine.game.timing import REGISTRATION
from pbm.engine.outgoing.backlog import told, within
from pbm.render import Page
from pbm.store import Entry


@dataclass
class Chapter:
    phase: str
    entries: list[Entry]


def chapters(context: Context, game: Game) -> list[Chapter]:
    """The phases in which anything was told."""
    found = [Chapter(REGISTRATION.phase, [])]
    add(found, context.store.events.after(game.id, 0))
    return [chapter for chapter in found if chapter.entries]


def add(found: list[Chapter], entries: Sequence[Entry]) -> None:
    """Carry the chapters on. The news of the deal begins the first of play."""
    for entry in entries:
        event, own = entry.event, entry.origin == "engine"
        if event.telling in ("news", "notice"):
            found[-1].entries.append(entry)
        elif own and event.type == "dealt":
            found.append(Chapter("", []))
        elif own and event.type == "turned" and (wait := event.data["wait"]):
            if not found[-1].phase:
                found[-1].phase = wait["phase"]
            elif found[-1].phase != wait["phase"]:
                found.append(Chapter(wait["phase"], []))


def only(whole: Sequence[Chapter], wanted: Callable[[Entry], bool]) -> list[Chapter]:
    parts = (Chapter(chapter.phase, [*filter(wanted, chapter.entries)]) for chapter in whole)
    return [part for part in parts if part.entries]


def write(context: Context, game: Game, wanted: Sequence[Chapter], most: int) -> Page:
    """Up to `most` characters of it, and then the order that fetches the rest."""
    entries = [entry for chapter in wanted for entry in chapter.entries]
    shown = {entry.id for entry in within(entries, most)}
    rest = (game.chronicle.numbers.get(entry.id) for entry in entries if entry.id not in shown)
    parts = [
        (part.phase, [told(context, game, entry) for entry in part.entries])
        for part in only(wanted, lambda entry: entry.id in shown)
    ]
    link = page_url(context, game, "thread.html")
    more = next(filter(None, rest), None)
    return context.write(game, "engine/thread.txt", parts=parts, more=more, link=link)


def page_url(context: Context, game: Game, page: str = "index.html") -> str | None:
    site = context.config.site_url
    return site and f"{site}games/{game.id}/{page}"
