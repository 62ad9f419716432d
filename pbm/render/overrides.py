"""Watching the host's own templates, and saying what is wrong with them."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from traceback import walk_tb

from jinja2 import TemplateNotFound, TemplateSyntaxError, UndefinedError, nodes
from jinja2.exceptions import SecurityError

from pbm.api import TEMPLATES
from pbm.render.language import Language, compiled, read_override, read_source

_EDITOR_FILES = re.compile(r"[.#].*|.*(~|\.(bak|orig|swp|tmp))|Thumbs\.db|desktop\.ini|README.*")
_COMMON = {"game", "view", "reader"}  # often given to a template that has no use for them
_JINJA_NAMES = {"loop", "self", "super", "caller", "varargs", "kwargs"}
_REASONS = {
    UndefinedError: "It uses something that this template isn't given",
    SecurityError: "It uses something that templates may not touch",
    TemplateNotFound: "It names a template that doesn't exist",
    RecursionError: "It goes round in a circle",
}


def fingerprint(folder: Path | str) -> dict[str, tuple[int, int, int]]:
    """Each file under `folder`, with what changes when it does. Editors' backups are left out."""
    found: dict[str, tuple[int, int, int]] = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if _EDITOR_FILES.fullmatch(entry.name):
                continue
            with suppress(OSError):  # it may be gone already, in the middle of a save
                if entry.is_dir():
                    found |= fingerprint(entry.path)
                else:
                    stat = entry.stat()
                    found[entry.path] = (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)
    return found


def blame(error: Exception, overrides: Path, used: list[str]) -> tuple[str, str]:
    """The file behind a failed render, and why. Errors' own words may hold a secret."""
    if isinstance(error, TemplateSyntaxError):
        return str(error.filename), _syntax(error)
    own = {os.path.normpath(path) for path in fingerprint(overrides)}
    reason = next(
        (words for kind, words in _REASONS.items() if isinstance(error, kind)),
        f"It failed with {type(error).__name__}",
    )
    if isinstance(error, UndefinedError) and re.fullmatch(r"'\w+' is undefined", str(error)):
        reason = str(error)  # a variable's name, which only the template itself can have written
    fix = "Compare it with the built-in template, which was used instead."
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        if os.path.normpath(frame.f_code.co_filename) in own:
            return frame.f_code.co_filename, f"Line {line}: {reason}. {fix}"
    suspects = [path for path in used if os.path.normpath(path) in own]
    return suspects[-1] if suspects else str(overrides), f"{reason}. {fix}"


def static_faults(overrides: Path, rules: Iterable[Path]) -> Iterator[tuple[str, str]]:
    if not overrides.is_dir():
        yield str(overrides), "There is no such folder. Make it, or correct templates_dir."
    built_in = {
        f"{folder.name}/{path.relative_to(folder).as_posix()}": path
        for folder in (TEMPLATES / "engine", *rules)
        for path in folder.rglob("*.txt")
    }
    for path in sorted(map(Path, fingerprint(overrides))):
        name = path.relative_to(overrides).as_posix()
        if path.suffix != ".txt":
            yield str(path), "It replaces nothing: only .txt templates can. Rename or remove it."
            continue
        if name not in built_in:
            namesakes = [known for known in built_in if Path(known).name == path.name]
            hint = _suggest(name, namesakes, 0) or _suggest(name, built_in)
            folders = ", ".join(sorted({known.partition("/")[0] + "/" for known in built_in}))
            hint = hint or f" Give it the name of one in {folders}, or remove it."
            yield str(path), f"It replaces no built-in template.{hint}"
            continue
        try:
            yield from ((str(path), fault) for fault in _unknown_names(path, built_in[name]))
        except TemplateSyntaxError as error:
            yield str(path), _syntax(error)


def _unknown_names(path: Path, built_in: Path) -> Iterator[str]:
    """Blocks and variables that the built-in template knows nothing of."""
    source, language = read_override(path), Language()
    compiled(source, str(path))
    own, original = language.parse(source), language.parse(read_source(built_in))
    blocks = {block.name for block in original.find_all(nodes.Block)}
    for block in own.find_all(nodes.Block):
        if blocks and block.name not in blocks:
            hint = _suggest(block.name, blocks)
            yield f"Line {block.lineno}: The built-in template has no block {block.name!r}.{hint}"
    given = {name.name for name in original.find_all(nodes.Name)} - _defined(original)
    given -= {*language.globals, *_JINJA_NAMES}
    known = {
        *given,
        *language.globals,
        *_JINJA_NAMES,
        *_COMMON,
        *_defined(own),
        *_defined(original),
    }
    for name in own.find_all(nodes.Name):
        if name.name not in known:
            known.add(name.name)
            hint = _suggest(name.name, known - {name.name})
            hint = hint or f" It may use {', '.join(sorted({'game', *given}))}."
            yield f"Line {name.lineno}: This template has no variable {name.name!r}.{hint}"


def _defined(tree: nodes.Template) -> set[str]:
    found = {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
    found |= {macro.name for macro in tree.find_all(nodes.Macro)}
    found |= {module.target for module in tree.find_all(nodes.Import)}
    for imported in tree.find_all(nodes.FromImport):
        found |= {name if isinstance(name, str) else name[1] for name in imported.names}
    return found


def _syntax(error: TemplateSyntaxError) -> str:
    return f"Line {error.lineno}: {str(error.message).rstrip('.')}."


def _suggest(name: str, known: Collection[str], cutoff: float = 0.7) -> str:
    from difflib import get_close_matches

    return "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, 1, cutoff))
