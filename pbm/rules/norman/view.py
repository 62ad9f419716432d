"""What a reader knows: the whole heist, for it has no secrets."""

from dataclasses import dataclass

from pbm.api import Seat
from pbm.rules.norman.actions import default_prize
from pbm.rules.norman.narration import deed_told
from pbm.rules.norman.state import Action, Heist


@dataclass(frozen=True)
class View:
    heist: Heist
    seat: Seat | None

    @property
    def default_prize(self) -> Action:
        return default_prize(self.heist)

    @staticmethod
    def deed_in(text: str) -> str:
        """As much of a player's words for their Mischief as belongs in the tale."""
        return deed_told(text)
