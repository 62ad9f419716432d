"""Mail on the wire: bytes to letters and back, over IMAP and SMTP. It knows no game."""
