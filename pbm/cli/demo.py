"""The commands that need no mailbox: demo and preview."""

from pathlib import Path
from typing import Annotated

import typer

from pbm.cli.shared import ConfigOption, fail
from pbm.config import Config, ConfigError, find, load_config
from pbm.config.game import DEFAULT_RULES, as_rules
from pbm.config.install import named

RulesOption = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"The ruleset. Default: {DEFAULT_RULES}.")
]


def demo(
    rules: RulesOption = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="How many play.")] = None,
    dir: Annotated[Path, typer.Option(help="Where the mail and pages are left.")] = Path(
        "pbm-demo"
    ),
    play: Annotated[bool, typer.Option("--play", help="Take a seat, in your browser.")] = False,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="For --play. Default: any free one.")
    ] = None,
    game: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Rehearse your own game's file.")
    ] = None,
    config: ConfigOption = None,
) -> None:
    """Watch bots play a whole game by mail, or play among them. Nobody real is mailed."""
    import asyncio

    from pbm.demo import casting
    from pbm.demo.bots import StuckError
    from pbm.demo.show import perform

    if game and rules:
        fail("--rules: A game's file names its own rules. Give --game or --rules, not both.")
    if port and not play:
        fail("--port: Only --play serves an inbox. Add it.")
    hosts = _hosts_config(config) if game or config else None
    file = casting.cast(game or _rules(rules), hosts, players, visitor=play)
    try:
        asyncio.run(perform(file, dir, hosts, (port or 0) if play else None, typer.echo))
    except StuckError as error:
        fail(str(error), 1)


def preview(
    template: Annotated[
        str | None, typer.Argument(metavar="[TEMPLATE]", help="FILE or FILE:BLOCK. Default: list.")
    ] = None,
    rules: RulesOption = None,
    html: Annotated[bool, typer.Option("--html", help="Print the HTML part.")] = False,
    config: ConfigOption = None,
) -> None:
    """List the templates, or show one with sample data. Your own versions come first."""
    from base64 import b64encode

    from pbm import rulesets
    from pbm.demo import preview
    from pbm.demo.bots import StuckError

    choices = [_rules(rules)] if rules else [DEFAULT_RULES, *rulesets.available()]
    if template is None:
        typer.echo("\n".join(preview.names(choices)))
        return
    try:
        with preview.sampled(preview.rules_for(template, choices), _hosts_config(config)) as sample:
            subject, body = preview.show(sample, template)
    except StuckError as error:
        fail(str(error), 1)
    page = body.html
    for cid, png in body.images:
        page = page.replace(f'"cid:{cid}"', f'"data:image/png;base64,{b64encode(png).decode()}"')
    typer.echo(
        page if html else (f"Subject: {subject}\n\n" if subject else "") + body.text.rstrip()
    )
    if faults := sample.recorder.failed:
        fail("\n".join(f"{path}: {fault}" for path, fault in faults.items()))


def _rules(typed: str | None) -> str:
    try:
        return as_rules(typed or DEFAULT_RULES)
    except ValueError as error:
        raise ConfigError(f"--rules: {error}") from None


def _hosts_config(given: Path | None) -> Config | None:
    try:
        path = find(given)
    except ConfigError:
        if named(given):
            raise
        return None
    return load_config(path)
