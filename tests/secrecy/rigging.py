"""Worlds whose public dice are the same and whose secrets are chosen, and mail made comparable."""

import itertools
import re
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

from pbm.rules.curse.deal import deal
from pbm.rules.curse.roles import ROLES
from pbm.store.outbox import KEY
from tests.world import World


@contextmanager
def new_world(folder):
    folder.mkdir(parents=True)
    world = World(folder)
    try:
        yield world
    finally:
        world.close()


def open_game(world, seed, *args, **kwargs):
    world.write_game(*args, **kwargs)
    with patch("pbm.engine.flow.lobby.secrets", SimpleNamespace(token_hex=lambda _: str(seed))):
        return world.run()


def deal_roles(world, roles):
    """Close sign-up and deal `roles`, by name. All else about the deal is the rules' own."""
    seats = {seat: roles[holder.name] for seat, holder in world.game.holders.items()}
    dealt = {"roles": seats, "puppets": [seat for seat in seats if ROLES[seats[seat]].puppet]}

    def rigged(cave, dice):
        for event in deal(cave, dice):
            yield replace(event, data=dealt) if event.type == "dealt" else event

    with patch("pbm.rules.curse.ruleset.deal", rigged):
        return world.run("01-07 23:01")


def number_mail_from(world, first):
    """So that a player's Message-ID, which a receipt quotes, does not count others' mail."""
    world._numbers = itertools.count(first)


def on_the_wire(mail):
    """Every byte of every header and part, but for the mail's own random key."""
    key = KEY.search(mail.headers["Message-ID"])[0]
    return re.sub("(?:=\r\n)?".join(key), "KEY", mail.raw.decode("ascii"))
