"""Reads the answers to LIST and FETCH, which aioimaplib hands over as bare lines."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from pbm.mail.imap_connection import Reply

LISTED = re.compile(rb'\((?P<flags>[^)]*)\) +(?:"\\?(?P<separator>.)"|NIL) +(?P<name>.+)', re.I)
FETCHED = re.compile(rb"\d+ FETCH \(", re.I)
QUOTED_BODY = re.compile(rb'BODY\[\](?:<0>)? ("(?:[^"\\]|\\.)*")', re.I)
STAMP = re.compile(rb'INTERNALDATE "([^"]+)"', re.I)
USUAL_NAMES = {
    "\\junk": {"junk", "spam", "junk e-mail", "junk email", "junk mail", "bulk", "bulk mail"},
    "\\trash": {"trash", "bin", "deleted", "deleted items", "deleted messages"},
}


@dataclass(frozen=True)
class Fetched:
    at: datetime
    size: int
    raw: bytes | None


def folders_to_read(lines: Reply) -> list[str]:
    """The main folder, then those for junk and trash."""
    listed: list[tuple[str, list[str], str]] = []
    for index, line in enumerate(lines):
        if isinstance(line, bytearray) or not (entry := LISTED.match(line)):
            continue
        literal = re.fullmatch(rb"\{\d+\}", entry["name"])
        name = (lines[index + 1] if literal else _unquoted(entry["name"])).decode(errors="replace")
        flags = entry["flags"].decode(errors="replace").lower().split()
        if "\\noselect" not in flags and "\\nonexistent" not in flags:
            separator = (entry["separator"] or b"/").decode(errors="replace")
            # Only at the top or under a server's own prefix: "Work/Spam" is somebody's filing.
            short = re.sub(rf"^(inbox|\[[^]]+\]){re.escape(separator)}", "", name.lower())
            listed.append((name, flags, short))
    folders = [name for name, flags, _ in listed if "\\all" in flags][:1] or ["INBOX"]
    for flag, usual in USUAL_NAMES.items():
        flagged = [name for name, flags, _ in listed if flag in flags]
        folders += flagged or [name for name, _, short in listed if short in usual]
    return list(dict.fromkeys(folders))


def fetched(lines: Reply) -> dict[int, Fetched]:
    """By UID. Items come in any order, and news of changed flags may come between the mails."""
    entries: list[Reply] = []
    for line in lines:
        if isinstance(line, bytes) and FETCHED.match(line):
            entries.append([])
        if entries:
            entries[-1].append(line)
    mails = {}
    for entry in entries:
        items = b" ".join(line for line in entry if isinstance(line, bytes))
        raw = next((bytes(line) for line in entry if isinstance(line, bytearray)), None)
        if body := QUOTED_BODY.search(items):
            raw, items = _unquoted(body[1]), items.replace(body[0], b"")
        if (uid := number("UID", items)) and (at := _arrival(items)):
            mails[uid] = Fetched(at, number("RFC822.SIZE", items), raw)
    return mails


def number(item: str, text: bytes) -> int:
    """The number after `item`, or 0. The last one, since a folder's name may come first."""
    found = re.findall(rb"[ (\[]%s (\d+)" % item.encode(), text, re.I)
    return int(found[-1]) if found else 0


def _arrival(items: bytes) -> datetime | None:
    if not (stamp := STAMP.search(items)):
        return None
    try:
        at = parsedate_to_datetime(stamp[1].decode().replace("-", " ", 2))
    except ValueError:
        return None
    return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)  # "-0000" has no tzinfo


def _unquoted(text: bytes) -> bytes:
    return re.sub(rb"\\(.)", rb"\1", text[1:-1]) if text.startswith(b'"') else text
