"""What stays stored of a mail."""

from datetime import timedelta
from email.message import EmailMessage
from random import Random

import pytest

FILE = Random(1).randbytes(600_000)


def with_file(text, kind="image/jpeg", name="file", content=FILE):
    mail = EmailMessage()
    if text:
        mail.set_content(text)
    mail.add_attachment(content, *kind.split("/"), filename=name)
    return mail.as_bytes()


def stored(world, sender):
    sql = "SELECT length(content) FROM letters LEFT JOIN raw ON letter = id WHERE sender = ?"
    return [size for (size,) in world.context.store.db.execute(sql, [f"{sender}@example.org"])]


def test_strangers_mail_is_trimmed_and_lapses_but_is_never_read_again(world):
    world.start(5, "curse-table")
    world.send("Ada", "Good morning.")
    for kind in ("image/jpeg", "text/csv", "application/pdf"):
        world.deliver("zed", with_file("Look!", kind), None, "hello")
    world.deliver("zed", b"\n" + b"words " * 100_000, None, "hello")
    world.run()
    *with_files, wordy = stored(world, "zed")
    assert max(with_files) < 2000 and wordy == 64 * 1024
    assert sum(path.stat().st_size for path in (world.folder / "data").iterdir()) < 600_000

    store = world.context.store
    for folder in store.starting("mark "):  # as when the mailbox is rebuilt
        store.put(f"mark {folder}", None)
    world.now += timedelta(days=8)
    assert not world.run().to("zed") and not world.run().to("zed")
    assert stored(world, "zed") == [None] * 4 and all(stored(world, "ada"))
    assert store.received.forget("zed@example.org") == 4


@pytest.mark.parametrize(
    "body",
    [with_file("VOTE Bram"), with_file("", "text/plain", "text_0.txt", b"VOTE Bram")],
    ids=["photo", "text message"],
)
def test_a_held_mail_with_a_file_can_be_confirmed(world, body):
    world.start(5, "curse-table")
    world.deliver("Ada", body, None, "Re: [cave]", proof="fail")
    question = world.run().one("Ada", private=True)
    assert stored(world, "ada")[0] < 2000
    world.ask("Ada", "YES", question)
    assert world.status()["votes"] == {"Ada": "Bram"}


def test_a_strangers_held_mail_lasts_as_long_as_its_game(world):
    world.write_game(0, starts="2027-01-30T23:00:00", extra='registration = "open"')
    world.run()
    world.send("zed", "JOIN cave AS Zed", None, proof="none")
    question = world.run().one("zed")
    world.run("01-20 12:00")
    assert not world.game.seats
    world.send("zed", "YES", question)
    world.run()
    assert len(world.game.seats) == 1
