"""Tables for the Curse's tests, with the roles put where a test wants them."""

from random import Random

from pbm.api import REFEREE, SECRET, fact
from pbm.rules.curse import AdvancedCurse, Curse, TableCurse
from pbm.rules.curse.roles import ROLES
from tests.rules.table import Table

# As the rulebook gives them.
VOTE_EXAMPLES = (
    "I'm voting for Bob.",
    "My vote goes to Bob.",
    "I vote for Bob because he is too quiet.",
)


class CurseTable(Table):
    def redeal(self, **roles):
        """Give these seats these roles, and make the rest Warriors."""
        roles = {seat: roles.get(seat, "Warrior") for seat in self.seats}
        puppets = [seat for seat in self.seats if ROLES[roles[seat]].puppet]
        self.rules.apply(self.state, fact("dealt", SECRET, roles=roles, puppets=puppets))
        return self

    def all_speak(self):
        for seat in self.seats:
            self.step({"kind": "posted", "seat": seat})
        return self

    def say(self, seat, text):
        """The verdict on a mail with one order."""
        [verdict] = self.send(seat, text)
        return verdict

    def vote(self, target, *voters):
        for voter in voters:
            assert self.order(voter, "vote", target=target).ok

    def day(self, victim):
        """Play a Day in which `victim` has the only real vote."""
        self.vote(victim, victim)
        return self.expire()

    def night(self, victim, **mails):
        """Play a Night in which all Puppets attack `victim`, and these seats send these orders."""
        self.vote(victim, *[seat for seat in self.state.puppets if seat in self.state.active])
        for seat, text in mails.items():
            assert self.say(seat, text).ok
        return self.expire()

    def drink(self, seat):
        assert self.order(seat, "drink").ok
        return self.last

    def summon(self, seat):
        return self.step({"kind": "remove", "seat": seat})

    def those(self, state):
        return [seat for seat, now in self.view().states.items() if now == state]

    def status(self, spoilers=False):
        return self.rules.status(self.state, self.names, spoilers)

    @property
    def outcome(self):
        return self.rules.outcome(self.state)

    def letter(self, event):
        """All that a private mail shows: how it is sent, its subject, its text and its HTML."""
        name = f"letters/{event.type}.txt"
        body = self.mail(name, **event.data, reader=event.audience)
        subject = self.page(name, **event.data, reader=event.audience).subject
        return event.telling, subject, body.text, body.html

    def words(self, template, block=None, **variables):
        return " ".join(self.mail(template, block, **variables).text.split())


def basic(players=9, **options):
    """Ada and Bram are Puppets, Cleo is the Visionary, and all have posted."""
    table = CurseTable(Curse(), players, **options)
    return table.redeal(Ada="Puppet", Bram="Puppet", Cleo="Visionary").all_speak()


def advanced(seed="seed", **roles):
    """The same, among twelve, with these roles as well."""
    table = CurseTable(AdvancedCurse(), 12, seed)
    roles = {"Ada": "Puppet", "Bram": "Puppet", "Cleo": "Visionary", **roles}
    return table.redeal(**roles).all_speak()


def round_a_table(players=8, **options):
    table = CurseTable(TableCurse(), players, **options)
    return table.redeal(Ada="Puppet", Bram="Puppet", Cleo="Visionary").all_speak()


def at_night(table):
    """End Day 1 with the last seat Paralyzed."""
    table.day(table.seats[-1])
    return table


def the(events, type):
    [event] = [event for event in events if event.type == type]
    return event.data


def mail_to(events, seat):
    return [event for event in events if event.audience == seat and event.telling != "silent"]


def answer(events, seat):
    [result] = mail_to(events, seat)
    return result.data["answer"]


def play_with_mishaps(table):
    """Let bots finish a game in which players also forget, drink, leave and have votes voided."""
    random, rules = Random(table.seed), table.rules
    for _ in range(200):
        if table.wait is None:
            return table
        for seat in random.sample(table.seats, len(table.seats)):
            luck = random.random()
            if luck < 0.15 or rules.removed(table.state, seat):
                continue
            for text in rules.bot(table.state, seat, table.names, random):
                assert all(verdict.ok for verdict in table.send(seat, text)), text
            if luck > 0.99:
                table.summon(seat)
            elif luck > 0.98 and table.wait.timer != "awards":
                table.order(seat, "drink")
            elif luck > 0.97 and table.wait.timer != "awards":
                table.order(REFEREE, "void", voter=seat)
        wait = table.wait
        table.expire()
        assert not table.same_wait(wait)
    raise AssertionError("the game did not end")
