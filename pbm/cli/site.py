"""`pbm site`."""

from pathlib import Path
from typing import Annotated

import typer

from pbm.cli.desks import fail, open_desk
from pbm.cli.options import ConfigOption


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", show_default=False)],
    config: ConfigOption = None,
) -> None:
    """Write the public web pages to DIR."""
    from pbm.engine.site import write_site

    with open_desk(config) as desk:
        for private in (desk.config.data_dir, desk.config.games_dir):
            if private.resolve().is_relative_to(folder.resolve()):
                fail(f"Serving {folder} would publish {private}. Name a folder of its own.")
        write_site(desk, folder)
        for path, fault in desk.template_faults.items():
            typer.echo(f"{path} fails, so the built-in template was used: {fault}", err=True)
    typer.echo(f"The pages start at {folder / 'index.html'}.")
