"""Orders for the sender alone."""

from pbm.config import parse_zone
from pbm.engine.commands import rulebook
from pbm.engine.commands.request import Request
from pbm.engine.commands.table import UNFINISHED, Circle, command
from pbm.engine.outgoing import bulletins


@command("STATUS", open_to=Circle.SPECTATORS, chief_in=UNFINISHED)
def status(request: Request) -> None:
    context, game, receipt = request.context, request.game, request.receipt
    receipt.urgent = True
    todo = bulletins.todo(context, game, request.seat)
    if todo and context.templates.has("rules/status.txt", rules=game.rules.templates):
        view = game.view(request.seat)
        todo = context.write(game, "rules/status.txt", view=view, reader=request.seat)
    receipt.enclosures += [*filter(None, [todo]), bulletins.mailed_board(context, game)]
    if request.host:
        followers = context.store.followers
        queued = [each.name for each in followers.standbys(game.id)]
        facts = {"standbys": queued, "spectators": len(followers.spectators(game.id))}
        receipt.enclosures.append(request.words("hosting.followers", **facts))


@command("RULES", open_to=Circle.STANDBYS, chief_in=(*UNFINISHED, "over"))
def rules(request: Request) -> None:
    request.receipt.enclosures.append(rulebook.write(request.context.templates, request.game.rules))


@command("DELIVERY {choice:delivery}", single=True, chief_in=("play",))
def delivery(request: Request, choice: str) -> None:
    request.context.changing(request.game)
    request.context.store.people.prefer(request.game.id, request.actor, delivery=choice)
    request.tell("delivery", choice=choice)


@command("TIMEZONE {zone:line}", "TIME ZONE {zone:line}", single=True)
def timezone(request: Request, zone: str) -> None:
    if zone := request.parsed(parse_zone, zone):
        request.context.store.people.prefer(request.game.id, request.actor, zone=zone)
        request.tell("timezone", zone=zone)


@command("STOP", open_to=Circle.STANDBYS, everyday=True)
def stop(request: Request) -> None:
    store, id = request.context.store, request.game.id
    if request.seat:
        store.people.prefer(id, request.seat, delivery="stop")
        request.tell("stopped")
    else:
        store.followers.drop(request.address, id)
        request.tell("following.stopped", host=request.host)
