"""Reading orders in typed text. This package knows English, but no game."""

from pbm.orders.found import Found, doubted
from pbm.orders.matching import is_marked
from pbm.orders.patterns import slots_of, spell, usage
from pbm.orders.reading import read

__all__ = ["Found", "doubted", "is_marked", "read", "slots_of", "spell", "usage"]
