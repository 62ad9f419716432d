"""One game against Dovecot, in which the real process is killed again and again."""

import time
from collections import Counter
from contextlib import closing
from random import Random

from pbm.cli.running import RETRY
from pbm.config import load_config
from pbm.engine.context import Context
from pbm.store import open_store
from tests.faults import oracle
from tests.faults.install import Install, eventually
from tests.faults.players import HOUR, MINUTE, SECOND, Players, write_game
from tests.faults.stand_ins import Weather
from tests.faults.wire import Wire
from tests.servers import proxy, smtp_sink

MOST_ROUNDS = 1000


class Killing:
    def __init__(self, seed, most, provider=None, limit=""):
        self.random, self.most, self.limit = Random(seed), most, limit
        self.weather, self.provider = Weather(Random(f"weather {seed}")), provider
        self.kills = Counter()  # by command, and by the work that was cut short
        self.doubts, self.totals = 0, {}

    def play(self, folder, dovecot, game):
        """`game` is its rules, players and keys. Returns what the oracle finds wrong."""
        with proxy(dovecot.port) as self.line, smtp_sink() as sink:
            install = self.install = Install(folder, dovecot, sink, self.line.port)
            install.configure(smtp=self.limit)
            wire = self.wire = Wire(install, self.weather, self.provider)
            write_game(folder, *game)
            invitations, config = self._round(), load_config(install.config)
            with closing(open_store(config.data_dir)) as store:
                players = self.players = Players(self.random, Context(config, store))
                players.look(install.now, invitations)
                if not self._play_out():
                    return [f"stuck in {players.game.phase}"]
                if self.provider:
                    players.told_late = wire.smtp.told_late
                    self.doubts += wire.smtp.repeated_notices()
                self.totals = players.totals()
                (sound,) = store.db.execute("PRAGMA integrity_check").fetchone()
                return oracle.faults(players, self.doubts) + [sound] * (sound != "ok")

    def _play_out(self):
        install, players = self.install, self.players
        for _ in range(MOST_ROUNDS):
            if players.finished and not self.wire.smtp.notices and players.drained(install.now):
                return True
            self._pass_time()
            while self.kills.total() < self.most and self.random.random() < 0.7:
                if not (self._work() and self._kill()):
                    break
            players.look(install.now + MINUTE, self._round())
        return False

    def _round(self):
        self.install.now += MINUTE
        result = self.install.pbm("run", "--once")
        assert result.code == 0 or (result.code == RETRY and (self.provider or self.limit)), result
        return self.wire.new_mail()

    def _pass_time(self):
        install, players = self.install, self.players
        end = players.next_deadline(install.now) or install.now + HOUR
        halfway = end - install.now > 8 * HOUR and self.random.random() < 0.5
        times = [end - 2 * HOUR if halfway else end + 20 * SECOND]
        times += [each.at for each in self.wire.smtp.notices]
        if players.context.store.outbox.owed():
            times.append(install.now + self.random.choice([2, 25, 240]) * MINUTE)
        install.now = max(install.now, min(times))
        for letter in players.write(install.now + 5 * MINUTE):  # the process's clock runs on
            install.deliver(letter)
        self.wire.deliver()

    def _work(self):
        """The first of a round's stages that has something left to do."""
        players, store = self.players, self.players.context.store
        deadline, now = players.game.deadline, self.install.now
        waiting = store.received.waiting()
        ready = [m for m in waiting if m.arrived < min(now, deadline or now)]
        if players.read() + len(waiting) < len(players.letters) or ready:
            return "intake"
        if deadline and deadline < now:
            return "resolution"
        return "sending" if store.outbox.owed() else None

    def _kill(self):
        """False if the process had nothing left to do by then."""
        install, random, line = self.install, self.random, self.line
        command = random.choice(["run", "run --once"])
        sent, calls = self.wire.offered + random.randint(1, 8), install.sink.connections
        line.traffic.clear()
        # Timed from a sign of work, since a kill during the imports would prove nothing.
        polling = (lambda: line.traffic, 0.05)
        polled = (lambda: any(b"STATUS" in data and b"Trash" in data for data in line.traffic), 0.3)
        sending = (lambda: self.wire.offered >= sent, 0.004)
        sign, spread = random.choice([polling, polled, polled, sending])
        with install.spawn(*command.split()) as process:
            eventually(lambda: line.traffic or process.poll() is not None)
            latest = time.monotonic() + 1
            eventually(lambda: sign() or time.monotonic() > latest)
            time.sleep(random.random() * spread)
            running = process.poll() is None
            assert running or process.returncode in (0, RETRY), process.stderr.read()
        self.players.look(install.now, self.wire.new_mail())
        self.doubts += (called := install.sink.connections > calls)
        work = running and self._work()
        if work == "sending" and not called:  # the mail may only be waiting for its time
            return False
        if work:
            self.kills[command, work] += 1
        return bool(work)
