"""Turning a mail's order lines into a plan. Every word must be understood, or none counts."""

import re
from collections.abc import Callable, Mapping, Sequence

from pbm.api import Names, Seat, Verdict, accept, refuse
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.naming import Directory, Fault, spell_named
from pbm.rules.belmain.state import Step
from pbm.rules.belmain.vetting import vet

MOST_STEPS = 20
_MOST_FIXES = 4


def _regex(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_HEDGE = _regex(r"[?？❓❔🤔]|\b(?:if|unless|when|until|or|else|otherwise|maybe|perhaps|not|but)\b")
_BREAK = _regex(r"[,;.!&]|\b(?:and|then)\b")
_PADDING = _regex(
    r"^(?:first|next|finally|please|now|also)\b|\b(?:please|thanks|thank you|now|again)$"
)
_TO = r"(?:back |up |down |out |over )?(?:to|into|towards?|for|in to)"
_SCEPTRE = r"(?:the )?(?:elvish )?scept(?:re|er)"
_CAST = _regex(r"(.+?)(?: (?:on|at|in|upon|against) (.+?))?(?: (with|without) (?:a )?warning)?")


def read_plan(
    own: Knowledge, queens: Mapping[Seat, str], seats: Names, lines: Sequence[str]
) -> Verdict:
    reader = _Reader(own, Directory(own, queens, seats))
    lines = [" ".join(line.split()) for line in lines]
    for number, line in enumerate(lines):
        try:
            reader.line(line)
        except Fault as fault:
            options = fault.facts.get("options", [])[:_MOST_FIXES]
            fixes = [_mended(line, fault.facts["typed"], option) for option in options]
            mails = ["\n".join([*lines[:number], fix, *lines[number + 1 :]]) for fix in fixes]
            return refuse(fault.note, line=line, fixes=fixes, mails=mails, **fault.facts)
    plan = reader.plan if reader.plan or reader.stays else None
    if plan and plan[-1]["do"] == "double":
        return refuse("idle_double", line=lines[-1])
    press_on = reader.press_on or (plan is None and own.party.press_on)
    return accept(
        "plan",
        args={"plan": plan, "press_on": press_on, "ready": reader.ready},
        legs=own.legs(own.party.plan if plan is None else plan),
        changed=plan is not None,
        press_on=press_on,
        ready=reader.ready,
    )


def _mended(line: str, typed: str, name: str) -> str:
    before, _, after = line.rpartition(typed)
    article = "the " if typed.lower().startswith("the ") else ""
    return f"{before}{article}{name}{after}"


def _order_within(clause: str) -> str | None:
    """The "go to the Cellar" of "I would like to go to the Cellar"."""
    tails = (clause[space.end() :] for space in re.finditer(" ", clause[:200]))
    return next((t for t in tails if " " in t and any(p.fullmatch(t) for p, _ in _CLAUSES)), None)


class _Reader:
    def __init__(self, own: Knowledge, directory: Directory) -> None:
        self.own, self.directory = own, directory
        self.plan: list[Step] = []
        self.ready = self.press_on = self.stays = False

    def line(self, line: str) -> None:
        if _HEDGE.search(line):
            raise Fault("hedged")
        listing = None
        for part in _BREAK.split(line.replace(":", " ")):
            if not (clause := " ".join(_PADDING.sub("", part.strip()).split())):
                continue
            for pattern, handle in _CLAUSES:
                if match := pattern.fullmatch(clause):
                    handle(self, *(group or "" for group in match.groups()))
                    listing = handle if handle in _LISTING else None
                    break
            else:
                if not listing:
                    raise Fault("unclear", clause=clause, inner=_order_within(clause))
                listing(self, clause)  # "search the sideboard and the high table"

    def add(self, do: str, **details: object) -> None:
        step = {"do": do, **details}
        if len(self.plan) == MOST_STEPS:
            raise Fault("too_long", most=MOST_STEPS)
        self._go_on()
        vet(self.own, self.plan, step)
        self.plan.append(step)

    def carry_on(self) -> None:
        """The standing plan goes here, so that an errand need not undo it."""
        self._go_on()
        party = self.own.party
        self.plan += [s for s in party.plan if s not in self.plan and s["do"] != "surrender"]
        self.press_on |= party.press_on
        if len(self.plan) > MOST_STEPS:
            raise Fault("too_long", most=MOST_STEPS)

    def _go_on(self) -> None:
        if self.stays or (self.plan and self.plan[-1]["do"] == "guard"):
            raise Fault("after_end")

    def _spot(self) -> str:
        """Where the plan so far leaves the party."""
        return str(self.own.legs(self.plan)[-1]["at"]) if self.plan else self.own.at

    def _hides(self, typed: str) -> list[str]:
        hides = self.directory.hides(typed, self.own.palace.place_of[self._spot()])
        return [hide for hide in hides if hide not in self.own.party.empty] or hides

    def go(self, place: str) -> None:
        self.add("go", place=self.directory.place(place))

    def hurry(self, place: str) -> None:
        self.add("double")
        if place:
            self.go(place)

    def search(self, typed: str) -> None:
        for hide in self._hides(typed):
            self.add("search", hide=hide)

    def detect(self, typed: str) -> None:
        try:
            hides = self._hides(typed)
        except Fault as fault:
            try:
                who = self.directory.figure(typed)
            except Fault:
                raise fault from None
            self.add("cast", spell="detect", who=who)
            return
        for hide in hides:
            self.add("cast", spell="detect", hide=hide)

    def recruit(self, typed: str) -> None:
        self.add("recruit", who=self.directory.figure(typed))

    def cast(self, words: str) -> None:
        match = _CAST.fullmatch(words)
        assert match  # any words will do for its first group
        spell, target = spell_named(match[1]), match[2]
        warn = (
            {"warn": (match[3] or "").lower() != "without"} if spell in ("flash", "shriek") else {}
        )
        if spell == "detect":
            self.detect(target or "")
        elif spell == "bolt" and target and target.lower().endswith("door"):
            self.add("cast", spell=spell, door=self.directory.door(target, self._spot()))
        elif target and spell != "acceptance":
            self.add("cast", spell=spell, who=self.directory.figure(target), **warn)
        elif target or not (warn or spell == "acceptance"):
            raise Fault("target", spell=spell)
        else:  # a Flash or a Shriek in a fight waits until the enemy is in range
            foe = self.plan[-1] if warn and self.plan and self.plan[-1]["do"] == "attack" else {}
            self.add("cast", spell=spell, **warn, **({"who": foe["who"]} if foe else {}))

    def charm_or_trip(self, spell: str, typed: str) -> None:
        self.add("cast", spell=spell.lower(), who=self.directory.figure(typed))

    def attack(self, typed: str) -> None:
        who = self.directory.figure(typed)
        seen = self.own.party.seen
        side = seen[who]["side"] if who in seen else None
        queens = (
            n
            for n in seen
            if side and seen[n]["side"] == side and self.own.cards[n].rank == "queen"
        )
        who = next(queens, who)  # to attack one of a party is to attack them all
        if self.plan and "warn" in self.plan[-1]:
            self.plan[-1].setdefault("who", who)
        self.add("attack", who=who)

    def guard(self, place: str) -> None:
        if place:
            self.go(place)
        self.add("guard")

    def on_figure(self, do: str, typed: str) -> None:
        self.add(do, who=self.directory.figure(typed))

    def on_door(self, do: str, typed: str) -> None:
        self.add(do, door=self.directory.door(typed, self._spot()))


_LISTING = (_Reader.search, _Reader.detect, _Reader.recruit)
_GRAMMAR: dict[str, Callable[..., None]] = {
    "ready": lambda reader: setattr(reader, "ready", True),
    "carry on": _Reader.carry_on,
    "press on": lambda reader: setattr(reader, "press_on", True),
    "stay here|stay put|wait here|wait|stay there|wait there": lambda reader: setattr(
        reader, "stays", True
    ),
    rf"(?:(?:go|move|walk|head|return) {_TO}|enter) (.+)": _Reader.go,
    rf"(?:hurry|run|double move|double)(?: {_TO} (.+))?": _Reader.hurry,
    r"search(?: (.+))?": _Reader.search,
    r"detect(?: magic)?(?: (?:on |in |at )?(.+))?": _Reader.detect,
    r"recruit (.+)": _Reader.recruit,
    r"cast (.+)": _Reader.cast,
    r"(charm|trip) (.+)": _Reader.charm_or_trip,
    r"claim (?:the )?(?:throne|crown)": lambda reader: reader.add("cast", spell="acceptance"),
    r"attack (.+)": _Reader.attack,
    r"shoot (?:at )?(.+)": lambda reader, who: reader.on_figure("shoot", who),
    r"guard(?: here| (.+))?": _Reader.guard,
    r"(?:breach|break down|break open|break) (.+)": lambda reader, door: reader.on_door(
        "breach", door
    ),
    r"(?:bolt|bar|lock) (.+)": lambda reader, door: reader.on_door("fasten", door),
    r"(?:open|unbolt|unbar|unlock) (.+)": lambda reader, door: reader.on_door("open", door),
    rf"(?:take|pick up|grab) {_SCEPTRE}": lambda reader: reader.add("take"),
    rf"(?:give|hand|hand over) {_SCEPTRE} to (.+)": lambda reader, who: reader.on_figure(
        "give", who
    ),
    r"dismiss (.+)": lambda reader, who: reader.on_figure("dismiss", who),
}
_CLAUSES = [(_regex(pattern), handle) for pattern, handle in _GRAMMAR.items()]
