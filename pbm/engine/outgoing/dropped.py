"""Mail that our provider accepted and then, by its own notice, did not send.

Whoever got a mail can forge the notice for it, so a notice alone is only a claim. It earns its
reader a few more copies, and we send a test mail to our own mailbox, whose key no player holds.
A notice for that mail, or for mail to most of a table, proves a block. Only then does sending
pause, and every claimed mail wait as if it had never left. See docs/faults.md.
"""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from enum import Enum

from pbm.engine.context import Context
from pbm.engine.game.calendar import DAY, HOUR, MINUTE
from pbm.engine.outgoing.alerts import alert
from pbm.engine.outgoing.queueing import Recipient, queue
from pbm.store import Mail, MailKind

# Times here are seconds since 1970, as they are stored.
_MINUTE, _HOUR, _DAY = (span.total_seconds() for span in (MINUTE, HOUR, DAY))
_PAUSE, _TRIAL = 20 * _MINUTE, 10 * _MINUTE
_PROMPT = 15 * MINUTE
_KEPT = 7 * _DAY
_DELAYS = (0, _HOUR, 6 * _HOUR, _DAY)  # before each copy that is sent on a claim alone
_COPIES_A_DAY = 4  # to one address, on claims alone


class Sending(Enum):
    FREE = "free"
    PAUSED = "paused"
    ON_TRIAL = "on trial"  # only the test mail leaves


@dataclass
class _Claim:
    sent: float  # when the copy that it is about left
    arrived: float  # by our clock, as `sent` is
    keyed: bool  # the notice held the mail's key, so it is the provider's or the reader's
    waiting: bool = True  # no copy has been queued for it yet
    copies: list[float] = field(default_factory=list)  # when each unproven one was queued
    read: float = 0  # which an outage can put long after the notice's arrival


@dataclass
class _Block:
    proven: float = 0  # when we last had proof; all mail that had left by then is dated earlier
    since: float = 0  # when that proof arrived
    setup: str = ""
    tested: float = 0  # when a test mail was last queued


def claim(context: Context, mail: Mail, arrived: datetime, keyed: bool = True) -> None:
    """Note a notice that `mail` was not sent. `review` acts on it."""
    sent = context.store.sendings.left(mail.id)
    if sent is None or (arrived - sent).total_seconds() > (_KEPT if keyed else _DAY):
        return
    old = _load(context.store.get(f"dropped {mail.key}"))
    if old is None or old.sent != sent.timestamp() or (keyed and not old.keyed):
        copies = old.copies if old else []
        # The mailbox's clock may differ from ours, but a notice comes between the mail and now.
        arrived = max(sent, min(arrived, context.now))
        new = _Claim(sent.timestamp(), arrived.timestamp(), keyed, copies=copies)
        new.read = context.now.timestamp()
        _save(context, mail, new)


def sending(context: Context) -> Sending:
    block = _block(context)
    passed = context.clock().timestamp() - block.since
    if not 0 <= passed < _PAUSE + _TRIAL or block.setup != context.config.stamp(
        context.config.smtp
    ):
        return Sending.FREE
    return Sending.PAUSED if passed < _PAUSE else Sending.ON_TRIAL


def review(context: Context) -> None:
    """Queue again what the claims so far justify."""
    stored = context.store.starting("dropped ")
    if not stored:
        return
    with context.transaction():
        now, claims = context.now.timestamp(), []
        for key, text in stored.items():
            each, mail = _load(text), context.store.outbox.named_in(key)
            if each and mail and _stands(context, mail, each):
                claims.append((mail, each))
            else:
                context.store.put(f"dropped {key}", None)
        claims.sort(key=lambda pair: (pair[0].rank, pair[0].id))
        block = _block(context)
        if proof := _proof(context, claims):
            block.proven, block.since = _after_all_sent(context), min(proof, now)
            block.setup = context.config.stamp(context.config.smtp)
            alert(context, "dropping", "dropping", lasts=2 * DAY)
        test = bool(proof)
        for mail, each in claims:
            if proof or block.proven - _DAY <= each.sent < block.proven:
                _resend_on_proof(context, mail, each)
            elif each.waiting:
                untested = min(each.arrived, now) > block.tested + 6 * _HOUR
                test |= _resend_on_claim(context, mail, each, claims) or untested
        if test and not context.store.sendings.awaited_by(context.config.address):
            page = context.write(None, "engine/test_mail.txt")
            queue(context, None, MailKind.ALERT, page, [Recipient(context.config.address)])
            block.tested = now
        if block != _block(context):
            context.store.put("block", json.dumps(asdict(block)))


def _proof(context: Context, claims: list[tuple[Mail, _Claim]]) -> float | None:
    """When the newest notice arrived, if the new ones are more than a few players could forge."""
    fresh = [(mail, each) for mail, each in claims if each.keyed]
    seats = defaultdict(set)
    for mail, _ in fresh:
        if mail.game and mail.seat:
            seats[mail.game].add(mail.seat)
    # Not in sign-up, where one person can take any number of seats.
    proven = any(mail.address == context.config.address for mail, _ in fresh) or any(
        (game := context.game(id)).play and len(named) > max(1, len(game.holders) / 2)
        for id, named in seats.items()
    )
    return max(each.arrived for _, each in fresh) if proven else None


def _after_all_sent(context: Context) -> float:
    """Now, unless the clock was set back since some mail left."""
    now, latest = context.now.timestamp(), context.store.sendings.latest()
    return latest + 1 if now < latest < now + _DAY / 2 else now


def _resend_on_proof(context: Context, mail: Mail, each: _Claim) -> None:
    unsent = each.waiting or context.store.outbox.unsent(mail.id)
    if unsent and mail.address != context.config.address:
        context.store.sendings.take_back(mail.id, refusals=0)
    context.store.put(f"dropped {mail.key}", None)


def _stands(context: Context, mail: Mail, each: _Claim) -> bool:
    """A claim lapses, but not while it is owed a copy, however long an outage has held that up."""
    fresh = context.now.timestamp() - max(each.arrived, each.read) < _KEPT
    return (fresh or _is_owed_a_copy(context, mail, each)) and _still_theirs(context, mail)


def _is_owed_a_copy(context: Context, mail: Mail, each: _Claim) -> bool:
    most = len(_DELAYS) if each.keyed else 1  # anybody can write a notice that holds no key
    return (
        each.waiting and len(each.copies) < most and bool(mail.seat or context.host(mail.address))
    )


def _resend_on_claim(
    context: Context, mail: Mail, each: _Claim, claims: list[tuple[Mail, _Claim]]
) -> bool:
    """Queue a copy on a claim alone, if its reader may have one now."""
    now, count = context.now.timestamp(), len(each.copies)
    if not _is_owed_a_copy(context, mail, each):
        return False
    theirs = [at for other, its in claims if other.address == mail.address for at in its.copies]
    if sum(at > now - _DAY for at in theirs) >= _COPIES_A_DAY:
        return False
    if count and now < each.copies[-1] + _DELAYS[count]:
        return False
    # A copy that counts as refused neither holds a deadline nor moves it.
    seconded = any(its.keyed and other.address != mail.address for other, its in claims)
    holds = seconded and _came_early(context, mail, each)
    context.store.sendings.take_back(mail.id, refusals=0 if holds else 1)
    each.waiting = False
    each.copies.append(now)
    _save(context, mail, each)
    if count == 2 and mail.game and mail.seat:
        facts = {"game_id": mail.game, "player": context.game(mail.game).holders[mail.seat].name}
        key, secret = f"dropped {mail.game} {mail.seat}", not mail.kind.public
        alert(context, key, "dropped", spoiler=secret, lasts=3 * DAY, **facts)
    return True


def _came_early(context: Context, mail: Mail, each: _Claim) -> bool:
    """Whether the notice for an opening came so early that a copy in answer would have been in
    good time. If that copy is late all the same, an outage is the cause, and not its reader."""
    if mail.kind is not MailKind.OPENING or not mail.game or each.copies:
        return False
    game, arrived = context.game(mail.game), datetime.fromtimestamp(each.arrived, UTC)
    if not (game.wait and game.deadline) or each.arrived - each.sent > _PROMPT.total_seconds():
        return False
    return not game.calendar.too_near(game.pace, arrived + _PROMPT, game.deadline)


def _still_theirs(context: Context, mail: Mail) -> bool:
    """A seat's mail must not follow an address that has lost the seat."""
    if mail.game and mail.seat:
        return mail.address in context.store.people.addresses(mail.game, mail.seat)
    return bool(mail.address)


def _block(context: Context) -> _Block:
    return _Block(**json.loads(context.store.get("block") or "{}"))


def _load(text: str | None) -> _Claim | None:
    return _Claim(**json.loads(text)) if text else None


def _save(context: Context, mail: Mail, each: _Claim) -> None:
    context.store.put(f"dropped {mail.key}", json.dumps(asdict(each)))
