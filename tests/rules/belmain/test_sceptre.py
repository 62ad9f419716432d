from random import Random

import pytest

from pbm.rules.belmain.state import Sceptre
from tests.rules.belmain.scene import Quick, Scene, terrace
from tests.rules.table import Table


def test_the_six_hiding_places():
    assert Scene("Terrace").state.palace.hides == {
        "King's chest": "King's Bed Chamber",
        "Council chest": "Council Chamber",
        "Bell Chamber desk": "Bell Chamber",
        "high table": "Great Hall",
        "sideboard": "Great Hall",
        "Vizier's desk": "Great Hall",
    }


def test_queens_starts_the_sceptre_and_the_vizier_are_drawn():
    games = [Table(Quick(), 2, seed=str(seed)).state for seed in range(30)]
    assert len({game.hidden for game in games}) == 6
    assert len({game.queens["Ada"] for game in games}) == 6
    assert len({game.board.members("Ada")[0].at for game in games}) == 6
    assert len({game.board.figures["Gro Abh"].at for game in games}) == 6


@pytest.mark.parametrize(
    ("hide", "rolled", "result"),
    [
        ("sideboard", 4, "unsure"),
        ("high table", 4, "unsure"),
        ("sideboard", 5, "found"),
        ("high table", 5, "empty"),
    ],
)
def test_a_search_is_sure_on_a_d6_of_5(hide, rolled, result):
    scene = Scene("Great Hall").plan("Ada", f"search the {hide}").move({"search": rolled})
    [line] = scene.told("search")
    assert (line["throw"]["die"], line["result"]) == (6, result)
    assert (
        bool(scene.told("sceptre_taken")) == bool(scene.told("bell", "Bram")) == (result == "found")
    )


def test_one_mail_can_find_the_sceptre_and_win():
    scene = Scene("Great Hall").plan("Ada", "search the Great Hall, then claim the throne")
    assert scene.turn({"search": 6}).state.ending == {"how": "accepted", "winner": "Ada"}


def test_a_fallen_sceptre_is_seen_and_taken():
    scene = Scene("Terrace")
    scene.board.sceptre = Sceptre(at=terrace(4))
    assert scene.move().told("sceptre_seen")
    assert scene.plan("Ada", "pick up the Sceptre").move().board.sceptre.holder == "Draffa"


@pytest.mark.parametrize("taker", ["Hob", "Parsifa"])
def test_handing_over(taker):
    scene = Scene(terrace(0), terrace(4)).holds("Draffa")
    assert scene.plan("Ada", f"give the Sceptre to {taker}").move().told("sceptre_given")
    assert scene.board.sceptre.holder == taker


def mails(table, events):
    """All that these events send, and every reader's share of the public mail."""
    sent = []
    for event in events:
        if event.telling == "letter":
            seat = event.audience
            given = {"reader": seat, "view": table.view(seat), **event.data}
            name = f"letters/{event.type}.txt"
            sent += [table.page(name, **given)]
        elif event.telling != "silent":
            sent.append(table.page("news.txt", event.type, **event.data))
    sent += [table.page("todo.txt", view=table.view(seat), reader=seat) for seat in table.seats]
    public = {"view": table.view(), "phase": table.wait and table.wait.phase}
    return sent + [table.page(name, **public) for name in ("opening.txt", "board.txt", "page.txt")]


def has_looked(table, hides):
    lines = (line for e in table.events if e.type == "report" for line in e.data["lines"])
    sure = (line for line in lines if line["kind"] == "detected" or line.get("result") != "unsure")
    return any(line.get("hide") in hides for line in sure)


@pytest.mark.parametrize(
    ("players", "hides"),
    [
        (2, ("sideboard", "King's chest")),
        (4, ("Bell Chamber desk", "Vizier's desk")),
    ],
)
def test_moving_the_sceptre_changes_no_mail_until_a_party_has_looked_in_either_place(
    players, hides
):
    """A Page is all that a mail's text, HTML and picture are made from."""
    tables = [Table(Quick(), players, seed=f"swap {players}") for _ in hides]
    for table, hide in zip(tables, hides, strict=True):
        table.state.board.sceptre.hide = table.state.hidden = hide
    one, other = tables
    assert mails(one, one.events) == mails(other, other.events)
    random = Random(players)
    while True:
        for seat in one.state.contenders:
            probes = [f"search the {hides[0]}", "take the Sceptre", "claim the throne"]
            for text in (*probes, *one.rules.bot(one.state, seat, one.names, random)):
                receipts = []
                for table in tables:
                    view, [verdict] = table.view(seat), table.send(seat, text)
                    receipts.append(
                        table.page("receipts.txt", verdict.note, view=view, **verdict.data)
                    )
                assert receipts[0] == receipts[1]
        turns = [table.expire() for table in tables]
        if has_looked(one, hides):
            break
        assert one.steps[-1].draws == other.steps[-1].draws and one.wait == other.wait
        assert mails(one, turns[0]) == mails(other, turns[1])
    assert one.state.turn > 3
    assert mails(one, turns[0]) != mails(other, turns[1])


def test_a_failed_look_gives_the_same_text_html_and_picture_wherever_the_sceptre_is():
    bodies = []
    for hide in ("sideboard", "King's chest"):
        scene = Scene("Great Hall", "Great Hall", hide=hide).plan("Ada", "search the sideboard")
        scene.plan("Bram", "detect magic on the sideboard").turn({"search": 4, "detect": 2})
        bodies.append([scene.letter(event) for event in scene.events[-2:]])
    assert bodies[0] == bodies[1] and bodies[0][0].images


def test_a_sceptre_in_sight_is_not_called_last_seen():
    scene = Scene("Terrace", terrace(9)).holds("Rollo")
    assert "in sight, in Rollo's hand" in scene.mail("position.txt", view=scene.view("Ada")).text
    scene.plan("Bram", "go to the Buttery").turn().turn()
    assert "last seen in turn" in scene.mail("position.txt", view=scene.view("Ada")).text
