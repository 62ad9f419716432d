"""Which game a mail is for, and whose seat it speaks for."""

import re

from pbm.api._names import fold
from pbm.engine.commands import COMMANDS
from pbm.engine.commands.request import Request
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.parse import head, subject_line
from pbm.orders import Found, read
from pbm.store import MailKind
from pbm.store.kinds import Question

_TAG = re.compile(r"\[\s*([^\[\]\s]{1,64})\s*\]")
_MOST_GAMES = 30  # that a sender is asked to choose from


def requests_for(context: Context, mail: Incoming) -> list[Request]:
    """One for each game that the mail may be for. None for a stranger's."""
    sender, games = mail.parsed.sender, context.store.games
    joining, named = _join(mail), _named_game(context, mail)
    if joining:
        wanted = fold(joining.args.get("game", ""))
        signups = [context.game(id) for id in games.ids("signup")]
        meant = [game for game in signups if wanted in (fold(game.id), fold(game.options.title))]
        if not meant and games.exists(typed := joining.args.get("game", "").lower()):
            meant = [context.game(typed)]
        if not meant and not (named and (named.stage != "over" or not signups)):
            meant = [game for game in signups if game.options.registration == "open"]
        if meant or named:
            wanted_games = meant or filter(None, [named])
            return [request_in(context, mail, game, joining=True) for game in wanted_games]
    if named:
        request = request_in(context, mail, named)
        asked = request.parent and isinstance(request.parent.meaning, Question)
        return [request] if request.seat or request.host or asked else []
    seats = context.store.people.seats_of(sender)
    ids = games.ids("signup", "play") if context.host(sender) else []
    ids = ids or [id for id in seats if context.game(id).stage != "over"] or list(seats)[-1:]
    return [request_in(context, mail, context.game(id)) for id in ids[:_MOST_GAMES]]


def _named_game(context: Context, mail: Incoming) -> Game | None:
    parent = mail.parent
    tags = [
        tag for typed in _TAG.findall(mail.parsed.subject)[:5] for tag in (typed, typed.lower())
    ]
    ids = [parent.game] if parent and parent.game else filter(context.store.games.exists, tags)
    return next(map(context.game, ids), None)


def _join(mail: Incoming) -> Found | None:
    lines = [subject_line(mail.parsed), "", *(line.text for line in head(mail.parsed.lines))]
    if not any("join" in line.lower() for line in lines):
        return None
    found = read(lines, [COMMANDS["pbm_join"].form], {}, timer="", phase="")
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
