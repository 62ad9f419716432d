import re
from pathlib import Path

import pytest

from pbm.api import SettingError
from pbm.config.toml import decode
from pbm.rules.belmain import Belmain
from pbm.rules.belmain.settings import DATA, SETTINGS
from tests.rules.belmain.scene import Quick
from tests.rules.table import Table, read_settings

READ = {setting.key: setting.read for setting in SETTINGS if setting.file}
DOC = Path(__file__).parents[3] / "docs" / "games" / "belmain-data.md"


def built_in(key):
    return (DATA / f"{key}.toml").read_text("utf-8")


@pytest.mark.parametrize("key", READ)
def test_a_file_saved_on_windows_reads_the_same(key):
    saved = "\ufeff" + built_in(key).replace("\n", "\r\n").replace(" = ", "\xa0= ")
    assert READ[key](decode(saved.encode())) == READ[key](built_in(key))


@pytest.mark.parametrize(
    ("key", "old", "new", "fault"),
    [
        ("palace", '"Great Hall"\n', "Great Hall\n", "line 3"),
        ("palace", "regal_orb", "orb", "'orb' is not a key here. Use \"regal_orb\""),
        (
            "palace",
            "inches = 14",
            "inches = 1",
            "ways: entry 1 (Rose Bed Chamber): inches: 1 won't",
        ),
        ("palace", ", inches = 14", "", "entry 1 (Rose Bed Chamber): inches is missing"),
        ("palace", 'to = "Landing"', 'to = "Attic"', 'entry 9 (Attic): to: "Attic" won\'t do'),
        (
            "palace",
            'to = "Landing"',
            'to = "Vestibule"',
            "'Long Corridor - Vestibule' is there twice",
        ),
        ("palace", 'to = "Landing"', 'to = "Cellar"', "Nothing leads from 'Rose Bed Chamber'"),
        ("palace", 'door = "great"', 'door = "oak"', 'door: "oak" won\'t do. Write "great"'),
        ("palace", "row = 1, column = 2", "row = 1, column = 1", "drawn over 'Rose Bed Chamber'"),
        ("palace", '"sideboard"', '"pots and pans"', "could not be typed in an order"),
        ("characters", '"Osric"', '"hob"', "figures: 'Hob' is there twice"),
        ("characters", 'card = "Magician"', 'card = "cook"', "Draffa has no Magician"),
        ("characters", ', follows = "Draffa"', "", "entry 2 (Osric): Give it either follows"),
        ("characters", 'weapon = "mace"', 'weapon = "flail"', 'cards: macebearer: weapon: "flail"'),
        ("characters", "dead = 13", "dead = 2", "cards: Queen: Make wounded the least"),
        ("characters", "strike = 3", "strike = 3.5", "strike: 3.5 won't do. Write a whole number"),
        ("chance", ", amount = 2", "", "The effect 'pace' needs an amount"),
        ("chance", '"heal"', '"cure"', 'effect: "cure" won\'t do'),
    ],
)
def test_a_fault_names_its_place_and_the_fix(key, old, new, fault):
    with pytest.raises(SettingError, match=re.escape(fault)):
        READ[key](built_in(key).replace(old, new, 1))


def test_the_files_must_fit_each_other_and_the_table():
    settings = read_settings(Quick.settings, {})
    Belmain().review(settings, 6)
    settings["characters"][0]["keys"] = ["postern"]
    with pytest.raises(SettingError, match='Draffa: keys: "postern" won\'t do') as fault:
        Belmain().review(settings, 6)
    assert fault.value.key == "characters"
    del settings["palace"]["starts"][2:]
    with pytest.raises(SettingError, match="3 players need as many places"):
        Belmain().review(settings, 3)


def test_the_manuals_three_small_files_make_a_game(tmp_path):
    files = {}
    for key, text in re.findall(r"```toml\n# (\w+)\.toml\n(.*?)```", DOC.read_text("utf-8"), re.S):
        files[key] = tmp_path / f"{key}.toml"
        files[key].write_text(text)
    assert files.keys() == READ.keys()
    table = Table(Belmain(), 2, **files)
    table.rules.review(table.state.settings, 2)
    briefing = table.mail("letters/briefing.txt", reader="Ada", view=table.view("Ada"), last=None)
    assert "Throne Room" in briefing.text and briefing.images
    assert table.play_out().verifies() and table.state.ending["winner"]
