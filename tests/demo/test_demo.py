"""Whole games through the real daemon and servers, and the folder that they leave."""

import json
import mailbox
import re

import pytest
from typer.testing import CliRunner

from pbm import rulesets
from pbm.cli.commands import app
from pbm.config import ConfigError
from pbm.demo import casting
from pbm.demo.folder import claimed
from pbm.demo.show import program
from pbm.store import StoreError

HOSTS_CONFIG = """
address = "teller@real.example"
name = "Old Tam"
hosts = ["zed@real.example"]
templates_dir = "mine"
site_dir = "site"
heartbeat_url = "http://127.0.0.1:9/never"
[imap]
host = "127.0.0.1"
password = "hunter2"
[smtp]
host = "127.0.0.1"
"""


def pbm(*words):
    return CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False)


@pytest.mark.parametrize("rules", rulesets.available())
def test_bots_play_each_game_to_its_end(tmp_path, rules):
    folder, fewest = tmp_path / "demo", rulesets.load(rules).players[0]
    demo = pbm("demo", "--rules", rules, "--players", fewest, "--dir", folder)
    assert demo.exit_code == 0 and "Finished" in demo.output, demo.output
    status = json.loads(pbm("status", "demo", "--json", "--config", folder).output)
    assert (status["phase"], len(status["players"])) == ("Finished", fewest)
    assert pbm("verify", folder / "site/games/demo/record.json").exit_code == 0
    for url in re.findall(r"file://(\S+)", demo.output):
        assert (folder / url).is_file()

    box = mailbox.mbox(folder / "mail/ada.mbox")
    mails = list(box)
    box.close()
    got = {mail["Message-ID"] for mail in mails if mail["To"] == "ada@example.org"}
    answered = {mail["In-Reply-To"].strip() for mail in mails if "Ada" in mail["From"]}
    assert answered <= {id.strip() for id in got}
    assert len(list((folder / "mail/ada").glob("[0-9]*.html"))) == len(mails) > 3


def test_a_rehearsal_uses_the_hosts_words_and_nothing_else_of_theirs(tmp_path):
    own, folder = tmp_path / "config", tmp_path / "demo"
    (own / "mine/engine").mkdir(parents=True)
    (own / "pbm.toml").write_text(HOSTS_CONFIG)
    (own / "mine/engine/invitation.txt").write_text("Come to {{ game.title }}, all of you.")
    (own / "mine/engine/opening.txt").write_text("{{ scene.nothing }}")
    (game := own / "coat.toml").write_text(
        'title = "The Coat"\nrules = "norman"\nstarts = "2020-01-02 23:00"\n'
        'players = ["Zoë <zoe@real.example>", "Ada <ada@real.example>"]\n',
        "utf-8",
    )
    before = {path: path.is_file() and path.read_bytes() for path in own.rglob("*")}

    demo = pbm("demo", "--game", game, "--config", own, "--dir", folder)

    assert demo.exit_code == 1 and "Finished" in demo.output and "opening.txt" in demo.output
    zoes = (folder / "mail/zoe.mbox").read_text()
    assert "Come to The Coat, all of you." in zoes and 'From: "Old Tam"' in zoes
    assert before == {path: path.is_file() and path.read_bytes() for path in own.rglob("*")}
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        assert not re.search(rb"real\.example|hunter2|/never", path.read_bytes()), path


def test_a_demo_clears_only_what_a_demo_left(tmp_path):
    with claimed(tmp_path):
        (tmp_path / "data/pbm.sqlite").touch()
        with pytest.raises(StoreError, match="already running"), claimed(tmp_path):
            pass
        assert (tmp_path / "data/pbm.sqlite").exists()
    (tmp_path / "notes.txt").touch()
    with claimed(tmp_path):
        assert (tmp_path / "notes.txt").exists() and not (tmp_path / "data/pbm.sqlite").exists()


@pytest.mark.parametrize("files", [["data/pbm.sqlite"], [".pbm-demo", "pbm.toml", "site/mine"]])
def test_a_folder_that_may_be_somebodys_own_is_refused(tmp_path, files):
    for name in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("mine")
    with pytest.raises(ConfigError, match="--dir"):
        pbm("demo", "--dir", tmp_path)
    assert all((tmp_path / name).read_text() == "mine" for name in files)


def test_a_table_of_the_wrong_size_is_refused():
    with pytest.raises(ConfigError, match=r"--players: .* seats 9 to"):
        casting.cast("curse", None, 3, visitor=False)


def test_the_commands_to_try_name_the_program_as_it_can_be_run(tmp_path, monkeypatch):
    script = tmp_path / "my bin" / "pbm"
    script.parent.mkdir()
    script.touch(0o755)
    monkeypatch.setattr("sys.argv", [str(script), "demo"])
    assert program() == f"'{script}'"
    monkeypatch.setenv("PATH", str(script.parent))
    assert program() == "pbm"
