"""The Curse of Ne-Gok-Sa, a game by Donovan Raidor."""

from pbm.rules.curse.ruleset import AdvancedCurse, Curse, TableCurse

__all__ = ["AdvancedCurse", "Curse", "TableCurse"]
