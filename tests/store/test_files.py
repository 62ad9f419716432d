"""Damage, backups and erasure, as a host meets them."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.faults.players import HOUR, STARTS, write_game


def status(install):
    return json.loads(install.pbm("status", "cave", "--json", "--spoilers").out)


def pragma(path, setting):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA {setting}")


def overwrite(path, start, end):
    content = path.read_bytes()
    path.write_bytes(content[:start] + b"\xa5" * (end - start) + content[end:])


DAMAGE = {
    "is missing": lambda path: path.unlink(),
    "is empty": lambda path: path.write_bytes(b""),
    "is damaged": lambda path: overwrite(path, 0, 100),
    "damaged": lambda path: overwrite(path, 3 * 4096, 5 * 4096),
    "damaged (": lambda path: path.write_bytes(path.read_bytes()[:40_000]),
    "does not hold pbm's data": lambda path: pragma(path, "application_id = 7"),
    "Install a newer pbm": lambda path: pragma(path, "user_version = 999"),
}


@pytest.mark.parametrize("words", DAMAGE)
def test_unusable_storage_is_refused_and_a_backup_mends_it(install, words):
    install.deal()
    before, backup = status(install), install.folder / "copy"
    assert install.pbm("backup", backup).code == 0
    DAMAGE[words](install.database)
    left = install.database.exists() and install.database.read_bytes()
    for command in (["run", "--once"], ["run"], ["status"], ["check"], ["backup", backup]):
        result = install.pbm(*command)
        assert result.code == 1 and words in result.err and "pbm restore" in result.err, command
    assert (install.database.exists() and install.database.read_bytes()) == left
    assert install.new_mail() == []

    assert "the games carry on" in install.pbm("restore", backup).out
    assert install.round() == [] and status(install) == before
    kept = [path.read_bytes() for path in install.database.parent.glob("replaced-*/pbm.sqlite")]
    assert kept == ([] if left is False else [left])


def test_a_lost_data_folder_does_not_deal_the_game_again(install):
    install.deal()
    shutil.rmtree(install.database.parent)
    [alert] = install.round(STARTS + 25 * HOUR)
    assert alert.to == "host@example.org" and "pbm restore" in alert.text


def test_a_restore_from_before_the_deal_deals_the_same(install):
    write_game(install.folder, "curse-table", 5)
    install.round()
    install.pbm("backup", install.folder / "copy")
    install.round(STARTS + HOUR)
    dealt = status(install)
    assert install.pbm("restore", install.folder / "copy").code == 0
    assert status(install)["phase"] == "Registration"
    install.round()
    assert dealt["phase"] == "Day 1" and status(install) == dealt


def test_a_restore_with_later_mail_pauses_and_lists_it(install):
    install.deal()
    install.pbm("backup", install.folder / "copy")
    install.reply("Ada", "VOTE Bram")
    install.round()
    before = status(install)

    result = install.pbm("restore", install.folder / "copy")
    assert "paused" in result.out and "Thu 1 Feb, 11:01 PM UTC  ada@example.org" in result.out
    install.round(STARTS + 200 * HOUR)
    assert status(install) == before | {"paused": True, "deadline": None}
    assert install.got("Edda", "brought back from a backup")
    assert install.pbm("host", "cave", "RESUME").code == 0
    install.round()
    assert status(install)["deadline"] > install.now.isoformat()


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 99])
def test_a_bad_backup_replaces_nothing(install, content):
    install.deal()
    before, backup = install.database.read_bytes(), install.folder / "copy"
    if content is not None:
        backup.write_bytes(content)
    result = install.pbm("restore", backup)
    assert result.code == 1 and "backup" in result.err
    assert install.database.read_bytes() == before


def test_a_folder_keeps_the_newest_backups(install):
    install.round()
    (folder := install.folder / "backups").mkdir()
    for _ in range(16):
        install.now += HOUR
        install.pbm("backup", folder)
    copies = sorted(folder.iterdir())
    assert len(copies) == 14 and copies[-1].name == "pbm-20240202-040100.backup"
    assert copies[-1].stat().st_mode & 0o077 == 0


def test_forget_leaves_no_byte_of_the_address(install):
    def holders(address):
        files = install.database.parent.iterdir()
        return [path.name for path in files if address in path.read_bytes().lower()]

    install.deal()
    for number in range(5):
        install.reply("Ada", f"WHISPER Bram: {'hello ' * number}")
        install.reply("Bram", "STATUS")
    install.reply("Bram", "WHISPER Cleo: write to Ada@example.org")
    install.round()
    assert install.pbm("forget", "ada@example.org").code == 2 and holders(b"ada@example.org")
    install.pbm("host", "cave", "REPLACE Ada WITH Zoe <zoe@example.org>")
    install.round()
    with closing(sqlite3.connect(install.database)) as daemon:  # keeps the log file alive
        daemon.execute("SELECT * FROM meta").fetchall()
        assert install.pbm("forget", "Ada@example.org").code == 0
        assert holders(b"ada@example.org") == [] and holders(b"bram@example.org")
    install.reply("Zoe", "VOTE Bram")
    install.round()
    assert status(install)["votes"] == {"Zoe": "Bram"}
