"""A sign-up sheet, as Google Forms or Excel saves it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pbm.api._names import fold
from pbm.api._reading import shown
from pbm.config.section import Section
from pbm.config.toml import decode, read_bytes

Row = list[str]

_MOST_ROWS = 2000
_NO_ANSWER = ("", "n a", "na", "no", "none", "nope")  # to a question that a player may skip
_HEADING_WITHIN = 20  # rows; a title or a note may stand above it
# The first pattern that fits a heading says what its column holds.
_HEADINGS = {
    "email": r"\be ?mail|^(mail|address|username)$",
    "nicknames": r"\bnicknames?\b",
    "character": r"^((your|preferred) )?character( name)?$",
    "first": r"\b(first|given) ?name\b",
    "last": r"\b(last|family|sur) ?name\b",
    "name": r"^(?!.*\b(character|user|team|game)\b).*\bname\b|^players?$",
}


def sheet_sections(top: Section, path: Path) -> list[Section]:
    """One for each player, named by its row. Raises ValueError if the sheet can't be read."""
    for rows in _readings(path):
        for number, heading in enumerate(rows[:_HEADING_WITHIN], 1):
            columns = _columns(heading)
            if "email" in columns and {"name", "first"} & columns.keys():
                return _players(top, path, heading, columns, rows[number:], number + 1)
    raise ValueError(f'{path} has no row of headings. Give it a "Name" and an "Email" column.')


def _readings(path: Path) -> Iterator[list[Row]]:
    """A workbook's sheets, or a text's rows under each separator that spreadsheets use."""
    try:
        content = read_bytes(path)
        for rows in _workbook(content) if content.startswith(b"PK\3\4") else _text(content):
            kept = [[cell.strip() for cell in row] for row in islice(rows, _MOST_ROWS)]
            if any(any(row) for row in islice(rows, _MOST_ROWS)):
                raise ValueError(f"It has over {_MOST_ROWS:,} rows. Remove those of other games.")
            yield kept
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from None


def _text(content: bytes) -> Iterator[Iterator[Row]]:
    text = decode(content)
    for separator in ",;\t":
        yield csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _workbook(content: bytes) -> Iterator[Iterator[Row]]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except Exception:  # a zip file that is no workbook can fail in any way
        raise ValueError("This is a zip file. Unpack it, and name the CSV file in it.") from None
    for sheet in book.worksheets:
        rows = sheet.iter_rows(values_only=True, max_col=100)
        yield (["" if cell is None else str(cell) for cell in row] for row in rows)


def _columns(heading: Row) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for place, cell in enumerate(heading):
        words = fold(cell) if "@" not in cell and len(cell) < 100 else ""
        if key := next((k for k, pattern in _HEADINGS.items() if re.search(pattern, words)), None):
            columns.setdefault(key, []).append(place)
    return columns


def _players(
    top: Section,
    path: Path,
    heading: Row,
    columns: dict[str, list[int]],
    rows: list[Row],
    first: int,
) -> list[Section]:
    sections: list[Section] = []
    for number, row in enumerate(rows, first):
        if not any(row) or row == heading:
            continue
        section = Section(path, {}, f" of row {number}", top.faults)
        cells = {key: _cell(section, key, heading, row, places) for key, places in columns.items()}
        parts = f"{cells.pop('first', '')} {cells.pop('last', '')}".strip()
        cells["name"] = cells.get("name") or parts
        if missing := [key for key in ("name", "email") if not cells[key]]:
            section.fault(missing[0], "This cell is empty. Fill it in, or remove the row.")
            continue
        for key in ("nicknames", "character"):
            cells[key] = "" if fold(cells.get(key, "")) in _NO_ANSWER else cells[key]
        section.values = {key: value for key, value in cells.items() if value}
        # Somebody who sends the form twice is still one player, and their last answers stand.
        sections = [each for each in sections if _person(each) != _person(section)]
        sections.append(section)
    return sections


def _cell(section: Section, key: str, heading: Row, row: Row, places: list[int]) -> str:
    """A form may ask twice for the same thing. It is unclear only if the answers differ."""
    filled = {row[at].lower(): at for at in places if at < len(row) and row[at]}
    if len(filled) > 1:
        titles = " and ".join(shown(heading[at]) for at in filled.values())
        section.fault(key, f"The columns {titles} differ. Remove or rename all but one.")
    return next((row[at] for at in filled.values()), "")


def _person(section: Section) -> tuple[str, str]:
    return fold(section.values["name"]), section.values["email"].lower()
