"""Games of Mafia with no mail: with chosen roles, or with a random set-up and options."""

from collections import Counter
from random import Random
from unittest.mock import patch

from pbm.api import REFEREE, Entrant, SettingError
from pbm.rules.mafia import Mafia
from pbm.rules.mafia.powers import ORDERED
from pbm.rules.mafia.roles import BUILT_IN
from pbm.rules.mafia.scenario import Scenario
from pbm.rules.mafia.setups import NAMED, SIZES
from pbm.rules.mafia.theme import THEMES
from tests.rules.table import NAMES, Table, read_settings

SEATS = [*NAMES, "Yuri"]
OPTIONS = {
    "theme": list(THEMES),
    "open_setup": [True, False],
    "first_phase": ["Day", "Night"],
    "votes": ["changeable", "final"],
    "majority_ends_day": [True, False],
    "tie": ["nobody", "dice"],
    "reveal": ["role", "side", "nothing"],
    "dead_talk": ["graveyard", "public", "none"],
    "whispers": [True, False],
}


def with_theme_file(keys):
    return keys | {"theme": THEMES.get(theme := keys.get("theme", "mafia"), theme)}


def settings(**keys):
    return read_settings(Mafia.settings, with_theme_file(keys))


def dealing(roles):
    """Deal these roles, in seat order."""
    return patch(
        "pbm.rules.mafia.deal.deal_roles",
        lambda _, seats, *__: dict(zip(seats, roles, strict=True)),
    )


class MafiaTable(Table):
    def __init__(self, players, seed="seed", **keys):
        entrants = [Entrant(name) for name in SEATS[:players]]
        rules = Mafia().tailored(settings(**keys))
        super().__init__(rules, players, seed, entrants, **with_theme_file(keys))

    def say(self, seat, text):
        [verdict] = self.send(seat, text)
        return verdict

    def votes(self, **targets):
        for voter, target in targets.items():
            assert self.say(voter, f"VOTE {target}").ok

    def day(self, victim):
        self.votes(**{victim: victim})
        return self.expire()

    def night(self, **mails):
        """Play a Night with these orders, after a Day with no vote if need be."""
        if self.wait.timer == "day":
            self.expire()
        for seat, text in mails.items():
            verdicts = self.send(seat, text)
            assert verdicts and all(verdict.ok for verdict in verdicts)
        return self.expire()

    def remove(self, seat):
        return self.step({"kind": "remove", "seat": seat})

    def status(self, spoilers=False):
        return self.rules.status(self.state, self.names, spoilers)

    @property
    def dead(self):
        return list(self.view().dead)

    @property
    def winner(self):
        return self.status().game["winner"]

    @property
    def points(self):
        return self.rules.outcome(self.state).points

    def words(self, template, block=None, **variables):
        return " ".join(self.mail(template, block, **variables).text.split())

    def told(self, event):
        """An event as its readers get it."""
        if event.telling in ("news", "notice"):
            return self.words("news.txt", event.type, **event.data)
        return self.words(f"letters/{event.type}.txt", **event.data)

    def rulebook(self):
        from pbm.engine.commands.rulebook import write
        from pbm.render import Templates, plain_text

        return " ".join(plain_text(write(Templates(), self.rules)).split())


def town(players=9, keys=None, **roles):
    """Those who are not named are Townies."""
    keys = {"roles": dict(Counter(roles.values())), **(keys or {})}
    with dealing([roles.get(seat, "Townie") for seat in SEATS[:players]]):
        return MafiaTable(players, **keys)


def the(events, type):
    [data] = [event.data for event in events if event.type == type]
    return data


def answer(events, seat):
    [data] = [each.data for each in events if (each.type, each.audience) == ("result", seat)]
    return data["answer"]


def random_game(random, sizes=SIZES):
    """A size and keys that `pbm check` would pass."""
    while True:
        players = random.choice(sizes)
        keys = {key: random.choice(values) for key, values in OPTIONS.items()}
        if (kind := random.random()) < 0.2:
            keys["setup"] = random.choice(list(NAMED))
            players = NAMED[keys["setup"]].players
        elif kind < 0.9:
            keys["own_roles"] = {name: _own_role(random) for name in ("Sheriff", "Witch")}
            pack = random.choices([*BUILT_IN, *keys["own_roles"]], k=random.randint(1, players - 1))
            keys["roles"] = dict(Counter([*pack, "Goon"]))
        try:
            if not Scenario(settings(**keys)).misfit(players):
                return players, keys
        except SettingError:
            continue


def _own_role(random):
    powers = random.sample([name for name in ORDERED if name != "kill"], random.randint(1, 3))
    limits = {"shots": 2, "nights": random.choice(["odd", "even"]), "appears": "Mafia"}
    return {
        "side": random.choice(["Town", "Town", "Mafia", "Alone"]),
        "powers": powers + random.choice([[], [], ["bulletproof"], ["mason"], ["jester"]]),
        **dict(random.sample(sorted(limits.items()), random.randint(0, 3))),
    }


def bot_game(seed, sizes=SIZES):
    """In every other one the host removes, revives, replaces and voids."""
    random = Random(seed)
    players, keys = random_game(random, sizes)
    table = MafiaTable(players, f"game {seed}", **keys)
    for _ in range(seed % 2 * 4):
        if table.wait is None or table.wait.over:
            break
        seat, other = random.sample(table.view().living, 2)
        if table.wait.timer == "day":
            table.order(seat, "vote", target=other)
            table.order(REFEREE, "void", voter=random.choice([seat, other]))
        for kind in random.sample(["remove", "revive", "handover", "expire"], 2):
            if table.wait:
                table.step({"kind": kind} if kind == "expire" else {"kind": kind, "seat": other})
    return table.play_out()
