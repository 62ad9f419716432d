"""The pattern language of `Form`: parsing a pattern, and writing it out for players."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pbm.api import Form, Names
from pbm.orders.english import FIRST_PERSON


@dataclass(frozen=True)
class Word:
    text: str  # a word, or one mark such as a colon
    regex: re.Pattern[str]


@dataclass(frozen=True)
class Slot:
    argument: str
    kinds: tuple[str, ...]
    many: bool

    @property
    def free(self) -> bool:
        return self.kinds in (("line",), ("text",))


@dataclass(frozen=True)
class Choice:
    options: tuple["Nodes", ...]
    optional: bool


Nodes = tuple[Word | Slot | Choice, ...]

_TOKEN = re.compile(r"\{(\w+):([\w|-]+)(\+?)\}|\w[\w'-]*|\S")
_CLOSERS = {"[": "]", "(": ")"}


@cache
def parse(pattern: str) -> Nodes:
    options = _options(_TOKEN.finditer(pattern), "", pattern)
    return options[0] if len(options) == 1 else (Choice(options, optional=False),)


def _options(tokens: Iterator[re.Match[str]], closer: str, pattern: str) -> tuple[Nodes, ...]:
    options: list[Nodes] = [()]
    for token in tokens:
        text = token[0]
        if text == closer:
            return tuple(options)
        if text == "|":
            options.append(())
        elif text in _CLOSERS:
            options[-1] += (Choice(_options(tokens, _CLOSERS[text], pattern), text == "["),)
        elif token[1]:
            options[-1] += (Slot(token[1], tuple(token[2].split("|")), bool(token[3])),)
        elif text in "{}])":
            raise ValueError(f"Stray {text!r} in {pattern!r}. A slot is written {{argument:kind}}.")
        else:
            options[-1] += (_word(text),)
    if closer:
        raise ValueError(f"{closer!r} is missing from {pattern!r}.")
    return tuple(options)


def _word(text: str) -> Word:
    if text == "=":
        regex = r"\s{0,40}[:=]"
    elif text[0].isalnum():
        regex = r"[\s:=]{0,40}" + re.escape(text).replace("'", "'?") + r"(?![\w']|-\w)"
    else:
        regex = r"\s{0,40}" + re.escape(text)
    return Word(text, re.compile(regex, re.IGNORECASE))


def leaves(nodes: Nodes) -> Iterator[Word | Slot]:
    for node in nodes:
        if isinstance(node, Choice):
            for option in node.options:
                yield from leaves(option)
        else:
            yield node


def slots(nodes: Nodes) -> list[Slot]:
    return [leaf for leaf in leaves(nodes) if isinstance(leaf, Slot)]


def slots_of(form: Form) -> tuple[Slot, ...]:
    """Those of the pattern that players are shown."""
    return tuple(slots(parse(form.patterns[0])))


def openers(nodes: Nodes) -> set[str]:
    """The words that a pattern can start with, as `key` gives them. A slot is "".

    So much talk starts with "I" or "my" that these come with their next word: "i vote".
    """
    if not nodes:
        return {""}
    first, rest = nodes[0], nodes[1:]
    if isinstance(first, Choice):
        options = first.options + ((),) * first.optional
        return {word for option in options for word in openers(option + rest)}
    word = key(first.text) if isinstance(first, Word) and first.text[0].isalnum() else ""
    if word in FIRST_PERSON:
        return {f"{word} {after.partition(' ')[0]}" for after in openers(rest)}
    return {word}


def first_word(nodes: Nodes) -> re.Pattern[str]:
    """Matches wherever they may fit: one look, in place of a try at each of their options."""

    def source(nodes: Nodes) -> str:
        if not nodes or isinstance(first := nodes[0], Slot):
            return ""
        if isinstance(first, Word):
            return first.regex.pattern
        options = first.options + ((),) * first.optional
        return "|".join(source(option + nodes[1:]) for option in options)

    return re.compile(source(nodes), re.IGNORECASE)


def key(word: str) -> str:
    return word.lower().replace("'", "")


def usage(form: Form) -> str:
    """The form as players are shown it, such as "POWER name [AND name]"."""
    return _shown(parse(form.patterns[0]))


def _shown(nodes: Nodes) -> str:
    parts = []
    for node in nodes:
        if isinstance(node, Word):
            parts.append(node.text)
        elif isinstance(node, Choice):
            options = "/".join(map(_shown, node.options))
            parts.append(f"[{options}]" if node.optional else options)
        elif node.kinds[0] == "seat":
            parts.append("names" if node.many else "name")
        else:
            parts.append(node.argument)
    return re.sub(r" (?=\[?[:,])", "", " ".join(parts))


def spell(form: Form, args: Mapping[str, Any], names: Mapping[str, Names]) -> str:
    """What to send to give this order."""
    if form.gather:
        return "\n".join(args["lines"])
    for pattern in form.patterns:
        for text, used in _spellings(parse(pattern), args, names):
            if used == set(args):
                return text.lstrip()
    raise ValueError(f"No pattern of {form.name!r} takes just the arguments {sorted(args)}.")


def _spellings(
    nodes: Nodes, args: Mapping[str, Any], names: Mapping[str, Names]
) -> Iterator[tuple[str, set[str]]]:
    if not nodes:
        yield "", set()
        return
    first, rest = nodes[0], nodes[1:]
    if isinstance(first, Choice):
        for option in ((),) * first.optional + first.options:
            yield from _spellings(option + rest, args, names)
    elif isinstance(first, Word):
        word = first.text if first.text in ":," else f" {first.text}"
        yield from ((word + text, used) for text, used in _spellings(rest, args, names))
    elif first.argument in args:
        value = args[first.argument]
        if not first.free:
            value = ", ".join(_name(first, k, names) for k in (value if first.many else [value]))
        # On the order's own line, an indent would be lost and a colon taken for the order's.
        gap = "\n" if first.kinds == ("text",) and re.match(r"[\s:=]", value) else " "
        for text, used in _spellings(rest, args, names):
            yield f"{gap}{value}{text}", used | {first.argument}


def _name(slot: Slot, named: str, names: Mapping[str, Names]) -> str:
    for kind in slot.kinds:
        try:
            return names[kind].name(named)
        except KeyError:
            continue
    raise KeyError(named)
