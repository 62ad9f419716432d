from datetime import UTC, datetime

import pytest

from pbm.mail.imap_replies import Fetched, fetched, folders_to_read


@pytest.mark.parametrize(
    ("lines", "folders"),
    [
        (
            [
                rb'(\HasNoChildren) "/" "INBOX"',
                rb'(\HasChildren \Noselect) "/" "[Gmail]"',
                rb'(\All \HasNoChildren) "/" "[Gmail]/Alle Nachrichten"',
                rb'(\HasNoChildren \Trash) "/" "[Gmail]/Gel&APY-scht"',
                rb'(\HasNoChildren \Junk) "/" "[Gmail]/Spam"',
                rb'(\HasNoChildren) "/" "Junk"',
            ],
            ["[Gmail]/Alle Nachrichten", "[Gmail]/Spam", "[Gmail]/Gel&APY-scht"],
        ),
        (
            [b'() "." INBOX.spam', b'() "." Work.Junk', b'() NIL "Deleted Items"'],
            ["INBOX", "INBOX.spam", "Deleted Items"],
        ),
        (
            [rb'(\Junk) "\\" {5}', bytearray(b'a "b"'), rb'(\Trash) "/" "c \"d\""'],
            ["INBOX", 'a "b"', 'c "d"'],
        ),
        ([rb'(\Noselect \Junk) "/" Junk'], ["INBOX"]),
    ],
)
def test_folders_are_found_by_flag_and_then_by_name(lines, folders):
    assert folders_to_read(lines) == folders


def test_fetch_items_come_in_any_order_and_a_body_is_never_read_as_items():
    stamp = b'INTERNALDATE " 5-Mar-2024 23:00:00 -0600"'
    lines = [
        b"1 FETCH (BODY[]<0> {15}",
        bytearray(b"2 FETCH (UID 99"),
        b" UID 7 " + stamp + b")",
        rb"1 FETCH (UID 7 FLAGS (\Seen))",
        b'2 FETCH (UID 8 INTERNALDATE "06-Mar-2024 05:00:00 -0000" BODY[]<0> " UID 5")',
        b"3 FETCH (UID 9 RFC822.SIZE 12 " + stamp + b" BODY[]<0> NIL)",
    ]
    at = datetime(2024, 3, 6, 5, tzinfo=UTC)
    assert fetched(lines) == {
        7: Fetched(at, 0, b"2 FETCH (UID 99"),
        8: Fetched(at, 0, b" UID 5"),
        9: Fetched(at, 12, None),
    }
