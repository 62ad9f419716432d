"""HELP and the rulebook, from the same table of orders that the parser reads."""

from collections.abc import Iterable
from typing import Any

from pbm.api import Form, Ruleset
from pbm.engine.commands.table import COMMANDS
from pbm.engine.context import Heading
from pbm.orders import usage
from pbm.render import Page, Templates


def purpose(templates: Templates, rules: Ruleset[Any, Any], form: Form) -> Page:
    name = "rules/orders.txt" if form in rules.forms else "engine/orders.txt"
    variables = {"game": Heading("", rules.title), "terms": rules.terms()}
    return templates.render(name, variables, block=form.name, rules=rules.templates)


def offered(rules: Ruleset[Any, Any], form: Form) -> bool:
    """Whether one of the engine's orders has any use under these rules."""
    claims = rules.picks_character and type(rules).characters is not Ruleset.characters
    return claims or not form.patterns[0].startswith("CHARACTER")


def orders(
    templates: Templates, rules: Ruleset[Any, Any], forms: Iterable[Form]
) -> list[tuple[str, Page]]:
    useful = (form for form in forms if form in rules.forms or offered(rules, form))
    return [(usage(form), purpose(templates, rules, form)) for form in useful]


def write(templates: Templates, rules: Ruleset[Any, Any]) -> Page:
    common = [command.form for command in COMMANDS.values()]
    forms = [form for form in (*rules.forms, *common) if form.by != "host"]
    listed = orders(templates, rules, forms)
    variables = {"game": Heading("", rules.title), "orders": listed, "terms": rules.terms()}
    return templates.render("rules/rules.txt", variables, rules=rules.templates)
