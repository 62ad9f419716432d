"""Mafia, or Werewolf: Dimitry Davidoff's game, by the conventions of the MafiaScum wiki."""

from pbm.rules.mafia.ruleset import Mafia

__all__ = ["Mafia"]
