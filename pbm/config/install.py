"""pbm.toml: the mailbox, its hosts and its folders."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pbm.addresses import mailbox
from pbm.api import as_whole
from pbm.api._reading import either, shown
from pbm.config import account
from pbm.config.account import Account, read_account
from pbm.config.faults import ConfigError
from pbm.config.people import Contact, any_name, as_contacts, as_person, refuse_mailbox
from pbm.config.providers import PROVIDERS, as_provider
from pbm.config.section import Section
from pbm.config.toml import read_toml

KEYS = (
    "address", "name", "hosts", "provider", "data_dir", "templates_dir", "site_dir",
    "site_url", "heartbeat_url", "trusted_authserv_id",
)  # fmt: skip
SENDING = ("from", "daily_limit", "minute_limit")  # the keys that only [smtp] has


@dataclass(frozen=True)
class Config:
    path: Path
    address: str
    name: str
    hosts: tuple[Contact, ...]
    data_dir: Path
    games_dir: Path
    templates_dir: Path | None
    site_dir: Path | None
    site_url: str | None  # where the pages are published; it ends in a slash
    heartbeat_url: str | None
    # Space-separated ids. "none": a header with no id; "*.example.org": hosts under it.
    trusted_authserv_id: str | None
    imap: Account
    smtp: Account
    daily_limit: int | None
    minute_limit: int | None
    relay_address: str | None = None

    @property
    def sender(self) -> str:
        """The address that mail is sent from. Answers go to `address` all the same."""
        return self.relay_address or self.address

    def is_own(self, address: str) -> bool:
        """Whether mail to it would come back to the games' own mailbox."""
        return mailbox(address) in (mailbox(self.address), mailbox(self.sender))

    def as_outsider(self, value: object) -> Contact:
        """A player or a referee, none of whose addresses may lead to the games' own mailbox."""
        contact = as_person(value)
        refuse_mailbox(contact, self.address)
        refuse_mailbox(contact, self.sender)
        return contact

    def exposed_by(self, site: Path) -> list[Path]:
        """The private folders that would be published along with this one."""
        served, private = os.path.realpath(site), (self.data_dir, self.games_dir)
        return [each for each in private if Path(os.path.realpath(each)).is_relative_to(served)]

    def stamp(self, account: Account) -> str:
        """Changes when pbm.toml is saved. It holds none of the file's text, as a password may."""
        saved = 0
        with suppress(OSError):
            saved = self.path.stat().st_mtime_ns
        login = (account.host, account.port, account.security, account.username, account.auth)
        return hashlib.sha256(repr((login, saved)).encode()).hexdigest()[:16]


def named(given: Path | None) -> Path | None:
    """The file that --config or PBM_CONFIG names, whether or not it exists."""
    text = str(given or os.environ.get("PBM_CONFIG", ""))
    if not text:
        return None
    path = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's raises on ~nobody)
    is_file = os.path.isfile(path) or (path.suffix == ".toml" and not os.path.isdir(path))  # noqa: PTH112, PTH113
    return path if is_file else path / "pbm.toml"


def find(given: Path | None) -> Path:
    if path := named(given):
        if not _may_exist(path):
            source = "--config" if given else "PBM_CONFIG"
            raise ConfigError(f"{path}: There is no such file. Correct {source}, or run pbm init.")
        return path
    own = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111
    folders = (Path("config").absolute(), Path(own, "pbm"), Path("/etc/pbm"))
    for folder in folders:
        if _may_exist(folder / "pbm.toml"):
            return folder / "pbm.toml"
    raise ConfigError(
        f"There is no pbm.toml in {either(map(str, folders))}. "
        "Run pbm init to write one, or name yours with --config."
    )


def _may_exist(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # reading it will tell the host why
        return True


def load_config(path: Path, content: bytes | None = None) -> Config:
    path = path.absolute()
    top = Section(path, read_toml(path, content))
    imap, smtp = _server(top, "imap"), _server(top, "smtp")
    for section in (imap, smtp):
        top.adopt(section, KEYS)
    for section in (top, imap):
        smtp.adopt(section, SENDING)
    for key in [key for key in top.values if key in account.KEYS and key != "host"]:
        top.fault(key, "This key belongs to a server. Move it under [imap] or [smtp].")
        del top.values[key]
    top.allow((*KEYS, "imap", "smtp"), SENDING)
    imap.allow(account.KEYS, KEYS)
    smtp.allow((*account.KEYS, *SENDING), KEYS)

    mailbox = top.need("address", _as_mailbox, '"storyteller@example.org"', Contact("", ("",)))
    address = mailbox.addresses[0]
    provider = PROVIDERS.get(top.get("provider", as_provider, ""))
    if top.has("provider") and not provider:
        top.stop_if_faulty()  # else a bad provider would also report both servers missing
    inbox = read_account(imap, "imap", address, provider)
    outlet = read_account(smtp, "smtp", address, provider, inbox)
    preset = provider if provider and outlet.host == provider.smtp else None
    hosts = top.get("hosts", lambda value: as_hosts(value, address), ())
    limit = as_whole(1, 10_000_000)
    config = Config(
        path=path,
        address=address,
        name=top.get("name", any_name, mailbox.name or "The Storyteller"),
        hosts=hosts,
        data_dir=top.get("data_dir", top.as_path, path.parent / "data"),
        games_dir=path.parent / "games",
        templates_dir=top.get("templates_dir", top.as_path, None),
        site_dir=top.get("site_dir", top.as_path, None),
        site_url=top.get("site_url", lambda value: _as_url(value).rstrip("/") + "/", None),
        heartbeat_url=top.get("heartbeat_url", _as_url, None),
        trusted_authserv_id=top.get(
            "trusted_authserv_id", _as_authserv_id, provider.authserv_id if provider else None
        ),
        imap=inbox,
        smtp=outlet,
        daily_limit=smtp.get("daily_limit", limit, preset.daily_limit if preset else None),
        minute_limit=smtp.get("minute_limit", limit, preset.minute_limit if preset else None),
        relay_address=smtp.get("from", lambda value: _as_sender(value, hosts), None),
    )
    _check_folders(top, config)
    top.stop_if_faulty()
    return config


def _server(top: Section, kind: str) -> Section:
    typed = top.values.get(kind, {})
    if not isinstance(typed, dict):
        top.fault(kind, f"This is a heading. Write [{kind}] on a line, with its keys below it.")
        typed = {}
    return top.inner(typed, f" under [{kind}]")


def _check_folders(top: Section, config: Config) -> None:
    if config.templates_dir and not os.path.isdir(config.templates_dir):  # noqa: PTH112
        top.fault("templates_dir", f"{config.templates_dir} is no folder. Make it, or remove this.")
    if config.site_dir:
        for private in config.exposed_by(config.site_dir):
            top.fault("site_dir", f"This would publish {private}. Name a folder of its own.")


def _as_mailbox(value: object) -> Contact:
    mailbox = as_person(value)
    if len(mailbox.addresses) > 1:
        raise ValueError("Give one address: that of the games' own mailbox.")
    return mailbox


def _as_sender(value: object, hosts: tuple[Contact, ...]) -> str:
    sender, *others = as_person(value).addresses
    if others:
        raise ValueError("Give one address: the one that the relay lets you send from.")
    if any(sender in host.addresses for host in hosts):
        raise ValueError(
            "This is a host's address, and a bounce would bring it a player's secrets. "
            "Give one that only forwards to the games' mailbox."
        )
    return sender


def as_hosts(value: object, mailbox: str) -> tuple[Contact, ...]:
    hosts: dict[tuple[str, ...], Contact] = {}
    for host in as_contacts(value):
        refuse_mailbox(host, mailbox)
        hosts.setdefault(host.addresses, host)
    return tuple(hosts.values())


def _as_url(value: object) -> str:
    # The value is not echoed: such a URL holds a key.
    if not re.fullmatch(r"(?i)https?://[!-~]+", url := str(value).strip()):
        raise ValueError('Write a web address that starts with "https://", with no spaces.')
    return url


def _as_authserv_id(value: object) -> str:
    name = str(value).strip().lower().removesuffix(";")
    if not isinstance(value, str) or not re.fullmatch(r"(?:\*\.[\w-]+\.)?[\w-][\w.-]*", name):
        raise ValueError(
            f'{shown(value)} is not a server\'s name, like "mx.example.org". '
            "pbm check --live shows the one to write."
        )
    return name
