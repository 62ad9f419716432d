"""The commented files that `pbm init` and `pbm new` write."""

import json
import os
import re
import tempfile
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pbm.api import Ruleset, Setting
from pbm.config.faults import ConfigError
from pbm.config.people import Contact
from pbm.config.providers import PROVIDERS
from pbm.config.toml import quoted

PASSWORD_FILE = "password"


def config_text(
    path: Path,
    address: str,
    hosts: Sequence[Contact],
    servers: str | dict[str, tuple[str, int]],
    password_command: str | None,
) -> str:
    """`servers` is a provider's name, or the host and port of "imap" and of "smtp"."""
    login = f"password_file = {quoted(PASSWORD_FILE)}  # or password_env, password_command"
    if password_command:
        login = f"password_command = {quoted(password_command)}  # run at each login"
    listed = [f"{h.name} <{h.addresses[0]}>" if h.name else h.addresses[0] for h in hosts]
    lines = [
        "# The mailbox that runs the games. `pbm check` checks this file.",
        "# Relative paths start from its folder.",
        "",
        "# Use this mailbox for nothing else: it holds every secret.",
        f"address = {quoted(address)}",
        'name = "The Storyteller"',
        "",
        "# Who may send host orders, and gets alerts.",
        f"hosts = {_value(listed)}",
        "",
        f"data_dir = {quoted('/var/lib/pbm' if path.parent == Path('/etc/pbm') else 'data')}",
        '# templates_dir = "my-templates"  # a file here replaces the built-in one of its name',
        '# site_dir = "site"  # the daemon keeps public pages fresh here',
        '# heartbeat_url = "https://example.org/ping/your-key"',
        "",
    ]
    if isinstance(servers, str):
        limit = PROVIDERS[servers].daily_limit
        lines += [
            "# This fills in the servers and their limits. Any key that you set wins.",
            f"provider = {quoted(servers)}",
            f"\n[imap]\n{login}",
            "\n[smtp]  # it logs in as [imap] does",
            f"# daily_limit = {limit}  # mails in any 24 hours",
        ]
    else:
        lines += [
            "# Whose Authentication-Results header to believe. `pbm check --live` shows it.",
            '# trusted_authserv_id = "mx.example.org"',
        ]
        for kind, (host, port) in servers.items():
            security = "tls" if kind == "imap" or port == 465 else "starttls"
            lines += ["", f"[{kind}]", f"host = {quoted(host)}", f"port = {port}"]
            lines += [f"security = {quoted(security)}", f"username = {quoted(address)}", login]
            lines += ['# ca_file = "ca.pem"  # for a private certificate authority']
        lines += ["# daily_limit = 500  # mails in any 24 hours"]
        lines += ['# from = "games@my-domain.example"  # for a relay that wants its own domain']
    return "\n".join(lines) + "\n"


def game_text(keys: dict[str, str], rules: Ruleset[Any, Any], players: Sequence[Contact]) -> str:
    """`keys` has title, rules, starts and timezone, and may have keys of the ruleset's."""
    sizes = rules.players
    lines = [
        f"# A game of {rules.title}, for {sizes[0]} to {sizes[-1]} players.",
        "# Each save takes effect at once. `pbm check` prints the calendar.",
        "",
        f"title = {quoted(keys['title'])}",
        f"rules = {quoted(keys['rules'])}",
        f"starts = {quoted(keys['starts'])}  # sign-up closes and play begins",
        f"timezone = {quoted(keys['timezone'])}",
        'deadline = "23:00"',
        'digest_time = "18:00"',
        'delivery = "instant"  # how talk reaches players: instant, hourly or daily',
        f"registration = {quoted('closed' if players else 'open')}"
        '  # "open": anybody may JOIN by mail; "closed": only those listed',
        f"# skip = [{quoted(keys['starts'][:4] + '-12-25')}]  # no deadline falls on these dates",
    ]
    if rules.referee:
        lines += ["", "# The referee, who can't also play. If left out, the first host."]
        lines += [f'# {rules.referee} = "Zed <zed@example.org>"']
    for setting in rules.settings:
        if setting.key in keys:
            lines += ["", *_help(setting), f"{setting.key} = {quoted(keys[setting.key])}"]
        elif setting.key != rules.referee:
            lines += ["", *_commented(setting)]
    for player in players:
        lines += ["", "[[players]]", f"name = {quoted(player.name)}"]
        lines += [f"email = {quoted(player.addresses[0])}"]
    lines += ["", "# To list a player:", "# [[players]]", '# name = "Alice"']
    lines += ['# email = "alice@example.org"  # or a list: mail goes to the first']
    lines += ['# nicknames = ["Al"]']
    for setting in rules.player_settings:
        lines += _commented(setting)
    return "\n".join(lines) + "\n"


def _commented(setting: Setting) -> list[str]:
    default = "" if setting.default is None else setting.default
    value = _value(f"my-{Path(default or 'file.txt').name}" if setting.file else default)
    example = setting.example or f"{setting.key} = {value}"
    return [*_help(setting), *(f"# {line}" for line in example.splitlines())]


def _help(setting: Setting) -> list[str]:
    return textwrap.wrap(setting.help, 90, initial_indent="# ", subsequent_indent="# ")


def theme_file(rules: Ruleset[Any, Any], name: str) -> tuple[str, str | None]:
    """What to write for the key `theme`; and, unless it is built in, a starter for that file."""
    setting = next((each for each in rules.settings if each.key == "theme"), None)
    if setting is None:
        raise ValueError(f"{rules.title} has no themes. Leave it out, or choose other --rules.")
    name = name.strip().lower().removesuffix(".toml")
    if name in setting.built_in:
        return name, None
    if not re.fullmatch(r"[\w-]{1,60}", name):
        raise ValueError(f"Give {', '.join(setting.built_in)}, or one word to name a new theme.")
    # In a folder of its own, since any .toml beside the games' files is taken for a game.
    return f"themes/{name}.toml", setting.default.read_text("utf-8")


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise ConfigError(f"{path}: This file exists, and is left as it is. Edit it, or move it.")


def write_new(path: Path, text: str, mode: int = 0o644) -> None:
    """The file appears whole or not at all, since the daemon may be looking."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fchmod(handle, mode)
                os.fsync(handle)
            refuse_existing(path)
            Path(draft).rename(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def unwritable(path: Path, error: OSError) -> ConfigError:
    return ConfigError(
        f"{path}: It can't be written ({error.strerror}). Check its folder, or use sudo."
    )
