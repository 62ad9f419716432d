"""Being away, and being asked after."""

import re
from datetime import datetime, time, timedelta

from pbm.api import Seat, as_duration, news
from pbm.api._names import fold
from pbm.config.coming import parse_coming_date
from pbm.engine.commands.host_order import Impossible, host_order, in_play
from pbm.engine.commands.request import Request
from pbm.engine.commands.table import command
from pbm.engine.flow import prods
from pbm.engine.game.calendar import DAY
from pbm.engine.game.play import Cause, CauseKind

_LONGEST_AWAY = 31 * DAY


@command("AWAY {length:line}", everyday=True, public=True, single=True, chief_in=("play",))
def away(request: Request, length: str) -> None:
    game, seat = request.game, request.actor
    if game.stage == "over" or game.removed(seat):
        request.refuse("out_of_game" if game.wait else "game_over")
    elif game.play and game.rules.talk_form(game.view(seat), seat):
        request.tell("presence.not_needed")  # the table is not to hear from them
    elif fold(length) == "off":
        if seat in game.attendance.away(request.context.now):
            request.record(news("back", seat=seat, player=request.name))
        request.tell("presence.back")
    elif until := request.parsed(lambda text: _return_time(request, text), length):
        request.record(news("away", seat=seat, player=request.name, until=until.isoformat()))
        if game.play:  # the table has heard from them, as rules against silence may ask
            request.advance(Cause(CauseKind.POSTED, seat=seat))
        request.tell("presence.away", until=until)


def _return_time(request: Request, text: str) -> datetime:
    """A date is taken whole, so that nobody is prodded on the day of their return."""
    calendar, now = request.game.calendar, request.arrived
    try:
        if date := re.fullmatch(r"(?is)(?:until|till?|through|to)\b\s*(.+)", text):
            day = parse_coming_date(date[1], calendar.local(now).date(), least_days=1)
            until = calendar.at(day, time(23, 59))
        else:
            seconds = as_duration(re.sub(r"(?i)^an? ", "1 ", re.sub(r"(?i)^for ", "", text)))
            until = calendar.later(now, timedelta(seconds=seconds)).replace(second=0)
    except ValueError as fault:
        raise ValueError(f"{fault} Both AWAY 3d and AWAY until Monday will do.") from None
    if not now < until <= now + _LONGEST_AWAY + DAY:
        raise ValueError(f"Name a time within the next {_LONGEST_AWAY.days} days.")
    return until


@host_order("PROD {seat:seat}", chief_in=("play",))
def prod(request: Request, seat: Seat) -> None:
    in_play(request)
    context, game = request.context, request.game
    if game.removed(seat):
        raise Impossible("seat_gone")
    if until := game.attendance.away(context.now).get(seat):
        return request.refuse("presence.is_away", player=seat, until=until)
    prods.prod(context, game, [seat], by_hand=True)
    return request.tell("presence.prodded", player=seat)
