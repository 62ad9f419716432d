import json
from datetime import UTC, date, datetime, time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbm import rulesets
from pbm.config import ConfigError, Contact, Player, game_paths, load_config, load_game
from tests.config.files import CAST, IMAP, SMTP, Croquet, config_in, faults_of

EXAMPLE = Path(__file__).parents[2] / "config"
HEAD = 'title = "Hoops"\nrules = "croquet"\nstarts = 2027-01-07T23:00:00\n'
ADA = '[[players]]\nname = "Ada"\nemail = "ada@example.org"\n'
JOSE = '[[players]]\nname = "José"\nemail = "jose@example.org"\n'
CLEAN = HEAD + 'deadline = "22:00"\nskip = [2027-02-03]\n' + ADA + JOSE


@pytest.fixture
def croquet(tmp_path, monkeypatch):
    rules = Croquet(tmp_path / "built-in.txt")
    monkeypatch.setattr(rulesets, "available", lambda: ["croquet", "broken"])
    monkeypatch.setattr(rulesets, "load", {"croquet": rules}.__getitem__)
    return rules


@pytest.fixture
def load(tmp_path, croquet):
    usual = config_in(tmp_path)
    usual.games_dir.mkdir()

    def load(text, name="hoops.toml", config=usual):
        content = text.encode() if isinstance(text, str) else text
        return load_game(config.games_dir / name, config, content)

    return load


def listed(count):
    return f"players = {json.dumps([f'P{n} <p{n}@example.org>' for n in range(count)])}\n"


def test_the_example_loads():
    config = load_config(EXAMPLE / "pbm.toml")
    game = load_game(game_paths(config)["echoes"], config)
    assert len(game.players) == 9
    assert game.players[0].character == "Syvarris"
    assert game.starts == datetime(2036, 1, 4, 5, tzinfo=UTC)


def test_defaults(load):
    game = load(HEAD)
    assert (game.id, game.timezone, game.delivery) == ("hoops", "America/Chicago", "instant")
    assert (game.deadline, game.digest_time) == (time(23), time(18))
    assert game.starts == datetime(2027, 1, 8, 5, tzinfo=UTC)
    assert game.settings == {"turn_length": 86400, "mallets": None, "cast": CAST.splitlines()}
    assert (game.registration, game.referee) == ("open", None)
    assert load(HEAD + ADA).registration == "closed"


def test_every_key_of_a_player(load):
    text = '[[players]]\nemail = ["Ada <ADA@example.org>", "a@example.com"]\ncharacter = "hatter"\n'
    game = load(HEAD + text + 'nicknames = "Addy, A"\nleft_handed = "yes"\n')
    addresses = ("ada@example.org", "a@example.com")
    assert game.players == (
        Player("Ada", addresses, "Mad Hatter", ("Addy", "A"), {"left_handed": True}),
    )


@pytest.mark.parametrize(
    "typed",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(' "', " “").replace('"', "”"),
        CLEAN.replace(' "', " ‘").replace('"', "’"),
        CLEAN.replace('"\n', "”  # it’s so\n"),
        CLEAN.replace('"', ""),
        CLEAN.replace(" = ", "\xa0=\xa0"),
        CLEAN.replace(" = ", ": "),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace('"22:00"', "10 PM  # late"),
        CLEAN.replace("T23:00:00", " 23:00"),
        CLEAN.replace("2027-01-07T23:00:00", '"Thursday, January 7th 2027 at 11 p.m."'),
        CLEAN.replace("[2027-02-03]", '"Feb 3, 2027"'),
        CLEAN.replace("title", "Title").replace("email", "E-mail").replace("croquet", "Croquet."),
        CLEAN.replace(ADA + JOSE, 'players = [\n “Ada <ada@example.org>”,\n'
            ' "José <jose@example.org>",\n]'),
        CLEAN.replace(ADA + JOSE, 'players = "Ada <ada@example.org>; José <jose@example.org>"'),
        CLEAN.replace('deadline = "22:00"\n', "") + 'deadline = "22:00"\n',
        CLEAN.replace('rules = "croquet"\n', "") + 'rules = "croquet"\n',
        'timezone = "US/Central"\n' + CLEAN + 'character = ""\n',
        f"```toml\n{CLEAN}```\n",
    ],
    ids=range(25),
)  # fmt: skip
def test_a_form_with_one_meaning_gives_the_clean_result(load, typed):
    game = load(typed)
    assert game == load(CLEAN)
    assert (game.deadline, game.skip) == (time(22), (date(2027, 2, 3),))
    assert [player.name for player in game.players] == ["Ada", "José"]


def test_mending_one_line_leaves_quote_marks_inside_values(load):
    text = HEAD.replace('"Hoops"', '"The “Red” Cup"') + ADA.replace('"Ada"', "“Ada O’Neil”")
    game = load(text)
    assert (game.title, game.players[0].name) == ("The “Red” Cup", "Ada O’Neil")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEAD + 'dedline = "22:00"', "dedline: There is no such key. Did you mean deadline?"),
        (HEAD + 'turn_lenght = "1d"', "Did you mean turn_length?"),
        (HEAD + ADA + 'nickname = "A"', "nickname of player 1 (Ada): There is no such key. Did"),
        (HEAD + 'turn_length = "soon"', "turn_length: 'soon' is not a length"),
        (HEAD + 'delivery = "weekly"', 'Write "instant", "hourly" or "daily".'),
        (HEAD + 'title = "Again"', "line 4 (title): This key is given twice"),
        (HEAD + 'Title = "Again"', "two spellings"),
        (HEAD + 'name = "Ada"', "under a [[players]] heading"),
        (HEAD + ADA + 'title = "Again"', "also set elsewhere"),
        (HEAD + ADA + 'timezone = "London"', "Move it above the first [[players]]"),
        (HEAD + (ADA + JOSE).replace("[[players]]", "[players]"), "double brackets"),
        (HEAD + "skip = [2027-01-01,\n", "left open"),
        (HEAD + "skip = " + "[" * 5000, "too deep"),
        ('title = "The Cave', "line 1 (title): A quote is left open"),
        ("title = Cave #2", "line 1 (title): Write key"),
        (HEAD + 'cast = "C:\\Users\\x"', "single quotes"),
        (HEAD + 'cast = "lost.txt"', "lost.txt: The file can't be read"),
        (HEAD.replace("Hoops", "Пещера").encode("cp1251"), "Line 1 is not UTF-8"),
        (HEAD + "# \x1b[32mgreen", "Line 4 is not plain text"),
        (b"PK\3\4\0\0\0", "not plain text"),
        (HEAD.replace('title = "Hoops"', ""), "title: This is missing"),
        (HEAD.replace("croquet", "crocket"), 'Write "croquet"'),
        (HEAD.replace("croquet", "broken"), "can't be loaded"),
        (HEAD.replace("01-07T23:00", "03-14T02:30"), "starts: 2027-03-14 02:30 is skipped"),
        (HEAD.replace("01-07T23:00", "11-07T01:30"), "starts: 2027-11-07 01:30 comes twice"),
        (HEAD + 'players = ["ada@example.org"]', "name of player 1: This is missing"),
        (HEAD + "players = [3]", "Give each player"),
        (HEAD + ADA + JOSE.replace("jose@", "ADA@"), "taken by player 1 (Ada)"),
        (HEAD + JOSE + ADA.replace("Ada", "JOSE"), "taken by player 1 (José)"),
        (HEAD + ADA + JOSE + 'nicknames = ["ada"]', "nicknames of player 2 (José): "),
        (HEAD + ADA + 'character = "Red"\n' + JOSE + 'character = "red queen"', "taken by"),
        (HEAD + ADA + 'character = "Hare"\n' + JOSE.replace("José", "March Hare"), "taken by"),
        (HEAD + ADA + 'character = "Queen"', 'Did you mean "Red Queen" or "White Queen"?'),
        (HEAD + ADA + 'character = "Dodo"', "not on this game's list"),
        (HEAD + ADA.replace("ada@", "st+ada@"), "the games' own mailbox"),
        (HEAD + ADA.replace("Ada", "Story Teller"), "would pass for the referee"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_names_the_file_the_key_and_the_fix(load, text, words):
    [fault] = faults_of(load, text)
    assert "hoops.toml: " in fault
    assert words in fault


def test_all_faults_are_told_at_once(load):
    assert len(faults_of(load, HEAD + 'deadline = 11\ntimezone = "Mars"\nfoo = 1')) == 3


@pytest.mark.parametrize("name", ["My Game.toml", "x].toml", "-x.toml", "é.toml", "x.toml.txt"])
def test_an_id_must_fit_a_subject_and_a_list_id(load, name):
    [fault] = faults_of(load, HEAD, name)
    load(HEAD, fault.rpartition("Name it ")[2].removesuffix("."))


@pytest.mark.parametrize(
    ("text", "seats"),
    [("", 4), (listed(1), 2), (listed(3), 3), (listed(5), 3), (listed(8), 4),
     (listed(2) + 'registration = "open"\n', 4)],
)  # fmt: skip
def test_the_rules_review_the_largest_table_that_can_come_about(load, text, seats):
    assert load(f"{HEAD}{text}mallets = {seats}").settings["mallets"] == seats
    [fault] = faults_of(load, f"{HEAD}{text}mallets = {seats - 1}")
    assert f"mallets: Too few for {seats} players." in fault


def test_a_data_file_is_found_beside_the_game_and_must_seat_everybody(load, tmp_path):
    (tmp_path / "games/mine.txt").write_bytes("Dodo\r\nBill\r\n".encode("utf-16"))
    text = HEAD + 'cast = "mine.txt"\n'
    assert load(text + listed(2)).settings["cast"] == ["Dodo", "Bill"]
    (tmp_path / "games/mine.txt").write_text("Dodo\nPat\n")
    assert load(text + listed(2)).settings["cast"] == ["Dodo", "Pat"]
    assert "cast: There are 2 characters for as many as 3" in faults_of(load, text + listed(3))[0]


def test_a_character_is_refused_where_all_are_drawn(load, croquet):
    croquet.picks_character = False
    assert load(HEAD + ADA + 'character = "random"').players[0].character is None
    assert "don't pick characters" in faults_of(load, HEAD + ADA + 'character = "Hare"')[0]


def test_the_referee_is_named_or_is_the_first_host_and_does_not_play(load, croquet, tmp_path):
    croquet.referee = "umpire"
    assert load(HEAD).referee == Contact("Zed", ("zed@example.org",))
    game = load(HEAD + 'umpire = "u@example.org"')
    assert game.referee == Contact("The Game Master", ("u@example.org",))
    assert "umpire" not in game.settings
    [fault] = faults_of(load, HEAD + ADA.replace("ada@", "zed@"))
    assert "umpire: With this key left out the first host referees, and can't also play" in fault
    hostless = config_in(tmp_path, 'address = "st@example.org"\n' + IMAP + SMTP)
    assert "umpire: This is missing" in faults_of(load, HEAD, config=hostless)[0]


def test_editors_droppings_are_not_games(tmp_path):
    config = config_in(tmp_path)
    assert game_paths(config) == {}
    config.games_dir.mkdir()
    for name in ("b.toml", "a.toml", ".#a.toml", "a.toml~", "#a.toml#", ".a.toml.swp", "cast.txt"):
        (config.games_dir / name).touch()
    assert game_paths(config) == {id: config.games_dir / f"{id}.toml" for id in "ab"}


def test_no_value_of_any_key_gives_a_traceback(load):
    keys = ["title", "rules", "starts", "timezone", "deadline", "delivery", "skip", "players",
            "cast", "name", "email", "character", "nicknames"]  # fmt: skip
    odd = st.sampled_from(["1.5", "true", "{a = 1}", "[[1], {}]", "0001-01-01", "07:00:00", "inf"])
    text = st.text("0123-: /T+apm@<>.,\"'“”#[]\\é٣²\0", max_size=20)
    values = odd | text | text.map(json.dumps)

    @settings(max_examples=250, derandomize=True, deadline=None, database=None)
    @given(st.sampled_from(keys), values)
    def check(key, value):
        lines = [line for line in CLEAN.split("\n") if not line.startswith(key)]
        lines.insert(len(lines) if keys.index(key) > 8 else 0, f"{key} = {value}")
        try:
            assert load("\n".join(lines)).id == "hoops"
        except ConfigError as error:
            assert all("hoops.toml: " in fault for fault in error.faults)

    check()
