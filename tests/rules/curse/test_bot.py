from random import Random

import pytest

from pbm.orders import read
from pbm.rules.curse import AdvancedCurse, Curse, TableCurse
from pbm.rules.curse.bot import sayings
from tests.rules.curse.caves import CurseTable, advanced, play_with_mishaps

TALK = {"suspect", "agree", "retort", "claim", "farewell"}
TIMERS = {"vote": "day", "rp": "awards", "fun": "awards"}


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        (Curse, 9),
        (Curse, 16),
        (AdvancedCurse, 9),
        (AdvancedCurse, 23),
        (TableCurse, 5),
        (TableCurse, 12),
    ],
)
def test_a_game_of_bots_ends_and_verifies(rules, players):
    assert CurseTable(rules(), players).play_out().verifies()
    table = play_with_mishaps(CurseTable(rules(), players, "mishaps"))
    assert table.verifies() and table.page("page.txt", view=table.view()).blocks


@pytest.mark.parametrize("kind", sayings())
def test_a_bots_orders_are_read_and_its_talk_is_only_talk(kind):
    table = advanced()
    names = {"seat": table.names, **table.rules.vocabularies(table.view())}
    timer = "day" if kind in TALK else TIMERS.get(kind, "night")
    for saying in sayings()[kind]:
        found = read([saying.format("Dov", "Gus")], table.rules.forms, names, timer=timer, phase="")
        assert [each.doubt for each in found] == ([] if kind in TALK else [None]), saying


def test_a_bot_that_has_acted_has_no_more_to_say():
    table, random = CurseTable(AdvancedCurse(), 17), Random(0)
    while table.wait:
        for seat in table.state.present:
            for text in table.rules.bot(table.state, seat, table.names, random):
                table.send(seat, text)
            assert not table.rules.bot(table.state, seat, table.names, random)
        table.expire()
