"""Whole tables under a send limit: what waits, what doesn't, and what people are told."""

from statistics import median

import pytest

from tests.engine.outgoing.traffic import DAY, HOUR, MINUTE, Season
from tests.world import at

ADA, BRAM, CLEO = (Season.address("g0", name) for name in ("Ada", "Bram", "Cleo"))


async def morning(folder, sizes=(9,), limit=500):
    season = Season(folder, sizes, limit)
    await season.begin()
    await season.until(at("01-09 09:00"))
    return season


def to(mails, address):
    return [" ".join(mail.text.split()) for mail in mails if mail.to == address]


def open_signup(season, folder):
    (folder / "games/next.toml").write_text('title = "Next"\nstarts = 2027-01-20T23:00:00\n')
    season.cycle.files.look()


async def answer_to(season, sender, text, answers=True):
    season.mail(sender, text, answers and season.newest[sender])
    return " ".join(to(await season.round(), sender))


async def test_a_lively_day_and_its_night_fit_the_limit(tmp_path):
    season = Season(tmp_path, [14])
    await season.begin()
    await season.until(at("01-09 00:00"))  # after an idle day, the evening's room is at most risk
    await season.play(days=2, posts=60)
    talk = season.of("post", "vote")
    assert median(each.delay for each in talk) < 25 and max(each.delay for each in talk) < 75
    assert all(each.reached_all < each.deadline for each in talk)
    assert {each.delay for each in season.of("whisper", "team")} == {0}
    assert all(each.receipt == each.at for each in season.of("vote", "order"))
    assert 400 < season.busiest_day() <= 500


async def test_a_batch_shows_the_tally_and_keeps_its_word_about_the_next(tmp_path):
    season = await morning(tmp_path, limit=150)
    for _ in range(6):
        await answer_to(season, ADA, "SAY Listen.")
    await answer_to(season, ADA, "VOTE Cleo")
    before = len(season.mailbox.sent)
    while not to(season.mailbox.sent[before:], BRAM):
        await season.until(season.now + 5 * MINUTE)
        await season.round()
    await answer_to(season, ADA, "SAY A heron.")
    await season.until(at("01-09 17:00"))
    first, second = (mail for mail in season.mailbox.sent[before:] if mail.to == BRAM)
    promised = f"due Sat 9 Jan, {season.context.game('g0').calendar.local(second.at):%-I:%M %p}"
    assert "The vote so far" in first.text and promised in " ".join(first.text.split())


async def test_a_flood_slows_only_its_sender_who_is_told_once_and_loses_nothing(tmp_path):
    season = await morning(tmp_path, limit=200)
    for number in range(120):
        season.mail(ADA, f"WHISPER Bram: Secret {number}.")
    await season.round()
    assert "is counted" in await answer_to(season, ADA, "VOTE Cleo")
    assert "is counted" in await answer_to(season, CLEO, "VOTE Ada")
    season.mail(CLEO, "WHISPER Bram: A heron.")
    assert "heron" in " ".join(to(await season.round(), BRAM))
    await season.until(season.now + 8 * HOUR)
    heard = to(season.mailbox.sent, BRAM)
    assert [" ".join(heard).count(f"Secret {number}.") for number in range(120)] == [1] * 120
    assert len(heard) < 70
    assert " ".join(to(season.mailbox.sent, ADA)).count("going out slowly") == 1
    assert "You have voted" in await answer_to(season, ADA, "STATUS")


async def test_bare_receipts_go_first_and_then_team_lines_are_merged_as_forgeries_are(tmp_path):
    season = await morning(tmp_path, limit=150)
    game = season.context.game("g0")
    names = {seat: Season.address("g0", holder.name) for seat, holder in game.holders.items()}
    puppet, mate = (names[seat] for seat in game.play.state.puppets[:2])
    forger = next(names[seat] for seat in names if seat not in game.play.state.puppets)
    assert "On a busy day" in await answer_to(season, puppet, "TEAM First.")
    for number, sender in enumerate([*names.values()] * 6):
        await answer_to(season, sender, f"WHISPER {game.holders[f's{number % 7 + 1}'].name}: Hm.")
    await season.until(season.now + HOUR)
    before = len(season.mailbox.sent)
    for bird in ("heron", "crane"):
        season.mail(puppet, f"TEAM A {bird}.")
        season.mail(forger, f"FORGE TEAM {puppet.partition('.')[0]}: A {bird}.")
    await season.round()
    sent = season.mailbox.sent[before:]
    [real] = to(sent, mate)
    assert "heron" in real and "crane" in real and real.count("Answer this mail") == 1
    assert real in to(sent, forger) and not to(sent, puppet)


@pytest.mark.parametrize("limit", [500, None])
async def test_spam_gets_few_answers_and_holds_up_no_joiner_and_no_receipt(tmp_path, limit):
    season = await morning(tmp_path, limit=limit)
    open_signup(season, tmp_path)
    for number in range(200):
        season.mail(f"spam{number}@example.org", "Cheap watches.")
    season.mail("victim@example.org", "JOIN next AS Victim", proof="fail")
    await season.round()
    assert "Welcome, Zoe" in await answer_to(season, "zoe@example.org", "JOIN next AS Zoe", None)
    assert "is counted" in await answer_to(season, ADA, "VOTE Bram")
    season.now += 7 * HOUR
    await season.until(season.now + 2 * DAY)
    readers = [mail.to for mail in season.mailbox.sent]
    assert sum(each.startswith("spam") for each in readers) == 10
    assert "victim@example.org" not in readers


@pytest.mark.parametrize("limit", [500, None])
async def test_a_rush_to_sign_up_costs_two_mails_each_and_holds_up_no_game(tmp_path, limit):
    season = await morning(tmp_path, limit=limit)
    open_signup(season, tmp_path)
    for number in range(40):
        name = f"Guest{chr(97 + number % 26)}{chr(97 + number // 26)}"
        sender = f"guest{number}@example.org"
        assert f"Welcome, {name}" in await answer_to(season, sender, f"JOIN next AS {name}", None)
    season.mail(ADA, "VOTE Bram", season.newest[ADA])
    assert len({mail.to for mail in await season.round()}) == 9
    await season.until(season.now + DAY)
    assert sum(mail.to.startswith("guest") for mail in season.mailbox.sent) <= 80
    assert "Guestnb has signed up" in " ".join(to(season.mailbox.sent, "guest0@example.org"))


def test_the_host_hears_once_that_talk_is_hours_behind_and_status_shows_it(world, pbm):
    world.configure(smtp="daily_limit = 60")
    world.start()
    for hour in range(10, 17):
        world.send("Ada", f"It is {'ding ' * hour}o'clock.")
        world.run(f"01-08 {hour}:00")
    [alert] = world.sent.to("host", private=True)
    assert "hours behind" in alert.text and "DELIVERY daily" in alert.text
    said = pbm("status").out
    assert " of 60 counted in the last 24 hours" in said and "wait for the next batch" in said
