"""Jinja, set up as the template language: its filters, its sandbox and where it finds files."""

from collections.abc import Iterable, Mapping, MutableMapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any
from unicodedata import normalize

import jinja2
from jinja2 import nodes, pass_context
from jinja2.compiler import CodeGenerator, Frame
from jinja2.filters import make_attrgetter
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from pbm.api import TEMPLATES, Seat
from pbm.render.functions import FUNCTIONS
from pbm.render.layout import WORDS
from pbm.render.markup import encode, joined

Cast = Mapping[Seat, tuple[str, str | None]]


@dataclass
class Rendering:
    """One render's own facts. Imported macros have no context, so they can't travel in that."""

    cast: Cast
    files: list[str] = field(default_factory=list)


RENDERING: ContextVar[Rendering] = ContextVar("rendering")


# Asking for the context stops Jinja from working a filter out once, as it compiles.
@pass_context
def name(_: Context, seat: Seat) -> str:
    return RENDERING.get().cast[seat][0]


@pass_context
def character(_: Context, seat: Seat) -> str:
    return RENDERING.get().cast[seat][1] or ""


@pass_context
def who(_: Context, seat: Seat) -> str:
    player, plays = RENDERING.get().cast[seat]
    return f"{player} ({plays})" if plays else player


@pass_context
def by_name(context: Context, seats: Iterable[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: (normalize("NFKD", name(context, seat)).casefold(), seat))


@pass_context
def names(context: Context, seats: Iterable[Seat], word: str = WORDS["and"]) -> str:
    return listed((name(context, seat) for seat in by_name(context, seats)), word)


def listed(texts: Iterable[object], word: str = WORDS["and"]) -> str:
    items = list(texts)
    if len(items) < 2:
        return joined(items)
    return joined([joined(items[:-1], ", "), word, items[-1]], " ")


@pass_context
def join(context: Context, values: Iterable[Any], d: str = "", attribute: str | None = None) -> str:
    return joined(map(make_attrgetter(context.environment, attribute), values), d)


class _Generator(CodeGenerator):
    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self.write("environment.joined(")
        self.visit(nodes.List(node.nodes), frame)
        self.write(")")


class Language(SandboxedEnvironment):
    """The templates of the engine and of one ruleset, under the host's if `overrides` is given."""

    code_generator_class = _Generator
    intercepted_binops = frozenset({"+"})
    joined = staticmethod(joined)

    def __init__(self, rules: Path | None = None, overrides: Path | None = None) -> None:
        super().__init__(
            loader=_Loader(rules, overrides),
            undefined=jinja2.StrictUndefined,
            autoescape=True,  # so that a macro's output is known for the template's own text
            finalize=pass_context(lambda _, value: encode(value)),
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            optimized=False,  # it costs more in compiling than it saves
            extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
        )
        # These would pass a value off as markup, or make two renderings differ.
        for unwanted in ("safe", "e", "escape", "forceescape", "tojson", "urlize", "xmlattr"):
            del self.filters[unwanted]
        del self.filters["random"], self.globals["lipsum"]
        self.filters |= {f.__name__: f for f in (name, character, who, by_name, names, listed)}
        self.filters["join"] = join
        self.globals.update(FUNCTIONS)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if isinstance(left, Markup) or isinstance(right, Markup):
            return joined([left, right])
        return left + right

    def get_template(self, *args: Any, **kwargs: Any) -> jinja2.Template:
        template = super().get_template(*args, **kwargs)
        if rendering := RENDERING.get(None):
            rendering.files.append(template.filename or "")
        return template


class _Loader(jinja2.BaseLoader):
    def __init__(self, rules: Path | None, overrides: Path | None) -> None:
        self._folders = {"engine": TEMPLATES / "engine"} | ({"rules": rules} if rules else {})
        self._overrides = overrides

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        prefix, _, rest = name.partition("/")
        folder = self._folders.get(prefix)
        if not folder or {"", ".."} & set(rest.split("/")) or not (folder / rest).is_file():
            raise jinja2.TemplateNotFound(name)
        if self._overrides and (own := self._overrides / folder.name / rest).is_file():
            code = compiled(read_override(own), str(own))
        else:
            code = compiled(read_source(folder / rest), str(folder / rest))
        return jinja2.Template.from_code(environment, code, globals or {})


def read_source(path: Path) -> str:
    """Raises TemplateSyntaxError, which names the file, if it can't be read."""
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = "This is not UTF-8 text. Save the file as UTF-8"
    except OSError as error:
        line, message = 1, f"The file can't be read: {error.strerror}"
    raise jinja2.TemplateSyntaxError(message, line, filename=str(path))


def read_override(path: Path) -> str:
    """An empty file is more likely half saved than meant, and would send an empty mail."""
    if (source := read_source(path)).strip():
        return source
    message = "The file is empty. Remove it or, if it is to say nothing, write {# nothing #} in it"
    raise jinja2.TemplateSyntaxError(message, 1, filename=str(path))


@lru_cache(maxsize=512)
def compiled(source: str, filename: str) -> CodeType:
    """Shared by every Language, since compiling is most of the cost of a first mail."""
    return Language().compile(source, Path(filename).name, filename)
