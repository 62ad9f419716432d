"""Sign-up sheets, as people save them."""

import io

import pytest
from openpyxl import Workbook

from tests.rules.table import NAMES

ROWS = [["Timestamp", "What is your name?", "Email Address"], ["1/5", "Zoë", "zoe@example.org"]]
ROWS += [["1/6", "Lee, Ann", "Ann@Example.org "]]


def text(rows, separator=","):
    return "".join(separator.join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)


def workbook(rows):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def take(world, content):
    (world.folder / "games/sheet.csv").write_bytes(content)
    if not (world.folder / "games/cave.toml").exists():
        world.write_game(1, extra='players_file = "sheet.csv"')
    return world.run()


@pytest.mark.parametrize(
    "content",
    [
        text(ROWS).encode(),
        text([["Sign-up"], [], *ROWS, ["", "", ""]], ";").encode("cp1252"),
        text([*ROWS[:2], *ROWS[1:]], "\t").encode("utf-16"),
        workbook(ROWS),
    ],
    ids=["google", "european excel", "unicode text, sent twice", "workbook"],
)
def test_a_sheet_seats_its_players_beside_the_listed_ones(world, content):
    assert take(world, content).readers("invited") == {"Ada", "Zoe", "Ann", "Host"}
    assert world.names() == [NAMES[0], "Zoë", "Lee, Ann"]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([*ROWS, ["1/7", "Kim", "kim at example.org"]], "email of row 4"),
        ([*ROWS, [], ["1/7", "", "kim@example.org"]], "name of row 5: This cell is empty"),
        ([*ROWS, ["1/7", "Kim", "zoe@example.org"]], "taken by row 2"),
        (ROWS[1:], "no row of headings"),
        ([["Name", "Email", "A friend's email"], ["Kim", "k@a.org", "f@a.org"]], "differ"),
    ],
)
def test_a_row_that_cannot_be_read_is_named_and_changes_nothing(world, rows, words):
    take(world, text(ROWS).encode())
    assert words in take(world, text(rows).encode()).one("host").text and len(world.names()) == 3


def test_a_question_that_is_skipped_gives_no_nickname(world):
    rows = [[*row, cell] for row, cell in zip(ROWS, ["Nickname", "n/a", "N/A"], strict=True)]
    assert "Ann" in take(world, text(rows).encode()).readers("invited")


def test_a_new_row_is_invited_with_no_edit_of_the_games_file(world):
    take(world, text(ROWS).encode())
    assert take(world, text([*ROWS, ["", "Kim", "kim@example.org"]]).encode()).readers() == {"Kim"}
