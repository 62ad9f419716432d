"""Speed beside GNU Mailman 3 and the bare SMTP floor, and growth: `python -m benchmarks.speed`.

It needs Dovecot, takes about a quarter of an hour, and prints the tables of docs/speed.md.
"""

import argparse
import compileall
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import psutil

from benchmarks.install import PLAYERS, Install
from benchmarks.mailman import Mailman
from benchmarks.sink import Sink, floor, post
from tests.rules.table import NAMES
from tests.servers import Dovecot, dovecot

READERS = PLAYERS - 1  # nobody is sent their own post
POSTS = 200
SAMPLES = 11
MIB = 2**20


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def busy(process: psutil.Process, seconds: float) -> float:
    """The share of one core that it uses."""

    def used() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in family(process))

    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def latency(sink: Sink, copies: int, send: Callable[[int], float]) -> float:
    times = []
    for number in range(1, SAMPLES + 1):
        time.sleep(0.3 + random.random())  # out of step with any polling
        wanted = sink.count + copies
        began = send(number)
        times.append(sink.reaches(wanted) - began)
    return median(times)


def contest(sink: Sink, who: Install | Mailman, one: Callable[[int], float]) -> list[float]:
    """Latency, rate, memory and start-up."""
    before, began = sink.count, time.monotonic()
    with who.running() as process:
        start = sink.reaches(before + 1) - began
        sink.reaches(before + READERS)
        while busy(process, 1) > 0.2:
            pass
        memory = sum(each.memory_full_info().pss for each in family(process)) / MIB
        delay = latency(sink, READERS, one)
        wanted = sink.count + POSTS * READERS
        began = who.post(range(100, 100 + POSTS))
        rate = POSTS * READERS / (sink.reaches(wanted) - began)
        time.sleep(1)
        assert sink.count == wanted
    return [delay, rate, memory, start]


def status(install: Install, programs: list[Path]) -> None:
    """Each program opens the game in a data folder of its own, since their formats may differ."""
    folders = {each: install.folder.with_name(f"status{n}") for n, each in enumerate(programs)}
    times: dict[Path, list[float]] = {program: [] for program in programs}
    for program, folder in folders.items():
        shutil.copytree(install.folder, folder, ignore=shutil.ignore_patterns("data*"))
        subprocess.run([program, "run", "--once", "--config", folder], check=True)
    for _ in range(SAMPLES):
        for program, folder in folders.items():  # in turn, so that they meet the same load
            began = time.monotonic()
            subprocess.run([program, "status", "--config", folder], check=True, capture_output=True)
            times[program].append(time.monotonic() - began)
    row("pbm status", "s")
    for program in programs:
        row(program, f"{median(times[program]):.3f}")


def beside_mailman(folder: Path, imap: Dovecot, sink: Sink, venv: Path | None, alone: bool) -> None:
    floors = [
        f"{median(floor(sink, READERS) for _ in range(SAMPLES)):.3f}",
        f"{POSTS * READERS / floor(sink, POSTS * READERS):.0f}",
        *("", ""),
    ]
    pbm = Install(folder / "one", imap, sink, games=1, overdue=False)
    pbm.post([0])
    ours = contest(sink, pbm, lambda number: pbm.announced(pbm.mail(number, post(number))))
    theirs = [float("nan")] * len(ours)
    if not alone:
        mailman = Mailman(folder, sink, READERS, venv)
        theirs = contest(sink, mailman, lambda number: mailman.post([number]))
    works = ("one post, s", f"{POSTS} posts, copies/s", "memory, MiB", "start, s")
    row("work", "pbm", "Mailman", "floor", "times better")
    for work, mine, peer, least in zip(works, ours, theirs, floors, strict=True):
        better = mine / peer if "copies" in work else peer / mine
        row(work, f"{mine:.3g}", f"{peer:.3g}", least, f"{better:.1f}")


def grown(folder: Path, imap: Dovecot, sink: Sink, games: int, posts: int, old: int) -> None:
    install = Install(folder / f"g{games}p{posts}o{old}", imap, sink, games, True, posts)
    with imap.client(install.mailbox) as client:
        client.select()  # makes the folders
    for number in range(old):
        path = imap.maildir(install.mailbox) / "cur" / f"{number}.old:2,S"
        path.write_text(f"From: a@example.org\nSubject: {number}\n\nOld.\n")
        os.utime(path, (1e9, 1e9))
    wanted, began = sink.count + games * PLAYERS, time.monotonic()
    with install.running() as daemon:
        results = sink.reaches(wanted) - began
        while busy(daemon, 1) > 0.2:
            pass
        status = Path(f"/proc/{daemon.pid}/status").read_text()
        peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
        vote = latency(sink, 1, lambda n: install.announced(install.mail(n, f"VOTE {NAMES[0]}")))
        idle = busy(daemon, 60)
    row(games, posts, old, f"{results:.1f}", f"{peak:.0f}", f"{vote * 1000:.0f}", f"{idle:.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["speed", "status", "growth"])
    parser.add_argument("--alone", action="store_true", help="leave Mailman out")
    parser.add_argument("--other", type=Path, help="another pbm program, to time its status too")
    parser.add_argument("--mailman", type=Path, help="a venv that has it; default: install it")
    parser.add_argument("--pipelining", action="store_true", help="the SMTP server offers it")
    options = parser.parse_args()
    sink = Sink(options.pipelining)
    compileall.compile_dir(Path(__file__).parents[1] / "pbm", quiet=1)  # as an installer does
    with tempfile.TemporaryDirectory() as name, dovecot() as imap:
        if options.only in (None, "speed"):
            beside_mailman(Path(name), imap, sink, options.mailman, options.alone)
        if options.only in (None, "speed", "status"):
            programs = [Path(sys.executable).with_name("pbm"), *filter(None, [options.other])]
            status(Install(Path(name) / "asked", imap, sink, games=1, overdue=False), programs)
        if options.only in (None, "growth"):
            row("games", "posts", "old mails", "results, s", "peak MiB", "a vote, ms", "idle CPU")
            for size in [(1, 0, 0), (1, 2000, 0), (1, 0, 50_000), (100, 0, 0), (1000, 0, 0)]:
                grown(Path(name), imap, sink, *size)


if __name__ == "__main__":
    main()
