from pbm.rules.curse import Curse
from tests.rules.curse.caves import CurseTable, basic, the


def revive(table, seat):
    return table.step({"kind": "revive", "seat": seat})


def test_a_revival_undoes_a_summoning_and_then_a_paralysis():
    table = basic()
    table.day("Dov")
    table.summon("Dov")
    assert "still Paralyzed" in table.words("news.txt", "revived", **revive(table, "Dov")[0].data)
    assert the(revive(table, "Dov"), "revived")["state"] == "active"
    assert "Dov" in table.those("active") and revive(table, "Dov") == []


def test_a_game_with_a_revival_verifies_and_tells_of_it():
    table = CurseTable(Curse(), 12)
    table.summon("Dov")
    revive(table, "Dov")
    assert table.play_out().verifies()
    assert "undid the Summoning of Dov" in table.words("page.txt", view=table.view())


def test_a_host_who_renames_the_factions_gets_the_right_winner(world):
    (folder := world.folder / "own/curse").mkdir(parents=True)
    for own in (folder / "opening.txt", folder / "news.txt"):
        words = (Curse.templates / own.name).read_text("utf-8")
        own.write_text(words.replace("Warrior", "Villager").replace("Puppet", "Rat"), "utf-8")
    world.configure('templates_dir = "own"')
    world.start(5, "curse-table").all_vote(world.names(role="Puppet")[0])
    ending = world.resolve().to("Ada", False)[-1].text
    assert "The Warriors win." in ending and "No Rat is left" in ending

    own.write_text("{% block counted %}Something else.{% endblock %}")
    assert "is led to the Wellspring" in world.ask("Ada", "HISTORY", None).text
