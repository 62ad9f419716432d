"""The commands that write a host's files: init, new and systemd."""

import shlex
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from pbm.cli.shared import ConfigOption

T = TypeVar("T")
Text = str | None
Texts = list[str] | None


def init(
    address: Annotated[Text, typer.Option(help="The games' own mailbox.")] = None,
    host: Annotated[Texts, typer.Option(help="A host's own address. May be repeated.")] = None,
    provider: Annotated[
        Text, typer.Option(help="gmail, workspace, fastmail, icloud, outlook or microsoft365.")
    ] = None,
    imap: Annotated[Text, typer.Option(help="HOST or HOST:PORT, for any other provider.")] = None,
    smtp: Annotated[Text, typer.Option(help="HOST or HOST:PORT, for any other provider.")] = None,
    password_command: Annotated[
        Text, typer.Option(help="A command that prints the password or an OAuth2 token.")
    ] = None,
    config: ConfigOption = None,
) -> None:
    """Write a starting pbm.toml, in ./config unless --config is given.

    Asks for what the options leave out. With no terminal, the password is read from stdin.
    """
    from pbm.config import install, starters
    from pbm.config.people import parse_address
    from pbm.config.providers import PROVIDERS

    path = install.named(config) or Path("config/pbm.toml").absolute()
    password_file = path.parent / starters.PASSWORD_FILE
    starters.refuse_existing(path)
    mailbox = _ask("--address", address, "Address of a mailbox used only for games", parse_address)
    hosts = _ask(
        "--host",
        ", ".join(host or ()),
        "Your own address, for alerts and host orders",
        lambda text: install.as_hosts(text, mailbox),
    )
    servers = _ask_servers(mailbox, provider, imap, smtp)
    if isinstance(servers, str) and PROVIDERS[servers].auth == "xoauth2":
        question = f"A command that prints an OAuth2 token, which {servers} needs"
        password_command = _ask("--password-command", password_command, question, str)
    text = starters.config_text(path, mailbox, hosts, servers, password_command)
    games = install.load_config(path, text.encode()).games_dir

    steps = []
    if not password_command:
        if password_file.exists():
            typer.echo(f"Kept the password in {password_file}")
        else:
            password = _ask_password(app_password=isinstance(servers, str))
            starters.write_new(password_file, password and password + "\n", 0o600)
            typer.echo(f"Wrote {password_file}, which only you can read")
            steps += [f"Put the mailbox's password in {password_file}"] * (not password)
    starters.write_new(path, text)
    games.mkdir(exist_ok=True)
    option = _option(config)
    steps += [
        f"pbm check --live{option}  # logs in, and mails itself",
        f"pbm new echoes{option}  # writes a game's file",
        f"pbm run{option}  # or `pbm systemd`, to run it as a service",
    ]
    typer.echo(f"Wrote {path}\n\nNext:\n  " + "\n  ".join(steps))


def new(
    id: Annotated[str, typer.Argument(help="A short name such as echoes, to tag each subject.")],
    rules: Annotated[Text, typer.Option(help="The ruleset. Default: curse.")] = None,
    title: Annotated[Text, typer.Option(help="Default: the id.")] = None,
    starts: Annotated[
        Text, typer.Option(help='Such as "2027-01-07 11 PM". Default: a week from now.')
    ] = None,
    timezone: Annotated[Text, typer.Option(help="Default: America/Chicago.")] = None,
    player: Annotated[
        Texts, typer.Option(help='"Name <address>". May be repeated. With none, anybody may join.')
    ] = None,
    theme: Annotated[
        Text, typer.Option(help="For mafia: werewolf, or a new name, to get a file to fill in.")
    ] = None,
    config: ConfigOption = None,
) -> None:
    """Write a game's file. Saving it opens the game, and invites the players listed."""
    from datetime import datetime, timedelta

    import pytz

    from pbm import rulesets
    from pbm.config import ConfigError, find, game, load_config, parse_zone, people, starters, times

    install = load_config(find(config))
    name = id.lower().removesuffix(".toml").replace("/", " ")
    path = install.games_dir / f"{name}.toml"
    game.game_id(path)
    starters.refuse_existing(path)
    rules = _read("--rules", rules or game.DEFAULT_RULES, game.as_rules)
    zone = _read("--timezone", timezone or game.DEFAULT_ZONE, parse_zone)
    now = datetime.now(pytz.timezone(zone))
    starts = starts or f"{now.date() + timedelta(days=7)} 23:00"
    start = _read("--starts", starts, lambda text: times.as_moment(text, zone))
    wall = f"{start.astimezone(pytz.timezone(zone)):%Y-%m-%d %H:%M}"
    if start < now:
        raise ConfigError(f"--starts: {wall} has passed in {zone}. Give a time to come.")
    players = _read("--player", "\n".join(player or ()), people.as_contacts)
    if nameless := [contact.addresses[0] for contact in players if not contact.name]:
        raise ConfigError(f'--player: Give a name too, like "Alice <{nameless[0]}>".')
    title = people.one_line(title or name.replace("-", " ").title())
    keys = {"title": title, "rules": rules, "starts": wall, "timezone": zone}
    ruleset, starter = rulesets.load(rules), None
    plain = starters.game_text(keys, ruleset, players)  # a theme's file may not be there yet
    if theme:
        keys["theme"], starter = _read("--theme", theme, partial(starters.theme_file, ruleset))
    try:
        game.load_game(path, install, plain.encode())
    except ConfigError as error:
        fix = "Nothing was written. Correct the options, or add the players to the file afterwards."
        raise ConfigError([*error.faults, fix]) from None
    if starter and not (words := path.parent / keys["theme"]).exists():
        starters.write_new(words, starter)
        typer.echo(f"Wrote {words}, for you to reword")
    starters.write_new(path, starters.game_text(keys, ruleset, players))
    entry = f"anybody may join by mailing JOIN {name} to {install.address}"
    typer.echo(
        f"Wrote {path}\nPlay begins {wall}, {zone}.\n"
        "Saving this file opens the game: as soon as pbm runs, "
        f"{'the players listed are invited' if players else entry}.\n\n"
        f"Next:\n  pbm check{_option(config)}  # prints the calendar"
    )


def systemd(
    user: Annotated[bool, typer.Option("--user", help="Units for systemctl --user.")] = False,
    dir: Annotated[Path | None, typer.Option(help="Write the units to this folder.")] = None,
    config: ConfigOption = None,
) -> None:
    """Print systemd units for this install: the daemon, and a daily backup."""
    import shutil
    import sysconfig

    from pbm.config import ConfigError, find, load_config
    from pbm.config.starters import unwritable
    from pbm.config.units import Install

    program = shutil.which("pbm", path=sysconfig.get_path("scripts")) or shutil.which("pbm")
    if not program:
        raise ConfigError("The pbm program was not found. Put its folder on PATH.")
    install = Install(load_config(find(config)), Path(program).absolute(), user)
    for name, text in install.units().items():
        if dir is None:
            typer.echo(f"# ---- {name}\n{text}")
            continue
        try:
            dir.mkdir(parents=True, exist_ok=True)
            (dir / name).write_text(text, "utf-8")
        except OSError as error:
            raise unwritable(dir / name, error) from None
        typer.echo(f"Wrote {dir / name}")
    typer.echo("\nNext:\n  " + "\n  ".join(install.steps(dir)), err=True)


def _ask_servers(
    mailbox: str, provider: Text, imap: Text, smtp: Text
) -> str | dict[str, tuple[str, int]]:
    from pbm.config import ConfigError
    from pbm.config.account import as_server
    from pbm.config.providers import PROVIDERS, as_provider

    if provider and (imap or smtp):
        raise ConfigError("--provider fills in the servers. Give it, or else --imap and --smtp.")
    if not (imap or smtp):
        domain = mailbox.partition("@")[2]
        known = (name for name, each in PROVIDERS.items() if domain in each.domains)
        provider = _ask(
            "--provider (or --imap and --smtp)",
            provider or next(known, None),
            f"Its provider ({', '.join(PROVIDERS)} or other)",
            lambda text: None if text.strip().lower() == "other" else as_provider(text),
        )
    return provider or {
        "imap": _ask(
            "--imap", imap, "IMAP server (HOST or HOST:PORT)", lambda text: as_server(text, 993)
        ),
        "smtp": _ask("--smtp", smtp, "SMTP server", lambda text: as_server(text, 587)),
    }


def _ask_password(app_password: bool) -> str:
    if not _at_terminal():
        return sys.stdin.readline().strip()
    what = (
        "An app password for it, from the account's security page" if app_password else "Password"
    )
    question = f"{what} (hidden; Enter to skip)"
    return str(typer.prompt(question, default="", show_default=False, hide_input=True)).strip()


def _ask(flag: str, given: Text, question: str, read: Callable[[str], T]) -> T:
    from pbm.config import ConfigError

    if given:
        return _read(flag, given, read)
    if not _at_terminal():
        raise ConfigError(f"There is no terminal to ask at, so give {flag}: {question}.")
    while True:
        try:
            return read(typer.prompt(question))
        except ValueError as error:
            typer.echo(error)


def _read(flag: str, text: str, read: Callable[[str], T]) -> T:
    from pbm.config import ConfigError

    try:
        return read(text)
    except ValueError as error:
        raise ConfigError(f"{flag}: {error}") from None


def _at_terminal() -> bool:
    return sys.stdin.isatty()


def _option(config: Path | None) -> str:
    return f" --config {shlex.quote(str(config))}" if config else ""
