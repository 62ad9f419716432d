import json
import os
import re
import stat

import pytest
from typer.testing import CliRunner

from pbm import rulesets
from pbm.cli.commands import app
from pbm.reports import export
from pbm.reports.site import write_site
from pbm.service.daemon import Daemon, run_once
from pbm.service.site_keeper import Keeper
from tests.world import MAILBOX


def pages(world, games=None):
    site = world.folder / "site"
    write_site(world.context, site, games)
    files = [path for path in site.rglob("*") if path.is_file()]
    return {str(path.relative_to(site)): path.read_text("utf-8") for path in files}


def stamps(world):
    found = {path: path.stat() for path in (world.folder / "site").rglob("*")}
    return {path: (each.st_ino, each.st_mtime_ns) for path, each in found.items()}


def test_the_index_says_how_to_join_and_every_link_leads_somewhere(world):
    for id in ("index", "league", "rules"):
        world.write_game(0, id=id, extra='registration = "open"')
    world.write_game(3, "belmain", id="private")
    world.run()
    site = pages(world)
    assert re.findall(r"JOIN (\w+) AS", site["index.html"]) == ["index", "league", "rules"]
    assert f'href="mailto:{MAILBOX}"' in site["index.html"]
    assert "No game with points" in site["league.html"]
    assert all(f"rules/{name}.html" in site for name in rulesets.available())
    for path, page in site.items():
        for link in re.findall(r'href="([^":#]+)"', page):
            assert os.path.normpath(f"{path}/../{link}") in site


def test_the_thread_is_told_by_phase_with_no_address_markup_or_private_word(world):
    world.start()
    world.send("Ada", "Write to ada@example.org <script>alert(1)</script>")
    world.send("Bram", "WHISPER Cleo: psst")
    puppets, _ = world.nightfall()
    world.send("Cleo", "SAY Who goes there?")
    world.send(puppets[0], "TEAM psst")
    world.run()
    site = pages(world)
    _, day, night = site["games/cave/thread.html"].split("<section")
    assert ">Day 1<" in day and "&lt;script&gt;" in day and "has voted" in day
    assert ">Night 1<" in night and "Who goes there?" in night
    assert "<svg" in site["games/cave/index.html"] and "games/cave/record.json" not in site
    for secret in ("@example.org", "<script", "psst", world.game.seed):
        assert not [path for path, page in site.items() if secret in page]


def test_the_end_brings_the_story_the_seed_the_record_and_then_the_league(world):
    world.start(5, "curse-table")
    world.all_vote(world.names(role="Puppet")[0])
    world.resolve()
    site = pages(world)
    for words in ("The Warriors have won", "The whole story", world.game.seed, '"record.json"'):
        assert words in site["games/cave/index.html"]
    assert export.verify(json.loads(site["games/cave/record.json"]))[0] > 0
    assert "Ada" not in site["league.html"]
    world.resolve()
    site = pages(world, ["cave"])
    assert "Ada" in site["league.html"]
    for words in ("Won by: Warriors", "final scores", "../../league.html", "thread.html#phase-1"):
        assert words in site["games/cave/index.html"]
    assert "Awards →" in site["games/cave/thread.html"]


def test_only_a_changed_page_of_a_named_game_is_written(world):
    world.write_game(3, "belmain", id="palace")
    world.start()
    pages(world)
    before = stamps(world)
    world.run("01-08 12:00")
    pages(world)
    assert stamps(world) == before
    world.host("ANNOUNCE Hear ye.")
    assert "Hear ye." not in pages(world, ["palace"])["games/cave/thread.html"]
    assert "Hear ye." in pages(world, ["cave"])["games/cave/thread.html"]
    changed = {path.name for path, stamp in stamps(world).items() if stamp != before[path]}
    assert changed == {"cave", "thread.html"}


def test_a_web_server_can_read_the_pages_whatever_the_umask(world):
    umask = os.umask(0o077)
    try:
        pages(world)
    finally:
        os.umask(umask)
    assert all(path.stat().st_mode & stat.S_IROTH for path in stamps(world))


def test_run_once_and_the_daemon_keep_site_dir_fresh(world):
    world.configure('site_dir = "site"')
    world.write_game()
    page = world.folder / "site/games/cave/thread.html"
    world.wait(run_once(world.context))
    assert page.exists()
    world.host("ANNOUNCE Hear ye.")
    daemon = Daemon(world.context)

    async def one_round():
        running = world.loop.create_task(daemon.run())
        await daemon.idle.wait()
        daemon.stop()
        await running

    world.wait(one_round())
    assert "Hear ye." in page.read_text("utf-8") and not daemon.cycle.tended


def test_an_edited_template_shows_without_waiting_for_mail(world):
    own = world.folder / "own/engine/site"
    own.mkdir(parents=True)
    world.configure('site_dir = "site"\ntemplates_dir = "own"')
    keeper = Keeper(world.context)
    keeper.refresh(set())
    (own / "menu.txt").write_text("{% block league %}Hall of fame{% endblock %}")
    keeper.refresh(set())
    assert "Hall of fame" in (world.folder / "site/index.html").read_text("utf-8")


def test_tended_is_emptied_with_no_site_dir(world):
    Keeper(world.context).refresh(tended := {"cave"})
    assert not tended


@pytest.mark.parametrize("fault", ["folder", "rules"])
def test_a_fault_is_one_alert_and_the_pages_come_once_it_is_mended(world, monkeypatch, fault):
    world.configure('site_dir = "site"')
    world.start()
    site, keeper = world.folder / "site", Keeper(world.context)
    if fault == "folder":
        site.write_text("in the way")
    else:
        monkeypatch.setattr("pbm.reports.site.points.standings", lambda _: {}["a secret"])
    for _ in range(2):
        keeper.refresh(world.cycle.tended)
    told = world.run().one("host").text
    assert "The web pages" in told and "a secret" not in told
    monkeypatch.undo()
    if fault == "folder":
        site.unlink()
    keeper.refresh(set())
    assert (site / "index.html").exists() and not world.context.store.alerts.standing(world.now)


def test_the_command_refuses_a_folder_that_holds_the_data(world):
    def site(folder):
        return CliRunner().invoke(app, ["site", str(folder), "--config", str(world.folder)])

    refused = site(world.folder)
    assert refused.exit_code == 2 and "would publish" in refused.output
    assert site(world.folder / "www").exit_code == 0
    assert "There is no game yet" in (world.folder / "www/index.html").read_text("utf-8")
