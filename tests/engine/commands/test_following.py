"""Spectators, a host who follows the game, and reading up on it."""

from pbm.engine.outgoing import quota

OPEN = 'spectators = "open"'


def test_a_spectator_gets_one_public_digest_a_day_and_has_no_voice(world):
    world.configure('site_url = "https://example.org/pbm"')
    world.start(extra=OPEN)
    assert "You are following" in world.ask("Sam", "SPECTATE", None).text
    world.send("Ada", "A heron.")
    world.send("Ada", "WHISPER Bram: A wren.")
    assert not world.run().to("Sam")
    digest = world.run("01-08 18:00").one("Sam", private=False)
    assert "#1 Ada" in digest.text and "heron" in digest.text and "wren" not in digest.text
    page = "https://example.org/pbm/games/cave/index.html"
    assert page in digest.text and f'href="{page}">{page}</a>' in digest.html
    for text in ("It was Ada.", "SAY Ada", "WHISPER Ada: hi", "WHISPER host: hi"):
        world.send("Sam", text, digest)
    assert world.run().readers() == {"Sam"}
    assert "heron" not in world.run("01-09 18:00").one("Sam").text
    assert "no longer follow" in world.ask("Sam", "STOP", digest).text
    assert not world.run("01-10 18:00").to("Sam")


def test_only_those_whom_the_file_allows_may_watch_or_read(world):
    world.start(extra='spectators = ["sam@example.org"]\nregistration = "open"')
    assert "not opened" in world.ask("Tom", "SPECTATE cave", None).text
    queued = world.ask("Tom", "STANDBY cave AS Tom", None)
    assert "not yours to give" in world.ask("Tom", "THREAD", queued).text
    welcome = world.ask("Sam", "SPECTATE cave", None)
    world.write_game()
    world.run()
    assert "not yours to give" in world.ask("Sam", "THREAD", welcome).text
    assert not world.run("01-08 18:00").to("Sam")


def test_spectators_have_a_share_of_the_limit_and_room_is_kept_for_it(world):
    world.configure(smtp="daily_limit = 100")
    world.start(extra=OPEN)
    spare = quota.plan(world.context, world.now).spare
    for number in range(7):
        world.send(f"Fan{number}", "SPECTATE cave", None)
    sent = world.run()
    assert (len(sent.readers("You are following")), len(sent.readers("no room"))) == (5, 2)
    assert quota.plan(world.context, world.now).spare == spare - 5
    for number in range(25):
        world.send(f"Fan{number % 5}", "THREAD", None)
    assert len(world.run()) == 3  # a tenth of the limit, less the seven answers above
    assert quota.plan(world.context, world.now).private == 0
    assert len(world.run("01-08 18:00").readers("digest for")) == 9 + 5


def test_the_end_of_a_game_reaches_a_spectator_once_the_limit_has_room(world):
    world.start(extra=OPEN).ask("Sam", "SPECTATE cave", None)
    world.host("CANCEL")
    assert "Ada" in world.run().readers("cancelled")
    world.configure(smtp="daily_limit = 30")
    assert not world.run("01-08 18:00").to("Sam")
    assert "Sam" in world.run("01-09 18:00").readers("cancelled")
    assert world.context.store.games.next_wake(world.now) is None


def test_a_host_with_no_seat_sees_the_secrets_and_the_table_knows(world):
    world.start().ask("Ada", "WHISPER Bram: Before.")
    world.send("host", "SPECTATE ALL")
    assert len(world.run().readers("sees the game's secrets")) == 10
    world.ask("Ada", "WHISPER Bram: After.")
    sent, puppet = world.run("01-08 18:00"), world.names(role="Puppet")[0]
    digest = sent.one("host", private=True).text
    assert f"{puppet} · active · Puppet" in digest and "After." in digest and "Before" not in digest
    assert "asked to see the secrets" in sent.one("Ada").text
    assert f"{puppet} · active · Puppet" in world.ask("host", "ROLES").text
    assert "Your whisper is on its way to Bram" in world.ask("host", "EXPLAIN Ada").text
    assert world.host("REPLACE Ada WITH Hal <host@example.org>") == ["hosting.knows_secrets"]


def test_a_host_who_plays_is_shown_nothing(world):
    world.configure(hosts=["Ada"])
    world.start()
    for order in ("ROLES", "EXPLAIN Bram", "SPECTATE ALL"):
        assert "Nothing was shown" in world.ask("Ada", order).text
    assert world.host("ROLES") == ["following.a_host_plays"]
    world.send("Bram", "WHISPER host: I am a Puppet.")
    assert "Nobody has seen" in world.run().one("Bram").text
    assert not world.sent.to("Ada").readers("I am a Puppet")


def test_a_player_who_is_out_and_the_host_can_write_to_each_other(world):
    world.start(14).host("SUMMON Ada")
    world.run()
    world.send("Ada", "WHISPER the host: Why me?")
    sent = world.run()
    assert sent.readers("Why me?") == {"Host"}
    world.send("host", "My mistake.", sent.one("host"))
    world.send("Ada", "Mend it, then.", world.run().one("Ada"))
    assert world.run().readers("Mend it") == {"Host"}


def test_the_thread_comes_by_phase_by_number_and_in_parts(world, monkeypatch):
    world.start(extra='delivery = "daily"')
    for name, text in ("Ada", "A heron."), ("Bram", "A crane."), ("Ada", "An owl."):
        world.send(name, text)
    world.nightfall()
    world.ask("Dov", "SAY A bat.")

    def animals(order):
        text = world.ask("Cleo", order).text
        return [each for each in ("heron", "crane", "owl", "bat") if f" {each}." in text]

    assert animals("THREAD") == ["bat"]
    assert animals("THREAD day1") == ["heron", "crane", "owl"]
    assert animals("THREAD #3") == ["owl", "bat"]
    assert animals("POSTS Ada") == ["heron", "owl"]
    assert "Day 1 or Night 1" in world.ask("Cleo", "THREAD Day 7").text
    assert "Public posts: Ada 2, Bram 1, Cleo 0, Dov 1" in world.ask("Cleo", "STATUS").text
    monkeypatch.setattr("pbm.engine.commands.catching_up._MOST_THREAD", 100)
    part = world.ask("Cleo", "THREAD 1").text
    assert "heron" in part and "crane" not in part and "THREAD 2" in part


def test_help_leads_with_what_the_reader_can_do_now(world):
    now, _, rest = world.start().ask("Ada", "HELP").text.partition("Your other orders")
    assert "VOTE" in now and "PARALYZE" not in now and "PARALYZE" in rest
    assert "PAUSE" not in now + rest and len(now.split()) < 220
    assert "Move your mail" in world.ask("Ada", "HELP ALL").text
    world.host("PAUSE")
    world.run()
    assert '"RESUME": ' in world.ask("host", "HELP").text
