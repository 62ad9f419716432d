from tests.faults.kills import Killing
from tests.faults.simulation import MAFIA
from tests.servers import dovecot


def test_a_game_survives_sigkill(tmp_path):
    game = Killing(seed=1, most=3)
    with dovecot() as imap:
        assert game.play(tmp_path, imap, MAFIA) == []
    assert game.kills
