"""What `provider` fills in. The figures come from the providers' documentation."""

from dataclasses import dataclass

from pbm.config.section import one_of


@dataclass(frozen=True)
class Provider:
    """All of them take IMAP with TLS on port 993, and SMTP with STARTTLS on 587."""

    imap: str
    smtp: str
    daily_limit: int
    authserv_id: str | None
    domains: tuple[str, ...] = ()  # of its own addresses, for `pbm init` to go by
    auth: str = "password"
    minute_limit: int | None = None


PROVIDERS = {
    "gmail": Provider(
        "imap.gmail.com", "smtp.gmail.com", 500, "mx.google.com", ("gmail.com", "googlemail.com")
    ),
    "workspace": Provider("imap.gmail.com", "smtp.gmail.com", 2000, "mx.google.com"),
    "fastmail": Provider(
        "imap.fastmail.com",
        "smtp.fastmail.com",
        4000,
        "*.messagingengine.com",
        ("fastmail.com", "fastmail.fm"),
    ),
    "icloud": Provider(
        "imap.mail.me.com", "smtp.mail.me.com", 1000, None, ("icloud.com", "me.com", "mac.com")
    ),
    "outlook": Provider(
        "outlook.office365.com",
        "smtp-mail.outlook.com",
        300,
        "none",
        ("outlook.com", "hotmail.com", "live.com", "msn.com"),
        auth="xoauth2",
    ),
    "microsoft365": Provider(
        "outlook.office365.com",
        "smtp.office365.com",
        10000,
        "none",
        auth="xoauth2",
        minute_limit=30,
    ),
}

as_provider = one_of(
    *PROVIDERS,
    **{"google-workspace": "workspace", "microsoft-365": "microsoft365", "hotmail": "outlook"},
)
