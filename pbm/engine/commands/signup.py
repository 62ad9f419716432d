"""Coming and going."""

from pbm.api import REFEREE, SIGNUP, news
from pbm.api._names import fold
from pbm.config import clean_name
from pbm.engine.commands.request import Request
from pbm.engine.commands.table import command
from pbm.engine.flow import lobby
from pbm.engine.game.play import Cause, CauseKind
from pbm.store import MailKind


@command("JOIN [{game:line}] [AS {name:line}]", seated=False, single=True)
def join(request: Request, game: str | None = None, name: str | None = None) -> None:
    context, here = request.context, request.game
    if game and fold(game) not in (fold(here.id), fold(here.options.title), "game", "the game"):
        return request.refuse("join_which", typed=game)
    if request.seat:
        return request.tell("already_in", player=request.name)
    if here.stage != "signup" or here.turn not in here.deadlines:
        return request.refuse("signup_over", closed=here.deadlines.get(0))
    if here.options.registration != "open":
        return request.refuse("signup_closed")
    if obstacle := lobby.obstacle(context, here, request.address):
        return request.refuse(obstacle)
    try:
        name = clean_name(name or request.signature)
    except ValueError as fault:
        return request.refuse("join_name", fault=str(fault) if name else None)
    if lobby.name_taken(here, name):
        return request.refuse("name_taken", typed=name)
    request.seat = lobby.seat(context, here, [request.address], name)
    request.record(news("joined", player=name))
    request.tell("joined", player=name)
    request.receipt.enclosures.append(lobby.prospectus(context, here))
    request.receipt.kind = MailKind.WELCOME
    return None


@command("CHARACTER RANDOM", during=(SIGNUP,))
def random_character(request: Request) -> None:
    lobby.amend(request.context, request.game, request.actor, character=None)
    request.tell("character_random")


@command("CHARACTER {character:character}", during=(SIGNUP,), single=True)
def character(request: Request, character: str) -> None:
    game = request.game
    owner = next((h.name for h in game.holders.values() if h.character == character), None)
    if lobby.name_taken(game, character, but=request.seat):
        free = set(game.rules.characters(game.options.settings))
        free -= {holder.character for holder in game.holders.values()}
        return request.refuse(
            "character_taken", character=character, owner=owner, free=sorted(free)
        )
    if owner is None:
        lobby.amend(request.context, game, request.actor, character=character)
        request.record(news("claimed", player=request.name, character=character))
    return request.tell("character_claimed", character=character)


@command("LEAVE", everyday=True, confirm=True)
def leave(request: Request) -> None:
    game, name = request.game, request.name
    if request.seat == REFEREE:
        request.refuse("referee_stays")
    elif game.stage == "signup":
        lobby.unseat(request.context, game, request.actor)
        request.record(news("left", player=name))
        request.seat = None
        request.tell("left_signup")
    elif game.outcome or game.wait is None or game.removed(request.actor):
        request.refuse("nothing_to_leave")
    else:
        request.advance(Cause(CauseKind.REMOVE, seat=request.actor))
        request.tell("walked_out")
