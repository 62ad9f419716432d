"""The templates, rendered with what the rules really give them."""

import re

import pytest

from pbm.api import Entrant, Names, Order
from pbm.orders import read, usage
from pbm.rules.norman import Norman
from tests.rules.norman.coat import FAIL, GM, Coat
from tests.rules.norman.test_plans import FAULTS
from tests.rules.table import NAMES, Table

LOOSE = [
    ("Ada", "Goal - get in\n1. Bram walks", "table"),
    ("Ada", "Goal - get in\n1. Bram waves\nGood luck to you lot", "table"),
    ("Edda", "Bram can lead\nStunt: I leap", "table"),
    ("Cleo", "I have an idea", "table"),
    ("Cleo", "We fall through the door", "table"),
    ("Edda", "I don't mind, so just roll the dice", "table"),
    (GM, "The guard lets you in.", "table"),
    (GM, "The guard lets you in at last.", "private"),
    (GM, "The end.", "table"),
    (GM, "Norman runs off into the rain. You win, the end.", "private"),
    ("Dov", "I'm a goose", "table"),
    ("Dov", "I'm a quokka. Born in a zoo", "table"),
    ("Dov", "Don't wait for me", "table"),
    ("Ada", "Can somebody else do it?", "table"),
    ("Dov", "no thanks", Order("wait", "Dov")),
]


def blocks(template):
    return set(re.findall(r"{% block (\w+)", (Norman.templates / template).read_text("utf-8")))


def orders_in(table, seat, text):
    forms = [form for form in Norman.forms if (form.by == "referee") == (seat == GM)]
    names = {"seat": table.names, **table.rules.vocabularies(table.view(seat))}
    wait = table.wait
    return read(text.split("\n"), forms, names, timer=wait.timer, phase=wait.phase)


def counts(table, seat, found):
    order = Order(found.form.name, seat, found.args)
    return not found.doubt and table.rules.check(table.view(seat), order, table.names).ok


def obeyed(table, seat, text):
    return [found.typed for found in orders_in(table, seat, text) if counts(table, seat, found)]


def eventful_heist():
    """Yields the table after each mail of a heist with every kind of order and slip."""
    coat = Coat(5, elect=False, narrate_each=True)
    opening = [
        ("Ada", "SPECIES newt\nSKILLS a, b\nITEMS ...\nPASS\nSTUNT Biting\nTAKEOVER"),
        ("Ada", "SKILLS a, a, a"),
        ("Ada", "GOAL: Get in\nACTION 1: Patience"),
        (GM, "RULING SUCCESS\nNARRATE Dusk.\nHEIST WON"),
        (GM, "NARRATE Dusk."),
        *((seat, "VOTE Ada") for seat in NAMES[:3]),
        ("Bram", "PASS THE LEAD"),
        *((seat, "PASS THE LEAD") for seat in [*NAMES[:5], "Ada"]),
        *((seat, "WAIT FOR ME") for seat in NAMES[:5]),
        ("Bram", "MISCHIEF Biting\nPASS\nWAIT FOR ME"),
        *(("Ada", text) for text, _ in FAULTS),
        ("Ada", "GOAL: Get in\nACTION 1: Walk by Ada, Bram (stroll)\nACTION 2: Thumbs by Cleo"),
        ("Ada", "GOAL: Get out\nMISCHIEF Biting\nNEW GOAL Get out\nTAKEOVER"),
        ("Dov", "MISCHIEF Biting: ankles\nSTUNT Digging\nTAKEOVER"),
    ]
    rest = [
        ("Edda", "PASS"),
        ("Cleo", "TAKEOVER"),
        ("Cleo", "NEW GOAL Fall through the door"),
        ("Edda", "STUNT Digging"),
        (GM, "NEXT"),
        (GM, "NEW ACTION Legs Patience: Twice"),
        (GM, "RULING SUCCESS"),
        ("Edda", "PASS"),
        (GM, "NEW ACTION Legs Topple: Fall usefully"),
        ("Cleo", "SPECIES frog\nGOAL: Wait\nACTION 1: Patience"),
        *((seat, "PASS") for seat in NAMES[:5]),
        (GM, "RULING FAILURE\nNEW ACTION Legs Run: Go"),
    ]
    for mails, dice in ((opening, []), (rest, [1, 1, *FAIL, 6, *[6] * 3, 1, 1])):
        coat.load(*dice)
        for seat, text in mails:
            coat.write(seat, text)
            yield coat
    coat.expire()
    coat.step({"kind": "remove", "seat": "Dov"})
    coat.plan("Thumbs by Dov")
    yield coat
    coat.write(GM, "HEIST LOST")
    yield coat
    coat.verdicts = [coat.order("Ada", "pass")]
    yield coat


def test_every_receipt_and_every_piece_of_news_is_worded():
    receipts, told = set(), set()
    for coat in eventful_heist():
        loose = [
            coat.rules.interpret(coat.view(seat), text, coat.names, {}, answers)
            for seat, text, answers in LOOSE
        ]
        loose.append(coat.rules.interpret_entry("Dov", "I'm a goose", {}, []))
        for verdict in [*coat.verdicts, *(each for each in loose if each and each.note)]:
            assert coat.page("receipts.txt", verdict.note, view=None, **verdict.data).blocks
            receipts.add(verdict.note)
    waiting = Coat(quiet=True)
    waiting.plan("Patience")
    waiting.step({"kind": "referee_posted", "args": {"text": "In you go."}})
    for event in coat.events + waiting.events:
        if event.telling == "news":
            assert coat.page("news.txt", event.type, **event.data).blocks
            told.add(event.type)
    assert (receipts, told) == (blocks("receipts.txt"), blocks("news.txt"))


def test_each_prompt_says_whose_move_it_is_and_is_itself_no_order():
    seen = set()
    for coat in eventful_heist():
        if not coat.wait or len(coat.steps) in seen:
            continue
        seen.add(len(coat.steps))
        view = coat.view()
        assert coat.wait.phase in coat.page("opening.txt", view=view, phase=coat.wait.phase).subject
        board = coat.mail("board.txt", view=view).text
        for seat in ("Ada", "Cleo", "Dov", GM):
            todo = coat.mail("todo.txt", view=coat.view(seat), reader=seat).text
            asked = re.search("your move|is waiting on you|are waiting on you", todo, re.I)
            assert bool(asked) == (seat in coat.wait.awaited)
            assert not obeyed(coat, seat, f"{todo}\n{board}")


def test_every_button_sends_an_order_that_counts_or_asks_to_be_filled_in():
    tapped = set()
    for coat in eventful_heist():
        for seat in coat.wait.awaited if coat.wait else ():
            page = coat.page("todo.txt", view=coat.view(seat), reader=seat)
            for _, lines in (b for block in page.blocks if block[0] == "buttons" for b in block[1]):
                text = "\n".join(lines)
                for found in orders_in(coat, seat, text):
                    assert counts(coat, seat, found) == (
                        not text.endswith(" ") and "..." not in text
                    )
                    tapped.add(found.form.name)
    assert tapped >= {"vote", "plan", "mischief", "great_idea", "pass", "ruling", "new_action"}


def test_the_board_sums_up_the_story_with_its_dice():
    coat = Coat(3, target="the Mint")
    coat.load(4, 2, 5)
    coat.plan("Human Dialog by Ada, Bram, Cleo (say hello)")
    board = " ".join(coat.mail("board.txt", view=coat.view()).text.split())
    beats = [
        "the Mint",
        "Get in",
        "fails",
        "Bram [2]✗",
        "a ruling from Zed",
        "(Arm 1)",
    ]
    assert sorted(beats, key=board.index) == beats


@pytest.mark.parametrize("phase", ["Finished", "Cancelled"])
def test_the_closing_mail_tells_the_whole_tale_in_order(phase):
    coat = Coat(quiet=True, target="the Mint")
    coat.write(GM, "NARRATE A **dark** night.")
    for goal in ("Get in", "Get rich", "Get out"):
        coat.load(*FAIL)
        coat.plan("Walk by Ada, Bram (tiptoe)", goal=goal)
        coat.write("Dov", f"STUNT Biting: Teeth, to {goal}")
        coat.write(GM, f"RULING SUCCESS\nNARRATE So they {goal}.")
    if phase == "Finished":
        coat.write(GM, "HEIST WON")
    tale = " ".join(coat.mail("opening.txt", view=coat.view(), phase=phase).text.split())
    beats = ["the Mint", "Edda the", "A **dark** night."]
    for number, goal in enumerate(("Get in", "Get rich", "Get out"), 1):
        beats += [f"Caper {number}: {goal}", f"Teeth, to {goal}", f"So they {goal}."]
    beats.append("got away with it" if phase == "Finished" else "called off")
    assert sorted(beats, key=tale.index) == beats
    assert tale.count("but Ada ") == 3 and tale.count("Ada set off in another direction") == 1
    assert "Cross a room" in tale and "knack" not in tale


@pytest.mark.parametrize(
    ("place", "met", "result"),
    [(0, True, None), (1, False, None), (2, True, "won"), (3, False, "lost")],
)
def test_each_of_the_game_masters_buttons_is_a_whole_answer(place, met, result):
    coat = Coat(quiet=True)
    coat.plan("Walk by Ada, Bram")
    coat.write("Dov", "STUNT Biting: the guard's ankle")
    prompt = {"view": coat.view(GM), "reader": GM}
    assert "the guard's ankle" in " ".join(coat.mail("todo.txt", **prompt).text.split())
    [buttons] = [b[1] for b in coat.page("todo.txt", **prompt).blocks if b[0] == "buttons"]
    coat.write(GM, "\n".join(buttons[place][1]))
    assert all(verdict.ok for verdict in coat.verdicts) and coat.told("narrated")
    assert (coat.told("settled")[0]["met"], coat.state.result) == (met, result)


@pytest.mark.parametrize("players", [3, 8])
def test_no_mail_shows_a_seat(players):
    seats = [f"s{n}" for n in range(players)]
    table = Table(Norman(), players, entrants=[Entrant(seat) for seat in seats])
    table.cast |= {seat: (name, None) for seat, name in zip(seats, NAMES, strict=False)}
    table.names = Names({seat: [table.cast[seat][0]] for seat in seats})
    view = table.play_out().view()
    mails = [table.mail("news.txt", e.type, **e.data) for e in table.events if e.telling == "news"]
    mails += [
        table.mail(name, view=view, phase="Finished") for name in ("board.txt", "opening.txt")
    ]
    page = table.mail("page.txt", view=view)
    assert not re.search(r"\b(s\d|referee)\b", " ".join(mail.text for mail in [*mails, page]))
    assert all(caper.goal in " ".join(page.text.split()) for caper in table.state.capers)


def test_the_rulebook_has_every_order_and_setting():
    coat = Coat()
    assert blocks("orders.txt") == {form.name for form in Norman.forms}
    orders = [(usage(form), coat.page("orders.txt", form.name)) for form in Norman.forms]
    book = " ".join(coat.mail("rules.txt", orders=orders).text.split())
    keys = [Norman.referee, *(setting.key for setting in Norman.settings)]
    assert all(words in book for words in ["Jack Eden Oliver", *keys, *(u for u, _ in orders)])
    for seat in ("Ada", GM):
        assert not obeyed(coat, seat, coat.mail("rules.txt", orders=orders).text)


def test_the_invitation_names_the_target_and_gives_no_order():
    coat = Coat(target="the Mint")
    text = coat.mail("signup.txt", settings=coat.state.settings).text
    assert "Mint" in text
    assert not obeyed(coat, "Ada", text)
