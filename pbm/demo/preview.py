"""Templates as a host names them, shown and tried with a sample game's data."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import nodes

from pbm import rulesets
from pbm.api import TEMPLATES
from pbm.config import Config, ConfigError
from pbm.demo.folder import MAILBOX
from pbm.demo.sample import Recording, Sample
from pbm.demo.stand_ins import Anybody, stand_ins
from pbm.engine.context import Heading
from pbm.render import Body, Page, Reader, Templates, as_mail
from pbm.render.language import Language, read_source
from pbm.store import scratch_copy

_MOST_GUESSES = 200  # at which kinds of stand-in one template will take
_PRIVATE = re.compile(r"letters/|receipt|reminder|whisper|alert|stranger|which_game|set_aside")


def _files(rules: Iterable[str]) -> dict[str, Path]:
    folders = [TEMPLATES / "engine", *(rulesets.load(name).templates for name in rules)]
    return {
        f"{folder.name}/{path.relative_to(folder).as_posix()}": path
        for folder in folders
        for path in sorted(folder.rglob("*.txt"))
    }


def _blocks(path: Path) -> list[str]:
    return re.findall(r"\{%-? *block +(\w+)", path.read_text("utf-8"))


def names(rules: Iterable[str]) -> list[str]:
    """Each FILE, followed by each FILE:BLOCK of it."""
    return [
        each
        for file, path in _files(rules).items()
        for each in (file, *(f"{file}:{block}" for block in _blocks(path)))
    ]


def rules_for(template: str, choices: list[str]) -> str:
    """The first of the rulesets that has this template."""
    if found := next((name for name in choices if template in names([name])), None):
        return found
    near = "".join(f" Did you mean {n}?" for n in get_close_matches(template, names(choices), 1))
    raise ConfigError(f"There is no template {template!r}.{near} `pbm preview` lists them.")


@contextmanager
def sampled(rules: str, hosts: Config | None) -> Iterator[Sample]:
    with closing(scratch_copy()) as store, TemporaryDirectory() as site:
        sample = Sample(store, hosts)
        asyncio.run(sample.play(rules, Path(site)))
        yield sample


def template_faults(config: Config, rules_names: Iterable[str]) -> dict[str, str]:
    """Play a sample game of each ruleset with the host's templates. Gives those that failed."""
    faults: dict[str, str] = {}
    for name in rules_names:
        if config.templates_dir and any(
            (config.templates_dir / f).is_file() for f in _files([name])
        ):
            with sampled(name, config) as sample:
                faults |= sample.recorder.failed
    return faults


def show(sample: Sample, template: str) -> tuple[str, Body]:
    """The subject, if it has one, and the body."""
    [game] = sample.games
    file, _, block = template.partition(":")
    path = _files([game.options.rules])[file]
    name = file if file.startswith("engine/") else f"rules/{file.partition('/')[2]}"
    hosts = sample.context.config.templates_dir
    used = hosts / file if hosts and (hosts / file).is_file() else path
    source = used.read_text("utf-8", "replace")
    whole = None
    if not block and (blocks := _blocks(path)):
        page = Page("", [])
        for each in blocks:
            part = _best(sample, name, each, source)
            own = part.page if part else _with_stand_ins(sample, name, path, each)
            page.blocks.extend([["heading", [["", "text", each]], 2], *own.blocks])
    else:
        whole = _best(sample, name, block or None, source)
        page = whole.page if whole else _with_stand_ins(sample, name, path, block or None)
    now, turn = (whole.now, whole.turn) if whole else (game.dealt, game.first_turn)
    options, deadline = game.options, game.deadlines.get(turn)
    reader = Reader(MAILBOX, game.id, options.title, options.timezone, now, deadline)
    return page.subject, as_mail(page, replace(reader, private=bool(_PRIVATE.search(file))))


def _best(sample: Sample, name: str, block: str | None, source: str) -> Recording | None:
    """Its fullest rendering or, of a part, the shortest one that shows the most of its words."""
    recordings = sample.recorder.recordings
    if own := [each for each in recordings if (each.name, each.block) == (name, block)]:
        early = own[: len(own) // 2 + 1]  # the later ones all tell the ending
        return max(early, key=lambda each: len(str(each.page.blocks)))
    phrases = set(re.findall(r"\w+ \w+ \w+", source))

    def merit(each: Recording) -> tuple[int, int]:
        words = str(each.page.blocks)
        return sum(phrase in words for phrase in phrases), -len(words)

    wholes = [each for each in recordings if name in each.parts and each.page.blocks and not block]
    return max(wholes, key=merit, default=None)


def _with_stand_ins(sample: Sample, name: str, path: Path, block: str | None) -> Page:
    [game] = sample.games
    tree = Language().parse(path.read_text("utf-8"))
    part = next((each for each in tree.find_all(nodes.Block) if each.name == block), tree)
    used = {each.name for each in part.find_all(nodes.Name)} - {*Language().globals}
    used -= {each.name for each in part.find_all(nodes.Name) if each.ctx != "load"}
    used -= {each.name for each in tree.find_all(nodes.Macro)}
    views = (each.variables for each in sample.recorder.recordings if each.variables.get("reader"))
    seen = next((each for each in views if "view" in each), {})
    known = {key: seen[key] for key in ("view", "reader") if key in seen}
    known["game"] = Heading(game.id, game.options.title)
    unknown = sorted(used - {*known, "loop"})
    faults: dict[str, str] = {}
    templates = Templates(sample.context.config.templates_dir, faults.__setitem__)
    choices = [stand_ins(each, game.dealt) for each in unknown]
    for kept in (known, known | {"view": stand_ins("view", game.dealt)[0]}):
        for values in islice(product(*choices), _MOST_GUESSES):
            variables = kept | dict(zip(unknown, values, strict=True))
            with suppress(Exception):  # a wrong kind of value can fail in any way
                page = templates.render(
                    name,
                    variables,
                    block=block,
                    rules=game.rules.templates,
                    cast=Anybody(game.cast),
                )
                sample.recorder.failed |= faults
                if page.blocks:
                    return page
    found = re.search(
        rf"(?s)\{{%-? *block +{block}\b.*?endblock.*?%\}}", source := read_source(path)
    )
    note = "The sample game never comes to this, and no stand-in fits it. As built in, it reads:"
    lines = (found[0] if found else source).splitlines()
    return Page("", [["paragraph", [["", "text", note]]], ["verbatim", lines]])
