"""Orders for the sender alone."""

from pbm.api import REFEREE, SIGNUP
from pbm.config import parse_zone
from pbm.engine import bulletins, manual
from pbm.engine.case import Case
from pbm.engine.commands.table import COMMANDS, command
from pbm.engine.outgoing.backlog import told
from pbm.render import plain_text


@command("STATUS", seated=False)
def status(case: Case) -> None:
    case.receipt.urgent = True
    todo = bulletins.todo(case.desk, case.game, case.seat)
    case.receipt.enclosures += [*filter(None, [todo]), bulletins.board(case.desk, case.game)]


@command("HISTORY", seated=False)
def history(case: Case) -> None:
    """Public events alone: a private history would be proof of a role that nobody could forge."""
    entries = case.desk.store.events.public(case.game.id)
    pages = [
        told(case.desk, case.game, entry)
        for entry in entries
        if entry.origin == "rules" or entry.event.telling == "notice"
    ]
    case.receipt.enclosures.append(case.words("history", entries=pages))


@command("RULES", seated=False)
def rules(case: Case) -> None:
    forms = [each.form for each in COMMANDS.values()]
    case.receipt.enclosures.append(manual.rulebook(case.desk.templates, case.game.rules, forms))


@command("HELP", seated=False)
def help(case: Case) -> None:
    game = case.game
    roles = {"host"} if case.host else set()
    forms = [each.form for each in COMMANDS.values() if case.seat or not each.seated]
    theirs = {"referee" if case.seat == REFEREE else "player"} if case.seat else set()
    offered = [form for form in game.rules.forms if form.by in roles | theirs]
    offered += [form for form in forms if form.by in roles | {"player"}]
    if game.stage != "signup":
        offered = [f for f in offered if f.during != (SIGNUP,) and f.name != "pbm_join"]
    listed = manual.orders(case.desk.templates, game.rules, offered)
    orders = [(usage, plain_text(purpose)) for usage, purpose in listed]
    case.receipt.enclosures.append(case.words("help", orders=orders))


@command("DELIVERY {choice:delivery}", single=True)
def delivery(case: Case, choice: str) -> None:
    case.desk.changing(case.game)
    case.desk.store.people.prefer(case.game.id, case.actor, delivery=choice)
    case.tell("delivery", choice=choice)


@command("TIMEZONE {zone:line}", "TIME ZONE {zone:line}", single=True)
def timezone(case: Case, zone: str) -> None:
    try:
        zone = parse_zone(zone)
    except ValueError as fault:
        return case.refuse("bad_value", fault=str(fault))
    case.desk.store.people.prefer(case.game.id, case.actor, zone=zone)
    return case.tell("timezone", zone=zone)


@command("STOP", everyday=True)
def stop(case: Case) -> None:
    case.desk.store.people.prefer(case.game.id, case.actor, delivery="stop")
    case.tell("stopped")
