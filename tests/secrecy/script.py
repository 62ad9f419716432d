"""A generated game of the Curse: one public history, and two sets of secrets that both fit it.

Ada and Bram have the same role and send the same mail in both. Cleo sends the same mail too, but
her role differs. Everybody else's secret mail differs.
"""

from dataclasses import dataclass
from random import Random

from pbm import rulesets
from pbm.rules.curse.deal import puppet_count, special_counts
from pbm.rules.curse.roles import ROLES, SENTINEL, SPECIAL
from tests.rules.table import NAMES

READERS = ("Ada", "Bram", "Cleo")

# What a mail answers.
OPENING, LAST_OPENING, CARD, PRIVATE, NOTHING = "opening", "last opening", "card", "private", None
BOUNCE = "a bounce of the newest private mail"


@dataclass(frozen=True)
class Script:
    rules: str
    seed: int
    names: list[str]
    deals: tuple[dict[str, str], dict[str, str]]
    victims: list[str]  # by Day and by Night in turn; the last one ends both games


def generate(rules, players, seed, most_phases=99):
    random, names, variant = Random(seed), NAMES[:players], rulesets.load(rules).variant
    bram = ("Warrior", "Visionary", "Puppet")[seed % 3]
    while True:
        deals = [_deal(random, variant, names, bram) for _ in range(2)]
        order = random.sample(names, players)
        if bram == "Puppet":  # he knows his team, so only the others can change places
            loyal = [name for name in names[2:] if not ROLES[deals[0][name]].puppet]
            roles = random.sample([deals[0][name] for name in loyal], len(loyal))
            deals[1] = deals[0] | dict(zip(loyal, roles, strict=True))
        first, second = (_until_won(deal, order) for deal in deals)
        # A partner's fall and a Stalwart's escape are public, and would part the two histories.
        plain = all(
            not ROLES[deal[name]].partner and deal[name] != "Stalwart"
            for deal in deals
            for name in first
        )
        fits = first == second and 2 < len(first) <= most_phases
        if fits and plain and deals[0]["Cleo"] != deals[1]["Cleo"]:
            return Script(rules, seed, names, tuple(deals), first)


def _deal(random, variant, names, bram):
    pack = ["Visionary", *["Puppet"] * puppet_count(variant, len(names))]
    if variant == "advanced":
        pack[-1] = SENTINEL.name if len(pack) > 4 else pack[-1]
        for role in random.sample(SPECIAL, random.choice(special_counts(len(names)))):
            pack += filter(None, [role.name, role.partner])
    pack += ["Warrior"] * (len(names) - len(pack))
    pack.remove("Warrior")
    pack.remove(bram)
    return dict(zip(names, ["Warrior", bram, *random.sample(pack, len(pack))], strict=True))


def _until_won(deal, order):
    for fallen in range(len(order)):
        puppets = sum(ROLES[deal[name]].puppet for name in order[fallen:])
        if not 0 < 2 * puppets < len(order) - fallen:
            return order[:fallen]


class Phase:
    """The mail of one Day or Night, as (sender, text, what it answers)."""

    def __init__(self, script, number):
        self.script, self.number = script, number
        self.night, self.victim = number % 2 == 1, script.victims[number]
        self.active = [name for name in script.names if name not in script.victims[:number]]
        self.others = [name for name in script.names if name not in READERS]

    def common(self, random):
        """What is sent in both games."""
        mails = [(name, "SAY I trust nobody.", OPENING) for name in random.sample(self.active, 2)]
        if not self.night:
            for place, name in enumerate(random.sample(self.active, len(self.active))):
                target = (
                    self.victim if place <= len(self.active) / 2 else random.choice(self.active)
                )
                # On Day 1 all vote, or the silent would be Summoned.
                if target == self.victim or self.number == 0 or random.random() < 0.5:
                    mails.append((name, f"It has to be done.\nVOTE {target}", OPENING))
        mails.append(("Cleo", "WHISPER Bram: Are you with me?", NOTHING))
        for name in READERS:
            orders = self._night_orders(random, self.victim, "Ada")
            own = [*orders, *orders[:1], "STATUS", "HELP", "HISTORY", "TEAM Anybody?", "VISION Zed"]
            mails += [(name, text, NOTHING) for text in random.sample(own, 4)]
            mails += [(name, orders[0], OPENING)] * self.night
        return mails

    def secret(self, random, deal):
        """What is sent in one game alone."""
        puppets = [name for name in self.others if ROLES[deal[name]].puppet]
        mails = [(name, f"VOTE {self.victim}", OPENING) for name in puppets if self.night]
        for _ in range(random.choice((3, 12, 24))):
            name, other = random.sample(self.others, 2)
            target = self.victim if name in puppets else random.choice(self.active)
            texts = [
                *self._night_orders(random, target, other),
                *("STATUS", "HELP", "HISTORY", "ROLE", "TIMEZONE Asia/Tokyo", "Is it me?"),
                *(f"PARALYZE {target}x", f"PARALIZE {target}", f"WHISPER {other}: Trust me."),
                *(f"FORGE ROLE Puppet WITH {other}", f"FORGE VISION {other} IS Puppet"),
                f"FORGE TEAM {other}: Tonight, then.",
            ]
            rest = [(f"SHOW {other}", CARD), *[("", BOUNCE)] * 2]
            if not (name in puppets and deal["Bram"] == "Puppet"):  # or he would rightly hear it
                texts.append("TEAM Who is next?")
                rest.append(("Agreed, then.", PRIVATE))
            if self.night:
                rest += [(f"{target} tonight", OPENING), (f"VOTE {target}", OPENING)]
                texts.append(f"VOTE {target}x")
            if self.number:
                rest.append((f"VOTE {target}", LAST_OPENING))
            mails.append((name, *random.choice([(text, NOTHING) for text in texts] + rest)))
        return mails

    def as_much(self, random, side):
        """The same secret mail in both games, but for the readers of whispers. Under a send limit
        the amount of mail is no secret; what it costs in each role, and who reads it, still are."""
        deals = self.script.deals
        puppets = [name for name in self.others if any(ROLES[d[name]].puppet for d in deals)]
        mails = [(name, f"VOTE {self.victim}", OPENING) for name in puppets if self.night]
        for _ in range(random.choice((6, 24))):
            name = random.choice(self.others)
            others = [each for each in self.others if each != name]
            reader = others[(random.randrange(len(others)) + side) % len(others)]
            texts = [
                *self._night_orders(random, self.victim, others[0]),
                *("STATUS", "ROLE", f"FORGE VISION {reader} IS Puppet"),
                *(f"FORGE TEAM {reader}: Tonight, then.", f"WHISPER {reader}: Trust me."),
            ]
            if not (name in puppets and deals[0]["Bram"] == "Puppet"):
                texts += ["TEAM Who is next?"] * 5
            mails.append((name, random.choice(texts), NOTHING))
        return mails

    def stragglers(self, random):
        """Night votes that come just after dawn, and answer nothing."""
        if self.night or self.number == 0:
            return []
        texts = ("VOTE {}", "VOTE {}x", "I think I'll vote for {}?")
        return [
            (name, random.choice(texts).format(random.choice(self.active)), NOTHING)
            for name in random.sample(self.others, 2)
        ]

    def _night_orders(self, random, target, seen):
        # A power that shielded the victim or bound Bram would rightly show.
        first, second = random.sample([n for n in self.others if n != self.victim], 2)
        orders = [f"PARALYZE {target}", f"VISION {seen}"]
        if self.script.rules == "curse-advanced":
            orders += [f"POWER {first}", f"POWER {first} AND {second}"]
        return orders
