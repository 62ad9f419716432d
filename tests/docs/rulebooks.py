"""Writes the rulebooks in docs/games from their templates: `make docs`."""

from pathlib import Path

from pbm import rulesets
from pbm.engine import manual
from pbm.engine.commands import COMMANDS
from pbm.render import Templates, as_markdown

FOLDER = Path(__file__).parents[2] / "docs" / "games"
BOOKS = {"curse": "curse-advanced", "belmain": "belmain", "norman": "norman"}


def rulebook(name):
    forms = [command.form for command in COMMANDS.values()]
    page = manual.rulebook(Templates(), rulesets.load(BOOKS[name]), forms)
    return f"<!-- Made from templates/{name}/rules.txt by `make docs`. -->\n\n{as_markdown(page)}"


if __name__ == "__main__":
    for name in BOOKS:
        (FOLDER / f"{name}.md").write_text(rulebook(name), encoding="utf-8")
