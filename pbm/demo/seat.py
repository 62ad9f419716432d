"""A visitor's seat among the bots: what each address of their inbox shows, or does."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from pbm.config import Contact
from pbm.demo import letters
from pbm.demo.bots import Bots, StuckError
from pbm.demo.casting import VISITOR
from pbm.demo.folder import MAILBOX
from pbm.demo.letters import Letter
from pbm.demo.pages import page
from pbm.engine.game.state import Game
from pbm.store import MailKind

Fields = Mapping[str, str]


@dataclass
class Draft:
    subject: str
    body: str
    answers: str = ""  # that mail's number


class Visitor:
    """Raises LookupError for a page or a mail that there is not."""

    def __init__(self, bots: Bots) -> None:
        self._bots = bots
        self._box = bots.boxes[VISITOR.addresses[0]]
        self._seen: set[Letter] = set()
        self._trouble = ""
        self._done: dict[tuple[str, frozenset[tuple[str, str]]], str] = {}

    def show(self, name: str, fields: Fields) -> str:
        shown: dict[str, Any] = {"letter": None, "draft": None}
        if name == "read":
            self._seen.add(letter := self._letter(fields["mail"]))
            shown |= {"letter": letter, "number": fields["mail"]}
        elif name == "write" and "answers" in fields:
            to = self._letter(fields["answers"])
            shown["draft"] = Draft(f"Re: {to.subject}", f"\n\n{to.quoted}", fields["answers"])
        elif name == "write":
            shown["draft"] = Draft(fields.get("subject", ""), fields.get("body", ""))
        elif name:
            raise LookupError(name)
        game, me = self._place()
        join = {"subject": "Count me in", "body": f"JOIN {game.id} AS {VISITOR.name}"}
        return page(
            "inbox.html",
            **shown,
            me=(me or VISITOR).name,
            mailbox=MAILBOX,
            letters=self._box,
            seen=self._seen,
            unread=sum(not (each.outgoing or each in self._seen) for each in self._box),
            game=game,
            now=self._bots.local_time,
            deadline=game.deadline and game.calendar.local(game.deadline),
            running=bool(self._bots.running),
            joining=join if game.stage == "signup" and game.running and not me else None,
            trouble=self._trouble,
            once=secrets.token_urlsafe(8),
        )

    async def do(self, name: str, fields: Fields) -> str:
        """Each showing of a page marks its forms with its own `once`. So a form that comes again,
        by a double tap or a reload, does nothing more, and leads where it led the first time."""
        form = (name, frozenset(fields.items()))
        if "once" not in fields or form not in self._done:
            self._done[form] = await self._act(name, fields)
        return self._done[form]

    async def _act(self, name: str, fields: Fields) -> str:
        """Returns the page to go to: the first new mail that is to be read, if there is one."""
        bots, before = self._bots, len(self._box)
        self._trouble = ""
        try:
            if name == "send":
                await self._send(fields)
            elif name == "skip":
                await self._skip()
            elif name != "wait":
                raise LookupError(name)
            elif bots.running and not await bots.act():
                await bots.tick()
        except StuckError as error:
            self._trouble = str(error)
        new = [n for n in range(before, len(self._box)) if not self._box[n].outgoing]
        if name == "skip":  # past the talk, to the mail that tells how the wait ended
            named_in = bots.context.store.outbox.named_in
            sent = {n: named_in(self._box[n].header("Message-ID")) for n in new}
            openings = [n for n, mail in sent.items() if mail and mail.kind is MailKind.OPENING]
            new = openings[-1:] or new
        return f"read?mail={new[0]}" if new and name != "wait" else "."

    async def _skip(self) -> None:
        """Until the visitor's own game moves, since sign-up may have split it."""
        game, _ = self._place()
        context, turn = self._bots.context, game.turn
        while (game := context.game(game.id)).turn == turn and game in self._bots.running:
            await self._bots.finish_wait()

    async def _send(self, fields: Fields) -> None:
        bots, me = self._bots, self._place()[1] or VISITOR
        to = self._letter(fields["answers"]) if fields.get("answers") else None
        bots.now += timedelta(seconds=20)
        text = fields.get("body", "").replace("\r\n", "\n")
        letter = letters.write(me, bots.local_time, fields.get("subject", ""), text, to)
        await bots.send(me, letter)

    def _letter(self, number: str) -> Letter:
        if not (number.isdecimal() and len(number) < 10):
            raise LookupError(number)
        return self._box[int(number)]

    def _place(self) -> tuple[Game, Contact | None]:
        """The visitor's game, and who they are in it."""
        bots = self._bots
        seats = bots.context.store.people.seats_of(VISITOR.addresses[0])
        games = [game for game in bots.games if not game.children]
        for game in games:
            if game.id in seats:
                return game, Contact(game.holders[seats[game.id]].name, VISITOR.addresses)
        return games[0], None
