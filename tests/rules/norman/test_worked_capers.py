"""The Capers that Trenchcoat gives as examples."""

from pbm.rules.norman.state import Action
from tests.rules.norman.coat import FAIL, GM, PASS, Coat


def plan_the_door(coat):
    coat.plan(
        "Normal Walk by Ada, Bram (get up)",
        "Normal Walk by Bram, Ada (go over to the door)",
        "I Have Thumbs by Cleo (work the handle)",
        goal="Reach the door and get it open",
    )


def open_the_door(coat):
    plan_the_door(coat)
    coat.all_pass()
    coat.write(GM, "RULING SUCCESS\nNEW ACTION Legs Clever Girl: Get through a far door")


def test_opening_the_door_teaches_a_legs_action_of_level_two():
    coat = Coat()
    open_the_door(coat)
    takers = [[test["seat"] for test in roll["tests"]] for roll in coat.told("rolled")]
    assert takers == [["Ada", "Ada", "Bram"], ["Bram", "Bram", "Ada"], ["Cleo"] * 3]
    assert coat.state.actions[4:] == [Action("Legs", 2, "Clever Girl", "Get through a far door")]
    assert (coat.state.leader, coat.wait.phase) == ("Ada", "Caper 2")


def plan_the_scare(coat):
    open_the_door(coat)
    coat.plan(
        "Patience (wait in the cupboard)",
        "Clever Girl by Ada, Bram (spring out)",
        "Human Dialog by Ada, Bram, Cleo (wail)",
        goal="Give Larry a fright",
    )


def test_scaring_larry_teaches_one_level_above_the_lowest_action():
    coat = Coat()
    plan_the_scare(coat)
    coat.all_pass()
    pools = [[len(test["dice"]) for test in roll["tests"]] for roll in coat.told("rolled")[3:]]
    assert pools == [[1] * 5, [2] * 3, [1] * 3]
    coat.write(GM, 'RULING SUCCESS\nNEW ACTION: Trenchcoat 2 "Boo": Lurk, then leap')
    assert coat.state.actions[-1] == Action("Trenchcoat", 2, "Boo", "Lurk, then leap")


def test_mischief_can_scare_larry_when_the_wailing_fails():
    coat = Coat()
    plan_the_scare(coat)
    coat.load(*[6] * 5, *[6] * 6, *FAIL)
    coat.write("Dov", "PASS")
    coat.write("Edda", "PASS")
    assert coat.write("Dov", "STUNT Biting: I find Larry's ankle") == ["mischief"]
    coat.all_pass()
    assert coat.caper.effects_owed == ["Dov"]
    coat.write(GM, "RULING SUCCESS\nNEW ACTION Trenchcoat Boo: Lurk\nNARRATE Larry shrieks.")
    scare = coat.state.capers[1]
    assert [step.passed for step in scare.steps] == [True, True, False]
    assert scare.met and not scare.effects_owed


def test_norman_falls_over_and_the_caper_goes_on_regardless():
    coat = Coat()
    coat.load(*FAIL, *FAIL, *FAIL)
    plan_the_door(coat)
    coat.all_pass()
    assert [roll["passed"] for roll in coat.told("rolled")] == [False] * 3
    coat.write(GM, "RULING FAILURE")
    assert (coat.state.leader, len(coat.state.actions)) == ("Bram", 4)


def test_a_great_idea_turns_the_fall_into_a_new_arm_action():
    coat = Coat()
    coat.load(*FAIL, *PASS, *PASS)
    plan_the_door(coat)
    planned = [(step.action, step.tests) for step in coat.caper.steps]
    coat.write("Dov", "PASS")
    coat.write("Edda", "PASS")
    idea = "Hang on a minute, I have a great idea!\nNew goal: Open the door with a thrown bin"
    assert coat.write("Dov", idea) == ["great_idea", "new_goal"]
    assert coat.plan("I Have Thumbs by Dov") == "plan_is_fixed"
    coat.all_pass()
    assert [(step.action, step.tests) for step in coat.caper.steps] == planned
    assert coat.caper.goal == "Open the door with a thrown bin"
    coat.write(GM, "RULING SUCCESS\nNEW ACTION Arm This Is Doors: Open things from afar")
    assert coat.state.actions[-1] == Action("Arm", 2, "This Is Doors", "Open things from afar")
    assert coat.state.leader == "Dov"
