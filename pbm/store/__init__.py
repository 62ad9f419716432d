"""One SQLite file holds everything. See docs/storage.md."""

from pbm.store.alerts import Alert
from pbm.store.charges import Charge, Priority
from pbm.store.database import Store, StoreError
from pbm.store.events import Entry, Source
from pbm.store.files import backup, lock, open_store, restore, scratch_copy
from pbm.store.followers import Spectator, Standby
from pbm.store.kinds import MailKind, MailVerdict
from pbm.store.outbox import Mail
from pbm.store.people import Preferences
from pbm.store.received import Detail, Received

__all__ = [
    "Alert", "Charge", "Detail", "Entry", "Mail", "MailKind", "MailVerdict", "Preferences",
    "Priority", "Received", "Source", "Spectator", "Standby", "Store", "StoreError", "backup",
    "lock", "open_store", "restore", "scratch_copy",
]  # fmt: skip
