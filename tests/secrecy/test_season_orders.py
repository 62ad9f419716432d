"""The swap property for a season's orders: following, prods, catching up, moving and mending.

Ada is a host who plays. The other host holds no seat and looks at every secret.
"""

from datetime import timedelta
from random import Random

import pytest

from pbm.service.site_keeper import Keeper
from tests.secrecy.rigging import deal_roles, new_world, number_mail_from, on_the_wire, open_game
from tests.world import at

PLAYERS = ["Ada", "Bram", "Cleo", "Dov", "Edda", "Femi", "Gus", "Hana", "Ivo", "Jun"]
DEALS = (
    {"Cleo": "Puppet", "Dov": "Puppet", "Edda": "Visionary"},
    {"Femi": "Puppet", "Gus": "Puppet", "Dov": "Visionary"},
)
READERS = ("Ada", "Bram", "Bram2", "Sam", "Tom")
FILE = 'spectators = "open"\nregistration = "open"\nprod_after = "20h"\ndelivery = "daily"'
PUBLIC = [  # the hour, and its mail
    (10, [("Sam", "SPECTATE"), ("Zoe", "STANDBY AS Zoe"), ("Tom", "STANDBY AS Tom")]),
    (11, [("host", "SPECTATE ALL"), ("Bram", "SAY A heron."), ("Gus", "AWAY 1d")]),
    (12, [("Ada", "ROLES\nEXPLAIN Dov\nSPECTATE ALL\nPROD Dov\nSTATUS\nHELP\nSTORY A stoat.")]),
    (19, [("Ada", "REPLACE Dov"), ("Ada", "SUMMON Hana"), ("Ada", "REVIVE Hana")]),
    (21, [("Bram", "THREAD\nPOSTS Dov\nLEAGUE\nHELP ALL"), ("Sam", "THREAD ALL\nSTATUS")]),
    (30, [("Bram", "ADDRESS bram2@example.org")]),
    (31, [("Bram", "YES")]),
    (32, [("Bram2", "YES"), ("Ada", "DEADLINE Saturday 20:00")]),
    (36, []),
    (43, [(name, "VOTE Jun") for name in ("Ada", "Cleo", "Edda", "Femi", "Gus", "Hana")]),
    (45, []),
    (67, [("Sam", "HISTORY"), ("Tom", "STOP")]),
]
SECRET = ("TEAM Who?", "WHISPER host: Help.", "WHISPER Hana: Psst.", "THREAD", "POSTS Bram", "ROLE")


def seen_by_others(folder, side, limit):
    with new_world(folder) as world:
        world.configure('site_dir = "site"', limit, hosts=["Ada", "host"])
        keeper, seen = Keeper(world.context), []
        # Under a limit the amount of mail is no secret, so only the roles differ.
        random = Random(0 if limit else side)
        open_game(world, 0, PLAYERS, extra=FILE)
        world.send("Bram", "VOLUNTEER\nCHARACTERS")
        world.run()
        deal_roles(world, dict.fromkeys(PLAYERS, "Warrior") | DEALS[side])
        for hour, mails in PUBLIC:
            when = at("01-08 00:00") + timedelta(hours=hour)
            world.now = when - timedelta(minutes=5)
            number_mail_from(world, hour * 100)
            for name, text in mails:
                asked = world.sent.to(name)[-1] if text == "YES" else None
                world.send(name, text, asked)
            for name in random.sample(["Cleo", "Edda", "Femi", "Gus"], random.randrange(4)):
                world.send(name, random.choice(SECRET), None)
            if hour == 11 and (side or limit):  # from one who is otherwise silent until prodded
                for text in SECRET:
                    world.send("Ivo", text, None)
            world.send("host", random.choice(["ROLES", "EXPLAIN Cleo"]), None)
            world.now = when
            sent = world.run()
            keeper.refresh(world.cycle.tended)
            seen += [on_the_wire(mail) for name in READERS for mail in sent.to(name)]
            seen += [page.read_text() for page in sorted(folder.glob("site/games/*/*.html"))]
        for words in ("Are you still with us?", "Silent players", "A stoat.", "now comes here"):
            assert world.sent.readers(words) & set(READERS), words
        assert world.sent.readers("Written in private") == {"Host"}
        return seen


@pytest.mark.parametrize("limit", ["", "daily_limit = 300"])
def test_other_secrets_look_the_same(tmp_path, limit):
    one, other = (seen_by_others(tmp_path / str(side), side, limit) for side in (0, 1))
    assert one == other
