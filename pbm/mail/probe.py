"""Tries a mailbox for real: logs in, mails itself, and says how to mend what fails."""

import asyncio
import json
import secrets
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from pbm.mail.compose import Outgoing, compose
from pbm.mail.imap import Arrival, Inbox
from pbm.mail.reading import parse_mail
from pbm.mail.reading.proof import ICLOUD, trusts
from pbm.mail.server import Server, ServerError
from pbm.mail.smtp import Refused, Sender

CLOCK_SLACK = timedelta(seconds=15)
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str


async def probe(
    imap: Server,
    smtp: Server,
    address: str,
    trusted_id: str | None,
    patience: float = 60,
    sent_from: str | None = None,
) -> AsyncIterator[Check]:
    """Each check as it ends. One that depends on a failed one is left out."""
    inbox, sender = Inbox(imap), Sender(smtp)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(inbox.close)
        stack.push_async_callback(sender.close)
        marks = None
        try:
            # No mail is from next year, so this fetches nothing and marks each folder's end.
            next_year = datetime.now(UTC) + timedelta(days=365)
            marks = {batch.folder: batch.mark async for batch in inbox.poll({}, next_year)}
            yield Check("IMAP login", True, _who(imap))
            yield Check("Folders", True, "reading " + ", ".join(inbox.folders))
        except ServerError as error:
            yield Check("IMAP login", False, str(error))
        try:
            await sender.connect()
            yield Check("SMTP login", True, _who(smtp))
        except ServerError as error:
            yield Check("SMTP login", False, str(error))
            return

        token, sent = secrets.token_hex(8), datetime.now(UTC)
        check = await _send(sender, sent_from or address, address, token)
        yield check
        if marks is None or not check.ok:
            return
        try:
            found = await _arrival(inbox, marks, token, patience)
            if found is None:
                yield Check(
                    "Arrival",
                    False,
                    f"the mail did not come within {patience:g} seconds. Check that [imap] in "
                    f"pbm.toml is the mailbox of {address}, and that no filter files mail away.",
                )
                return
            folder, mail = found
            seen = datetime.now(UTC)
            yield Check("Arrival", True, f"in {folder} after {(seen - sent).total_seconds():.1f} s")
            yield _clock(sent, mail.at, seen)
            # Mail to oneself often skips the server's checks, and so has no verdict.
            own = parse_mail(mail.raw, None).authserv_id
            yield _trust([mail.raw] if own else await inbox.newest_headers(), trusted_id)
        except ServerError as error:
            yield Check("Reading", False, str(error))


def _who(server: Server) -> str:
    who = f"as {server.username}" if server.username else "with no login"
    return f"{server.host}:{server.port} {who}"


async def _send(sender: Sender, sent_from: str, address: str, token: str) -> Check:
    mail = Outgoing(
        sender=sent_from,
        sender_name="pbm",
        recipient=address,
        subject=f"pbm check {token}",  # some servers rewrite the Message-ID
        date=datetime.now(UTC),
        message_id=f"{token}@pbm.invalid",
        text="This mail tested your mailbox. You can delete it.\n",
        html=None,
    )
    try:
        await sender.send(sent_from, address, compose(mail))
    except ServerError as error:
        return Check("Test mail", False, str(error))
    except (Refused, ValueError) as error:
        key = "address" if sent_from == address else "from under [smtp]"
        return Check("Test mail", False, f"{error}. Check {key} in pbm.toml, then try again.")
    return Check("Test mail", True, f"sent to {address}")


async def _arrival(
    inbox: Inbox, marks: dict[str, str], token: str, patience: float
) -> tuple[str, Arrival] | None:
    clock = asyncio.get_running_loop().time
    end = clock() + patience
    while True:
        found = None
        async for batch in inbox.poll(marks, LONG_AGO):  # not from now: our clock may be wrong
            marks[batch.folder] = batch.mark
            for mail in batch.mails:
                if not found and parse_mail(mail.raw, None).subject.endswith(f"pbm check {token}"):
                    found = batch.folder, mail
        if found or clock() >= end:
            return found
        await inbox.wait(min(2, end - clock()))  # IDLE does not watch the junk folder


def _clock(sent: datetime, stamp: datetime, seen: datetime) -> Check:
    if sent - CLOCK_SLACK <= stamp <= seen + CLOCK_SLACK:
        return Check("Clock", True, "this machine and the mailbox agree")
    gap, side = (sent - stamp, "ahead of") if stamp < sent else (stamp - seen, "behind")
    return Check(
        "Clock",
        False,
        f"this machine is {gap.total_seconds():.0f} seconds {side} the mailbox, whose time stamps "
        "decide what is late. Turn on time sync: timedatectl set-ntp true",
    )


def _trust(mails: list[bytes], trusted_id: str | None) -> Check:
    name = "Sender checks"
    ids = Counter(seen for raw in mails if (seen := parse_mail(raw, None).authserv_id))
    if not ids:
        return Check(
            name,
            True,
            "not tested, as no recent mail has an Authentication-Results header. "
            "Write to the mailbox from another provider, then check again.",
        )
    if trusted := next((seen for seen in ids if trusts(trusted_id, seen)), None):
        return Check(name, True, f"mail is checked by {trusted}, which pbm.toml trusts")
    usual = ids.most_common(1)[0][0]
    if trusts(ICLOUD, usual):  # iCloud spreads its verdict over several hosts' headers
        usual = ICLOUD
    fix = (
        "If that is your provider, put this near the top of pbm.toml: "
        f"trusted_authserv_id = {json.dumps(usual)}"
    )
    if trusted_id:
        expected = " or ".join(trusted_id.split())
        return Check(name, False, f"mail is checked by another server than {expected}. {fix}")
    return Check(name, True, f"a server checks mail, and trusting it saves confirmations. {fix}")
