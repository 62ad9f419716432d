"""Small mails for the reading tests."""

from email.message import EmailMessage

from pbm.mail.reading import parse_mail


def raw(body="", headers="", sender="Alice <alice@example.org>"):
    head = "".join(f"{line}\n" for line in [*headers.splitlines(), f"From: {sender}"])
    return f"{head}\n".encode() + (body if isinstance(body, bytes) else body.encode())


def parsed(body="", headers="", **more):
    return parse_mail(raw(body, headers, **more), "mx.example.org")


def composed(plain, html=None):
    message = EmailMessage()
    message["From"] = "alice@example.org"
    message.set_content(plain)
    if html:
        message.add_alternative(html, subtype="html")
    return message


def read(message):
    return parse_mail(message.as_bytes(), None)


def shown(lines):
    """The lines as one text, with a question mark in front of each untrusted one."""
    return "\n".join(line.text if line.trusted else f"?{line.text}" for line in lines)
