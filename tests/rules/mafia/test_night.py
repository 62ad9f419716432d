import pytest

from tests.rules.mafia.towns import answer, town

NO_RESULT = {}


def night_of(keys=None, **roles):
    return town(11, keys, **{"Ada": "Goon", "Bram": "Roleblocker"} | roles)


def own(**keys):
    return {"own_roles": {"Sheriff": {"side": "Town", **keys}}}


@pytest.mark.parametrize(
    ("role", "finding"),
    [
        ("Goon", "guilty"), ("Townie", "innocent"), ("Miller", "guilty"),
        ("Godfather", "innocent"), ("Serial Killer", "innocent"),
    ],
)  # fmt: skip
def test_the_cop_learns_how_a_player_appears(role, finding):
    dawn = night_of(Cleo="Cop", Dov=role).night(Cleo="INVESTIGATE Dov")
    assert answer(dawn, "Cleo") == {"target": "Dov", "finding": finding}


def test_the_doctor_stops_one_kill_and_not_two():
    table = night_of(Cleo="Doctor", Dov="Vigilante")
    table.night(Ada="KILL Gus", Cleo="PROTECT Gus")
    assert table.dead == []
    table.night(Ada="KILL Gus", Cleo="PROTECT Gus", Dov="SHOOT Gus")
    assert table.dead == ["Gus"]


def test_nobody_may_protect_or_jail_themselves():
    table = night_of({"first_phase": "Night"}, Cleo="Doctor", Dov="Jailkeeper")
    orders = [(seat, f"{verb} {seat}") for seat in table.seats for verb in ("PROTECT", "JAIL")]
    assert {table.say(*order).note for order in orders} == {"not_yourself"}


def test_the_jailkeeper_protects_and_blocks():
    table = night_of(Cleo="Jailkeeper", Dov="Cop", Edda="Vigilante")
    dawn = table.night(Cleo="JAIL Dov", Dov="INVESTIGATE Ada", Ada="KILL Dov", Edda="SHOOT Dov")
    assert table.dead == [] and answer(dawn, "Dov") == NO_RESULT


def test_the_tracker_and_the_watcher_see_visits_and_the_kill():
    table = night_of(Cleo="Tracker", Dov="Watcher", Edda="Doctor")
    dawn = table.night(
        Bram="KILL Gus\nBLOCK Hana", Cleo="TRACK Bram", Dov="WATCH Gus", Edda="PROTECT Gus",
        Femi="PROTECT Gus",
    )  # fmt: skip
    assert answer(dawn, "Cleo")["seen"] == ["Gus", "Hana"]
    assert answer(dawn, "Dov")["seen"] == ["Bram", "Edda"]


def test_a_blocked_player_visits_nobody():
    table = night_of(Cleo="Tracker", Dov="Watcher", Edda="Doctor")
    dawn = table.night(Bram="BLOCK Edda", Cleo="TRACK Edda", Dov="WATCH Gus", Edda="PROTECT Gus")
    assert "seen" not in answer(dawn, "Cleo") | answer(dawn, "Dov")


def test_a_blocked_question_gets_no_result():
    table = night_of(Cleo="Cop")
    dawn = table.night(Bram="BLOCK Cleo", Cleo="INVESTIGATE Ada")
    assert ["no result" in table.told(each) for each in dawn if each.type == "result"] == [True]


def test_the_bulletproof_survives_one_kill_even_if_blocked():
    table = night_of(Cleo="Bulletproof", Dov="Doctor")
    table.night(Ada="KILL Cleo", Dov="PROTECT Cleo")  # which spends nothing
    table.night(Ada="KILL Cleo", Bram="BLOCK Cleo")
    assert table.dead == []
    table.night(Ada="KILL Cleo")
    assert table.dead == ["Cleo"]


def test_the_mafia_and_the_masons_each_know_and_hear_their_own():
    table = night_of(Cleo="Mason", Dov="Mason")
    mates = {e.audience: e.data["mates"] for e in table.events if e.data.get("mates")}
    assert mates == {"Ada": ["Bram"], "Bram": ["Ada"], "Cleo": ["Dov"], "Dov": ["Cleo"]}
    for seat in table.seats:
        assert table.say(seat, "TEAM Hello").copies == 3
        assert [event.audience for event in table.last] == mates.get(seat, [])


def test_the_graveyard_is_told_no_secret():
    table = night_of()
    table.day("Bram")
    assert table.say("Ada", "TEAM Alone now").ok and table.last == []
    assert table.say("Bram", "TEAM Avenge me").note == "dead"


def test_the_teams_last_kill_stands_and_its_sender_carries_it_out():
    table = night_of(Cleo="Jailkeeper")
    table.night(Bram="KILL Gus", Ada="KILL Hana", Cleo="JAIL Ada")
    assert table.dead == []
    table.night(Bram="KILL Gus", Ada="KILL Hana", Cleo="JAIL Bram", Dov="KILL Ivo")
    assert table.dead == ["Hana"]


@pytest.mark.parametrize(("last", "dead"), [("Gus", ["Gus"]), ("NOBODY", [])])
def test_a_night_order_can_be_replaced(last, dead):
    table = night_of({"first_phase": "Night"})
    table.say("Ada", "KILL Gus")
    table.say("Bram", "KILL Hana")
    table.night(Ada=f"KILL {last}")
    assert table.dead == dead


def test_a_missing_order_does_nothing():
    dawn = night_of(Cleo="Cop", Dov="Serial Killer").night()
    assert [event.type for event in dawn if event.telling != "silent"] == ["dawn"]
    assert dawn[1].data["deaths"] == []


def test_what_nothing_can_change_is_resolved_first():
    table = night_of(Cleo="Jailkeeper", Dov="Cop")
    dawn = table.night(Bram="BLOCK Dov", Cleo="JAIL Bram", Dov="INVESTIGATE Ada")
    assert answer(dawn, "Dov")["finding"] == "guilty"


def test_in_a_loop_a_block_comes_before_a_jail():
    table = night_of(Cleo="Jailkeeper")
    table.night(Cleo="JAIL Bram", Bram="BLOCK Cleo\nKILL Gus")
    assert table.dead == ["Gus"]


def test_equals_in_a_loop_block_each_other():
    table = night_of(Ada="Roleblocker")
    table.night(Ada="BLOCK Bram", Bram="BLOCK Ada\nKILL Gus")
    assert table.dead == []


def test_a_kill_stops_no_action_of_that_night():
    table = night_of(Cleo="Vigilante", Dov="Cop", Edda="Serial Killer")
    dawn = table.night(Ada="KILL Cleo", Cleo="SHOOT Ada", Edda="SHOOT Dov", Dov="INVESTIGATE Ada")
    assert table.dead == ["Ada", "Cleo", "Dov"] and answer(dawn, "Dov")["finding"] == "guilty"


def test_an_own_role_uses_the_last_of_its_powers_that_it_sent():
    table = night_of(own(powers=["investigate", "shoot"]), Cleo="Sheriff")
    dawn = table.night(Cleo="SHOOT Gus\nINVESTIGATE Ada")
    assert table.dead == [] and answer(dawn, "Cleo")["finding"] == "guilty"


def test_shots_run_out_and_a_blocked_one_counts():
    table = night_of(own(powers=["shoot"], shots=2), Cleo="Sheriff")
    table.night(Cleo="SHOOT Femi", Bram="BLOCK Cleo")
    table.night(Cleo="SHOOT Gus")
    table.night(Cleo="SHOOT Hana")
    assert table.dead == ["Gus"]


@pytest.mark.parametrize(("nights", "victim"), [("odd", "Femi"), ("even", "Gus")])
def test_a_power_may_work_on_odd_or_even_nights(nights, victim):
    table = night_of(own(powers=["shoot"], nights=nights), Cleo="Sheriff")
    table.night(Cleo="SHOOT Femi")
    table.night(Cleo="SHOOT Gus")
    assert table.dead == [victim]


def test_a_themes_verbs_are_orders_beside_the_standard_ones():
    table = night_of({"theme": "werewolf"}, Cleo="Cop", Dov="Cop")
    dawn = table.night(Ada="I'll bite Gus tonight.", Cleo="SEE Ada", Dov="investigate Ada")
    assert table.dead == ["Gus"] and answer(dawn, "Cleo") == answer(dawn, "Dov") != NO_RESULT
    assert table.status().players["Gus"]["role"] == "Townie"


def test_a_newcomer_gets_the_card_and_results_and_is_warned_of_forgeries():
    table = night_of(Cleo="Cop")
    table.night(Cleo="INVESTIGATE Ada\nFORGE INVESTIGATE Gus IS guilty")
    mails = table.step({"kind": "handover", "seat": "Cleo"})
    assert [event.type for event in mails] == ["card", "result", "result", "forgeries"]
    assert "Gus is one of the Mafia" in table.told(mails[-1])
