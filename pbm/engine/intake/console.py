"""A host's order from the terminal. It is stored, and waits its turn among the mail."""

import json
import secrets
from dataclasses import dataclass, replace
from datetime import datetime

from pbm.engine.commands import execute
from pbm.engine.commands.request import Request
from pbm.engine.context import Context
from pbm.engine.flow import phases
from pbm.engine.intake.act import query
from pbm.engine.intake.answers import receipt_page
from pbm.engine.outgoing.queueing import hosts, queue
from pbm.orders import usage
from pbm.render import Page
from pbm.store import MailKind


@dataclass(frozen=True)
class Answer:
    refused: bool
    rules: list[str]  # those that applied
    page: Page


@dataclass(frozen=True)
class ConsoleOrder:
    key: str
    at: datetime
    game: str
    text: str
    attended: bool = True  # the command is still waiting to print the answer

    @property
    def frees_a_stuck_game(self) -> bool:
        return self.text.strip().upper() == "CANCEL"

    def save(self, context: Context) -> None:
        stored = json.dumps([self.at.isoformat(), self.game, self.text, self.attended])
        context.store.put(f"order {self.key}", stored)

    def apply(self, context: Context) -> None:
        with context.transaction():
            if (order := next((o for o in waiting(context) if o.key == self.key), None)) is None:
                return  # the daemon and the command have both come to it
            context.store.put(f"order {self.key}", None)
            request = Request(context, context.game(self.game), "", None, True, self.at)
            _obey(request, self.text)
            receipt, page = request.receipt, receipt_page(request)
            if order.attended:
                answer = [receipt.refused, [rule for rule, _ in receipt.notes], page.blocks]
                context.store.put(f"answer {self.key}", json.dumps(answer))
            elif receipt.refused or receipt.enclosures:
                queue(context, request.game, MailKind.RECEIPT, page, hosts(context))

    def answer(self, context: Context, last_look: bool = False) -> Answer | None:
        """None if it still waits. After the `last_look`, a refusal is mailed to the hosts."""
        with context.transaction():
            if stored := context.store.get(f"answer {self.key}"):
                context.store.put(f"answer {self.key}", None)
                refused, rules, blocks = json.loads(stored)
                return Answer(refused, rules, Page("", blocks))
            if last_look:
                replace(self, attended=False).save(context)
        return None


def give(context: Context, game: str, text: str) -> ConsoleOrder:
    with context.transaction():
        key = f"{len(waiting(context)):04} {secrets.token_hex(4)}"
        order = ConsoleOrder(key, context.now, game, text)
        order.save(context)
    return order


def waiting(context: Context) -> list[ConsoleOrder]:
    stored = ((key, json.loads(text)) for key, text in context.store.starting("order ").items())
    return [ConsoleOrder(key, datetime.fromisoformat(at), *rest) for key, (at, *rest) in stored]


def _obey(request: Request, text: str) -> None:
    """It is read and ruled on as by mail, with nothing to prove."""
    request.turn = request.game.turn
    forms = [form for form in execute.forms(request) if form.by == "host"]
    word, _, rest = text.strip().partition(" ")
    found = execute.find(request, f"{word.upper()} {rest}".split("\n"), forms)
    if not found:
        request.refuse("no_host_order", orders=[usage(form) for form in forms])
        if request.game.stage == "signup":
            request.tell("hosting.start_early")
    for each in found:
        if each.doubt:
            query(request, each)
        else:
            execute.obey(request, each.form, each.args)
    request.receipt.question = None  # a terminal can't answer YES
    phases.end_early(request.context, request.game)
