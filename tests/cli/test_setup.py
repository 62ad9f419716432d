import re
from datetime import UTC, datetime, timedelta

import pytest
import typer
from typer.testing import CliRunner

from pbm import rulesets
from pbm.cli import setup
from pbm.config import ConfigError, Contact, load_config, load_game
from tests.config.files import config_in

GMAIL = ("--address", "st@gmail.com", "--host", "Zed <zed@example.org>")

app = typer.Typer()
for command in (setup.init, setup.new, setup.systemd):
    app.command()(command)


def pbm(*args, input=""):
    result = CliRunner().invoke(app, args, input=input, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PBM_CONFIG", raising=False)
    return tmp_path / "config"


@pytest.fixture
def config(folder):
    folder.mkdir()
    return config_in(folder)


def test_init_by_flags_keeps_the_password_in_a_private_file(folder):
    output = pbm("init", *GMAIL, input="abcd efgh\n")
    config = load_config(folder / "pbm.toml")
    assert config.hosts == (Contact("Zed", ("zed@example.org",)),)
    assert (config.smtp.host, config.smtp.secret()) == ("smtp.gmail.com", "abcd efgh")
    assert (folder / "password").stat().st_mode & 0o777 == 0o600
    assert "abcd" not in output + config.path.read_text()
    assert "pbm check --live" in output


def test_init_at_a_terminal_asks_again_after_a_slip(folder, monkeypatch):
    monkeypatch.setattr(setup, "_at_terminal", lambda: True)
    answers = ["st@example", "st@example.org", "st@example.org", "zed@example.org", "other",
               "imap.example.org", "smtp.example.org:465", "hunter2"]  # fmt: skip
    output = pbm("init", input="\n".join(answers) + "\n")
    assert "is not an address" in output and "own mailbox" in output and "hunter2" not in output
    smtp = load_config(folder / "pbm.toml").smtp
    assert (smtp.port, smtp.security, smtp.secret()) == (465, "tls", "hunter2")


def test_init_with_no_password_says_where_it_goes(tmp_path):
    output = pbm("init", *GMAIL, "--config", "my own")
    assert f"Put the mailbox's password in {tmp_path}/my own/password" in output
    assert "pbm new echoes --config 'my own'" in output


def test_init_for_outlook_takes_a_token_command(folder):
    flags = ("init", *GMAIL, "--provider", "outlook")
    with pytest.raises(ConfigError, match="give --password-command"):
        pbm(*flags)
    assert not folder.exists()
    pbm(*flags, "--password-command", 'echo "token"')
    smtp = load_config(folder / "pbm.toml").smtp
    assert (smtp.auth, smtp.secret()) == ("xoauth2", "token")


def test_init_overwrites_nothing(config):
    before = config.path.read_text()
    with pytest.raises(ConfigError, match="exists"):
        pbm("init", *GMAIL)
    assert config.path.read_text() == before
    config.path.unlink()
    config.path.with_name("password").write_text("old")
    pbm("init", *GMAIL, input="new\n")
    assert load_config(config.path).imap.secret() == "old"


def test_new_writes_what_was_asked_and_says_that_it_opens_the_game(config):
    output = pbm("new", "Echoes", "--title", 'The "Cave"', "--starts", "Jan 7 2099 11pm",
                 "--timezone", "london", "--player", "José <jose@example.org>")  # fmt: skip
    [path] = config.games_dir.iterdir()
    game = load_game(path, config)
    assert (game.id, game.title, game.registration) == ("echoes", 'The "Cave"', "closed")
    assert game.starts == datetime(2099, 1, 7, 23, tzinfo=UTC)
    assert [player.name for player in game.players] == ["José"]
    assert "opens the game" in output
    with pytest.raises(ConfigError, match="exists"):
        pbm("new", "echoes")
    assert load_game(path, config) == game


@pytest.mark.parametrize("rules", rulesets.available())
def test_new_shows_each_setting_with_a_default_that_can_be_uncommented(config, rules):
    pbm("new", "first", "--rules", rules)
    path = config.games_dir / "first.toml"
    game, text = load_game(path, config), path.read_text()
    assert game.starts - datetime.now(UTC) > timedelta(days=6)
    for setting in rulesets.load(rules).settings:
        assert setting.help.split()[0] in text
        assert f"# {(setting.example or setting.key + ' = ').splitlines()[0]}" in text
        if setting.example:
            added = load_game(path, config, f"{path.read_text()}{setting.example}\n".encode())
            assert added.settings[setting.key] != game.settings[setting.key]
        elif not setting.file:
            text = re.sub(f"(?m)^# ({setting.key} = )", r"\1", text)
    assert load_game(path, config, text.encode()).settings == game.settings


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["../up"], "the game's id"),
        (["x", "--rules", "chess"], "--rules: "),
        (["x", "--starts", "2001-01-01"], "has passed"),
        (["x", "--player", "a@example.org"], "Give a name too"),
        (["x", "--player", "A <a@example.org>", "--player", "B <a@example.org>"], "is taken"),
    ],
)
def test_new_writes_nothing_faulty(config, args, words):
    with pytest.raises(ConfigError, match=words):
        pbm("new", *args)
    assert list(config.path.parent.iterdir()) == [config.path]


def test_systemd_prints_what_it_would_write(config, tmp_path):
    printed = pbm("systemd", "--user")
    assert "systemctl --user enable --now" in pbm("systemd", "--user", "--dir", "units")
    units = sorted((tmp_path / "units").iterdir())
    assert [unit.name for unit in units] == [
        "pbm-backup.service",
        "pbm-backup.timer",
        "pbm.service",
    ]
    assert all(unit.read_text() in printed for unit in units)
    assert f"/pbm run --config {config.path}\n" in printed
