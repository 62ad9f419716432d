"""Private mail is charged when it is queued, and leaves once its charge is paid."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from pbm.engine.context import Context
from pbm.engine.outgoing import quota, rationing
from pbm.engine.outgoing.planner import WINDOW
from pbm.render import Page
from pbm.render.page import Block
from pbm.store import Mail, Priority

_PASSED_ON = "passed on"  # the topic of a bare receipt


def charge(
    context: Context, payer: str, cost: int, priority: Priority, topic: str | None = None
) -> int | None:
    """Mails of one `topic` may be merged. None means that the mail is free to leave."""
    if cost == 0 or (context.config.daily_limit is None and priority not in rationing.LAPSES):
        return None
    return context.store.charges.add(payer, cost, priority, topic, context.now)


def bare_receipt_topic(context: Context, payer: str) -> str | None:
    """None if such receipts are being dropped. A sender's first one goes, and says so."""
    topic = f"{payer} {_PASSED_ON}"
    plan = quota.plan(context, context.now)
    dropped = plan and rationing.spares_bare_receipts(plan) and context.store.charges.any_of(topic)
    return None if dropped else topic


def starts_to_wait(context: Context, payer: str, cost: int) -> bool:
    """Whether a mail of this cost would be the first of this sender's to be held up for long."""
    plan, charges = quota.plan(context, context.now), context.store.charges
    if plan is None:
        return False
    waiting = [each for each in charges.held() if each.payer == payer]
    paid = [each for each in charges.paid_within(context.now, WINDOW) if each.payer == payer]
    spent = sum(each.cost for each in paid + waiting)
    no_room = cost + rationing.room_kept(plan, Priority.TALK) > plan.room
    held_up = rationing.over_share(plan, spent) or no_room
    told = context.store.get(f"told to wait {payer}")
    return held_up and not (told and abs(context.now - datetime.fromisoformat(told)) < WINDOW / 2)


def note_told_to_wait(context: Context, payer: str) -> None:
    context.store.put(f"told to wait {payer}", context.now.isoformat())


def release_held(context: Context) -> None:
    """Pay the charges that may be paid, and let the stale answers to strangers lapse."""
    charges, now = context.store.charges, context.clock()
    if charges.paid_but_unsent(now):
        charges.postpone_unsent(now)
    if not charges.held():
        return
    with context.transaction():
        for priority, patience in rationing.LAPSES.items():
            charges.lapse(priority, now - patience)
        ration = rationing.Rationing(
            quota.plan(context, now), now, charges.paid_within(now, WINDOW)
        )
        for bundle in ration.leaving(charges.held()):
            for each in bundle:
                charges.pay(each.id, each.cost, now)
            if len(bundle) > 1:
                _merge(context, context.store.outbox.charged_to([each.id for each in bundle]))


def _merge(context: Context, mails: Sequence[Mail]) -> None:
    """Each reader's last mail takes in the earlier ones."""
    by_reader = defaultdict(list)
    for mail in mails:
        by_reader[mail.address].append(mail)
    for *earlier, last in by_reader.values():
        if earlier:
            pages = [context.stored_page(mail.page) for mail in (*earlier, last)]
            merged = {"subject": pages[-1].subject, "blocks": _joined(pages)}
            context.store.outbox.rewrite(last.id, merged)
        for mail in earlier:
            context.store.outbox.give_up(mail.id)


def _joined(pages: Sequence[Page]) -> list[Block]:
    """The words that all the pages start or end with stand once. Every post is kept."""
    bodies = [list(page.blocks) for page in pages]
    head: list[Block] = []
    foot: list[Block] = []
    for end, shared in ((0, head), (-1, foot)):
        while all(body and body[end] == bodies[0][end] for body in bodies):
            if bodies[0][end][0] == "post":
                break
            shared.append(bodies[0][end])
            for body in bodies:
                del body[end]
    return [*head, *(block for body in bodies for block in body), *reversed(foot)]
