"""The standings for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from pbm.engine.game.points import Standing

# A name that starts with a letter and holds no digit is safe. Any other could be taken for a
# formula, a number or a date, and two more words are taken for truth values.
_STAYS_TEXT = re.compile(r"(?i)(?!(true|false)$)[^\W\d_]\D*")


def standings_csv(table: Iterable[Standing]) -> str:
    """It starts with a byte-order mark, without which Excel garbles accents."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", "games", "points", "average"])
    for row in table:
        name = row.name if _STAYS_TEXT.fullmatch(row.name) else f"'{row.name}"
        writer.writerow([name, row.games, row.points, row.average])
    return "\ufeff" + out.getvalue()
