"""Plays a script twice, side by side, and finds the first thing that tells the two games apart."""

import difflib
import io
import logging
from contextlib import closing, nullcontext, redirect_stdout
from datetime import timedelta
from random import Random
from unittest.mock import patch

from pbm.cli import tables
from pbm.service.site_keeper import Keeper
from tests.secrecy import script as scripts
from tests.secrecy.rigging import deal_roles, new_world, number_mail_from, on_the_wire, open_game
from tests.world import address

MINUTE = timedelta(minutes=1)
ROUNDS = (0.01, 0.3, 0.31, 0.6, 0.85, 0.99)  # as shares of a phase
PACES = ("", 'day_length = "24h"\nnight_length = "12h"')


class Leak(AssertionError):
    pass


def compare(folder, script, daily_limit=None, host_plays=True):
    """Raises Leak, whose message begins with the channel."""
    with (
        new_world(folder / "one") as one,
        new_world(folder / "other") as other,
        closing(Twin(one, script, 0, daily_limit, host_plays).play()) as first,
        closing(Twin(other, script, 1, daily_limit, host_plays).play()) as second,
    ):
        for ours, theirs in zip(first, second, strict=True):
            for channel, seen in ours.items():
                if seen != theirs[channel]:
                    lines = difflib.unified_diff(seen.split("\n"), theirs[channel].split("\n"))
                    raise Leak(f"{channel}, at {one.now}:\n" + "\n".join(lines)[:3000])
        assert one.names(state="active") == other.names(state="active")
        assert one.game.phase == other.game.phase == "Awards"


class Twin:
    def __init__(self, world, script, side, daily_limit, host_plays):
        self.world, self.script, self.host_plays = world, script, host_plays
        self.deal = script.deals[side]
        self.side, self.limited = side, daily_limit is not None
        self.public = Random(script.seed)
        self.private = Random(f"{script.seed} {0 if self.limited else side}")
        limit = f"daily_limit = {daily_limit}" if daily_limit else ""
        world.configure('site_dir = "site"', limit, hosts=["Ada" if host_plays else "host"])
        self.keeper, self.stamps, self.openings, self.rounds = Keeper(world.context), {}, [], 0

    def play(self):
        """Yields all that can be seen after each round, until the one that reveals the roles."""
        world, script = self.world, self.script
        extra = f'delivery = "{self.public.choice(("instant", "hourly"))}"\n'
        extra += self.public.choice(PACES)
        yield self.watch(open_game, world, script.seed, script.names, script.rules, extra=extra)
        yield self.watch(deal_roles, world, self.deal)
        for number in range(len(script.victims)):
            while not self.all_have_the_opening():  # a tight limit holds it up
                yield self.round(world.now + 60 * MINUTE, [], [])
            phase, began, deadline = scripts.Phase(script, number), world.now, world.game.deadline
            self.openings.append({name: self.opening_to(name) for name in script.names})
            common = self.spread(phase.common(self.public), self.public)
            if self.limited:
                secret = self.spread(phase.as_much(self.private, self.side), self.private)
            else:
                secret = self.spread(phase.secret(self.private, self.deal), self.private)
            secret[0] += phase.stragglers(self.private)
            for share, *mails in zip(ROUNDS, common, secret, strict=True):
                yield self.round(began + (deadline - began) * share, *mails)
            late = [(name, f"PARALYZE {phase.victim}", scripts.OPENING) for name in phase.others]
            dusk = self.round(deadline + 2 * MINUTE, [], self.private.sample(late, 2))
            assert phase.victim in world.names(state="paralyzed")
            if number + 1 < len(script.victims):
                yield dusk

    def all_have_the_opening(self):
        game = self.world.game
        return not self.world.context.store.outbox.untried(game.id, "opening", game.turn)

    def opening_to(self, name):
        phase = self.world.game.phase
        return next(m for m in self.world.sent.to(name, private=False) if phase in m.subject)

    def spread(self, mails, random):
        rounds = [[] for _ in ROUNDS]
        for mail in mails:
            random.choice(rounds).append(mail)
        return rounds

    def round(self, when, common, secret):
        """The two kinds of mail arrive mixed, in the minute before."""
        self.rounds += 1
        for kind, (mails, random) in enumerate([(common, self.public), (secret, self.private)]):
            number_mail_from(self.world, self.rounds * 1000 + kind * 500)
            for mail in mails:
                self.world.now = when - timedelta(seconds=random.randrange(10, 60))
                self.send(*mail)
        self.world.now = when - MINUTE
        return self.watch(self.world.run)

    def send(self, name, text, answers):
        world = self.world
        private = answers in (scripts.BOUNCE, scripts.PRIVATE) and world.sent.to(name, True)[-1]
        if answers == scripts.BOUNCE:
            report = b"Content-Type: text/plain\n\nIt could not be delivered.\n\n" + private.raw
            headers = ["Return-Path: <>", f"X-Failed-Recipients: {address(name)}"]
            world.deliver("mailer-daemon@example.org", report, None, "Failure", headers=headers)
            return
        if answers == scripts.PRIVATE:
            threads = [m for m in world.sent.to(name, private=True) if "A voice in" in m.subject]
            parent = threads[-1] if threads else private
        elif answers == scripts.CARD:
            parent = world.tokens(name)[0]
        else:
            parent = answers and self.openings[-1 if answers == scripts.OPENING else -2][name]
        world.send(name, text, parent)

    def watch(self, play, *args, **kwargs):
        world, log, logger = self.world, io.StringIO(), logging.getLogger("pbm")
        with patch.object(logger, "handlers", [logging.StreamHandler(log)]):
            level = logger.level
            logger.setLevel(logging.DEBUG)
            sent = play(*args, **kwargs)
            self.keeper.refresh(world.cycle.tended)
            logger.setLevel(level)
        seen = {f"mail to {name}": self.mail(sent, name) for name in scripts.READERS}
        seen |= {"site": self.changed_pages(), "status": self.output(tables.status, as_json=True)}
        if self.host_plays:  # a host who only watches may know all
            seen["log"] = log.getvalue()
            seen["status"] += self.output(tables.status)
            seen["explain"] = self.output(tables.explain, world.id, last=15)
        return seen

    def mail(self, sent, name):
        mails = sent.to(name)
        if name == "Cleo":  # her role differs, and with it her card, her results and her team
            mails = [m for m in mails if m.headers["References"] and "A voice in" not in m.subject]
        return "\n".join(map(on_the_wire, mails))

    def changed_pages(self):
        """Each file that was written in this round, even with the same content."""
        site, before = self.world.folder / "site", self.stamps
        files = sorted(path for path in site.rglob("*") if path.is_file())
        self.stamps = {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in files}
        changed = [path for path in files if self.stamps[path] != before.get(path)]
        return "\n".join(f"{path.relative_to(site)}\n{path.read_text('utf-8')}" for path in changed)

    def output(self, command, *args, **kwargs):
        context = nullcontext(self.world.context)
        with (
            patch.object(tables, "open_context", lambda _: context),
            redirect_stdout(io.StringIO()) as out,
        ):
            command(*args, **kwargs)
        return out.getvalue()
