"""Whatever a mail of any installed ruleset invites its reader to send is obeyed."""

import itertools
import re
from contextlib import contextmanager, suppress
from random import Random

import pytest

from pbm import rulesets
from pbm.api import REFEREE
from pbm.engine.commands import execute
from pbm.engine.intake.act import act
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.own_words import suggestions
from pbm.engine.intake.parse import parse_content
from pbm.engine.intake.routing import request_in
from pbm.mail.reading import parse_mail

WAITS = {"norman": 8}  # its kinds of wait take longer to come round than the usual two


class UndoError(Exception):
    pass


@contextmanager
def undone(context):
    with suppress(UndoError), context.transaction():
        yield
        raise UndoError


def answer(world, ours, text):
    """The request and the mail, as intake has them once it has routed this answer."""
    parsed = parse_mail(f"From: {ours.address}\nSubject: Re: x\n\n{text}".encode(), None)
    mail = Incoming(0, world.now, parsed, (ours,), ())
    return request_in(world.context, mail, world.game), mail


def filled_in(lines):
    """Dots, or a space at the end, ask for the player's own words."""
    words = "Digging, Biting, Sulking"
    return "\n".join(re.sub(r"(\.\.\.|…|(?<= ))$", words, line, count=1) for line in lines)


def check_alone(world, ours, text):
    request, mail = answer(world, ours, text)
    with undone(world.context):
        act(request, mail, parse_content(request, mail))
    receipt = request.receipt
    assert (receipt.obeyed or receipt.question) and not receipt.refused, (text, receipt.notes)


def check_pair(world, ours, first, second):
    request, mail = answer(world, ours, f"{first}\n{second}")
    apart = [
        execute.find(request, text.split("\n"), execute.forms(request)) for text in (first, second)
    ]
    forms = [found.form for found in apart[0] + apart[1]]
    if any("text" in found.args for found in apart[0]):
        return  # the second would be part of its text
    if any(form.single and forms.count(form) > 1 for form in forms):
        return  # they contradict each other
    content = parse_content(request, mail)
    assert content.lines == mail.parsed.lines, mail.text
    assert not any(found.doubt for found in content.found), mail.text
    assert {found.form for found in content.found} >= set(forms), mail.text


def check_mail(world, ours, seen):
    """Offers that differ only in a player's name are tried once."""
    blocks = world.context.stored_page(ours.page).blocks
    buttons = [filled_in(lines) for b in blocks if b[0] == "buttons" for _, lines in b[1]]
    request, _ = answer(world, ours, "")

    def is_order(line):
        found = execute.find(request, [line], execute.forms(request))
        return found and not any(each.doubt for each in found)

    names = re.compile("|".join(holder.name for holder in world.game.holders.values()))
    written = [line for line in suggestions(blocks) if is_order(line)]
    offers = {names.sub("", text): text for text in written + buttons}
    for shape, text in offers.items():
        if text in buttons and shape not in seen:
            seen.add(shape)
            check_alone(world, ours, text)
    for pair in itertools.combinations(offers, 2):
        if pair not in seen:
            seen.add(pair)
            check_pair(world, ours, *map(offers.get, pair))


@pytest.mark.parametrize("name", rulesets.available())
def test_every_button_and_suggested_order_is_obeyed_alone_and_in_pairs(world, name):
    rules, random, seen, pages = rulesets.load(name), Random(1), set(), set()

    def check_new_mail():
        for address in dict.fromkeys(mail.to for mail in world.sent[-40:]):
            for ours in world.context.store.outbox.latest_to(address, 3):
                # Everybody gets the same invitation, whose buttons are for players.
                reader = ours.seat and (ours.seat != REFEREE or world.game.play)
                if reader and ours.turn == world.game.turn and ours.page not in pages:
                    pages.add(ours.page)
                    check_mail(world, ours, seen)

    world.write_game(max(rules.players[0], 4), name, extra='delivery = "daily"')
    world.run()
    check_new_mail()
    world.run("01-07 23:01")
    for _ in range(WAITS.get(name, 2)):
        game = world.game
        if not game.wait:
            break
        check_new_mail()
        turn = game.turn
        for seat in game.holders:
            [address, *_] = world.context.store.people.addresses(game.id, seat)
            for text in rules.bot(game.play.state, seat, game.names(), random):
                world.send(address, text)
        world.run()
        if world.game.turn == turn:
            check_new_mail()
            world.now = world.game.deadline
            world.run()
    assert len(seen) > 5
