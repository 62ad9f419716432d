"""Static pages, from the public view alone.

A file holds no build time and is written only when its content changes, since even the time of a
change could tell that somebody wrote in a secret wait.
"""

import json
import os
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import Any

from pbm import rulesets
from pbm.api import Seat
from pbm.engine.commands import rulebook
from pbm.engine.context import Context
from pbm.engine.game import points
from pbm.engine.game.state import Game
from pbm.engine.outgoing import bulletins
from pbm.engine.outgoing.secrets import in_words
from pbm.render import as_web, plain_text, web_page
from pbm.reports import export
from pbm.reports.thread_news import GAP, Pieces, ThreadNews

Files = Iterator[tuple[str, str | Pieces]]  # each one's path and content

# Pages hide every address, so ours is put in afterwards, where this stands.
_MAILBOX = "(mailbox)"


def write_site(
    context: Context, folder: Path, games: Iterable[str] | None = None, reuse: bool = False
) -> None:
    """Write all the pages, or those of `games` and the ones that they share.

    With `reuse`, posts that are already on a page are not worded again, and the store notes that.
    """
    everything = [context.game(id) for id in context.store.games.ids()]
    chosen = everything if games is None else [*map(context.game, games)]
    rules = rulesets.available()
    if games is not None:  # play changes no rulebook
        rules = [name for name in rules if not (folder / "rules" / f"{name}.html").exists()]
    for game in chosen:
        news = ThreadNews(context, game, folder / "games" / game.id / "thread.html", reuse)
        _save_all(folder, _game(context, game, news))
        news.note_saved()
    _save_all(folder, _rulebooks(context, rules))
    _save_all(folder, _shared(context, everything))  # last, so that no link comes before its page


def _shared(context: Context, games: list[Game]) -> Files:
    table = context.write(None, "engine/site/league.txt", league=points.standings(context.store))
    yield "league.html", _framed(context, None, table.subject, as_web(table, "UTC", None), "")
    name, body = "engine/site/index.txt", []
    for stage in ("signup", "play", "over"):
        if group := [game for game in games if game.stage == stage and not game.children]:
            body.append(as_web(context.write(None, name, stage), "UTC", None))
            group.sort(key=lambda game: game.options.starts, reverse=stage == "over")
            for game in group:
                body.append(_part(context, game, name, "game", **_facts(game)))
                body.append(_joining(context, game))
                body.append(_part(context, game, name, "game_link"))
    books = [(each, rulesets.load(each).title) for each in rulesets.available()]
    rest = context.write(None, name, "rest", any_games=bool(games), rulebooks=books)
    body.append(as_web(rest, "UTC", None))
    yield "index.html", _framed(context, None, context.config.name, "\n".join(body), "")


def _rulebooks(context: Context, names: Iterable[str]) -> Files:
    for name in names:
        rules = rulesets.load(name)
        body = as_web(rulebook.write(context.templates, rules), "UTC", None)
        yield f"rules/{name}.html", _framed(context, None, rules.title, body, "../")


def _game(context: Context, game: Game, news: ThreadNews) -> Files:
    """Each game has a folder under games/, so that no id can take a shared page's name."""
    folder, title = f"games/{game.id}", game.options.title
    decided = bool(game.play and game.outcome)
    if decided:
        record = json.dumps(export.export(context, game), indent=1, ensure_ascii=False)
        yield f"{folder}/record.json", record + "\n"
    heading = plain_text(context.write(game, "engine/site/thread.txt", "title")).strip()
    frame = _framed(context, game, heading, _thread(context, game, news.phases), "../../")
    yield f"{folder}/thread.html", news.put_in(frame)
    if _has_own_rulebook(game):
        book = as_web(rulebook.write(context.templates, game.rules), "UTC", None)
        yield f"{folder}/rules.html", _framed(context, game, title, book, "../../")
    more = None
    if game.play and context.templates.has("rules/page.txt", rules=game.rules.templates):
        names = game.chronicle.joint_names()
        more = context.write_as(names, game, "rules/page.txt", None, {"view": game.view(None)})
    elif game.stage == "signup":
        more = context.write(game, "rules/signup.txt", settings=game.options.settings)
    name, board = "engine/site/game.txt", bulletins.board(context, game)
    dice = {"seed": game.seed if decided else None, "commitment": game.commitment}
    body = [
        _part(context, game, name, "top", **_facts(game)),
        _joining(context, game),
        _part(context, game, name, "scores", scores=_scores(game)),
        _part(context, game, name, "phases", phases=news.phases),
        _part(context, game, name, "rest", board=board, more=more, **dice, **_facts(game)),
    ]
    yield f"{folder}/index.html", _framed(context, game, title, "\n".join(body), "../../")


def _has_own_rulebook(game: Game) -> bool:
    return game.rules is not rulesets.load(game.options.rules)


def _facts(game: Game) -> dict[str, Any]:
    return {
        "rules": game.rules.title,
        "stage": game.stage,
        "phase": game.phase,
        "players": len(game.seats),
        "paused": game.paused is not None,
        "timed": game.deadline is not None,
        "children": game.children,
        "winner": _winner(game),
    }


def _winner(game: Game) -> str | None:
    if not (game.play and game.outcome) or game.outcome.cancelled:
        return None
    return in_words(game.worded_status(spoilers=False).game.get("winner"))


def _scores(game: Game) -> list[tuple[Seat, int]]:
    """Best first. They are final only once no wait is left."""
    points = game.outcome.points if game.outcome and game.wait is None else {}
    return sorted(points.items(), key=lambda score: -score[1])


def _joining(context: Context, game: Game) -> str:
    if not (game.stage == "signup" and game.running and game.options.registration == "open"):
        return ""
    words = _part(context, game, "engine/site/game.txt", "joining", mailbox=_MAILBOX)
    address = escape(context.config.address)
    return words.replace(
        _MAILBOX, f'<a style="color:inherit" href="mailto:{address}">{address}</a>'
    )


def _thread(context: Context, game: Game, phases: list[str]) -> str:
    name = "engine/site/thread.txt"
    body = [_part(context, game, name, "contents", phases=phases)]
    for number, phase in enumerate(phases, 1):
        words = _part(context, game, name, "phase", phase=phase) + GAP
        words += _part(context, game, name, "neighbours", phases=phases, number=number)
        body.append(f'<section id="phase-{number}">\n{words}\n</section>')
    return "\n".join(body)


def _part(context: Context, game: Game, name: str, block: str, /, **data: Any) -> str:
    return as_web(context.write(game, name, block, **data), game.options.timezone, game.deadline)


def _framed(context: Context, game: Game | None, title: str, body: str, root: str) -> str:
    menu = {"games": f"{root}index.html"}
    if game:
        shared = f"{root}rules/{game.options.rules}.html"
        rules = "rules.html" if _has_own_rulebook(game) else shared
        menu |= {"board": "index.html", "thread": "thread.html", "rules": rules}
    else:
        menu["league"] = f"{root}league.html"
    labels = (plain_text(context.write(None, "engine/site/menu.txt", key)).strip() for key in menu)
    return web_page(title, body, list(zip(labels, menu.values(), strict=True)))


def _save_all(folder: Path, files: Files) -> None:
    for path, content in files:
        _save(folder / path, [content.encode()] if isinstance(content, str) else content)


def _save(path: Path, content: Pieces) -> None:
    """The modes are set outright, since a web server must read what a strict umask would hide."""
    same_size = path.is_file() and path.stat().st_size == sum(map(len, content))
    if same_size and path.read_bytes() == b"".join(content):
        return
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir(exist_ok=True)
            folder.chmod(0o755)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.writelines(content)
        draft.chmod(0o644)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
