"""Orders that miss by a little, and plans with a line that was not read."""

import pytest


def heist(world, extra=""):
    """Ada leads, and her plan is awaited."""
    world.start(4, rules="norman", extra=extra)
    world.all_vote("Ada")
    world.run()
    world.run()
    return world


def receipts(world, name, texts):
    """What each text is told in private, if anything."""
    told = {}
    for text in texts:
        world.send(name, text)
        told[text] = " ".join(mail.text for mail in world.run().to(name, private=True))
    return told


def test_a_near_order_is_offered_back_and_talk_is_left_alone(world):
    meant = {
        "My ambition is to ride in a lift.": "AMBITION to ride in a lift",
        "Items a spoon.": "ITEMS a spoon",
        "whisper to Cleo - an owl": "WHISPER Cleo: an owl",
        "Whisper Cleo, an owl": "WHISPER Cleo: an owl",
    }
    for text, told in receipts(heist(world), "Bram", meant).items():
        assert meant[text] in told, text
    assert "Cleo" not in world.sent.readers("an owl")
    talk = [
        "Skills like yours are rare.",
        "Ambition is a fine thing",
        "Items, anybody?",
        "Pass the biscuits",
        "The species of the guard matters.",
        "Whisper it quietly, but we may win.",
        "1. Ada is slow\n2. Cleo is loud",
    ]
    assert receipts(world, "Dov", talk) == dict.fromkeys(talk, "")


def test_the_headings_of_a_sheet_need_no_capitals(world):
    heist(world).ask("Bram", "species squirrel\nItem: a hairpin\nWish: a nap")
    assert world.names(species="squirrel", items="a hairpin", ambition="a nap") == ["Bram"]


def test_one_yes_gives_all_the_public_near_orders_of_a_heist(world):
    question = heist(world).ask("Bram", "My ambition is a nap.\nItems a hairpin.")
    assert not world.names(items="a hairpin")
    world.ask("Bram", "YES", question)
    assert world.names(ambition="a nap", items="a hairpin") == ["Bram"]


def test_a_yes_that_gives_one_of_several_near_orders_says_so(world):
    question = heist(world).ask("Bram", "Items a hairpin.\nWhisper Cleo, an owl")
    assert "gives only the one" in question.text and "hairpin%0D%0AWHISPER" in question.html


def test_a_leaders_list_is_asked_about_and_a_plan_is_whole_or_nothing(world):
    steps = "1. Normal Walk by Ada and Bram\n2. I Have Thumbs by Cleo"
    start = "GOAL: Get in\nACTION 1: Normal Walk by Ada, Bram"
    unread = {
        f"Goal: Get in\n{steps}\n3. Whatever works": "Whatever works",
        "GOAL: Get in\nCleo yodels at the lock\nACTION 1: Normal Walk by Ada, Bram": "yodels",
        f"{start}\n- the usual": "the usual",
        f"{start}\nActoin 2: the usual": "the usual",
    }
    for text, told in receipts(heist(world), "Ada", [steps, *unread]).items():
        assert "YES" in told and unread.get(text, "") in told, text
    assert world.status()["goal"] is None
    world.ask("Ada", "Right, listen up.\nGOAL: Get in\nACTION 1: Normal Walk by Ada, Bram\nOnward!")
    assert world.status()["goal"] == "Get in"


def test_an_everyday_word_alone_counts_when_it_is_asked_for(world):
    plan = "GOAL: Get in\nACTION 1: Normal Walk by Ada, Bram\nACTION 2: I Have Thumbs by Cleo"
    heist(world, "narrate_each = true").ask("Ada", plan)
    world.run()
    assert "NEXT order went through" in world.ask("host", "OK, next please.").subject


def test_a_vote_below_a_near_whisper_is_part_of_it(world):
    world.start().send("Ada", "whisper Bram - an owl\nVOTE Cleo")
    assert world.run().readers() == {"Ada"} and world.status()["votes"] == {}


@pytest.mark.parametrize(
    ("text", "planned", "ready"),
    [
        ("Go to the Great Hall\nfrobnicate the sideboard\nREADY", True, False),
        ("Go to the Great Hall\nREADY\n\nfrobnicate the sideboard", True, False),
        ("frobnicate the sideboard\nREADY", False, False),
        ("Go to the Great Hall\nfrobnicate the sideboard\nGuard\nREADY", True, False),
        ("Hello,\n\nGo to the Great Hall\nREADY\n\nWhat a game.\nThanks\nAda Lee", True, True),
    ],
)
def test_a_line_that_was_not_read_is_named_and_holds_back_ready(world, text, planned, ready):
    receipt = world.start(3, rules="belmain").ask("Ada", text)
    assert ("frobnicate the sideboard" in receipt.text) is not ready
    assert world.names(ready=True) == ["Ada"] * ready
    assert ("Going to the Great Hall" in receipt.text) is planned


def test_the_parsers_own_better_answer_stands(world):
    assert "who or what “Zebedee” is" in world.start().ask("Ada", "VOTE: Zebedee").text
