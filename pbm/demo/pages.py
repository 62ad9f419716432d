"""The mailboxes as web pages: the demo's record, and the inbox of a visitor who plays."""

from collections.abc import Mapping, Sequence
from functools import cache
from mailbox import mbox
from pathlib import Path
from typing import Any

import jinja2

from pbm.api import TEMPLATES
from pbm.demo.letters import Letter


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES / "demo"),
        undefined=jinja2.StrictUndefined,
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def page(name: str, /, **variables: Any) -> str:
    return _environment().get_template(name).render(variables)


def write_mailboxes(
    folder: Path, boxes: Mapping[str, Sequence[Letter]], names: Mapping[str, str]
) -> None:
    """For each address, an mbox file and a folder of pages, with all that it got and sent."""
    folder.mkdir()
    owners = []
    for address, letters in boxes.items():
        stem, owner = address.partition("@")[0], names.get(address, address)
        owners.append((owner, stem, len(letters)))
        (folder / stem).mkdir()
        box = mbox(folder / f"{stem}.mbox")
        for number, letter in enumerate(letters):
            box.add(letter.raw.replace(b"\r\n", b"\n"))
            html = page("kept.html", owner=owner, letter=letter, number=number, count=len(letters))
            (folder / stem / f"{number}.html").write_text(html, "utf-8")
        box.close()
        html = page("box.html", owner=owner, letters=letters)
        (folder / stem / "index.html").write_text(html, "utf-8")
    (folder / "index.html").write_text(page("boxes.html", owners=sorted(owners)), "utf-8")
