"""Which game a mail is for, and whose seat it speaks for."""

import re

from pbm.api._names import fold
from pbm.engine.commands import COMMANDS, execute
from pbm.engine.commands.request import Request
from pbm.engine.game.state import Game
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.parse import Draft, head, read_draft, subject_line
from pbm.orders import Found, read

_TAG = re.compile(r"\[\s*([^\[\]\s]{1,64})\s*\]")
_MOST_CANDIDATES = 20  # past this, the sender is asked rather than the mail read for each game


def candidates(mail: Incoming) -> list[Request]:
    """One case, if it is clear; several, if the sender must be asked; none for a stranger."""
    context, sender = mail.context, mail.parsed.sender
    games, joining = context.store.games, _join(mail)
    named = _named_game(mail)
    if joining:
        wanted = fold(joining.args.get("game", ""))
        signups = [context.game(id) for id in games.ids("signup")]
        meant = [game for game in signups if wanted in (fold(game.id), fold(game.options.title))]
        if not meant and games.exists(typed := joining.args.get("game", "").lower()):
            meant = [context.game(typed)]
        if not meant and not (named and (named.stage != "over" or not signups)):
            meant = [game for game in signups if game.options.registration == "open"]
        if meant or named:
            return [request_in(mail, game, joining=True) for game in meant or filter(None, [named])]
    if named:
        request = request_in(mail, named)
        asked = request.parent and "question" in request.parent.meaning
        return [request] if request.seat or request.host or asked else []
    seats = context.store.people.seats_of(sender)
    ids = games.ids("signup", "play") if context.host(sender) else []
    ids = ids or [id for id in seats if context.game(id).stage != "over"] or list(seats)[-1:]
    requests = [request_in(mail, context.game(id)) for id in ids[: _MOST_CANDIDATES + 1]]
    if 1 < len(requests) <= _MOST_CANDIDATES:
        return [
            request for request in requests if _may_give(request, read_draft(request, mail))
        ] or requests
    return requests


def _named_game(mail: Incoming) -> Game | None:
    context, parent = mail.context, mail.parent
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


def _may_give(request: Request, draft: Draft) -> bool:
    return any(not execute.barred(request, found.form) for found in draft.found)


def request_in(mail: Incoming, game: Game, joining: bool = False) -> Request:
    context, sender, parent = mail.context, mail.parsed.sender, mail.parent
    people, host = context.store.people, context.host(sender)
    own = host.addresses if host else (sender,)
    seats = {id: seat for address in own for id, seat in people.seats_of(address).items()}
    if game.children and (child := next((id for id in game.children if id in seats), None)):
        game = context.game(child)
    seat = seats.get(game.id)
    if not (seat or joining) and parent and parent.kind != "token" and parent.game == game.id:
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
        *(context, game, addresses[0], seat, host is not None, mail.record.arrived),
        *(mine, turn, mail.parsed.sender_name),
    )
