from tests.faults.kills import Killing
from tests.servers import dovecot, smtp_sink


def test_a_game_survives_sigkill(tmp_path):
    game = Killing(seed=1, most=3)
    with dovecot() as imap, smtp_sink() as sink:
        assert game.play(tmp_path, imap, sink, "curse-table", 5) == []
    assert game.kills
