"""Leaving alone a server that turns us away."""

import itertools

import pytest

from pbm.config import Account
from pbm.mail.server import ServerError
from pbm.service.cycle import Cycle


@pytest.fixture
def tries(world):
    """Plays rounds a minute apart, each as a new process would, and says which tried to log in."""

    class Refusing:
        def poll(self, marks, since):
            tried.append(world.now)
            raise ServerError("login", "IMAP server: the login was refused.")

    def play(count):
        tried.clear()
        start = world.now
        for _ in range(count):
            world.cycle, real = Cycle(world.context, Refusing(), world.cycle.sender), world.cycle
            world.run()
            assert "imap" in world.cycle.troubles
            world.cycle = real
        return [(at - start).seconds // 60 for at in tried]

    tried = []
    return play


def test_the_wait_doubles_up_to_half_an_hour_and_no_password_is_stored(world, tries):
    assert tries(95) == [1, 2, 4, 8, 16, 32, 62, 92]
    assert world.office.password not in "".join(world.context.store.db.iterdump())


def test_a_new_password_or_config_is_tried_at_once(world, tries, monkeypatch):
    tries(20)
    for word in ("one", "two", "three"):
        monkeypatch.setattr(Account, "secret", lambda _, word=word: word)
        assert tries(2) == [1]
    world.configure()
    assert tries(2) == [1]


def test_a_token_that_always_changes_does_not_defeat_the_wait(world, tries, monkeypatch):
    path, tokens = world.folder / "pbm.toml", itertools.count()
    path.write_text(path.read_text().replace("[smtp]", 'auth = "xoauth2"\n[smtp]'))
    world.restart()
    monkeypatch.setattr(Account, "secret", lambda _: str(next(tokens)))
    assert len(tries(30)) <= 6
