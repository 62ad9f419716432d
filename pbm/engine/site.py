"""Static pages, from the public view alone.

A file holds no build time and is written only when its content changes, since even the time of a
change could tell that somebody wrote at Night.
"""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import Any

from pbm import rulesets
from pbm.engine import bulletins, league, manual, records
from pbm.engine.alerts import alert, place_of
from pbm.engine.commands import COMMANDS
from pbm.engine.desk import Desk
from pbm.engine.game import REGISTRATION, Game
from pbm.engine.outgoing.backlog import told
from pbm.render import Page, as_web, plain_text, web_page
from pbm.render.overrides import fingerprint
from pbm.store import Entry

Files = Iterator[tuple[str, str]]  # each one's path and content

# Pages hide every address, so ours is put in afterwards, where this stands.
_MAILBOX = "(mailbox)"


def write_site(desk: Desk, folder: Path, games: Iterable[str] | None = None) -> None:
    """Write all the pages, or those of `games` and the ones that they share."""
    everything = [desk.game(id) for id in desk.store.games.ids()]
    chosen = everything if games is None else [*map(desk.game, games)]
    rules = rulesets.available()
    if games is not None:  # play changes no rulebook
        rules = [name for name in rules if not (folder / "rules" / f"{name}.html").exists()]
    parts = [*(_game(desk, game) for game in chosen), _rulebooks(desk, rules)]
    for files in (*parts, _shared(desk, everything)):  # so that no link comes before its page
        for path, content in files:
            _save(folder / path, content.encode())


class Keeper:
    """Keeps `site_dir` fresh, round after round."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._whole_for: object = None  # the host's files, when every page was last written

    def refresh(self, tended: set[str]) -> None:
        """Empties `tended`. A fault is an alert, and the next round tries all the pages again."""
        desk, folder, games = self._desk, self._desk.config.site_dir, sorted(tended)
        tended.clear()
        if folder is None:
            desk.store.alerts.clear("site")
            return
        # An edited template must show now, and not when the next secret order wakes a game.
        own = desk.config.templates_dir
        files = (desk.config, own and fingerprint(own))
        whole, self._whole_for = self._whole_for == files, None
        try:
            if games or not whole:
                write_site(desk, folder, games if whole else None)
        except sqlite3.Error:
            raise
        except OSError as error:
            alert(desk, "site", "site_folder", folder=str(folder), cause=error.strerror)
        except Exception as error:
            alert(desk, "site", "site_fault", cause=place_of(error))
        else:
            self._whole_for = files
            desk.store.alerts.clear("site")


def _shared(desk: Desk, games: list[Game]) -> Files:
    table = desk.write(None, "engine/site/league.txt", league=league.standings(desk))
    yield "league.html", _framed(desk, None, table.subject, as_web(table, "UTC", None), "")
    name, body = "engine/site/index.txt", []
    for stage in ("signup", "play", "over"):
        if group := [game for game in games if game.stage == stage and not game.caves]:
            body.append(as_web(desk.write(None, name, stage), "UTC", None))
            group.sort(key=lambda game: game.terms.starts, reverse=stage == "over")
            for game in group:
                body.append(_part(desk, game, name, "game", **_facts(game)))
                body.append(_joining(desk, game))
                body.append(_part(desk, game, name, "game_link"))
    books = [(each, rulesets.load(each).title) for each in rulesets.available()]
    rest = desk.write(None, name, "rest", any_games=bool(games), rulebooks=books)
    body.append(as_web(rest, "UTC", None))
    yield "index.html", _framed(desk, None, desk.config.name, "\n".join(body), "")


def _rulebooks(desk: Desk, names: Iterable[str]) -> Files:
    common = [command.form for command in COMMANDS.values()]
    for name in names:
        rules = rulesets.load(name)
        body = as_web(manual.rulebook(desk.templates, rules, common), "UTC", None)
        yield f"rules/{name}.html", _framed(desk, None, rules.title, body, "../")


def _game(desk: Desk, game: Game) -> Files:
    """Each game has a folder under games/, so that no id can take a shared page's name."""
    folder, title = f"games/{game.id}", game.terms.title
    decided = bool(game.play and game.outcome)
    if decided:
        record = json.dumps(records.export(desk, game), indent=1, ensure_ascii=False)
        yield f"{folder}/record.json", record + "\n"
    heading = plain_text(desk.write(game, "engine/site/thread.txt", "title")).strip()
    yield f"{folder}/thread.html", _framed(desk, game, heading, _thread(desk, game), "../../")
    more = None
    if game.play and desk.templates.has("rules/page.txt", rules=game.rules.templates):
        more = desk.write(game, "rules/page.txt", view=game.view(None))
    elif game.stage == "signup":
        more = desk.write(game, "rules/signup.txt", settings=game.terms.settings)
    name, board = "engine/site/game.txt", bulletins.board(desk, game)
    dice = {"seed": game.seed if decided else None, "commitment": game.commitment}
    body = [
        _part(desk, game, name, "top", **_facts(game)),
        _joining(desk, game),
        _part(desk, game, name, "rest", board=board, more=more, **dice, **_facts(game)),
    ]
    yield f"{folder}/index.html", _framed(desk, game, title, "\n".join(body), "../../")


def _facts(game: Game) -> dict[str, Any]:
    return {
        "rules": game.rules.title,
        "stage": game.stage,
        "phase": game.phase,
        "players": len(game.seats),
        "paused": game.paused is not None,
        "timed": game.deadline is not None,
        "caves": game.caves,
    }


def _joining(desk: Desk, game: Game) -> str:
    if not (game.stage == "signup" and game.running and game.terms.registration == "open"):
        return ""
    words = _part(desk, game, "engine/site/game.txt", "joining", mailbox=_MAILBOX)
    address = escape(desk.config.address)
    return words.replace(
        _MAILBOX, f'<a style="color:inherit" href="mailto:{address}">{address}</a>'
    )


def _thread(desk: Desk, game: Game) -> str:
    name, phases = "engine/site/thread.txt", _phases(desk, game)
    body = [_part(desk, game, name, "contents", phases=[phase for phase, _ in phases])]
    for number, (phase, entries) in enumerate(phases, 1):
        news = [block for each in entries for block in told(desk, game, each).blocks]
        words = _part(desk, game, name, "phase", phase=phase)
        words += as_web(Page("", news), game.terms.timezone, None)
        body.append(f'<section id="phase-{number}">\n{words}\n</section>')
    return "\n".join(body)


def _phases(desk: Desk, game: Game) -> list[tuple[str, list[Entry]]]:
    """What the table was told in each phase. The news of the deal begins the first."""
    phases: list[tuple[str, list[Entry]]] = [(REGISTRATION.phase, [])]
    for entry in desk.store.events.after(game.id, 0):
        event, own = entry.event, entry.origin == "engine"
        if event.telling in ("news", "notice"):
            phases[-1][1].append(entry)
        elif own and event.type == "dealt":
            phases.append(("", []))
        elif own and event.type == "turned" and (wait := event.data["wait"]):
            if not phases[-1][0]:
                phases[-1] = (wait["phase"], phases[-1][1])
            elif phases[-1][0] != wait["phase"]:
                phases.append((wait["phase"], []))
    return [(phase, entries) for phase, entries in phases if entries]


def _part(desk: Desk, game: Game, name: str, block: str, /, **data: Any) -> str:
    return as_web(desk.write(game, name, block, **data), game.terms.timezone, game.deadline)


def _framed(desk: Desk, game: Game | None, title: str, body: str, root: str) -> str:
    menu = {"games": f"{root}index.html"}
    if game:
        rules = f"{root}rules/{game.terms.rules}.html"
        menu |= {"board": "index.html", "thread": "thread.html", "rules": rules}
    else:
        menu["league"] = f"{root}league.html"
    labels = (plain_text(desk.write(None, "engine/site/menu.txt", key)).strip() for key in menu)
    return web_page(title, body, list(zip(labels, menu.values(), strict=True)))


def _save(path: Path, content: bytes) -> None:
    """The modes are set outright, since a web server must read what a strict umask would hide."""
    if path.is_file() and path.read_bytes() == content:
        return
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir(exist_ok=True)
            folder.chmod(0o755)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.chmod(0o644)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
