"""Asking for a seat in other words than JOIN. Plain words give one; any others earn an offer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbm.api._names import fold
from pbm.engine.commands import COMMANDS, execute, signup
from pbm.engine.commands.request import OrderResult, Request
from pbm.engine.commands.table import Circle, circle
from pbm.engine.context import Context
from pbm.engine.flow import lobby
from pbm.engine.game.state import Game
from pbm.engine.intake.incoming import Incoming
from pbm.mail.reading import Line, Proof
from pbm.orders import Found
from pbm.store import MailKind
from pbm.store.kinds import OrderQuestion, Question

JOIN = COMMANDS["pbm_join"].form

_MOST_READ = 2000  # characters
_SEAT_ME = r"(?:join(?! (?:us|our|now|today)\b)|sign me up|(?:count|deal) me in)\b"
_WISH = re.compile(
    rf"(?i)\b(?:{_SEAT_ME}|(?:i|like to|love to|want to) (?:play|sign up|take part)\b"
    r"|i(?:['’]?m| am) in(?:[.!]|$))"
)
_PLAIN = re.compile(
    rf"(?i)(?:(?:hi|hello|ok|okay|yes|yeah|yep|sure|great|please|thanks)[ ,.!]+)*{_SEAT_ME}"
    r"(?: (?:for|to)\b)?(?P<rest>[^?]*)"
)
_AS = re.compile(rf"(?i)\b(?:{_SEAT_ME}|play\b|sign up\b)[^.!?\n]{{0,80}}? (as [^,.!?\n]+)")
_NAME = re.compile(r"\S+|[^a-z\s]\S*(?: [^a-z\s]\S*)+")  # not "Femi if there is room"


def open_games(context: Context, address: str) -> list[Game]:
    """Those whose sign-up would take this address."""
    games = map(context.game, context.store.games.ids("signup"))
    return [game for game in games if _is_open(context, game, address)]


def _is_open(context: Context, game: Game, address: str) -> bool:
    signing_up = game.stage == "signup" and game.turn in game.deadlines
    invites = signing_up and game.options.registration == "open"
    return invites and not lobby.obstacle(context, game, address)


def may_join(request: Request) -> bool:
    inside = request.seat or request.host
    return not inside and _is_open(request.context, request.game, request.address)


def _words(mail: Incoming) -> str:
    return f"{mail.parsed.subject}\n{mail.text}"[:_MOST_READ]


def is_earnest(context: Context, mail: Incoming) -> bool:
    """Whether a proven stranger asks to play, or takes up what we wrote to them."""
    parsed, parent = mail.parsed, mail.parent
    if parsed.proof is not Proof.PASS or parsed.machine:
        return False
    ours = parent and parent.kind is MailKind.RECEIPT and parent.address == parsed.sender
    has_left = context.store.people.games_left(parsed.sender)
    return bool((ours and not has_left) or _WISH.search(_words(mail)))


def game_wished_for(context: Context, mail: Incoming, named: Game | None) -> Game | None:
    """The one open game that an earnest stranger can mean."""
    if not is_earnest(context, mail):
        return None
    games, words = open_games(context, mail.parsed.sender), f" {fold(_words(mail))} "
    if named:
        games = [game for game in games if game.id == named.id]
    spoken_of = [
        game
        for game in games
        if any(f" {fold(n)} " in words for n in (game.id, game.options.title))
    ]
    games = spoken_of or games
    return games[0] if len(games) == 1 else None


def as_application(
    request: Request, mail: Incoming, lines: Sequence[Line], found: list[Found]
) -> Found | None:
    """What a mail with no order comes to, from somebody who could sign up: JOIN, or a try at it."""
    if not may_join(request):
        return None
    if circle(request) is not Circle.ANYBODY and not _WISH.search(_words(mail)):
        return None
    asked = request.parent and isinstance(request.parent.meaning, Question)
    said = [line.text for line in lines if line.trusted and line.text]
    orders = [f for f in found if not f.doubt and (asked or f.form is not execute.YES)]
    if any(each.form is not execute.YES for each in orders):
        return None
    whole, plain = range(len(lines)), _plain(request, said)
    if plain and (plain.args.get("name") or not orders):
        offered = _offered_name(request) | dict(plain.args)
        return replace(plain, args=offered, lines=whole, exact=True)
    if orders:
        return None
    guess = _name_in(request, "\n".join(said))
    return Found(JOIN, {}, "", whole, False, "unclear", suggestions=(guess,))


def _plain(request: Request, said: list[str]) -> Found | None:
    """The order in a mail that says no more than "ok, sign me up as Femi", signed or not."""
    match = _PLAIN.fullmatch(said[0][:_MOST_READ]) if said else None
    signed = {*fold(request.signature).split(), "thanks", "cheers"}
    if not (match and signed.issuperset(fold(" ".join(said[1:])).split())):
        return None
    for found in execute.find(request, [f"JOIN{match['rest']}"], [JOIN]):
        named = _NAME.fullmatch(found.args.get("name") or "-")
        if found.exact and named and signup.is_meant(request, found.args.get("game")):
            return None if found.doubt else found
    return None


def _name_in(request: Request, text: str) -> dict[str, str]:
    match = _AS.search(text[:_MOST_READ])
    found = execute.find(request, [f"JOIN {match[1]}"], [JOIN]) if match else []
    name = found[0].args.get("name", "") if found else ""
    return {"name": name} if _NAME.fullmatch(name) else _offered_name(request)


def _offered_name(request: Request) -> dict[str, str]:
    asked = request.parent and request.parent.meaning
    if isinstance(asked, OrderQuestion) and asked.form == JOIN.name:
        return {"name": asked.args["name"]}
    return {}


def offer_seat(request: Request, attempt: Found) -> None:
    game, receipt = request.game, request.receipt
    typed = attempt.suggestions[0].get("name", "") if attempt.suggestions else ""
    receipt.tried = True
    if name := signup.likely_name(request, typed):
        receipt.results.append((JOIN, OrderResult.TO_CONFIRM))
        question = OrderQuestion(JOIN.name, {"game": game.id, "name": name})
        request.ask("seats.ask_join", question, player=name)
    else:
        request.refuse("seats.no_name", fault=None, order="JOIN")
