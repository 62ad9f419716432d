"""One game against Dovecot, in which the real process is killed again and again."""

import time
from collections import Counter
from contextlib import closing
from random import Random

from pbm.config import load_config
from pbm.engine.context import Context
from pbm.store import open_store
from tests.faults import oracle
from tests.faults.install import Install, eventually
from tests.faults.players import HOUR, MINUTE, SECOND, Players, write_game
from tests.servers import proxy


class Killing:
    def __init__(self, seed, most):
        self.random, self.most = Random(seed), most
        self.kills = Counter()  # by command, and by the work that was cut short
        self.doubts = 0

    def play(self, folder, dovecot, sink, rules="curse", count=9):
        """Returns what the oracle finds wrong."""
        with proxy(dovecot.port) as self.line:
            install = self.install = Install(folder, dovecot, sink, self.line.port)
            write_game(folder, rules, count, 'day_length = "24h"\nnight_length = "12h"')
            invitations, config = install.round(), load_config(install.config)
            with closing(open_store(config.data_dir)) as store:
                players = self.players = Players(self.random, Context(config, store))
                players.look(install.now, invitations)
                while not players.finished:
                    self._pass_time()
                    while self.kills.total() < self.most and self.random.random() < 0.7:
                        if not (self._work() and self._kill()):
                            break
                    players.look(install.now + MINUTE, install.round())
                (sound,) = store.db.execute("PRAGMA integrity_check").fetchone()
                return oracle.faults(players, self.doubts) + [sound] * (sound != "ok")

    def _pass_time(self):
        install, players = self.install, self.players
        end = players.next_deadline(install.now) or install.now + HOUR
        halfway = end - install.now > 8 * HOUR and self.random.random() < 0.5
        install.now = end - 2 * HOUR if halfway else end + 20 * SECOND
        for letter in players.write(install.now + 5 * MINUTE):  # the process's clock runs on
            install.deliver(letter)

    def _work(self):
        """The first of a round's stages that has something left to do."""
        players, store = self.players, self.players.context.store
        deadline, now = players.game.deadline, self.install.now
        (stored,) = store.db.execute("SELECT count(*) FROM letters").fetchone()
        waiting = [m for m in store.received.waiting() if not deadline or m.arrived < deadline]
        if stored < len(players.letters) or waiting:
            return "intake"
        if deadline and deadline < now:
            return "resolution"
        return "sending" if store.outbox.owed() else None

    def _kill(self):
        """False if the process had nothing left to do by then."""
        install, random, line = self.install, self.random, self.line
        command = random.choice(["run", "run --once"])
        sent, calls = len(install.sink.mails) + random.randint(1, 8), install.sink.connections
        line.traffic.clear()
        # Timed from a sign of work, since a kill during the imports would prove nothing.
        polling = (lambda: line.traffic, 0.05)
        polled = (lambda: any(b"STATUS" in data and b"Trash" in data for data in line.traffic), 0.3)
        sending = (lambda: len(install.sink.mails) >= sent, 0.004)
        sign, spread = random.choice([polling, polled, polled, sending])
        with install.spawn(*command.split()) as process:
            eventually(lambda: line.traffic or process.poll() is not None)
            latest = time.monotonic() + 1
            eventually(lambda: sign() or time.monotonic() > latest)
            time.sleep(random.random() * spread)
            running = process.poll() is None
            assert running or process.returncode == 0, process.stderr.read()
        self.players.look(install.now, install.new_mail())
        self.doubts += install.sink.connections > calls
        if work := running and self._work():
            self.kills[command, work] += 1
        return bool(work)
