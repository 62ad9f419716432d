"""What `provider` fills in. The figures come from the providers' documentation."""

from dataclasses import dataclass

from pbm.api._reading import one_of


@dataclass(frozen=True)
class Provider:
    """All of them take IMAP with TLS on port 993, and SMTP with STARTTLS on 587."""

    imap: str
    smtp: str
    daily_limit: int
    authserv_id: str  # several are separated by spaces
    domains: tuple[str, ...] = ()  # `pbm init` recognises the provider by these
    auth: str = "password"
    minute_limit: int | None = None


# Gmail is reported to refuse mail after a burst of 70. This limit is below that, yet lets a new
# phase's two mails to each of 24 readers leave at once.
_GMAIL_BURST = 60
_MICROSOFT_IDS = "mx.microsoft.com none"  # its older servers write no id

PROVIDERS = {
    "gmail": Provider(
        "imap.gmail.com",
        "smtp.gmail.com",
        500,
        "mx.google.com",
        ("gmail.com", "googlemail.com"),
        minute_limit=_GMAIL_BURST,
    ),
    "workspace": Provider(
        "imap.gmail.com", "smtp.gmail.com", 2000, "mx.google.com", minute_limit=_GMAIL_BURST
    ),
    "fastmail": Provider(
        "imap.fastmail.com",
        "smtp.fastmail.com",
        4000,
        "*.messagingengine.com",
        ("fastmail.com", "fastmail.fm"),
    ),
    "icloud": Provider(
        "imap.mail.me.com",
        "smtp.mail.me.com",
        1000,
        "*.icloud.com",
        ("icloud.com", "me.com", "mac.com"),
    ),
    "outlook": Provider(
        "outlook.office365.com",
        "smtp-mail.outlook.com",
        300,
        _MICROSOFT_IDS,
        ("outlook.com", "hotmail.com", "live.com", "msn.com"),
        auth="xoauth2",
    ),
    "microsoft365": Provider(
        "outlook.office365.com",
        "smtp.office365.com",
        10000,
        _MICROSOFT_IDS,
        auth="xoauth2",
        minute_limit=30,
    ),
}

as_provider = one_of(
    PROVIDERS,
    {"google-workspace": "workspace", "microsoft-365": "microsoft365", "hotmail": "outlook"},
)
