"""Writes the rulebooks in docs/games from their templates: `make docs`."""

from pathlib import Path

from pbm import rulesets
from pbm.engine.commands.rulebook import write
from pbm.render import Templates
from tests.docs.markdown import as_markdown

FOLDER = Path(__file__).parents[2] / "docs" / "games"
BOOKS = {"curse": "curse-advanced", "belmain": "belmain", "norman": "norman"}


def rulebook(name):
    page = write(Templates(), rulesets.load(BOOKS[name]))
    return f"<!-- Made from templates/{name}/rules.txt by `make docs`. -->\n\n{as_markdown(page)}"


if __name__ == "__main__":
    for name in BOOKS:
        (FOLDER / f"{name}.md").write_text(rulebook(name), encoding="utf-8")
