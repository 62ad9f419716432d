import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from pbm.demo.post_office import PostOffice
from pbm.mail.imap import Arrival, Inbox
from pbm.mail.server import Server
from pbm.mail.smtp import Sender
from tests.mail.noise import quiet  # noqa: F401

MAILBOX = "storyteller@example.org"
NOW = datetime(2040, 1, 7, 23, tzinfo=UTC)
RAW = b"From: Ann <ann@example.net>\r\nSubject: vote\r\n\r\nVOTE Bob\r\n"


def clients(office):
    imap = Server("127.0.0.1", office.imap_port, "none", MAILBOX, lambda: office.password)
    return Inbox(imap), Sender(replace(imap, port=office.smtp_port, username=None))


async def take(inbox, marks):
    batches = [batch async for batch in inbox.poll(marks, NOW)]
    marks |= {batch.folder: batch.mark for batch in batches}
    return [mail for batch in batches for mail in batch.mails]


async def test_mail_is_sorted_stamped_and_dated_by_the_given_clock():
    async with PostOffice(MAILBOX, lambda: NOW) as office:
        inbox, sender = clients(office)
        await sender.send("ann@example.net", "Storyteller@example.org", RAW)
        await sender.send(MAILBOX, "Bob@Example.org", RAW)
        await office.deliver(RAW, at=NOW + timedelta(hours=1), folder="Junk")
        stamp = f"Authentication-Results: {office.AUTHSERV_ID}; dmarc=pass header.from=example.net"
        assert await take(inbox, {}) == [
            Arrival(f"{stamp}\r\n".encode() + RAW, NOW),
            Arrival(RAW, NOW + timedelta(hours=1)),
        ]
        assert office.boxes == {"bob@example.org": [RAW]}
        await inbox.close()
        await sender.close()


async def test_idle_misses_no_mail_whenever_it_comes():
    async with PostOffice(MAILBOX, lambda: NOW) as office:
        (inbox, _), marks = clients(office), {}
        await take(inbox, marks)
        for turns in range(25):
            waiting = asyncio.create_task(inbox.wait(600))
            for _ in range(turns):
                await asyncio.sleep(0)
            await office.deliver(RAW)
            await asyncio.wait_for(waiting, 30)
            assert await take(inbox, marks) == [Arrival(RAW, NOW)]
        await inbox.close()


async def test_it_closes_quietly_while_clients_are_connected():
    async with PostOffice(MAILBOX, lambda: NOW) as office:
        inbox, sender = clients(office)
        await sender.send(MAILBOX, "bob@example.org", RAW)
        await take(inbox, {})
        waiting = asyncio.create_task(inbox.wait(0.1))
        await asyncio.sleep(0.05)
    await waiting
    await inbox.close()
    await sender.close()
    assert asyncio.all_tasks() == {asyncio.current_task()}
