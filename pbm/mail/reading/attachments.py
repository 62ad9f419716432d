"""A mail without the content of its files, which nothing reads."""

from pbm.mail.reading.mime import MAX_PARTS, read_part

_BETWEEN_PARTS = b"\n--"


def without_files(raw: bytes) -> bytes:
    """Each file's headers stay, so the mail still shows that it had one."""
    pieces = raw.split(_BETWEEN_PARTS, MAX_PARTS)
    return _BETWEEN_PARTS.join(map(_emptied, pieces))


def _emptied(piece: bytes) -> bytes:
    head, gap, _ = piece.replace(b"\r\n", b"\n").partition(b"\n\n")
    part = read_part(head + gap)
    attached = part.get("content-disposition").lower().startswith("attachment")
    is_file = attached or not part.type.startswith(("text/", "multipart/"))
    return head + gap if is_file else piece
