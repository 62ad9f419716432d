"""Orders for the sender alone."""

from pbm.api import REFEREE, SIGNUP
from pbm.config import parse_zone
from pbm.engine.commands import rulebook
from pbm.engine.commands.request import Request
from pbm.engine.commands.table import COMMANDS, command
from pbm.engine.outgoing import bulletins
from pbm.engine.outgoing.backlog import told
from pbm.render import plain_text


@command("STATUS", seated=False)
def status(request: Request) -> None:
    request.receipt.urgent = True
    todo = bulletins.todo(request.context, request.game, request.seat)
    request.receipt.enclosures += [
        *filter(None, [todo]),
        bulletins.board(request.context, request.game),
    ]


@command("HISTORY", seated=False)
def history(request: Request) -> None:
    """Public events alone: a private history would be proof of a role that nobody could forge."""
    entries = request.context.store.events.public(request.game.id)
    pages = [
        told(request.context, request.game, entry)
        for entry in entries
        if entry.origin == "rules" or entry.event.telling == "notice"
    ]
    request.receipt.enclosures.append(request.words("history", entries=pages))


@command("RULES", seated=False)
def rules(request: Request) -> None:
    request.receipt.enclosures.append(rulebook.write(request.context.templates, request.game.rules))


@command("HELP", seated=False)
def help(request: Request) -> None:
    game = request.game
    roles = {"host"} if request.host else set()
    forms = [each.form for each in COMMANDS.values() if request.seat or not each.seated]
    theirs = {"referee" if request.seat == REFEREE else "player"} if request.seat else set()
    offered = [form for form in game.rules.forms if form.by in roles | theirs]
    offered += [form for form in forms if form.by in roles | {"player"}]
    if game.stage != "signup":
        offered = [f for f in offered if f.during != (SIGNUP,) and f.name != "pbm_join"]
    listed = rulebook.orders(request.context.templates, game.rules, offered)
    orders = [(usage, plain_text(purpose)) for usage, purpose in listed]
    request.receipt.enclosures.append(request.words("help", orders=orders))


@command("DELIVERY {choice:delivery}", single=True)
def delivery(request: Request, choice: str) -> None:
    request.context.changing(request.game)
    request.context.store.people.prefer(request.game.id, request.actor, delivery=choice)
    request.tell("delivery", choice=choice)


@command("TIMEZONE {zone:line}", "TIME ZONE {zone:line}", single=True)
def timezone(request: Request, zone: str) -> None:
    try:
        zone = parse_zone(zone)
    except ValueError as fault:
        return request.refuse("bad_value", fault=str(fault))
    request.context.store.people.prefer(request.game.id, request.actor, zone=zone)
    return request.tell("timezone", zone=zone)


@command("STOP", everyday=True)
def stop(request: Request) -> None:
    request.context.store.people.prefer(request.game.id, request.actor, delivery="stop")
    request.tell("stopped")
