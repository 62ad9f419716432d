"""The planner, on its own."""

from dataclasses import replace
from random import Random

from pbm.engine.outgoing.planner import Plan, Table
from tests.engine.outgoing.traffic import DAY, HOUR, MINUTE
from tests.world import at

NOW = at("01-10 12:00")
BUSY = Table("cave", seats=14, readers=14, posts_an_hour=8)


def plan(*tables, limit=500, spent=()):
    return Plan(limit, NOW, spent, 0, tables)


def gap(table, *others, **facts):
    return plan(table, *others, **facts).gap(table)


def test_room_is_kept_for_a_bulletin_unless_older_mail_rolls_off_first():
    table = replace(BUSY, bulletins=[(NOW + 11 * HOUR, 30)])
    assert plan(table, spent=[(NOW - HOUR, 460)]).room == 10
    assert plan(table, spent=[(NOW - 20 * HOUR, 460)]).room == 40


def test_a_limit_too_small_for_the_bulletins_leaves_a_quarter_for_receipts():
    assert plan(replace(BUSY, bulletins=[(NOW + HOUR, 90)]), limit=40).room == 10


def test_a_quiet_table_gets_talk_as_it_comes():
    assert not gap(replace(BUSY, posts_an_hour=0.5)) and gap(BUSY) > 30 * MINUTE


def test_sleeping_hours_and_daily_readers_leave_more_for_the_rest():
    assert gap(replace(BUSY, awake=frozenset(range(12, 24)))) < 0.6 * gap(BUSY)
    assert gap(replace(BUSY, readers=7)) < 0.6 * gap(BUSY)


def test_busy_games_share_alike_and_a_silent_one_takes_little():
    other = replace(BUSY, id="other")
    assert gap(BUSY, other) == gap(other, BUSY) > 2 * gap(BUSY)
    assert gap(BUSY, replace(other, posts_an_hour=0)) < 0.6 * gap(BUSY, other)


def test_batches_come_oftener_before_a_deadline_and_never_after_the_last_call():
    def wait(left):
        table = replace(BUSY, deadline=NOW + left)
        return plan(table).next_batch(table, 14) - NOW

    assert wait(2 * HOUR) < 0.75 * wait(10 * HOUR)
    assert wait(30 * MINUTE) == 16 * MINUTE


def test_following_the_plan_never_passes_the_limit_nor_holds_up_a_bulletin():
    for seed in range(6):
        random, spent = Random(seed), []
        limit, size = random.randrange(150, 900), random.randrange(5, 24)
        dusks = [NOW + 11 * HOUR + day * DAY for day in range(3)]
        now = due = NOW
        while now < dusks[1] + HOUR:
            coming = [(dusk, 2 * size) for dusk in dusks if now <= dusk <= now + DAY]
            table = replace(BUSY, seats=size, readers=size, bulletins=coming)
            today = Plan(limit, now, spent, 0, [table])
            if now in dusks:
                spent = [*spent, (now, 2 * size)]
            elif now >= due and today.fits_batch(table, size):
                spent = [*spent, (now, size)]
                due = replace(today, spent=spent).next_batch(table, size)
            assert sum(cost for when, cost in spent if when > now - DAY) <= limit
            now += 10 * MINUTE
        kept = 5 * size + today.cushion  # for private mail, of which there is none here
        assert sum(cost for when, cost in spent if when > now - DAY) > 0.5 * (limit - kept)
