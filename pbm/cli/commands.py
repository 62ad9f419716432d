"""The table of commands."""

from importlib.metadata import version
from typing import Annotated

import typer

from pbm.cli import checking, data, demo, running, setup, site, tables

app = typer.Typer(
    help="Run games by email. Try `pbm demo`, then `pbm init`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print secrets among the locals
    rich_markup_mode=None,
)
for each in (
    demo.demo, setup.init, setup.new, checking.check, demo.preview, setup.systemd,
    running.run, tables.status, running.host, tables.explain, tables.league,
    site.site, data.export, data.verify, data.backup, data.restore, data.forget,
):  # fmt: skip
    app.command()(each)


def _version(asked: bool) -> None:
    if asked:
        typer.echo(f"pbm {version('pbm')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_version, help="Print it.")] = False,
) -> None:
    pass
