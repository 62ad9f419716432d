import pytest

from pbm.rules.curse.night import ORDER_OF_A_NIGHT
from tests.rules.curse.caves import advanced, answer, at_night, mail_to, the

NO_ANSWER = {}


def night_of(**roles):
    """Night 1, with Ada and Bram the Puppets, Cleo the Visionary, and Lars Paralyzed."""
    return at_night(advanced(**roles))


def victims(dawn):
    return the(dawn, "dawn")["victims"]


def test_the_order_of_a_night():
    steps = ["bind", "shield", "learn", "attack", "linked Paralysis", "Summoning", "win check"]
    assert [step for step in ORDER_OF_A_NIGHT if step in steps] == steps


def test_the_empath_learns_the_role_of_the_days_victim_unasked():
    dawn = night_of(Dov="Empath", Lars="Scout").night("Kit")
    assert answer(dawn, "Dov") == {"target": "Lars", "role": "Scout"}


def test_for_the_empath_the_first_drinker_is_the_days_victim():
    table = advanced(Dov="Empath")
    table.drink("Cleo")
    table.drink("Lars")
    table.expire()
    assert answer(table.night("Kit"), "Dov") == {"target": "Cleo", "role": "Visionary"}


def test_the_empath_learns_nothing_of_the_summoned():
    table = night_of(Dov="Empath")
    table.summon("Lars")
    assert answer(table.night("Kit"), "Dov") == NO_ANSWER


@pytest.mark.parametrize(
    ("pair", "sides"),
    [("Ada AND Bram", "allies"), ("Cleo AND Gus", "allies"), ("Bram AND Gus", "enemies")],
)
def test_the_intuitive_learns_whether_two_are_of_one_faction(pair, sides):
    table = night_of(Dov="Intuitive", Bram="Puppet Sentinel")
    assert answer(table.night("Kit", Dov=f"POWER {pair}"), "Dov")["sides"] == sides


def test_the_intuitive_names_two_others_and_a_slip_spends_nothing():
    table = night_of(Dov="Intuitive")
    assert not table.say("Dov", "POWER Dov AND Ada").ok
    assert not table.order("Dov", "power", first="Ada", second="Ada").ok
    table.say("Dov", "POWER Ada")
    assert answer(table.night("Kit", Dov="POWER Ada AND Gus"), "Dov")["sides"] == "enemies"


def test_a_power_is_final():
    table = night_of(Dov="Guardian")
    assert table.say("Dov", "POWER Kit").ok and not table.say("Dov", "POWER Gus").ok
    assert victims(table.night("Gus")) == ["Gus"]


def test_the_romantic_and_the_lover_know_each_other():
    table = advanced(Dov="Romantic", Edda="Lover")
    for seat, partner in [("Dov", "Edda"), ("Edda", "Dov")]:
        table.say(seat, "ROLE")
        assert the(table.last, "card")["mates"] == [partner]


@pytest.mark.parametrize("first", ["Dov", "Edda"])
@pytest.mark.parametrize("fall", ["day", "drink", "night"])
def test_when_the_romantic_or_the_lover_is_paralyzed_so_is_the_other(first, fall):
    table = advanced(Dov="Romantic", Edda="Lover")
    getattr(at_night(table) if fall == "night" else table, fall)(first)
    assert {"Dov", "Edda"} <= set(table.those("paralyzed"))


def test_a_summoning_does_not_take_the_partner():
    table = advanced(Dov="Romantic", Edda="Lover")
    table.summon("Dov")
    table.day("Edda")
    assert (table.those("summoned"), table.those("paralyzed")) == (["Dov"], ["Edda"])


def test_dawn_lists_its_victims_with_no_cause():
    one, other = (night_of(Dov="Romantic", Edda="Lover").night(seat) for seat in ("Dov", "Edda"))
    assert the(one, "dawn") == the(other, "dawn")


def test_the_guardian_shields_another_but_not_twice_running():
    table = night_of(Dov="Guardian")
    assert victims(table.night("Gus", Dov="POWER Gus")) == []
    table.day("Kit")
    dawn = table.night("Gus", Dov="POWER Gus")
    assert victims(dawn) == ["Gus"] and answer(dawn, "Dov") == NO_ANSWER


def test_the_guardian_may_go_back_to_a_player_after_a_night():
    table = night_of(Dov="Guardian")
    for shielded, by_day in [("Gus", "Kit"), ("Hana", "Juno"), ("Gus", "Ivo")]:
        assert victims(table.night(shielded, Dov=f"POWER {shielded}")) == []
        table.day(by_day)


def test_the_guardian_cannot_shield_the_guardian():
    assert victims(night_of(Dov="Guardian").night("Dov", Dov="POWER Dov")) == ["Dov"]


def test_a_shield_stops_linked_paralysis():
    table = night_of(Dov="Guardian", Edda="Romantic", Femi="Lover")
    assert victims(table.night("Edda", Dov="POWER Femi")) == ["Edda"]


def test_the_watcher_learns_who_used_a_power_and_a_vote_is_no_power():
    table = night_of(Dov="Watcher", Edda="Scout")
    dawn = table.night("Gus", Dov="POWER Gus", Cleo="VISION Gus", Edda="POWER Gus")
    assert answer(dawn, "Dov") == {"target": "Gus", "seen": ["Cleo", "Edda"]}


def test_the_scout_learns_whom_a_player_used_a_power_on_or_voted_against():
    table = night_of(Dov="Scout", Ada="Puppet Sentinel")
    dawn = table.night("Gus", Dov="POWER Ada", Ada="POWER Hana")
    assert answer(dawn, "Dov") == {"target": "Ada", "seen": ["Gus", "Hana"]}


def test_the_watcher_and_the_scout_see_only_orders_that_took_effect():
    table = night_of(Dov="Watcher", Edda="Scout", Femi="Binder")
    table.send("Hana", "POWER Gus\nVISION Gus\nPARALYZE Gus")
    dawn = table.night(
        "Kit", Dov="POWER Gus", Edda="POWER Hana", Femi="POWER Cleo", Cleo="VISION Gus"
    )
    assert answer(dawn, "Dov") == {"target": "Gus"} and answer(dawn, "Edda") == {"target": "Hana"}


@pytest.mark.parametrize("role", ["Empath", "Guardian", "Watcher", "Scout", "Confidant"])
def test_a_bound_power_fails_and_reports_no_answer(role):
    dawn = night_of(Dov="Binder", Edda=role).night("Gus", Dov="POWER Edda", Edda="POWER Gus")
    assert answer(dawn, "Edda") == NO_ANSWER and victims(dawn) == ["Gus"]


def test_the_binder_cannot_stop_a_night_vote():
    table = night_of(Dov="Binder", Bram="Warrior")
    assert victims(table.night("Gus", Dov="POWER Ada")) == ["Gus"]


def test_the_stalwart_withstands_the_first_attack_and_is_not_told():
    table = night_of(Dov="Stalwart")
    dawn = table.night("Dov")
    assert victims(dawn) == [] and not mail_to(dawn, "Dov")
    table.day("Kit")
    assert victims(table.night("Dov")) == ["Dov"]


def test_an_attack_on_a_shielded_stalwart_is_not_the_first():
    table = night_of(Dov="Stalwart", Edda="Guardian")
    table.night("Dov", Edda="POWER Dov")
    table.day("Kit")
    assert victims(table.night("Dov")) == []


def test_a_bound_stalwart_falls():
    assert victims(night_of(Dov="Stalwart", Edda="Binder").night("Dov", Edda="POWER Dov")) == [
        "Dov"
    ]


def test_the_confidant_learns_once_of_one_other_who_is_no_puppet():
    friends = set()
    for seed in range(30):
        table = night_of(seed=str(seed), Dov="Confidant")
        friends.add(answer(table.night("Gus"), "Dov")["target"])
    assert len(friends) > 5 and not friends & {"Ada", "Bram", "Dov"}
    table.day("Kit")
    assert not mail_to(table.night("Hana"), "Dov")


def test_the_sentinel_is_a_puppet_who_learns_a_role():
    table = night_of(Ada="Puppet Sentinel", Bram="Warrior", Dov="Binder")
    dawn = table.night("Gus", Ada="POWER Dov")
    assert answer(dawn, "Ada") == {"target": "Dov", "role": "Binder"} and victims(dawn) == ["Gus"]
