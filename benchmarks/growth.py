"""What a mail costs as a game grows, and what large mail leaves on the disk.

    python -m benchmarks.growth [POSTS...]

See docs/storage.md.
"""

import sys
import time
from contextlib import closing
from email.message import EmailMessage
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.sink import post
from pbm.api import news
from pbm.engine.context import Context
from pbm.reports.site import write_site
from pbm.service.site_keeper import Keeper
from tests.rules.table import NAMES
from tests.world import World

TRIES = 9


def milliseconds(work):
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def pages(world, sizes):
    world.configure('site_dir = "site"')
    context = world.start().context
    world.send("Ada", post(0))
    world.run()
    sample = context.store.events.public(world.id)[-1].event
    keeper = Keeper(context)

    def once():
        Keeper(Context(context.config, context.store, context.clock)).refresh({world.id})

    def after_a_post(work):
        world.send(NAMES[len(world.game.chronicle.numbers) % 9], post(world.game.last_event))
        world.run()
        return milliseconds(work)

    ways = {
        "daemon": lambda: keeper.refresh({world.id}),
        "run --once": once,
        "full rebuild": lambda: write_site(context, world.folder / "rebuilt", [world.id]),
    }
    for size in sizes:
        with context.transaction():  # straight into the log, since mailing them would take minutes
            game = world.game
            for number in range(len(game.chronicle.numbers), size):
                context.record(game, news("posted", **sample.data | {"text": post(number)}))
            for seat in game.seats:
                context.store.people.prefer(game.id, seat, told=game.last_event)
        keeper.refresh({world.id})
        for name, work in ways.items():
            cost = median(after_a_post(work) for _ in range(TRIES))
            print(f"{size} posts, {name}: {cost:.0f} ms of CPU for the pages")


def large_mail(world):
    def kilobytes():
        return sum(path.stat().st_size for path in (world.folder / "data").iterdir()) // 1000

    world.start().restart()  # which folds SQLite's log into the file
    before, mail = kilobytes(), EmailMessage()
    mail.set_content("Look at this!")
    mail.add_attachment(Random(0).randbytes(14_600_000), "image", "jpeg", filename="photo.jpg")
    raw = mail.as_bytes()
    for number in range(10):
        world.deliver(f"stranger{number}", raw, None, "hello")
    world.run()
    print(f"Ten mails of {len(raw) / 1e6:.0f} MB: data_dir went from {before} to {kilobytes()} kB")


def main(sizes):
    for measure in (lambda world: pages(world, sizes), large_mail):
        with TemporaryDirectory() as folder, closing(World(Path(folder))) as world:
            measure(world)


if __name__ == "__main__":
    main([*map(int, sys.argv[1:])] or [500, 5000])
