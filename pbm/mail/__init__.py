"""Mail on the wire: parsed, composed, and carried over IMAP and SMTP. It knows no game."""
