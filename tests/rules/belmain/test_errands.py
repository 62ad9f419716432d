from random import Random

from tests.rules.belmain.scene import Quick, Scene, terrace
from tests.rules.table import Table


def party(scene, seat="Ada"):
    return [figure.name for figure in scene.board.members(seat)]


def report(scene, seat="Ada"):
    [event] = [e for e in scene.steps[-1].events if e.type == "report" and e.audience == seat]
    return " ".join(scene.letter(event).text.split())


def test_an_errand_finds_the_sceptre_and_brings_it_to_the_queen():
    scene = Scene("Terrace").plan("Ada", "Send Hob and Garth to search the sideboard").turn()
    assert party(scene) == ["Draffa", "Osric", "Tilda"] and scene["Draffa"].at == "Terrace"
    assert "On an errand, at the Great Hall: Hob and Garth" in report(scene)
    scene.turn({"search": 6})
    assert "Hob is bringing you the Sceptre" in report(scene) and scene.view().sceptre_found
    scene.plan("Ada", "claim the throne").turn().turn()
    assert scene.state.ending == {"how": "accepted", "winner": "Ada"}


def test_what_an_errand_learns_the_queen_knows_and_her_own_plan_stands():
    scene = Scene("Terrace").plan("Ada", "go to the Orchard")
    scene.plan("Ada", "send Hob to search the high table").turn().turn({"search": 6})
    assert scene["Ada"].empty == ["high table"] and scene["Draffa"].at == "Orchard"
    assert "Hob" in party(scene.turn().turn()) and not scene.view("Ada").own.errands


def test_a_scout_keeps_watch_until_recalled_and_does_not_halt_the_queen():
    scene = Scene("Terrace", "Great Hall").plan("Ada", "Tilda, go to the hall\ngo to Herb Garden")
    scene.turn()
    assert "Tilda's errand sights Queen Parsifa" in report(scene) and not scene.told("halted")
    assert "Queen Draffa's people" in report(scene, "Bram")
    assert "Draffa" not in scene["Bram"].seen
    assert scene.turn()["Tilda"].at == "Great Hall"
    [refusal] = scene.send("Ada", "dismiss Tilda")
    assert refusal.note == "away"
    scene.plan("Ada", "call Tilda back\nstay here")
    assert "Tilda" in party(scene.turn().turn().turn().turn())


def test_to_attack_an_errand_is_not_to_attack_its_queen():
    scene = Scene("Terrace", "Great Hall").plan("Ada", "send Tilda to the hall").turn()
    scene.plan("Bram", "kill her").turn({"Tilda: melee round 1": 1, "Rollo: melee round 1": 10})
    assert scene["Tilda"].lost and "Your side: Tilda killed" in report(scene)
    assert not scene.view().out and not scene.view("Ada").own.errands and not scene["Ada"].losses


def test_a_follower_can_be_left_behind():
    scene = Scene("Terrace").plan("Ada", "Hob stays here, everyone else go to the Orchard").turn()
    assert scene["Hob"].at == "Terrace" != scene["Draffa"].at
    assert "Hob. Keeping watch" in report(scene)


def test_the_other_three_are_those_whom_the_mail_has_not_named():
    scene = Scene("Terrace").plan("Ada", "Osric stays with me, send the other three to the Orchard")
    assert party(scene.turn()) == ["Draffa", "Osric"]


def test_a_guard_lets_its_own_queen_by():
    scene = Scene("Terrace").plan("Ada", "send Hob to guard the Orchard").turn()
    scene.plan("Ada", "go to the Buttery").turn().turn()
    assert scene["Draffa"].at == "Buttery" and not scene.view().heard[-1]["sounds"]


def test_errands_leave_the_game_with_their_queen():
    scene = Scene(terrace(1), "Cellar", "Kitchen").plan("Ada", "send Hob to the Orchard").turn()
    assert scene.plan("Ada", "SURRENDER").turn()["Hob"].lost == "left"
    assert scene.view().out == {"Ada": "surrendered"}
    assert list(scene.rules.status(scene.state, scene.names, True).players) == scene.seats


def play_with_errands(players, seed):
    table, random = Table(Quick(), players, seed=seed, turn_limit=14), Random(seed)
    while table.wait:
        for seat in table.state.contenders:
            own = table.view(seat).own
            who = " and ".join(random.sample(own.people[1:], min(2, len(own.people) - 1)))
            what = random.choice(
                ["search the hall", "guard the Long Corridor", "attack", "Landing"]
            )
            extra = random.choice([f"send {who} to {what}", "recall everybody", "ready"])
            [usual] = table.rules.bot(table.state, seat, table.names, random)
            if not table.order(seat, "plan", lines=[extra, *usual.split("\n")]).ok:
                table.send(seat, usual)
        for event in table.expire():
            if event.type == "report":
                view = table.view(event.audience)
                table.page("letters/report.txt", reader=event.audience, view=view, **event.data)
                table.page("status.txt", reader=event.audience, view=view)
    return table


def test_a_game_full_of_errands_verifies_and_can_be_told():
    table = play_with_errands(3, "errands")
    assert table.verifies() and len(table.state.board.parties) > 6
    assert "on an errand" in table.mail("page.txt", view=table.view()).text
