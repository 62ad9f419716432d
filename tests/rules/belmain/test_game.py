import json
from random import Random

import pytest

from pbm.api import PUBLIC
from pbm.orders import usage
from pbm.rules.belmain.settings import DATA
from tests.rules.belmain.scene import FILES, Quick, Scene, terrace
from tests.rules.table import Table


def words(table, template, block=None, **variables):
    return " ".join(table.mail(template, block, **variables).text.split())


def news(table, events):
    told = [event for event in events if event.telling in ("news", "notice")]
    return " ".join(words(table, "news.txt", event.type, **event.data) for event in told)


@pytest.mark.parametrize("players", [2, 4, 6])
def test_bots_play_a_game_that_verifies_and_can_be_told(players):
    table = Table(Quick(), players, seed="a whole game", **FILES).play_out()
    assert table.verifies() and table.rules.outcome(table.state)
    assert "rules Belmain" in news(table, table.events)
    page = words(table, "page.txt", view=table.view())
    assert page.count("The story of Queen") == players and "takes up the Sceptre" in page
    assert table.state.hidden in words(table, "board.txt", view=table.view())
    assert "rules Belmain" in table.page("opening.txt", view=table.view(), phase="Finished").subject
    assert max(len(json.dumps(event.data)) for event in table.events) < 30_000


def test_nobody_gains_from_mailing_first():
    tables = [Table(Quick(), 4, seed="first come") for _ in range(2)]
    random = Random(0)
    while tables[0].wait:
        table = tables[0]
        mails = [(s, table.rules.bot(table.state, s, table.names, random)) for s in table.seats]
        for table, order in zip(tables, (mails, mails[::-1]), strict=True):
            assert all(v.ok for seat, texts in order for t in texts for v in table.send(seat, t))
        assert tables[0].expire() == tables[1].expire()


@pytest.mark.parametrize("early", [True, False])
def test_a_turn_ends_once_all_are_ready_if_the_host_allows(early):
    scene = Scene("Terrace", early_turns=early)
    assert not scene.plan("Ada", "READY").plan("Bram", "stay here").wait.over
    assert scene.plan("Bram", "READY").wait.over == early
    assert scene.wait.secret and scene.turn().wait.awaited == {"Ada", "Bram"}


def test_the_game_is_undecided_at_the_turn_limit():
    scene = Scene("Terrace", turn_limit=2).turn()
    assert "last turn" in words(scene, "opening.txt", view=scene.view(), phase=scene.wait.phase)
    assert scene.turn().wait is None and "undecided" in scene.letter(scene.events[-1]).text


def test_the_last_queen_left_wins_and_a_walkout_drops_the_sceptre():
    scene = Scene(terrace(0), terrace(9), "Cellar").holds("Draffa")
    assert "withdraws her claim" in news(scene, scene.step({"kind": "remove", "seat": "Ada"}))
    assert scene.rules.removed(scene.state, "Ada") and scene.wait.awaited == {"Bram", "Cleo"}
    assert scene.plan("Bram", "take the Sceptre").turn().board.sceptre.holder == "Parsifa"
    scene.step({"kind": "remove", "seat": "Bram"})
    assert scene.state.ending == {"how": "survived", "winner": "Cleo"}


def test_a_beaten_queen_gets_a_last_report():
    scene = Scene("Terrace", "Cellar", "Kitchen").plan("Ada", "SURRENDER").turn()
    assert "Your claim is at an end" in scene.letter(scene.events[-3]).text
    assert "Ada" not in scene.turn().lines


def test_public_mail_and_status_tell_nothing_of_where_a_party_is_or_what_it_plans():
    told = []
    for place, order in (("Kitchen", "go to Vestibule"), ("Great Hall", "search the high table")):
        scene = Scene(place, "Landing").plan("Ada", order).turn({"search": 6}).plan("Ada", "READY")
        view = scene.view()
        told.append(
            [
                [event for event in scene.events if event.audience == PUBLIC],
                scene.rules.status(scene.state, scene.names, spoilers=False),
                *(
                    scene.mail("todo.txt", view=scene.view(s), reader=s)
                    for s in (*scene.seats, None)
                ),
                *(scene.mail(name, view=view) for name in ("board.txt", "page.txt")),
                scene.page(
                    "letters/report.txt",
                    reader="Bram",
                    view=scene.view("Bram"),
                    **scene.state.reports["Bram"][0],
                ),
            ]
        )
    assert told[0] == told[1]
    spoilt = scene.rules.status(scene.state, scene.names, spoilers=True)
    assert (spoilt.game["hiding_place"], spoilt.players["Ada"]["place"]) == (
        "sideboard",
        "Great Hall",
    )


def test_the_palace_hears_fights_shrieks_and_failed_claims():
    scene = (
        Scene("Terrace", "Terrace", "Great Hall").holds("Ysolt").plan("Cleo", "claim the throne")
    )
    scene.plan("Ada", "attack Parsifa and cast shriek").turn({"acceptance": 1})
    heard = news(scene, scene.steps[-1].events)
    assert "Steel rings in the Terrace" in heard and "shriek" in heard and "fails to wake" in heard


def test_a_replacement_gets_the_last_report_and_the_position():
    scene = Scene("Terrace").plan("Ada", "go to Orchard").turn()
    [event] = scene.step({"kind": "handover", "seat": "Ada"})
    text = scene.letter(event).text
    assert "Queen Draffa" in text and "walks 15″, and" in text and "Going to the Orchard" in text


def test_a_reports_subject_depends_on_no_secret():
    scene = Scene("Great Hall").plan("Ada", "search the sideboard").turn({"search": 6})
    pages = [
        scene.page("letters/report.txt", reader=e.audience, view=scene.view(e.audience), **e.data)
        for e in scene.events[-2:]
    ]
    assert {page.subject for page in pages} == {"Your report of turn 1"}


def test_a_report_leads_with_the_news_and_keeps_the_dice_for_last():
    scene = Scene("Terrace", "Terrace").plan("Ada", "attack Parsifa")
    scene.turn({"Hob: melee round 1": 10, "Rollo: melee round 1": 1})
    text = " ".join(scene.letter(scene.events[-2]).text.split())
    lead, dice = text.split("Move by move")
    assert lead.index("Rollo") < lead.index("Your orders") and len(lead.split()) < 170
    assert "D10" not in lead and "D10" in dice and "D-C-W" not in text


def test_the_map_has_distances_the_orb_and_the_hiding_places():
    shapes = Scene("Terrace").view("Ada").picture("", {"orb": "Regal Orb"}).shapes
    labels = {getattr(shape, "text", None) for shape in shapes}
    assert labels >= {"20", "O", "Regal Orb", "Great Hall: high table, sideboard, Vizier's desk"}


@pytest.mark.parametrize(("from_zero", "works"), [(False, True), (True, False)])
def test_a_d10_may_read_0_to_9_and_a_d6_is_as_it_was(from_zero, works):
    scene = Scene("Great Hall", d10_from_zero=from_zero).plan("Ada", "detect magic here")
    assert scene.move({"detect": 3}).told("cast")[0]["works"] == works
    scene.plan("Ada", "search the sideboard").move({"search": 5})
    assert scene.told("search")[0]["result"] == "found"


def test_the_rulebook_and_the_invitation():
    scene = Scene("Terrace")
    orders = [(usage(form), scene.page("orders.txt", form.name)) for form in scene.rules.forms]
    rulebook = words(scene, "rules.txt", orders=orders)
    assert "Slim Mumford" in rulebook and "Give up your claim" in rulebook
    assert "30 turns" in words(scene, "signup.txt", settings=scene.state.settings)
    assert "Queen Draffa, played by Ada" in news(scene, scene.events)


def test_the_rulebooks_first_turn_is_true():
    files = {key: DATA / f"{key}.toml" for key in ("palace", "characters")}
    scene = Scene("Guardroom", strangers={"Sir Gervase": "Vestibule"}, **files)
    [receipt] = scene.send(
        "Ada", "Hurry to the Council Chamber and search the chest\nPress on\nREADY"
    )
    assert receipt.data["legs"][1]["inches"] == 33
    scene.turn()
    assert [line["inches"] for line in scene.told("moved")] == [10, 5, 5]
    assert scene.told("sighted")[0]["move"] == 2
    scene.turn({"breach": 6})
    assert [(line["tool"], line["throw"]["total"]) for line in scene.told("breach")] == [(None, 2)]
    assert scene.plan("Ada", "Detect magic on the Council chest").turn().told("detected")
