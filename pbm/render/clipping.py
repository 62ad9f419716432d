"""Keeping the deadline, the tally and the buttons in sight, in a reader that hides parts of a mail.

Gmail clips a mail at 102 KB, and folds away lines that repeat an earlier mail of the conversation.
"""

import zlib
from datetime import datetime
from html import escape

from pbm.render.page import Block

# Bytes of posts. It leaves room for the rest of the mail, and for what its encoding adds.
_MOST_ABOVE = 25_000
_AROUND_A_POST = 350  # bytes of HTML
_NO_WIDTH = "\u200b\u200c\u2060\u034f"
_MARK_LENGTH = 7  # so two mails share a mark once in 16,384


def essentials_first(blocks: list[Block]) -> list[Block]:
    """If there is much talk, whatever the template put below it goes to the top."""
    posts = [n for n, block in enumerate(blocks) if block[0] == "post"]
    if sum(_weight(blocks[n]) for n in posts) <= _MOST_ABOVE:
        return blocks
    # Plain paragraphs after the last post are news that belongs with the talk, such as a vote.
    below = range(posts[-1] + 1, len(blocks))
    end = next((n for n in below if blocks[n][0] != "paragraph" or essential(blocks[n])), None)
    if end is None or not any(map(essential, blocks[end:])):
        return blocks
    return blocks[end:] + blocks[:end]


def essential(block: Block) -> bool:
    if block[0] == "paragraph":
        return any(kind == "deadline" for _, kind, _ in block[1])
    return block[0] in ("lead", "bars", "buttons", "table")


def unique_mark(content: bytes, now: datetime) -> str:
    """Unseen characters that make a line differ from the same line in any other mail.

    They come from what the reader has anyway. Hidden letters would show in an inbox's preview.
    """
    number = zlib.crc32(content, int(now.timestamp()) // 60)
    return "".join(_NO_WIDTH[number // 4**place % 4] for place in range(_MARK_LENGTH))


def _weight(post: Block) -> int:
    return _AROUND_A_POST + len(escape("".join(post[2])).encode()) + len("<br>\n") * len(post[2])
