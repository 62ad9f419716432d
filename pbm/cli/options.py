"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="PATH",
        help="pbm.toml or its folder. Default: $PBM_CONFIG, ./config, ~/.config/pbm, /etc/pbm.",
        show_default=False,
    ),
]
