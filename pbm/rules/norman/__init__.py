"""The Norman heist: Jack Eden Oliver's Trenchcoat, with a human game master."""

from pbm.rules.norman.ruleset import Norman

__all__ = ["Norman"]
