"""The orders that every game has. Importing the modules fills the table, in HELP's order."""

from pbm.engine.commands import signup, speech, personal, hosts  # noqa: F401, I001
from pbm.engine.commands.table import COMMANDS
from pbm.engine.commands.table import Command

__all__ = ["COMMANDS", "Command"]
