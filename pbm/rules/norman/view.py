"""What a reader knows: the whole heist, for it has no secrets."""

from dataclasses import dataclass

from pbm.api import Seat
from pbm.rules.norman.actions import default_prize
from pbm.rules.norman.narration import told
from pbm.rules.norman.state import Action, Heist


@dataclass(frozen=True)
class View:
    heist: Heist
    seat: Seat | None

    @property
    def default_prize(self) -> Action:
        return default_prize(self.heist)

    @staticmethod
    def story_in(post: str) -> str:
        """As much of the game master's post as belongs in the tale."""
        return told(post)
