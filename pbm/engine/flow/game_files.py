"""Taking the host's game files: a new one opens a game, and an edit changes what it may."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from pbm import rulesets
from pbm.api import REFEREE, SECRET, Pace, Seat, fact, news, notice
from pbm.api._names import fold
from pbm.config import ConfigError, GameFile, Player
from pbm.engine.context import Context
from pbm.engine.flow import deadlines, lobby
from pbm.engine.game.calendar import DAY, MINUTE
from pbm.engine.game.options import Options, label
from pbm.engine.game.state import Game
from pbm.engine.outgoing.alerts import clear_bounce
from pbm.engine.outgoing.queueing import everybody, queue, seated
from pbm.store import MailKind


def take(context: Context, path: Path, file: GameFile) -> None:
    """Raises ConfigError, and the caller's transaction then undoes the whole edit."""
    options = Options.of(file)
    if not context.store.games.exists(file.id):
        check_start(path, file, context.now)
        game = lobby.create(context, file.id, options)
        _roster(context, path, [game], file, {}, quietly=True)
        lobby.invite(context, game, everybody(context, game))
        return
    game = context.game(file.id)
    if game.parent:
        raise ConfigError(
            f"{path}: {file.id} is one of the tables of {game.parent}. Rename the file."
        )
    old, games = game.options, [context.game(id) for id in game.children] or [game]
    if options.rules != old.rules and game.stage != "signup":
        raise ConfigError(f"{path}: rules: can't change after the deal. Put back {old.rules!r}.")
    if all(each.stage == "over" for each in games) and options.starts != old.starts:
        raise ConfigError(f"{path}: starts: this game is over. Give a new one a new file name.")
    for each in {game, *games}:
        context.record(each, fact("terms", SECRET, **options.dump()))
    if games := [each for each in games if each.stage != "over"]:
        _roster(context, path, games, file, old.listed, quietly=False)
    for each in games:
        _reschedule(context, path, each, file, old)


def check_start(path: Path, file: GameFile, now: datetime) -> None:
    if file.starts < now - DAY:
        raise ConfigError(
            f"{path}: starts: is over a day past. Set a later time or, if this game was "
            "already running, bring back its data with `pbm restore FILE`."
        )


def _reschedule(context: Context, path: Path, game: Game, file: GameFile, old: Options) -> None:
    new, rules = game.options, game.rules
    if game.stage == "signup":
        allowed = game.claimable
        for seat in game.seats:
            if game.holders[seat].character not in allowed:
                lobby.amend(context, game, seat, character=None)
            if new.rules != old.rules:
                lobby.amend(context, game, seat, orders={})
        if new.rules != old.rules:
            context.record(game, news("rules_changed", rules=rules.title))
        # Another time zone alone must not undo an EXTEND.
        extended = game.deadlines.get(game.turn, old.starts) != old.starts
        retimed = _wall_clock(new) != _wall_clock(old)
        if new.starts != old.starts and (retimed or not extended):
            check_start(path, file, context.now)
            deadlines.move(context, game, new.starts, notice("start_moved"))
            return
    if (new.calendar, rules.paces(new.settings)) != (old.calendar, _paces(old)):
        why = notice("calendar_changed", **_calendar_changes(game, old))
        deadlines.move(context, game, deadlines.past_holidays(game), why)


def _calendar_changes(game: Game, old: Options) -> dict[str, Any]:
    """A pace is given as its timer, or None if all the waits keep it; its minutes; its weekdays."""
    new, before = game.options, _paces(old)
    now, timers = _paces(new), [wait.timer for wait in game.rules.calendar(new.settings)]
    changed = {timer: now[timer] for timer in timers if now[timer] != before.get(timer)}
    named = len(set(now.values())) > 1
    paces = {timer if named else None: pace for timer, pace in changed.items()}
    return {
        "paces": [[name, pace.length // MINUTE, pace.weekdays] for name, pace in paces.items()],
        "hour": f"{new.deadline:%H:%M}" if new.deadline != old.deadline else None,
        "zone": new.timezone if new.timezone != old.timezone else None,
        "holidays": [day.isoformat() for day in new.skip if day not in old.skip],
        "restored": [day.isoformat() for day in old.skip if day not in new.skip],
    }


def _wall_clock(options: Options) -> datetime:
    return options.calendar.local(options.starts).replace(tzinfo=None)


def _paces(options: Options) -> Mapping[str, Pace]:
    return rulesets.load(options.rules).paces(options.settings)


def _roster(
    context: Context,
    path: Path,
    games: list[Game],
    file: GameFile,
    old: dict[str, str],
    quietly: bool,
) -> None:
    """Apply the entries that were edited. The others stay as orders have left them."""
    new, people = games[0].options.listed, context.store.people
    for game in games:
        for seat, holder in list(game.holders.items()):
            if game.stage == "signup" and holder.listed is not None and holder.listed not in new:
                page = context.write(game, "engine/unlisted.txt")
                queue(context, game, MailKind.LETTER, page, seated(context, game, seat))
                lobby.unseat(context, game, seat)
                context.record(game, news("left", player=holder.name))
        if file.referee and new[""] != old.get(""):
            lobby.seat(context, game, file.referee.addresses, file.referee.name, REFEREE, listed="")
            if not quietly:
                lobby.welcome(context, game, REFEREE)
    for player in file.players:
        if new[label(player)] == old.get(label(player)):
            continue
        fault = f"{path}: players: {player.name}"
        if any(people.banned(address) for address in player.addresses):
            raise ConfigError(f"{fault} is banned. Take them out, or send UNBAN first.")
        game, at = _find(context, games, player, label(player) in old)
        if at is None and game.stage != "signup":
            if label(player) in old:
                raise ConfigError(
                    f"{fault} no longer has a seat, so this edit would change nothing. To change "
                    "the address of whoever replaced them, put that player's name in the entry."
                )
            raise ConfigError(
                f"{fault} has no seat, and the deal is done. Use REPLACE, or CANCEL the game."
            )
        if clash := _clash(context, game, at, player):
            raise ConfigError(f"{fault}: {clash} belongs to another seat. Choose another.")
        _enter(context, game, at, player, quietly)


def _find(
    context: Context, games: list[Game], player: Player, was_listed: bool
) -> tuple[Game, Seat | None]:
    """The seat that an entry is about. One that JOIN or REPLACE filled goes by address or name."""
    for game in games:
        for seat in game.seats:
            holder = game.holders[seat]
            mine = set(context.store.people.addresses(game.id, seat)) & set(player.addresses)
            named = fold(holder.name) == label(player) and (was_listed or game.play)
            if holder.listed == label(player) or (holder.listed is None and (mine or named)):
                return game, seat
    return games[0], None


def _clash(context: Context, game: Game, at: Seat | None, player: Player) -> str | None:
    others = [seat for seat in game.holders if seat != at]
    theirs = {
        address for seat in others for address in context.store.people.addresses(game.id, seat)
    }
    own = [player.name, *player.nicknames]
    if player.character and not game.play:
        own.append(player.character)
    names = [name for name in own if lobby.name_taken(game, name, at)]
    return next(iter([*theirs.intersection(player.addresses), *names]), None)


def _enter(context: Context, game: Game, at: Seat | None, player: Player, quietly: bool) -> None:
    people = context.store.people
    entry = {"listed": label(player), "nicknames": list(player.nicknames)}
    if at is None:
        extra = {"character": player.character, "settings": player.settings}
        at = lobby.seat(context, game, player.addresses, player.name, None, **entry, **extra)
        if not quietly:
            context.record(game, news("joined", player=player.name))
            lobby.welcome(context, game, at)
        return
    holder, before = game.holders[at], people.addresses(game.id, at)
    if added := [name for name in player.nicknames if name not in holder.nicknames]:
        context.record(game, news("nicknamed", player=holder.name, nicknames=added))
    lobby.amend(context, game, at, **entry)
    if game.stage == "signup":
        character = player.character or holder.character
        lobby.amend(
            context, game, at, name=player.name, character=character, settings=player.settings
        )
    if holder.readdressed and player.addresses[0] in people.former(game.id, at):
        return  # the entry still has the address that its player has moved from
    people.readdress(game.id, at, player.addresses, holder.person)
    if before[:1] != [player.addresses[0]]:
        context.store.outbox.redirect(game.id, at, player.addresses[0])
        clear_bounce(context, game, at)
        lobby.welcome(context, game, at)
