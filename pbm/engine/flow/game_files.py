"""Taking the host's game files: a new one opens a game, and an edit changes what it may."""

import hashlib
import logging
import sqlite3
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from pbm import rulesets
from pbm.api import REFEREE, SECRET, Pace, Seat, fact, news, notice
from pbm.config import ConfigError, GameFile, Player, game_paths, load_game
from pbm.engine.context import Context
from pbm.engine.flow import deadlines, lobby
from pbm.engine.game.calendar import DAY
from pbm.engine.game.options import Options, label
from pbm.engine.game.state import Game
from pbm.engine.outgoing.alerts import alert
from pbm.engine.outgoing.queueing import everybody

log = logging.getLogger("pbm")


class Watcher:
    """A patient one takes a file only once two looks agree, since it may be half saved."""

    def __init__(self, context: Context, patient: bool) -> None:
        self.context, self.patient = context, patient
        self.undecided = False
        self._seen: dict[str, bytes | None] = {}
        self._taken: dict[str, tuple[int, ...]] = {}

    def look(self) -> None:
        context, store = self.context, self.context.store
        try:
            paths, sources = game_paths(context.config), store.games.sources()
        except ConfigError as error:
            alert(context, "file /", "faulty_file", faults=error.faults, running=True)
            return
        unfinished = [id for id in store.games.ids("signup", "play") if sources[id]]
        seen, self._seen, self.undecided = self._seen, {}, False
        for id in sorted({*paths, *unfinished}):
            path = paths.get(id) or context.config.games_dir / f"{id}.toml"
            try:
                stat = path.stat()
                stamp = (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
                if self._taken.get(id) == stamp:
                    continue
                content = path.read_bytes()
            except OSError:
                stamp, content = (0, 0, 0, 0), None
            self._taken.pop(id, None)
            source = content and hashlib.sha256(content).hexdigest()
            if not source or source != sources.get(id):
                self._seen[id] = content
                if self.patient and (id not in seen or seen[id] != content):
                    self.undecided = True
                    continue
                if not self._try(id, path, content, source or ""):
                    continue
            self._taken[id] = stamp
        for standing in store.alerts.standing(context.clock()):
            kind, _, id = standing.key.partition(" ")
            if kind == "file" and (id in self._taken or id not in self._seen):
                store.alerts.clear(standing.key)

    def _try(self, id: str, path: Path, content: bytes | None, source: str) -> bool:
        context, known = self.context, self.context.store.games.exists(id)
        try:
            if content is None:
                raise ConfigError(f"{path}: is missing or can't be read. Put it back.")
            with context.transaction():
                take(context, path, load_game(path, context.config, content))
                context.store.games.set_source(id, source)
        except sqlite3.Error:
            raise
        except Exception as error:  # a ruleset's own fault, too, must stop no other game
            failed = [f"{path}: its rules failed on it ({type(error).__name__})."]
            faults = error.faults if isinstance(error, ConfigError) else failed
            alert(context, f"file {id}", "faulty_file", faults=faults, running=known)
            return False
        log.info("%s: took %s", id, path.name)
        return True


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
        raise ConfigError(f"{path}: {file.id} is a cave of {game.parent}. Rename the file.")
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
        allowed = rules.characters(new.settings) if rules.picks_character else ()
        for seat in game.seats:
            if game.holders[seat].character not in allowed:
                lobby.amend(context, game, seat, character=None)
            if new.rules != old.rules:
                lobby.amend(context, game, seat, orders={})
        if new.rules != old.rules:
            context.record(game, news("rules_changed", rules=rules.title))
        if new.starts != old.starts:
            check_start(path, file, context.now)
            deadlines.move(context, game, new.starts, notice("start_moved"))
            return
    if (new.calendar, rules.paces(new.settings)) != (old.calendar, _paces(old)):
        holidays = [day.isoformat() for day in new.skip if day not in old.skip]
        why = notice("calendar_changed", holidays=holidays)
        deadlines.move(context, game, deadlines.past_holidays(game), why)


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
                lobby.unseat(context, game, seat)
                context.record(game, news("left", player=holder.name))
        if file.referee and new[""] != old.get(""):
            lobby.seat(context, game, file.referee.addresses, file.referee.name, REFEREE, listed="")
            if not quietly:
                lobby.catch_up(context, game, REFEREE)
    for player in file.players:
        if new[label(player)] == old.get(label(player)):
            continue
        fault = f"{path}: players: {player.name}"
        if any(people.banned(address) for address in player.addresses):
            raise ConfigError(f"{fault} is banned. Take them out, or send UNBAN first.")
        game, at = _find(context, games, player)
        if at is None and game.stage != "signup":
            if label(player) in old:
                continue  # since replaced or gone
            raise ConfigError(
                f"{fault} has no seat, and the deal is done. Use REPLACE, or CANCEL the game."
            )
        if clash := _clash(context, game, at, player):
            raise ConfigError(f"{fault}: {clash} belongs to another seat. Choose another.")
        _enter(context, game, at, player, quietly)


def _find(context: Context, games: list[Game], player: Player) -> tuple[Game, Seat | None]:
    for game in games:
        for seat in game.seats:
            holder = game.holders[seat]
            mine = set(context.store.people.addresses(game.id, seat)) & set(player.addresses)
            if holder.listed == label(player) or (mine and holder.listed is None):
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
            context.source = (None, at)
            context.record(game, news("joined", player=player.name))
            context.source = (None, None)
            lobby.catch_up(context, game, at)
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
    people.readdress(game.id, at, player.addresses, holder.person)
    if before[:1] != [player.addresses[0]]:
        context.store.outbox.redirect(game.id, at, player.addresses[0])
        context.store.alerts.clear(f"bounce {game.id} {at}")
        lobby.catch_up(context, game, at)
