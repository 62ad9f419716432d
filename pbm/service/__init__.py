"""The daemon, its cycle and sending: the only callers of IMAP and SMTP."""
