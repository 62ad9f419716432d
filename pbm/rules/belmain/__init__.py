"""Queens of Belmain, after the Morval Earth miniatures game by Slim Mumford."""

from pbm.rules.belmain.game import Belmain

__all__ = ["Belmain"]
