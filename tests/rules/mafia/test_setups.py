from collections import Counter

import pytest

from pbm.api import SettingError
from pbm.engine.commands import COMMANDS
from pbm.rules.mafia import Mafia, odds
from pbm.rules.mafia.scenario import Scenario
from pbm.rules.mafia.setups import NAMED, SIZES
from pbm.rules.mafia.theme import TAKEN_WORDS, as_theme
from tests.rules.mafia.towns import MafiaTable, settings, town


def sheriff(**keys):
    return {"roles": {"Sheriff": 1, "Goon": 1}, "own_roles": {"Sheriff": {"side": "Town"} | keys}}


def test_matrix6_deals_each_row_and_column():
    deals = [MafiaTable(9, f"seed {n}", setup="Matrix 6").state.roles.values() for n in range(40)]
    assert {" ".join(sorted(role for role in deal if role != "Townie")) for deal in deals} == {
        "Goon Goon Jailkeeper", "Cop Doctor Goon Roleblocker", "Bulletproof Goon Goon Tracker",
        "Bulletproof Goon Jailkeeper Roleblocker", "Cop Goon Goon", "Doctor Goon Goon Tracker",
    }  # fmt: skip


@pytest.mark.parametrize("name", NAMED)
def test_a_named_set_up_fits_one_size(name):
    assert list(Mafia().tailored(settings(setup=name)).players) == [NAMED[name].players]


def test_with_no_set_up_the_roles_suit_the_table():
    for players in SIZES:
        table = MafiaTable(players)
        sides = Counter(table.state.role(seat).side for seat in table.seats)
        assert 1 / 7 <= sides["Mafia"] / players <= 1 / 4 and "Cop" in table.state.roles.values()


@pytest.mark.parametrize(
    "roles", [{"seer": 1, "WEREWOLF": "2"}, ["Goon", "Cop", "Goon"], "Cop, Goon, Goon"]
)
def test_roles_may_be_listed_as_hosts_would(roles):
    assert Scenario(settings(roles=roles, theme="werewolf")).listed == ["Cop", "Goon", "Goon"]


@pytest.mark.parametrize(
    ("keys", "key", "words"),
    [
        ({"roles": {"Goon": 5}}, "roles", "Deal at most 4"),
        ({"roles": {"Cop": 1, "Jester": 1}}, "roles", "no enemy"),
        ({"roles": {"Cop": 8, "Goon": 2}}, "roles", "10 roles for 9"),
        ({"roles": {"Docter": 1}}, "roles", "Did you mean Doctor"),
        ({"roles": {"Goon": -1}}, None, "Goon: -1"),
        ({"roles": {"Goon": 1, "Werewolf": 1}, "theme": "werewolf"}, "roles", "twice"),
        ({"setup": "c9"}, "setup", "C9 seats 7, not 9"),
        ({"setup": "matrix7"}, None, "Did you mean matrix6"),
        ({"setup": "matrix6", "roles": {"Goon": 2}}, "setup", "Keep one"),
        ({"own_roles": {"cop": {"side": "Town"}}}, "own_roles", "Rename"),
        ({"own_roles": {"side": "Town"}}, None, "own_roles.Sheriff"),
        ({"own_roles": {"Sheriff": {}}}, "own_roles", "Sheriff: side is missing"),
        (sheriff(side="Village"), "own_roles", 'side: "Village" won'),
        (sheriff(powers=["fly"]), None, 'Sheriff: powers: "fly"'),
        (sheriff(powers=["kill"]), None, "write shoot"),
        (sheriff(side="Alone"), "own_roles", "a way to win"),
        (sheriff(shots=1), "own_roles", "Add one to powers"),
        (sheriff(theme="werewolf"), None, "move it above"),
    ],
)
def test_a_broken_set_up_is_refused_with_its_fix(keys, key, words):
    with pytest.raises(SettingError, match=words) as fault:
        Mafia().review(settings(**keys), 9)
    assert fault.value.key == key


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[sides]\nTown = "Mafia"\nMafia = "Town"', "would mean both"),
        ('[sides]\nTown = "Us"\nMafia = "the us"', "would mean both"),
        ('[roles.Doctor]\nname = "Cop"', "both Cop and Doctor"),
        ('[verbs]\nprotect = "kill"', "both kill and protect"),
        ('[verbs]\nkill = "Stop"', "begins another order"),
        ("", "sets nothing"),
        ('[verbs]\nkill = "rub out"', "one word"),
        ('[story]\nnite = "x"', 'story: The key "nite"'),
    ],
)
def test_a_broken_theme_is_refused_with_its_fix(text, words):
    with pytest.raises(SettingError, match=words):
        as_theme(text)


def test_no_theme_can_take_the_first_word_of_a_common_order():
    patterns = [pattern for command in COMMANDS.values() for pattern in command.form.patterns]
    assert {pattern.split()[0] for pattern in patterns} <= TAKEN_WORDS


@pytest.mark.parametrize(
    ("players", "mafia", "published"),
    [(6, 1, 46.67), (9, 1, 45.31), (12, 2, 35.21), (14, 2, 39.49), (20, 3, 30.66)],
)
def test_the_odds_are_the_published_ones(players, mafia, published):
    assert odds.town_chance(players, mafia, True) == pytest.approx(published / 100, abs=5e-5)
    keys = settings(roles={"Goon": mafia}, first_phase="Night")
    assert f"Town {published:.1f}%" in Mafia().balance(keys, players)[1]


def test_simulated_odds_agree_with_exact_ones_and_feel_a_power():
    scenario, plain = Scenario(settings(first_phase="Night")), ["Goon", *["Townie"] * 5]
    assert odds.sampled(scenario, [plain], 1500)["Town"] == pytest.approx(7 / 15, abs=0.03)
    assert odds.sampled(scenario, [["Goon", *["Bulletproof"] * 5]], 500)["Town"] > 0.53


def test_the_rulebook_is_written_from_the_games_own_options():
    keys = {"theme": "werewolf", "majority_ends_day": True, "votes": "final", "reveal": "side"}
    book, usual = (town(keys=k, Ada="Goon", Bram="Cop").rulebook() for k in (keys, {}))
    for words in ("the hammer", "is final", "SEE name", "Seer (Village)", "not their role"):
        assert words in book and words not in usual
    assert "Doctor" not in usual and "WHISPER" not in usual
