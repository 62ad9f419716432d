"""Asking the rules what happens, and turning their events into mail and new waits."""

import logging
from collections.abc import Sequence
from datetime import datetime
from random import SystemRandom

from pbm.api import PUBLIC, REFEREE, Event, Seat, Wait, fact, notice
from pbm.engine.context import Context
from pbm.engine.flow import deadlines
from pbm.engine.game.play import Cause, CauseKind
from pbm.engine.game.state import Game
from pbm.engine.outgoing import backlog, bulletins, charging, quota
from pbm.engine.outgoing.queueing import queue, seated
from pbm.store import MailKind, Priority, Source
from pbm.store.kinds import Thread

log = logging.getLogger("pbm")


def advance(
    context: Context,
    game: Game,
    cause: Cause,
    *,
    anchor: datetime | None = None,
    charge: int | None = None,
    source: Source | None = None,
) -> None:
    """One step of the rules. `anchor` is the deadline that caused it, if one did."""
    assert game.play
    context.changing(game, source)
    most_letters, awaited = _most_letters(game, cause), game.awaited
    step = game.play.step(cause)
    wait = game.rules.wait(game.play.state)
    turned = _identity(wait) != _identity(game.wait)
    if cause.kind in (CauseKind.START, CauseKind.EXPIRE) and not turned:
        raise RuntimeError(f"the rules did not move on from {game.phase}")
    if not (step.events or step.draws or turned):
        return
    entries = context.record_step(game, step, not turned, source)
    if cause.kind is CauseKind.ORDER and _seen_to_act(cause.seat, step.events, awaited, wait):
        context.record(game, fact("acted", PUBLIC, seat=cause.seat))
    if turned:
        turn(context, game, wait, anchor)
        if wait is None:
            _score(context, game)
        results = [e for e in entries if e.event.telling in ("news", "notice")]
        backlog.keep_words(context, game, results)
        if game.story:
            results.append(context.record(game, notice("story_told", text=game.story)))
        bulletins.opening(context, game, results)
    elif notices := [entry for entry in entries if entry.event.telling == "notice"]:
        bulletins.announce(context, game, notices)
    if charge is None or turned:
        letters = sum(event.telling in ("letter", "token", "card") for event in step.events)
        charge = charging.charge(context, game.id, max(most_letters, letters), Priority.LETTERS)
    if cause.kind is CauseKind.START:
        deadlines.await_cards(context, game, charge)
    send_letters(context, game, step.events, charge)


def _seen_to_act(
    seat: Seat, events: Sequence[Event], awaited: frozenset[Seat], wait: Wait | None
) -> bool:
    """Whether the table can tell that this seat gave an order. Only that is a sign of life."""
    told = (event for event in events if event.telling in ("news", "notice"))
    no_longer_awaited = seat in awaited and not (wait and seat in wait.awaited)
    return no_longer_awaited or any(seat in event.data.values() for event in told)


def _most_letters(game: Game, cause: Cause) -> int:
    """The same whoever has which role. An order says for itself what it may cost."""
    match cause.kind:
        case CauseKind.START:
            return len(game.seats)
        case CauseKind.EXPIRE:
            return quota.letters_due(game)
        case CauseKind.HANDOVER:  # a card, and a result for each secret wait so far
            return 1 + game.rules.letters_a_day + len(game.secret_turns)
    return 0


def turn(context: Context, game: Game, wait: Wait | None, anchor: datetime | None = None) -> None:
    public = wait and {key: getattr(wait, key) for key in ("phase", "timer", "turn", "secret")}
    context.record(game, fact("turned", PUBLIC, wait=public, anchor=anchor and anchor.isoformat()))
    log.info("%s: %s", game.id, game.phase)


def end_early(context: Context, game: Game, arrived: datetime | None = None) -> None:
    """End a wait that has nothing left to wait for, but never one that players have not seen.
    `arrived` is the time of the mail that was just taken, which may be a sudden deadline."""
    if not (game.play and game.wait and game.opened and (wait := game.rules.wait(game.play.state))):
        return
    if wait.over and not game.paused:
        advance(context, game, Cause(CauseKind.EXPIRE))
    elif wait.sudden and not game.cut_short:
        context.record(game, fact("cut_short", PUBLIC, at=(arrived or context.now).isoformat()))
    elif game.cut_short and not wait.sudden:  # an earlier mail showed up, or the host stepped in
        context.record(game, fact("uncut", PUBLIC))


def send_letters(context: Context, game: Game, events: Sequence[Event], charge: int | None) -> None:
    letters = [event for event in events if event.telling == "letter"]
    tokens = [event for event in events if event.telling in ("token", "card")]
    SystemRandom().shuffle(tokens)  # or the real ones would be known by coming first
    threads = {form.name for form in game.rules.forms if form.talk}
    for event in (*tokens, *letters):
        seat, name = event.audience, f"rules/letters/{event.type}.txt"
        if event.telling == "letter":
            page = context.write(
                game, name, **{"reader": seat, "view": game.view(seat), **event.data}
            )
            kind, date = MailKind.WHISPER if event.type in threads else MailKind.LETTER, None
        else:
            page = context.write(game, name, **{"reader": seat, **event.data})
            kind, date = MailKind.TOKEN, game.dealt if event.telling == "card" else None
        if kind is MailKind.LETTER:  # people answer their newest mail, so no older one may follow
            context.store.outbox.bring_forward(game.id, seat, MailKind.RECEIPT, kind.rank)
        meaning = Thread(event.type, {}) if event.type in threads else None
        to = seated(context, game, seat)
        queue(context, game, kind, page, to, date=date, meaning=meaning, charge=charge)


def _identity(wait: Wait | None) -> tuple[str, str, int] | None:
    return (wait.phase, wait.timer, wait.turn) if wait else None


def _score(context: Context, game: Game) -> None:
    """Only for a finished game: a table that moved earlier would tell who is winning."""
    league, outcome, people = game.rules.league, game.outcome, context.store.people
    if league is None or outcome is None:
        return
    for seat, points in outcome.points.items():
        if holder := game.holders.get(seat):
            people.score(game.id, league, holder.person, holder.name, points)
        elif seat == REFEREE and context.config.hosts:
            host = context.config.hosts[0]
            if context.seat_of(host, game) is None:
                person = people.remember(host.addresses)
                people.score(game.id, league, person, host.name or context.config.name, points)
