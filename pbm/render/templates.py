"""Rendering a template to a Page, with the host's own files first."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from pbm.render.markup import parse, plain
from pbm.render.page import Page, one_line

if TYPE_CHECKING:  # Jinja is slow to import, and a command that renders nothing is spared it
    from jinja2 import Template
    from jinja2.runtime import Context

    from pbm.render.language import Cast, Language, Rendering


class Templates:
    """Finds "engine/x.txt" among the engine's templates, and "rules/x.txt" in the folder `rules`.

    The host's are `overrides`/engine/x.txt and `overrides`/<rules.name>/x.txt. One that fails gives
    way to the built-in one, and `on_fault` gets its path and a message that holds no value.
    """

    def __init__(
        self, overrides: Path | None = None, on_fault: Callable[[str, str], None] | None = None
    ) -> None:
        self._overrides = overrides
        self._on_fault = on_fault
        self._built_in: dict[Path | None, Language] = {}
        self._hosts: dict[Path | None, tuple[object, Language]] = {}

    def render(
        self,
        name: str,
        variables: Mapping[str, Any],
        *,
        block: str | None = None,
        rules: Path | None = None,
        cast: Cast = MappingProxyType({}),
    ) -> Page:
        from pbm.render.language import Rendering
        from pbm.render.overrides import blame

        built_in = self._language(rules).get_template(name)
        if block and block not in built_in.blocks:
            raise LookupError(f"{built_in.filename} has no block {block!r}.")
        hosts = self._hosts_language(rules)
        if not (hosts and self._overrides):
            return _page([built_in], variables, block, Rendering(cast))
        rendering = Rendering(cast)
        try:
            own = hosts.get_template(name)
            replaced = own.filename != built_in.filename
            layers = [built_in, own] if replaced else [own]
            page = _page(layers, variables, block, rendering)
            if replaced and not (block or page.subject):
                page = Page(_page([built_in], variables, None, rendering).subject, page.blocks)
        except Exception as error:
            page = _page([built_in], variables, block, Rendering(cast))
            if self._on_fault:
                self._on_fault(*blame(error, self._overrides, rendering.files))
        return page

    def has(self, name: str, *, block: str | None = None, rules: Path | None = None) -> bool:
        """Overrides only replace, so the built-in templates decide."""
        from jinja2 import TemplateNotFound

        try:
            template = self._language(rules).get_template(name)
        except TemplateNotFound:
            return False
        return block is None or block in template.blocks

    def faults(self, rules: Iterable[Path]) -> list[tuple[str, str]]:
        """(path, message) for what is wrong with the host's files, given the rulesets' folders."""
        from pbm.render.overrides import static_faults

        return list(static_faults(self._overrides, rules)) if self._overrides else []

    def _language(self, rules: Path | None) -> Language:
        from pbm.render.language import Language

        if rules not in self._built_in:
            self._built_in[rules] = Language(rules)
        return self._built_in[rules]

    def _hosts_language(self, rules: Path | None) -> Language | None:
        from pbm.render.language import Language
        from pbm.render.overrides import fingerprint

        if not self._overrides:
            return None
        files = fingerprint(self._overrides / "engine")
        files |= fingerprint(self._overrides / rules.name) if rules else {}
        if not files:
            return None
        # Jinja's own reloading would miss a new file, and an import within an import.
        if rules not in self._hosts or self._hosts[rules][0] != files:
            self._hosts[rules] = files, Language(rules, self._overrides)
        return self._hosts[rules][1]


def _page(
    layers: list[Template], variables: Mapping[str, Any], block: str | None, rendering: Rendering
) -> Page:
    """Render the last of `layers`, with any block that it lacks taken from the one before."""
    from pbm.render.language import RENDERING

    top = layers[-1]
    context = top.new_context(dict(variables))
    stacks = context.blocks
    for layer in layers[:-1]:
        for name, render in layer.blocks.items():
            stacks.setdefault(name, []).append(render)
    rendering.files.append(top.filename or "")
    reset = RENDERING.set(rendering)
    try:
        if block:
            # The top level runs first, in silence, for its macros, imports and subject.
            context.blocks = {name: [_say_nothing] for name in stacks}
            for layer in layers:
                "".join(layer.root_render_func(context))
            context.blocks = stacks
        output = "".join(stacks[block][0](context) if block else top.root_render_func(context))
    except Exception:
        top.environment.handle_exception()  # puts the template's own lines in the traceback
    finally:
        RENDERING.reset(reset)
    subject = " ".join(one_line(plain(context.vars.get("subject", ""))).split())
    return Page(subject, parse(output))


def _say_nothing(_: Context) -> Iterator[str]:
    return iter(())
