"""Which game a mail is for, and whose seat it speaks for."""

import re

from pbm.api._names import fold
from pbm.engine.commands import COMMANDS
from pbm.engine.commands.request import Request
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.joining import game_wished_for
from pbm.engine.intake.parse import head, subject_line
from pbm.engine.outgoing import spectators
from pbm.orders import Found, read
from pbm.store import MailKind
from pbm.store.kinds import Question

_TAG = re.compile(r"\[\s*([^\[\]\s]{1,64})\s*\]")
_WAYS_IN = ("pbm_join", "pbm_standby", "pbm_spectate", "pbm_spectate_all")
_WAY_IN_WORD = re.compile("join|standby|spectate", re.IGNORECASE)
_MOST_GAMES = 30  # that a sender is asked to choose from


def requests_for(context: Context, mail: Incoming) -> list[Request]:
    """One for each game that the mail may be for. None for a stranger who asks for no seat."""
    named = _named_game(context, mail)
    if requests := _requests(context, mail, named):
        return requests
    game = game_wished_for(context, mail, named)
    return [request_in(context, mail, game, joining=True)] if game else []


def _requests(context: Context, mail: Incoming, named: Game | None) -> list[Request]:
    sender, games, application = mail.parsed.sender, context.store.games, _application(mail)
    if application and (meant := _games_applied_to(context, sender, application, named)):
        return [request_in(context, mail, game, joining=True) for game in meant]
    followed = context.store.followers.games_of(sender)
    if named:
        request = request_in(context, mail, named)
        asked = request.parent and isinstance(request.parent.meaning, Question)
        known = request.seat or request.host or request.game.id in followed
        return [request] if known or asked else []
    seats = context.store.people.seats_of(sender)
    ids = games.ids("signup", "play") if context.host(sender) else []
    for theirs in (seats, followed):
        ids = ids or [id for id in theirs if context.game(id).stage != "over"]
    ids = ids or [*followed, *seats][-1:]
    return [request_in(context, mail, context.game(id)) for id in ids[:_MOST_GAMES]]


def game_left(context: Context, mail: Incoming) -> Game | None:
    """The game that a mail from no seat is for, if its sender once had a seat there."""
    left, named = context.store.people.games_left(mail.parsed.sender), _named_game(context, mail)
    if named:
        return named if named.id in left else None
    return context.game(left[-1]) if left else None


def _named_game(context: Context, mail: Incoming) -> Game | None:
    parent = mail.parent
    tags = [
        tag for typed in _TAG.findall(mail.parsed.subject)[:5] for tag in (typed, typed.lower())
    ]
    ids = [parent.game] if parent and parent.game else filter(context.store.games.exists, tags)
    return next(map(context.game, ids), None)


def _games_applied_to(
    context: Context, sender: str, application: Found, named: Game | None
) -> list[Game]:
    """The game that the order names; else the mail's; else those that would let the sender in."""
    games, typed = context.store.games, application.args.get("game", "")
    stages = ["signup"] if application.form.name == "pbm_join" else ["signup", "play"]
    live = [context.game(id) for id in games.ids(*stages)]
    meant = [
        game
        for game in live
        if typed and fold(typed) in map(fold, (game.id, game.parent or "", game.options.title))
    ]
    if not meant and games.exists(typed.lower()):
        meant = [context.game(typed.lower())]
    if not meant and not (named and (named.stage != "over" or not live)):
        if application.form.name in ("pbm_join", "pbm_standby"):
            meant = [game for game in live if game.options.registration == "open"]
        else:
            meant = [game for game in live if spectators.allowed(context, game, sender)]
    return meant or [*filter(None, [named])]


def _application(mail: Incoming) -> Found | None:
    """An order that somebody may give to a game in which they have no part yet."""
    lines = [subject_line(mail.parsed), "", *(line.text for line in head(mail.parsed.lines))]
    if not any(map(_WAY_IN_WORD.search, lines)):
        return None
    found = read(lines, [COMMANDS[name].form for name in _WAYS_IN], {}, timer="", phase="")
    return next((each for each in found if not each.doubt), None)


def request_in(context: Context, mail: Incoming, game: Game, joining: bool = False) -> Request:
    sender, parent = mail.parsed.sender, mail.parent
    people, host = context.store.people, context.host(sender)
    own = host.addresses if host else (sender,)
    seats = {id: seat for address in own for id, seat in people.seats_of(address).items()}
    if game.children and (child := next((id for id in game.children if id in seats), None)):
        game = context.game(child)
    seat = seats.get(game.id)
    if (
        not (seat or joining)
        and parent
        and parent.kind is not MailKind.TOKEN
        and parent.game == game.id
    ):
        # An address that nobody has listed, with a player's key: that player will be asked. But
        # somebody who would join has more likely been forwarded the invitation.
        theirs = people.addresses(game.id, parent.seat or "")
        seat = parent.seat if not host and parent.address in theirs else None
    addresses = people.addresses(game.id, seat) if seat else own
    turn = parent.turn if parent and parent.game == game.id else None
    if parent and game.parent and parent.game == game.parent:
        turn = 0
    if mail.answers_lost_mail:
        turn = -1  # some other wait than this
    mine = parent if parent and parent.address in (*addresses, *own) else None
    return Request(
        context,
        game,
        addresses[0],
        seat,
        host is not None,
        mail.arrived,
        parent=mine,
        turn=turn,
        signature=mail.parsed.sender_name,
        mail=mail.id,
    )
