"""A player who uses NeoMutt: it fetches our mail over IMAP, and sends its answers over SMTP."""

import os
import pty
import select
import subprocess

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.servers import HOST, PASSWORD, dovecot, needs, smtp_sink
from tests.world import MAILBOX, address

MUTTRC = """
set from="{player}" hostname=player.example record="" postponed="" copy=no charset=utf-8
set imap_user="{player}" imap_pass="{password}" ssl_starttls=no ssl_force_tls=no
set folder="imap://{host}:{imap}/" spoolfile="+INBOX" smtp_url="smtp://{host}:{smtp}"
set editor="sh {home}/editor" fast_reply=yes include=yes reply_to=yes abort_unmodified=no
set sleep_time=0 wait_key=no quit=yes tmpdir="{home}"
"""
# Types the file "typed" above whatever NeoMutt has put in the draft.
EDITOR = 'cat "$HOME/typed" "$1" > "$HOME/draft" && cat "$HOME/draft" > "$1"'
REPLY, SEND, QUIT = (b"Storyteller", b"r"), (b"Security:", b"y"), (b"Mail sent", b"q")


@pytest.fixture
def neomutt(world, tmp_path):
    """Runs it for Ada, with one mail in her inbox. Returns what it sent to the games' mailbox."""
    program, home, player = needs("neomutt"), tmp_path / "home", address("Ada")
    home.mkdir()
    (home / "editor").write_text(EDITOR)
    with dovecot() as imap, smtp_sink() as sink:
        ports = {"host": HOST, "imap": imap.port, "smtp": sink.port}
        (home / "rc").write_text(
            MUTTRC.format(player=player, password=PASSWORD, home=home, **ports)
        )

        def run(mail, keys, typed="", link=None):
            imap.deliver(player, mail.raw)
            (home / "typed").write_text(typed)
            command = [program, "-n", "-F", home / "rc", *filter(None, [link])]
            screen = in_terminal(command, home, keys)
            assert [sent.recipient for sent in sink.mails] == [MAILBOX], screen
            world.wait(world.office.deliver(sink.mails[0].raw, world.now, "INBOX"))
            return sink.mails[0].raw

        yield run


def in_terminal(command, home, keys):
    """Each of `keys` is some words to wait for on the screen, and the key to press then."""
    ours, theirs = pty.openpty()
    env = {"HOME": str(home), "PATH": os.environ["PATH"], "TERM": "vt100", "LANG": "C.UTF-8"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
    screen, silences, keys = b"", 0, list(keys)
    try:
        while process.poll() is None and silences < 400:
            if select.select([ours], [], [], 0.05)[0]:
                screen += os.read(ours, 2**16)
                if keys and keys[0][0] in screen:
                    os.write(ours, keys.pop(0)[1])
            else:
                silences += 1
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
    return screen[-1000:]


def test_a_reply_with_its_own_quoting(world, neomutt):
    world.configure(smtp='from = "games@relay.example"')
    _, second, third, *_ = world.start().names()
    world.send(second, f"Trust me.\n\nI vote for {second}, as a joke.")
    talk = world.run().to("Ada", private=False)[-1]
    raw = neomutt(talk, [REPLY, SEND, QUIT], f"A heron told me.\n\nVOTE {third}\n\n")
    assert b"wrote:" in raw and b"Trust me." in raw
    post = world.run().one(third, private=False)
    assert world.status()["votes"]["Ada"] == third
    assert "A heron told me." in post.text
    assert "Trust me" not in post.text and "wrote" not in post.text


def test_a_button(world, neomutt):
    target = world.start().names()[-1]
    opening = world.sent.to("Ada", private=False)[-1]
    [link] = [a for a in LexborHTMLParser(opening.html).css("a") if target in a.text()]
    neomutt(opening, [SEND], link=link.attributes["href"])
    world.run()
    assert world.status()["votes"] == {"Ada": target}
