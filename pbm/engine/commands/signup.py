"""Coming and going."""

from pbm.api import REFEREE, SIGNUP, news
from pbm.api._names import fold
from pbm.config import clean_name
from pbm.engine import lobby, phases
from pbm.engine.case import Case
from pbm.engine.commands.table import command


@command("JOIN [{game:line}] [AS {name:line}]", seated=False, single=True)
def join(case: Case, game: str | None = None, name: str | None = None) -> None:
    desk, here = case.desk, case.game
    if game and fold(game) not in (fold(here.id), fold(here.terms.title), "game", "the game"):
        return case.refuse("join_which", typed=game)
    if case.seat:
        return case.tell("already_in", player=case.name)
    if here.stage != "signup" or here.turn not in here.deadlines:
        return case.refuse("signup_over", closed=here.deadlines.get(0))
    if here.terms.registration != "open":
        return case.refuse("signup_closed")
    if obstacle := lobby.obstacle(desk, here, case.address):
        return case.refuse(obstacle)
    try:
        name = clean_name(name or case.signature)
    except ValueError as fault:
        return case.refuse("join_name", fault=str(fault) if name else None)
    if lobby.name_taken(here, name):
        return case.refuse("name_taken", typed=name)
    own = {
        each.key: each.default and each.read(each.default) for each in here.rules.player_settings
    }
    case.seat = lobby.seat(desk, here, [case.address], name, settings=own)
    desk.source = (desk.source[0], case.seat)
    desk.record(here, news("joined", player=name))
    case.tell("joined", player=name)
    case.receipt.enclosures.append(lobby.prospectus(desk, here))
    case.receipt.kind = "welcome"
    return None


@command("CHARACTER RANDOM", during=(SIGNUP,))
def random_character(case: Case) -> None:
    lobby.amend(case.desk, case.game, case.actor, character=None)
    case.tell("character_random")


@command("CHARACTER {character:character}", during=(SIGNUP,), single=True)
def character(case: Case, character: str) -> None:
    game = case.game
    owner = next((h.name for h in game.holders.values() if h.character == character), None)
    if lobby.name_taken(game, character, but=case.seat):
        free = set(game.rules.characters(game.terms.settings))
        free -= {holder.character for holder in game.holders.values()}
        return case.refuse("character_taken", character=character, owner=owner, free=sorted(free))
    if owner is None:
        lobby.amend(case.desk, game, case.actor, character=character)
        case.desk.record(game, news("claimed", player=case.name, character=character))
    return case.tell("character_claimed", character=character)


@command("LEAVE", everyday=True, confirm=True)
def leave(case: Case) -> None:
    game, name = case.game, case.name
    if case.seat == REFEREE:
        case.refuse("referee_stays")
    elif game.stage == "signup":
        lobby.unseat(case.desk, game, case.actor)
        case.desk.record(game, news("left", player=name))
        case.seat = None
        case.tell("left_signup")
    elif game.outcome or game.wait is None or game.removed(case.actor):
        case.refuse("nothing_to_leave")
    else:
        phases.advance(case.desk, game, {"kind": "remove", "seat": case.seat})
        case.tell("walked_out")
