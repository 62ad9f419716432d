"""Reading up on a game. All of it is public, and comes in the sender's one receipt."""

import re

from pbm.api import Names
from pbm.api._names import fold
from pbm.engine.commands.request import Request
from pbm.engine.commands.table import Circle, command
from pbm.engine.game import points
from pbm.engine.outgoing import thread as threads
from pbm.engine.outgoing.backlog import told

_MOST_THREAD = 200_000  # characters in one receipt


@command("HISTORY", open_to=Circle.SPECTATORS, chief_in=("over",))
def history(request: Request) -> None:
    """Public events alone: a private history would be proof of a role that nobody could forge."""
    entries = request.context.store.events.public(request.game.id)
    pages = [
        told(request.context, request.game, entry)
        for entry in entries
        if entry.origin == "rules" or entry.event.telling == "notice"
    ]
    request.receipt.enclosures.append(request.words("history", entries=pages))


@command(
    "THREAD [{phase:line}]", open_to=Circle.SPECTATORS, chief_in=("play", "paused"), everyday=True
)
def thread(request: Request, phase: str = "") -> None:
    """One phase, all of them, or all from the post with a number. By default, the latest talk."""
    numbers, whole = request.game.chronicle.numbers, threads.chapters(request.context, request.game)
    typed = fold(phase).replace(" ", "")
    if not typed:
        talk = [each for each in whole if any(entry.id in numbers for entry in each.entries)]
        wanted = whole[whole.index(talk[-1]) :] if talk else whole
    elif typed == "all":
        wanted = whole
    elif first := next((id for id, number in numbers.items() if str(number) == typed), None):
        wanted = threads.only(whole, lambda entry: entry.id >= first)
    else:
        wanted = [each for each in whole if fold(each.phase).replace(" ", "") == typed]
    if wanted:
        return _enclose(request, wanted)
    phases = [*dict.fromkeys(each.phase for each in whole)]
    return request.refuse("catching_up.no_thread", typed=phase[:80], phases=phases)


@command("POSTS {name:line}", open_to=Circle.SPECTATORS, everyday=True)
def posts(request: Request, name: str) -> None:
    """A seat's, which may be asked for under the name of any of its holders."""
    game = request.game
    earlier = Names({seat: game.chronicle.earlier_names(seat) for seat in game.seats})
    name = re.sub(r"(?i)^(by|from|of) ", "", name)
    found = game.names(request.seat).find(name)
    if not (seat := found.key or earlier.find(name).key):
        guesses = [game.holders[each].name for each in found.suggestions[:5]]
        return request.refuse("catching_up.whose_posts", typed=name[:80], guesses=guesses)
    theirs = threads.only(
        threads.chapters(request.context, game),
        lambda entry: entry.seat == seat and entry.id in game.chronicle.numbers,
    )
    return _enclose(request, theirs) if theirs else request.tell("catching_up.no_posts", by=seat)


def _enclose(request: Request, chapters: list[threads.Chapter]) -> None:
    enclosures = request.receipt.enclosures
    room = _MOST_THREAD - sum(len(str(page.blocks)) for page in enclosures)
    enclosures.append(threads.write(request.context, request.game, chapters, room))


@command("LEAGUE", open_to=Circle.SPECTATORS, chief_in=("over",), everyday=True)
def league(request: Request) -> None:
    store, league = request.context.store, request.game.rules.league
    season = request.game.options.season
    overall = points.standings(store, league)
    this_season = points.standings(store, league, season) if season else []
    page = request.words(
        "catching_up.league",
        season=season,
        this_season=this_season,
        overall=overall if overall != this_season else [],
    )
    request.receipt.enclosures.append(page)
