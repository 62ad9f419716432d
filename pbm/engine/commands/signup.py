"""Coming and going."""

from pbm.api import REFEREE, SIGNUP, news
from pbm.api._names import fold
from pbm.config import clean_name
from pbm.engine.commands.request import Request
from pbm.engine.commands.table import COMMANDS, Circle, command
from pbm.engine.flow import lobby, standbys
from pbm.engine.game.play import Cause, CauseKind
from pbm.engine.game.state import Game
from pbm.orders import read
from pbm.store import MailKind, Standby

_LONGEST_QUEUE = 50
_PLACEHOLDERS = ("name", "your name", "yourname", "my name")


@command("JOIN [{game:line}] [AS {name:line}]", open_to=Circle.ANYBODY, single=True)
def join(request: Request, game: str | None = None, name: str | None = None) -> None:
    context, here = request.context, request.game
    if not is_meant(request, game):
        return request.refuse("join_which", typed=game, player=likely_name(request, name))
    if request.seat:
        return request.tell("already_in", player=request.name)
    if here.stage != "signup" or here.turn not in here.deadlines:
        request.refuse("signup_over", closed=here.deadlines.get(0))
        if here.options.registration == "open" and here.wait and not here.outcome:
            request.tell("seats.try_standby", player=likely_name(request, name))
        return None
    if here.options.registration != "open":
        return request.refuse("signup_closed")
    if obstacle := lobby.obstacle(context, here, request.address):
        return request.refuse(obstacle)
    standbys.fill_seats(context, here)  # those who have waited come first
    if seat := context.store.people.seats_of(request.address, here.id).get(here.id):
        return request.tell("already_in", player=here.holders[seat].name)
    if not (name := free_name(request, name, "JOIN")):
        return None
    if standbys.is_full(here):
        return join_queue(request, name, joining=True)
    request.seat = lobby.seat(context, here, [request.address], name)
    request.record(news("joined", player=name))
    request.tell("joined", player=name)
    request.receipt.enclosures.append(lobby.prospectus(context, here))
    request.receipt.kind = MailKind.WELCOME
    return None


def is_meant(request: Request, typed: str | None) -> bool:
    """Whether the game that an order names, if any, is the one that it has reached."""
    game = request.game
    names = (game.id, game.parent or game.id, game.options.title, "game", "the game")
    return not typed or fold(typed) in map(fold, names)


def likely_name(request: Request, typed: str | None) -> str | None:
    """The one that was typed or else the sender's own, if it can be suggested."""
    game = request.game
    return name_to_suggest(game, typed or "") or name_to_suggest(game, request.signature)


def name_to_suggest(game: Game, text: str) -> str | None:
    """`text` as a name, if it is free and a JOIN line with it would be read as just that."""
    try:
        name = clean_name(text)
    except ValueError:
        return None
    if fold(name) in _PLACEHOLDERS or lobby.name_taken(game, name):
        return None
    found = read([f"JOIN AS {name}"], [COMMANDS["pbm_join"].form], {}, timer="", phase="")
    return name if [(each.args, each.doubt) for each in found] == [({"name": name}, None)] else None


def free_name(request: Request, typed: str | None, order: str) -> str | None:
    """The name that a newcomer asks for. None, once the receipt says why it won't do."""
    followers, game = request.context.store.followers, request.game
    if typed and fold(typed) in _PLACEHOLDERS:
        typed = None
    try:
        name = clean_name(typed or request.signature)
    except ValueError as fault:
        shown = str(fault) if typed else None
        request.refuse("seats.no_name", fault=shown, order=order)
        return None
    own = followers.standby(game.id, request.address)
    queued = [fold(each.name) for each in followers.standbys(game.id) if each != own]
    if lobby.name_taken(game, name) or fold(name) in queued:
        request.refuse("seats.name_taken", typed=name, order=order)
        return None
    return name


def join_queue(request: Request, name: str, joining: bool) -> None:
    followers, id = request.context.store.followers, request.game.id
    if len(followers.standbys(id)) >= _LONGEST_QUEUE and not followers.standby(id, request.address):
        return request.refuse("seats.queue_full")
    followers.save_standby(id, standby := Standby(request.address, name, joining))
    place = followers.standbys(id).index(standby) + 1
    return request.tell("seats.standing_by", player=name, place=place, joining=joining)


@command("CHARACTER RANDOM", during=(SIGNUP,))
def random_character(request: Request) -> None:
    lobby.amend(request.context, request.game, request.actor, character=None)
    request.tell("character_random")


@command("CHARACTER {character:character}", during=(SIGNUP,), single=True, chief_in=("signup",))
def character(request: Request, character: str) -> None:
    game = request.game
    owner = next((h.name for h in game.holders.values() if h.character == character), None)
    if lobby.name_taken(game, character, but=request.seat):
        free = _free_characters(game)
        return request.refuse("character_taken", character=character, owner=owner, free=free)
    if owner is None:
        lobby.amend(request.context, game, request.actor, character=character)
        request.record(news("claimed", player=request.name, character=character))
    return request.tell("character_claimed", character=character)


@command(
    "CHARACTERS", open_to=Circle.STANDBYS, chief_in=("signup",), everyday=True, during=(SIGNUP,)
)
def characters(request: Request) -> None:
    free = _free_characters(request.game)
    request.receipt.enclosures.append(request.words("catching_up.characters", free=free))


def _free_characters(game: Game) -> list[str]:
    named = game.rules.characters(game.options.settings)
    taken = {
        fold(name)
        for holder in game.holders.values()
        for name in (holder.name, holder.character or "", *holder.nicknames)
    }
    return sorted(name for name in named if fold(name) not in taken)


@command("LEAVE", everyday=True, confirm=True, chief_in=("signup",))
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
