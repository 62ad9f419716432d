"""The demo's folder, and the config that it leaves there."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pbm.config import Config, ConfigError, load_config
from pbm.demo.post_office import LOOPBACK, PostOffice
from pbm.store import lock

DOMAIN = "example.org"  # reserved, so no address in it is anybody's
MAILBOX = f"games@{DOMAIN}"
HOST = f"host@{DOMAIN}"
_MARK = ".pbm-demo"  # holds the hash of the pbm.toml that a demo wrote
_FIX = "Name a new folder with --dir."


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Take a new or empty folder, or clear away what the last demo left in its own."""
    mark, config = folder / _MARK, folder / "pbm.toml"
    if folder.exists() and not folder.is_dir():
        raise ConfigError(f"{folder} is a file. {_FIX}")
    if folder.exists() and any(folder.iterdir()) and not mark.is_file():
        raise ConfigError(f"{folder} holds files that no demo made. {_FIX}")
    if config.exists() and _hash(config.read_bytes()) != mark.read_bytes():
        raise ConfigError(f"{config} has been edited, so its games may be real. {_FIX}")
    folder.mkdir(parents=True, exist_ok=True)
    mark.touch()
    with lock(folder / "data"):
        stored = [path for path in (folder / "data").iterdir() if path.name != "lock"]
        for path in (*stored, folder / "mail", folder / "site"):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        yield


def _config_text(hosts: Config | None, imap_port: int, smtp_port: int, password: str) -> bytes:
    """Of the host's own config it takes the name and the templates, and nothing else."""
    keys = {"address": MAILBOX, "hosts": HOST, "trusted_authserv_id": PostOffice.AUTHSERV_ID}
    if hosts:
        keys |= {"name": hosts.name, "templates_dir": str(hosts.templates_dir or "")}
    lines = ["# Written by `pbm demo`, whose mail servers stopped when it did."]
    lines += [f"{key} = {json.dumps(v, ensure_ascii=False)}" for key, v in keys.items() if v]
    for table, port in (("imap", imap_port), ("smtp", smtp_port)):
        lines += ["", f"[{table}]", f'host = "{LOOPBACK}"', f"port = {port}", 'security = "none"']
        lines += [f'username = "{MAILBOX}"', f'password = "{password}"']
    return "\n".join([*lines, ""]).encode()


def unwritten_config(hosts: Config | None) -> Config:
    """For work that opens no connection."""
    return load_config(Path("pbm.toml"), _config_text(hosts, 143, 25, "unused"))


def write_config(folder: Path, office: PostOffice, hosts: Config | None) -> Config:
    text = _config_text(hosts, office.imap_port, office.smtp_port, office.password)
    (folder / "pbm.toml").write_bytes(text)
    (folder / _MARK).write_bytes(_hash(text))
    return load_config(folder / "pbm.toml")


def _hash(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
