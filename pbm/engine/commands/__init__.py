"""The orders that every game has. Importing the modules fills the table, in HELP's order."""

from pbm.engine.commands import signup, speech, personal, catching_up, presence  # noqa: F401, I001
from pbm.engine.commands import following, moving, help, clock, replacing, hosts  # noqa: F401
from pbm.engine.commands.table import COMMANDS, Command

__all__ = ["COMMANDS", "Command"]
