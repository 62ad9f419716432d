"""How long talk waits under Gmail's limit, over a week of play: `python -m benchmarks.talk`."""

import argparse
import asyncio
import tempfile
from pathlib import Path
from statistics import median

from tests.engine.outgoing.traffic import DAY, FIRST_MIDNIGHT, MINUTE, Season

LIMIT = 500
WAKING_MINUTES = 15 * 60


def best_gap(season):
    """The minutes between even batches, if each day with posts gave them all that its other mail
    leaves of the limit. No scheduler that keeps an even gap does better."""
    readers, gaps = sum(map(len, season.games.values())), []
    for day in {(each.at - FIRST_MIDNIGHT) // DAY for each in season.of("post")}:
        sent = [copy for copy in season.mailbox.sent if (copy.at - FIRST_MIDNIGHT) // DAY == day]
        other = sum("table talk" not in copy.headers["Subject"] for copy in sent)
        gaps.append(WAKING_MINUTES / ((LIMIT - other) / readers + 1))  # the digest is one more
    return median(gaps), max(gaps)


def row(season):
    talk, team = season.of("post", "vote"), season.of("team")
    waits = [each.delay for each in talk]
    usual, longest = best_gap(season)
    return [
        f"{median(waits):.0f} / {max(waits):.0f}",
        f"{usual / 2:.0f} / {longest:.0f}",
        sum(each.reached_all >= each.deadline for each in talk),
        f"{max(each.delay for each in season.of('whisper')):.0f}",
        f"{median(each.delay for each in team):.0f}; "
        f"{sum(each.reached_all >= each.deadline for each in team)}",
        f"{max((each.receipt - each.at) / MINUTE for each in season.of('vote', 'order')):.0f}",
        season.busiest_day(),
    ]


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", default=["9", "14", "22", "12+12"])
    parser.add_argument("--posts", nargs="+", type=int, default=[60, 200])
    parser.add_argument("--seeds", nargs="+", type=int, default=[1])
    parser.add_argument("--days", type=int, default=7)
    given = parser.parse_args()
    print(
        "| players | posts a day | a post: median / worst | even batches at best | unseen at the "
        "deadline | worst whisper | team line: median; late | worst receipt | most in 24 h |\n"
        + "|---" * 9
        + "|"
    )
    for table in given.tables:
        for posts in given.posts:
            for seed in given.seeds:
                with tempfile.TemporaryDirectory() as folder:
                    season = Season(Path(folder), [*map(int, table.split("+"))], LIMIT, seed)
                    await season.begin()
                    await season.play(given.days, posts)
                print("|", " | ".join(map(str, [table, posts, *row(season)])), "|", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
