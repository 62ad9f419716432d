"""`pbm site`."""

from pathlib import Path
from typing import Annotated

import typer

from pbm.cli.shared import ConfigOption, fail, open_context


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", show_default=False)],
    config: ConfigOption = None,
) -> None:
    """Write the public web pages to DIR."""
    from pbm.reports.site import write_site

    with open_context(config) as context:
        for private in context.config.exposed_by(folder):
            fail(f"Serving {folder} would publish {private}. Name a folder of its own.")
        write_site(context, folder)
        for path, fault in context.template_faults.items():
            typer.echo(f"{path} fails, so the built-in template was used: {fault}", err=True)
    typer.echo(f"The pages start at {folder / 'index.html'}.")
