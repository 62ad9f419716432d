"""Keeping `site_dir` fresh, round after round."""

import sqlite3

from pbm.engine.context import Context
from pbm.engine.outgoing.alerts import alert, place_of
from pbm.render.overrides import fingerprint
from pbm.reports.site import write_site


class Keeper:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._whole_for: object = None  # the host's files, when every page was last written

    def refresh(self, tended: set[str]) -> None:
        """Empties `tended`. A fault is an alert, and the next round tries all the pages again."""
        context, folder, games = self._context, self._context.config.site_dir, sorted(tended)
        tended.clear()
        if folder is None:
            context.store.alerts.clear("site")
            return
        # An edited template must show now, and not when the next secret order wakes a game.
        own = context.config.templates_dir
        files = (context.config, own and fingerprint(own))
        whole, self._whole_for = self._whole_for == files, None
        try:
            if games or not whole:
                write_site(context, folder, games if whole else None, reuse=True)
        except sqlite3.Error:
            raise
        except OSError as error:
            alert(context, "site", "site_folder", folder=str(folder), cause=error.strerror)
        except Exception as error:
            alert(context, "site", "site_fault", cause=place_of(error))
        else:
            self._whole_for = files
            context.store.alerts.clear("site")
