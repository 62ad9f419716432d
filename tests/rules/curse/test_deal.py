from collections import Counter
from datetime import timedelta

import pytest

from pbm.api import Entrant, Names, Pace, SettingError, Setup
from pbm.rules.curse import AdvancedCurse, Curse, TableCurse
from pbm.rules.curse.deal import special_counts
from pbm.rules.curse.roles import SPECIAL
from tests.rules.curse.caves import CurseTable, mail_to, the
from tests.rules.table import read_settings

# The author's chart: total with the Storyteller, Puppets, Warriors, fewest and most special roles.
CHART = [
    (10, 2, 6, 1, 3), (11, 2, 7, 1, 3), (12, 2, 8, 2, 4), (13, 3, 8, 2, 4), (14, 3, 9, 2, 4),
    (15, 3, 10, 3, 5), (16, 3, 11, 3, 5), (17, 4, 11, 3, 5), (18, 4, 12, 4, 6), (19, 4, 13, 4, 6),
    (20, 4, 14, 5, 7), (21, 5, 14, 5, 7), (22, 5, 15, 5, 7), (23, 5, 16, 6, 8), (24, 5, 17, 6, 8),
]  # fmt: skip
SPECIAL_NAMES = [role.name for role in SPECIAL]


def dealt(table):
    return Counter(table.state.roles.values())


def specials(table):
    return sum(dealt(table)[name] for name in SPECIAL_NAMES)


def settings(rules=Curse, **given):
    return read_settings(rules.settings, given)


@pytest.mark.parametrize(("total", "puppets", "warriors", "fewest", "most"), CHART)
def test_the_deal_follows_the_chart(total, puppets, warriors, fewest, most):
    basic, advanced = CurseTable(Curse(), total - 1), CurseTable(AdvancedCurse(), total - 1)
    assert dealt(basic) == {"Puppet": puppets, "Visionary": 1, "Warrior": warriors}
    assert list(special_counts(total - 1)) == [fewest, fewest + 1, most]
    assert fewest <= specials(advanced) <= most
    assert len(advanced.state.puppets) == puppets and dealt(advanced)["Visionary"] == 1
    assert dealt(advanced)["Puppet Sentinel"] == (puppets >= 4)


def test_the_sizes_leave_out_the_storyteller():
    assert Curse.players == AdvancedCurse.players == range(9, 24)
    assert TableCurse.players == range(5, 22)


@pytest.mark.parametrize(
    ("total", "puppets"), [(6, 1), (7, 2), (12, 2), (13, 3), (18, 3), (19, 4), (22, 4)]
)
def test_table_rules_have_their_own_count_of_puppets(total, puppets):
    assert dealt(CurseTable(TableCurse(), total - 1))["Puppet"] == puppets


def test_a_die_moves_the_count_of_special_roles_and_the_lover_is_not_counted():
    counts, lovers = {}, 0
    for seed in range(40):
        table = CurseTable(AdvancedCurse(), 14, str(seed))
        _, sides, roll = table.steps[0].draws[0]
        counts.setdefault((sides, roll), set()).add(specials(table))
        assert dealt(table)["Lover"] == dealt(table)["Romantic"]
        lovers += dealt(table)["Lover"]
    assert counts == {(6, 1): {3}, (6, 2): {3}, (6, 3): {4}, (6, 4): {4}, (6, 5): {4}, (6, 6): {5}}
    assert lovers


def test_the_range_of_special_roles_is_announced_or_else_the_number():
    assert the(CurseTable(AdvancedCurse(), 14).events, "began")["specials"] == [3, 5]
    table = CurseTable(AdvancedCurse(), 14, announce_special_count=True)
    assert the(table.events, "began")["specials"] == [specials(table)]


def test_special_roles_narrows_the_catalogue():
    chosen = ["scout", "Empath", "Binder"]
    for seed in "abcde":
        roles = set(dealt(CurseTable(AdvancedCurse(), 9, seed, special_roles=chosen)))
        assert roles <= {"Scout", "Empath", "Binder", "Puppet", "Visionary", "Warrior"}


def test_the_catalogue_must_hold_the_charts_maximum():
    three = settings(AdvancedCurse, special_roles=SPECIAL_NAMES[:3])
    AdvancedCurse().review(three, 10)
    with pytest.raises(SettingError, match="may use 4 special roles, and this names 3"):
        AdvancedCurse().review(three, 11)
    with pytest.raises(SettingError, match="'Wizard' is not a special role"):
        settings(AdvancedCurse, special_roles=["Wizard"])


def test_a_crowd_is_reviewed_as_the_caves_that_it_will_make():
    AdvancedCurse().review(settings(AdvancedCurse, special_roles=SPECIAL_NAMES[:4]), 25)


def test_each_player_gets_a_card_and_the_puppets_learn_each_other():
    table = CurseTable(Curse(), 12)
    for seat, role in table.state.roles.items():
        [card] = mail_to(table.events, seat)
        telling, _, text, _ = table.letter(card)
        text = " ".join(text.split())
        assert telling == "card" and f"Your role: {role}" in text
        assert table.cast[seat][1] in text
        team = set(table.state.puppets) - {seat} if role == "Puppet" else set()
        assert {other for other in table.seats if f"{other} (" in text} == {seat, *team}


def test_the_deal_has_no_victim_and_opens_day_one():
    table = CurseTable(Curse(), 9)
    assert table.those("active") == table.seats
    assert (table.wait.phase, table.wait.timer) == ("Day 1", "day")


def test_utgars_followers_are_characters_only_if_allowed():
    usual, all_five = (Curse().characters(settings(allow_utgar=flag)) for flag in (False, True))
    assert {"Syvarris", "Crixus", "Kumiko", "Braxas"} < set(usual) < set(all_five)
    assert "Ne-Gok-Sa" in set(all_five) - set(usual)


def test_a_host_may_supply_the_characters(tmp_path):
    path = tmp_path / "birds.txt"
    path.write_text("\ufeff# Birds\nOld  Crow\n\nWagtail\n[utgar]\nShrike\n", encoding="utf-8")
    assert Curse().characters(settings(characters=path)) == ["Old Crow", "Wagtail"]
    with pytest.raises(SettingError, match="9 players need 9 characters"):
        Curse().review(settings(characters=path), 0)


@pytest.mark.parametrize(
    ("text", "fault"), [("Crow\ncrow", "Delete line 2"), ("Crow\tEinar", "Line 1"), ("?", "Line 1")]
)
def test_a_faulty_list_of_characters_is_refused_by_line(tmp_path, text, fault):
    (tmp_path / "list").write_text(text)
    with pytest.raises(SettingError, match=fault):
        settings(characters=tmp_path / "list")


def test_days_end_on_sunday_and_wednesday_and_the_awards_last_96_hours():
    night = Pace(timedelta(hours=12), (0, 1, 2, 3, 4, 5, 6))
    assert Curse().paces(settings()) == {
        "day": Pace(timedelta(hours=20), (2, 6)),
        "night": night,
        "revote": night,
        "awards": Pace(timedelta(hours=96)),
    }


def test_a_host_may_give_lengths_and_a_second_vote_lasts_a_night():
    paces = TableCurse().paces(settings(day_length="24h", night_length="6h"))
    assert paces["day"] == Pace(timedelta(hours=24))
    assert paces["night"] == paces["revote"] == Pace(timedelta(hours=6))


def test_status_works_before_the_deal():
    cave = Curse().new(Setup((Entrant("s1"),), settings()))
    status = Curse().status(cave, Names({"s1": ["Ada"]}), spoilers=True)
    assert status.game == {"winner": None, "votes": {}}
    assert status.players == {"s1": {"state": "active", "role": None}}
