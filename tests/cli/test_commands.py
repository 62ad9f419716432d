"""The commands that a host types while a game runs."""

import json
from datetime import UTC, datetime

import pytest


def flat(text):
    return " ".join(text.split())


def test_check_prints_the_calendar_and_changes_nothing(world, pbm):
    world.write_game()
    assert "Night 1 ends Mon 11 Jan, 11:00 PM CST" in flat(pbm("check").out)
    assert world.context.store.games.ids() == []


@pytest.mark.parametrize(
    ("edit", "words"),
    [({"extra": 'dedline = "22:00"'}, "deadline"), ({"rules": "curse-advanced"}, "after the deal")],
)
def test_check_names_a_fault_and_its_fix(world, pbm, edit, words):
    world.start().write_game(**edit)
    fault = pbm("check", code=2).err
    assert "cave.toml" in fault and words in fault and "Traceback" not in fault


@pytest.mark.parametrize(
    ("limit", "words"), [(9000, "as it comes"), (500, "waits about 1"), (60, "DO NOT fit")]
)
def test_check_forecasts_the_send_limit(world, pbm, limit, words):
    world.configure(smtp=f"daily_limit = {limit}")
    world.write_game(14)
    assert words in " ".join(pbm("check").out.split())


def test_check_live_mails_the_box_and_reports_the_servers_id(pbm, world):
    world.now = datetime.now(UTC)
    assert "post-office.test" in pbm("check", "--live").out


def test_a_broken_template_is_named_by_check_and_gives_way_at_run_time(world, pbm):
    (world.folder / "mine" / "engine").mkdir(parents=True)
    (world.folder / "mine" / "engine" / "digest.txt").write_text("You are a {{ role }}.")
    world.configure(top='templates_dir = "mine"')
    world.start()
    assert "digest.txt" in pbm("check", code=2).err
    sent = world.run("01-08 18:00")
    assert "In the cave" in sent.one("Ada").text and "digest.txt" in sent.one("host").text


def test_status_keeps_roles_back_unless_asked(world, pbm):
    world.start().ask("Ada", "VOTE Bram")
    shown = pbm("status").out
    assert "Day 1, until Sun 10 Jan" in shown and "Ada → Bram" in shown and "Puppet" not in shown
    assert "Puppet" in pbm("status", "cave", "--spoilers").out
    assert json.loads(pbm("status", "cave", "--json").out) == world.status()
    assert "cave" in pbm("status", "caev", code=2).err
    assert world.run() == []


def test_spoilers_for_a_host_who_plays_are_announced(world, pbm):
    world.configure(hosts=["Ivo"])
    world.start()
    assert "told that you looked" in pbm("status", "cave", "--spoilers").err
    assert len(world.run().readers("asked to see its secrets")) == 9


def test_a_hosts_order_is_answered_in_the_terminal_and_sent_by_the_next_round(world, pbm):
    world.start()
    assert "Mon 11 Jan" in flat(pbm("host", "cave", "extend", "24h").out)
    assert "Ada" in world.run().readers("more time")
    assert "not paused" in pbm("host", "cave", "RESUME", code=2).err


def test_explain_gives_the_arrival_the_text_and_the_rule(world, pbm):
    world.start().send("Ada", "VOTE Bram", when="01-10 23:00:04")
    world.send("Bram", "A heron.")
    world.resolve()
    told = flat(pbm("explain", "cave", "ada").out)
    assert "Sun 10 Jan 23:00:04 CST" in told and "VOTE Bram" in told and "too_late" in told
    assert "heron" not in told


def test_a_record_waits_for_the_end_and_verify_names_what_differs(world, pbm):
    world.start()
    assert "waits for the end" in pbm("export", "cave", code=2).err
    first, second = world.names(role="Puppet")
    world.send(first, f"FORGE TEAM {second}: Write to me@example.net")
    world.send(first, f"WHISPER {second}: A heron.")
    world.send(first, "TEAM A crane.")
    world.send(first, f"VOTE {first}")
    world.resolve()
    world.host(f"SUMMON {second}")
    world.run()
    world.resolve()
    text, file = pbm("export", "cave").out, world.folder / "record.json"
    assert "Write to" in text and not any(word in text for word in ("@", "heron", "crane"))
    file.write_text(text)
    assert world.game.commitment in pbm("verify", "record.json").out

    def tampered(change):
        change(record := json.loads(text))
        file.write_text(json.dumps(record))
        return pbm("verify", "record.json", code=1).err

    label = json.loads(text)["steps"][0]["draws"][0][0]
    assert label in tampered(lambda record: record["steps"][0]["draws"][0].__setitem__(2, 99))
    assert "SHA-256" in tampered(lambda record: record.update(seed="other"))
    assert "The result" in tampered(lambda record: record["result"].update(winner="Puppets"))
    assert "can't be played again" in tampered(lambda record: record.pop("steps"))
    assert json.loads(pbm("league", "--json").out)[0]["points"] >= 3


def test_a_backup_to_a_name_with_a_slash_makes_that_folder(world, pbm):
    pbm("backup", "copies/")
    assert len(list((world.folder / "copies").glob("pbm-*.backup"))) == 1


def test_version(pbm):
    assert pbm("--version").out.startswith("pbm 1.")
