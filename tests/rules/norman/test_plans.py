import pytest

from pbm.api import Names, Order
from tests.rules.norman.coat import GM, Coat

FAULTS = [
    ("GOAL: Get in\nACTION 1: Human Dialog by Ada, Bram", "performers"),
    ("GOAL: Get in\nACTION 1: Human Dialog by Ada, Bram, Ada", "performers"),
    ("GOAL: Get in\nACTION 1: I Have Thumbs by Ada and Bram", "performers"),
    ("GOAL: Get in\nACTION 1: I Have Thumbs", "performers"),
    ("GOAL: Get in\nACTION 1: Normal Walk by Ada twice", "performers"),
    ("GOAL: Get in\nACTION 1: Normal Walk by Ada, Bram, Cleo", "performers"),
    ("GOAL: Get in\nACTION 1: Normal Walk by Ada x2, Bram x2", "performers"),
    ("GOAL: Get in\nACTION 1: Patience by Ada", "everybody_performs"),
    ("GOAL: Get in\nACTION 1: Normal Wlak by Ada, Bram", "unknown_action"),
    ("GOAL: Get in\nACTION 1: Legs 2 by Ada, Bram", "unknown_action"),
    ("GOAL: Get in\nACTION 1: Normal Walk by Ada, Brm", "unknown_player"),
    ("GOAL: Get in\nACTION 1: Normal Walk by Ada, not Bram", "unknown_player"),
    ("GOAL: Get in\nACTION 1: Patience\nAction 3: Patience", "misnumbered"),
    ("GOAL: Get in" + "\nACTION: Patience" * 3 + "\nAction 4: Patience", "action_count"),
    ("GOAL: Get in", "action_count"),
    ("ACTION 1: Patience", "no_goal"),
    ("GOAL: …\nACTION 1: Patience", "no_goal"),
    ("GOAL: Get in\nACTION 1: Patience\nGOAL: ...\nACTION 1: Patience", "two_goals"),
    (f"GOAL: {'in ' * 99}\nACTION 1: Patience", "too_long"),
    (f"GOAL: Get in\nACTION 1: Patience ({'hush ' * 70})", "too_long"),
]


@pytest.mark.parametrize(("text", "fault"), FAULTS)
def test_a_faulty_plan_names_its_fault_and_spends_nothing(text, fault):
    coat = Coat()
    steps = len(coat.steps)
    assert coat.write("Ada", text) == [fault]
    assert len(coat.steps) == steps
    assert coat.plan("Patience") == "plan"


@pytest.mark.parametrize(
    ("line", "name", "tests", "note"),
    [
        ("ACTION 1: Normal Walk by Ada and Bram", "Normal Walk", "Ada Ada Bram", ""),
        ("Action 1: walk - me & bram twice.", "Normal Walk", "Ada Bram Bram", ""),
        ("Action 1 Legs by Ada Bram", "Normal Walk", "Ada Ada Bram", ""),
        ("action: legs: Bram, Ada, Bram", "Normal Walk", "Bram Ada Bram", ""),
        ("- ACTION 1. Head 1 with Ada Bram Cleo", "Human Dialog", "Ada Bram Cleo", ""),
        ("ACTION 1: Thumbs (by Jove) by Dov", "I Have Thumbs", "Dov Dov Dov", "by Jove"),
        ("*ACTION 1:* Arm by Dov (wave (a bit))", "I Have Thumbs", "Dov Dov Dov", "wave (a bit)"),
        ("ACTION 1: Patience by everyone (lurk", "Patience", "", "lurk"),
    ],
)
def test_an_action_may_be_typed_in_many_ways(line, name, tests, note):
    coat = Coat()
    assert coat.write("Ada", f"Here goes.\n\nGoal: Get in\n{line}\n\nWish us luck!") == ["plan"]
    step = coat.caper.steps[0]
    assert (step.action.name, step.tests, step.note) == (name, tests.split(), note)


def test_patience_fills_the_plan():
    coat = Coat()
    coat.plan("I Have Thumbs by Dov")
    assert [step.action.name for step in coat.caper.steps] == ["I Have Thumbs", *["Patience"] * 2]


def test_only_the_leader_plans_and_only_once_elected():
    plan = "GOAL: Get in\nACTION 1: Patience"
    assert Coat().write("Bram", plan) == Coat(elect=False).write("Ada", plan) == ["not_leader"]


def test_a_player_who_has_left_performs_nothing():
    coat = Coat()
    coat.step({"kind": "remove", "seat": "Dov"})
    assert coat.plan("I Have Thumbs by Dov") == "not_in_crew"


def test_a_type_stops_naming_an_action_once_the_team_has_two():
    coat = Coat(3)
    coat.plan("Human Dialog by Ada, Bram, Cleo")
    coat.write(GM, "RULING SUCCESS\nNEW ACTION Arm Stand By, Me: Hold a door")
    assert coat.plan("Arm by Ada") == "unknown_action"
    assert coat.plan("Stand By, Me by Bram", "Arm 2 by me") == "plan"
    assert [step.tests[0] for step in coat.caper.steps[:2]] == ["Bram", "Ada"]


def test_names_of_several_words_are_told_apart():
    coat = Coat()
    names = Names({"Ada": ["Mary"], "Bram": ["Jane"], "Cleo": ["Mary Jane"]})
    order = Order("plan", "Ada", {"lines": ["GOAL x", "ACTION Head by Mary, Jane and Mary Jane"]})
    verdict = coat.rules.check(coat.view("Ada"), order, names)
    assert verdict.args["steps"][0]["tests"] == ["Ada", "Bram", "Cleo"]


def test_the_prompts_plan_counts_only_once_its_goal_is_filled_in():
    coat = Coat()
    page = coat.page("todo.txt", view=coat.view("Ada"), reader="Ada")
    sample = "\n".join(next(block[1] for block in page.blocks if block[0] == "verbatim"))
    assert coat.write("Ada", sample) == ["no_goal"]
    assert coat.write("Ada", sample.replace("...", "Get in")) == ["plan"]
