"""Reading orders in typed text. This package knows English, but no game."""

from pbm.orders.found import Found, doubted
from pbm.orders.patterns import spell, usage
from pbm.orders.reading import read

__all__ = ["Found", "doubted", "read", "spell", "usage"]
