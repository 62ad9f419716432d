"""The docs' links lead somewhere, their commands run, and their samples load."""

import io
import json
import re
import shlex
from datetime import UTC, datetime
from pathlib import Path

import pytest

from pbm.config import load_config
from tests.docs import rulebooks
from tests.world import MAILBOX, at

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def fenced(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists() and (not anchor or anchor in anchors(path)), f"{target}#{anchor}"


@pytest.mark.parametrize("name", rulebooks.BOOKS)
def test_a_rulebook_is_the_one_that_players_are_mailed(name):
    written = (rulebooks.FOLDER / f"{name}.md").read_text("utf-8")
    assert written == rulebooks.rulebook(name), "run `make docs`"


def test_the_hosts_guide_works_from_top_to_bottom(world, pbm, monkeypatch):
    world.stop()
    world.now, folder = datetime.now(UTC), world.folder / "fresh"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.delenv("PBM_CONFIG")
    lines = [line for block in fenced("docs/hosting.md", "sh") for line in block.splitlines()]
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("pbm ")]
    assert len(commands) > 10 and commands[0] == ["init"]
    monkeypatch.setattr("sys.stdin", io.StringIO(world.office.password))
    pbm("init", "--address", MAILBOX, "--host", "host@example.org", "--provider", "gmail")
    assert load_config(folder / "config" / "pbm.toml").daily_limit == 500
    # From here on, the post office stands in for Gmail.
    (folder / "config" / "pbm.toml").write_text((world.folder / "pbm.toml").read_text())
    for command in commands[1:]:
        pbm(*command)
    assert len(world.office.boxes["ada@example.org"]) == 1 and (folder / "echoes.backup").exists()


def test_the_sample_template_replaces_the_built_in_one(world):
    (world.folder / "mine" / "engine").mkdir(parents=True)
    [sample] = fenced("docs/templates.md", "jinja")
    (world.folder / "mine" / "engine" / "reminder.txt").write_text(sample)
    world.configure(top='templates_dir = "mine"')
    world.start(extra='digest_time = "08:00"').run("01-10 09:00")
    world.now = at("01-10 20:00")
    assert "Hurry! Day 1 of The Cave ends Sun 10 Jan" in world.run().one("Ada").text


def test_the_readmes_game_file_opens(world):
    [sample] = fenced("README.md", "toml")
    (world.folder / "games" / "echoes.toml").write_text(sample)
    assert {"Ada", "Bram"} <= world.run().readers("You are invited")


def test_the_sample_status_has_the_real_fields(world):
    sample, real = json.loads(fenced("docs/commands.md", "json")[0]), world.start().status()
    assert (set(sample), set(sample["players"][0])) == (set(real), set(real["players"][0]))
