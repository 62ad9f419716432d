"""Nothing that docs/stable.md offers may disappear."""

import re
from pathlib import Path

import pytest
import typer

from pbm import api, rulesets
from pbm.cli.commands import app
from pbm.config import account, game, install, roster
from pbm.engine.commands import COMMANDS, execute
from pbm.engine.game import points
from pbm.render import Templates
from pbm.reports import export

PAGE = (Path(__file__).parents[2] / "docs" / "stable.md").read_text("utf-8")
VARIANTS = {"curse": ["curse", "curse-advanced", "curse-table"]}


def offered(heading):
    """Each row's names in backticks, by its first cell."""
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = re.findall(r"(?m)^\| (.+?) \|(.*)\|$", section)[1:]
    assert rows
    return {re.sub(r"`|,.*", "", first): set(re.findall("`(.+?)`", rest)) for first, rest in rows}


def test_commands():
    commands = typer.main.get_command(app).commands
    options = {
        name: {flag for each in command.params for flag in each.opts if flag.startswith("--")}
        for name, command in commands.items()
    }
    listed = offered("Commands")
    assert options == {
        n: flags | ({"--config"} if n != "verify" else set()) for n, flags in listed.items()
    }


@pytest.mark.parametrize(("where", "keys"), offered("Config keys").items())
def test_config_keys(where, keys):
    files = {
        "pbm.toml": install.KEYS,
        "[imap]": account.KEYS,
        "[smtp]": install.SENDING,
        "games/ID.toml": game.KEYS,
        "[[players]]": roster.KEYS,
    }
    if where in files:
        assert keys == set(files[where])
    for rules in map(rulesets.load, [] if where in files else VARIANTS.get(where, [where])):
        assert keys <= {rules.referee, *(s.key for s in (*rules.settings, *rules.player_settings))}


@pytest.mark.parametrize(("who", "orders"), offered("Orders").items())
def test_orders(who, orders):
    tables = [[execute.YES, *(command.form for command in COMMANDS.values())]]
    if who not in ("players", "hosts"):
        tables = [rulesets.load(name).forms for name in VARIANTS.get(who, [who])]
    for forms in tables:
        patterns = [pattern for form in forms for pattern in form.patterns]
        assert {o for o in orders if any(re.match(rf"{o}\b", p) for p in patterns)} == orders


@pytest.mark.parametrize(
    ("rules", "size"), [("curse", 9), ("mafia", 5), ("belmain", 2), ("norman", 3)]
)
def test_json_fields(world, rules, size):
    fields, status = offered("JSON fields"), world.start(size, rules).status()
    assert fields["status"] | fields[rules] <= {
        *status,
        *(f"players.{k}" for k in status["players"][0]),
    }
    assert fields["export"] <= set(export.export(world.context, world.game))
    assert fields["league"] <= set(points.Standing.__dataclass_fields__)


def test_template_variables(world, monkeypatch):
    given, render = {}, Templates.render

    def spy(self, name, variables, **more):
        given[name] = set(variables)
        return render(self, name, variables, **more)

    monkeypatch.setattr(Templates, "render", spy)
    world.start(extra='digest_time = "08:00"').run()
    world.send("Ada", "A heron.")
    world.run()
    world.run("01-10 20:00")
    for name, variables in offered("Template variables").items():
        assert variables | {"game"} <= given[name]


def test_python_names():
    assert set().union(*offered("Python").values()) == set(api.__all__) <= set(vars(api))


def test_hooks():
    defined = {*vars(api.Ruleset), *api.Ruleset.__annotations__}
    listed = set().union(*offered("Hooks").values(), offered("Not offered")["Ruleset"])
    assert listed == {n for n in defined if n[0] != "_"}


@pytest.mark.parametrize(
    ("name", "count"), [("Form", 15), ("Setting", 5), ("Wait", 6), ("Status", 2), ("Verdict", 5)]
)
def test_no_field_is_offered_by_accident(name, count):
    """The offered ones come first, since a ruleset may give them by position."""
    fields = list(getattr(api, name).__dataclass_fields__)
    assert set(fields[count:]) == offered("Not offered").get(name, set())
