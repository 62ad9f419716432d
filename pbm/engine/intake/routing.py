"""Which game a mail is for, and whose seat it speaks for."""

import re

from pbm.api._names import fold
from pbm.engine import obeying
from pbm.engine.case import Case
from pbm.engine.commands import COMMANDS
from pbm.engine.game import Game
from pbm.engine.intake.draft import Draft, head, read_draft, subject_line
from pbm.engine.intake.incoming import Incoming
from pbm.orders import Found, read

_TAG = re.compile(r"\[\s*([^\[\]\s]{1,64})\s*\]")
_MOST_CANDIDATES = 20  # past this, the sender is asked rather than the mail read for each game


def candidates(mail: Incoming) -> list[Case]:
    """One case, if it is clear; several, if the sender must be asked; none for a stranger."""
    desk, sender = mail.desk, mail.letter.sender
    games, joining = desk.store.games, _join(mail)
    named = _named_game(mail)
    if joining:
        wanted = fold(joining.args.get("game", ""))
        signups = [desk.game(id) for id in games.ids("signup")]
        meant = [game for game in signups if wanted in (fold(game.id), fold(game.terms.title))]
        if not meant and games.exists(typed := joining.args.get("game", "").lower()):
            meant = [desk.game(typed)]
        if not meant and not (named and (named.stage != "over" or not signups)):
            meant = [game for game in signups if game.terms.registration == "open"]
        if meant or named:
            return [case_in(mail, game, joining=True) for game in meant or filter(None, [named])]
    if named:
        case = case_in(mail, named)
        asked = case.parent and "question" in case.parent.meaning
        return [case] if case.seat or case.host or asked else []
    seats = desk.store.people.seats_of(sender)
    ids = games.ids("signup", "play") if desk.host(sender) else []
    ids = ids or [id for id in seats if desk.game(id).stage != "over"] or list(seats)[-1:]
    cases = [case_in(mail, desk.game(id)) for id in ids[: _MOST_CANDIDATES + 1]]
    if 1 < len(cases) <= _MOST_CANDIDATES:
        return [case for case in cases if _may_give(case, read_draft(case, mail))] or cases
    return cases


def _named_game(mail: Incoming) -> Game | None:
    desk, parent = mail.desk, mail.parent
    tags = [
        tag for typed in _TAG.findall(mail.letter.subject)[:5] for tag in (typed, typed.lower())
    ]
    ids = [parent.game] if parent and parent.game else filter(desk.store.games.exists, tags)
    return next(map(desk.game, ids), None)


def _join(mail: Incoming) -> Found | None:
    lines = [subject_line(mail.letter), "", *(line.text for line in head(mail.letter.lines))]
    if not any("join" in line.lower() for line in lines):
        return None
    found = read(lines, [COMMANDS["pbm_join"].form], {}, timer="", phase="")
    return next((each for each in found if not each.doubt), None)


def _may_give(case: Case, draft: Draft) -> bool:
    return any(not obeying.barred(case, found.form) for found in draft.found)


def case_in(mail: Incoming, game: Game, joining: bool = False) -> Case:
    desk, sender, parent = mail.desk, mail.letter.sender, mail.parent
    people, host = desk.store.people, desk.host(sender)
    own = host.addresses if host else (sender,)
    seats = {id: seat for address in own for id, seat in people.seats_of(address).items()}
    if game.caves and (cave := next((id for id in game.caves if id in seats), None)):
        game = desk.game(cave)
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
    return Case(
        *(desk, game, addresses[0], seat, host is not None, mail.record.arrived),
        *(mine, turn, mail.letter.sender_name),
    )
