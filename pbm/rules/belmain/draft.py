"""A plan as it is being put together, with the errands that it sends off."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any

from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.naming import Fault
from pbm.rules.belmain.state import Step
from pbm.rules.belmain.steps import fighting, with_errands
from pbm.rules.belmain.vetting import vet, vet_errand

MOST_STEPS = 20


class Draft:
    def __init__(self, own: Knowledge) -> None:
        self.own = own
        self.plan: list[Step] = []
        self.ready = self.press_on = self.stays = self.carries_on = False
        self.skimmed: list[str] = []  # clauses with words in them that were passed over
        self.guesses = 0  # how often a deed, or where to do it, had to be inferred
        self.repeats: list[Step] = []  # steps that were asked for, and that it had already
        self.granted = 0  # how often it was asked for what the rules do anyway
        self.unmet = False  # it was told to recruit people whom it has yet to meet
        self.singled: list[str] = []  # followers to attack, which is to attack their whole party
        self.barred: set[str] = set()  # names that the mail has ruled out
        self.or_else: Callable[[], None] | None = None  # what to do if it gives no better order
        self.open_looks: list[str] = []  # hiding places, where no word has said how to look
        self.idles = False  # it stays, if it is given nothing else to do
        self.resumes: str | None = None  # a place or door of the standing plan, to go on from
        self.adds = False  # it was given as well as the standing plan, which is to follow
        self.waits = False  # to stay is to keep up the ambush that stands
        self.at_last = False  # the whole mail has been read, and has given no clear order
        self.peace = False  # any fight is called off
        self.formation = False  # somebody was given a place in the party, which the rules settle
        self.errand: Step | None = None  # the `send` step that new steps go to
        self.condition: str | None = None  # "found" or "missing", for the steps that now follow
        self.refuge: Callable[[], str] | None = None  # for a retreat, if no place is named
        self._at_once = 0  # how many errands, at the plan's head, leave before anything else
        self._posted: list[Step] = []  # errands that are to stay where they end

    @property
    def steps(self) -> list[Step]:
        return self.errand["plan"] if self.errand else self.plan

    @property
    def doers(self) -> Knowledge:
        return self.own.of(self.errand["figures"]) if self.errand else self.own

    @property
    def spot(self) -> str:
        """Where the steps so far leave those who take them."""
        return str(self.doers.legs(self.steps)[-1]["at"]) if self.steps else self.doers.at

    @property
    def place(self) -> str:
        return self.own.palace.place_of[self.spot]

    @property
    def fights(self) -> bool:
        return any(map(fighting, with_errands(self.plan)))

    @property
    def attacks(self) -> bool:
        return any(step["do"] == "attack" for step in self.steps)

    @property
    def looks(self) -> bool:
        return any("hide" in step for step in self.steps)

    @property
    def walks(self) -> bool:
        return self.looks or any("place" in step for step in self.steps)

    @property
    def doors_broken(self) -> list[str]:
        """By the steps so far, on their way."""
        return [door for leg in self.own.legs(self.steps) for door in leg["breaking"]]

    @property
    def is_detour(self) -> bool:
        """Whether it only stops to deal with somebody, and drops some of the standing plan."""
        brief = all("who" in step and step["do"] in ("recruit", "cast") for step in self.plan)
        return brief and any(step not in self.plan for step in self.own.party.plan)

    @property
    def acts(self) -> bool:
        return bool(self.plan or self.stays or self.idles or self.carries_on or self.peace)

    @property
    def decided(self) -> bool:
        return self.acts or self.press_on

    def saved(self) -> dict[str, Any]:
        shared = ("own", "or_else", "refuge")
        return deepcopy({name: value for name, value in vars(self).items() if name not in shared})

    def restore(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)

    def pass_over(self, words: str) -> None:
        self.skimmed += [words] * (words not in self.skimmed)

    def bar(self, names: Iterable[str], deed: str = "") -> None:
        self.barred |= set(names)
        for step in self.plan:
            if deed == step["do"] and self.barred & {step.get("who"), step.get("place")}:
                raise Fault("hedged", fatal=True)
        self.plan[:] = [step for step in self.plan if step.get("hide") not in self.barred]

    def look(self, hide: str, magic: bool | None) -> None:
        """If the words don't say how, it is by magic, unless the party has been looking by hand,
        and until later words do say."""
        planned = [step for step in self.steps if step.get("hide") == hide]
        if magic is None:
            if planned:
                self.repeats += planned
                return
            looks = [step for step in (*self.own.party.plan, *self.steps) if "hide" in step]
            magic = all("spell" in step for step in looks[-1:]) and self.doers.has_magic
            self.open_looks.append(hide)
        elif hide in self.open_looks:
            self.open_looks.remove(hide)
            self.steps[:] = [step for step in self.steps if step not in planned]
        self.add("cast", spell="detect", hide=hide) if magic else self.add("search", hide=hide)

    def tour(self) -> list[str]:
        """Take back the walks that make up the plan, if several do, and give their places."""
        places = [step["place"] for step in self.steps if step["do"] == "go"]
        if not 1 < len(places) == len(self.steps) or set(places) - set(self.own.places_to_search):
            return []
        self.steps.clear()
        return places

    def add(self, do: str, **details: object) -> None:
        if do == "double" and self.errand:
            return  # only a Queen's party has double moves
        step: Step = {"do": do, **details}
        if self.condition and "hide" not in step:  # a search ends by itself once it is found
            step["if"] = self.condition
        if do == "attack" and details["who"] in self.barred:
            raise Fault("hedged", fatal=True)
        if self.errand:
            vet_errand(self.doers, self.steps, step)
        elif self.stays and do == "go" and details["place"] != self.place:
            raise Fault("after_end")
        bears = do in ("go", "double") and self.condition == "found"
        if (bears or details.get("spell") == "acceptance") and self._only_detects:
            self.add("take")
        if self._is_needless(step):
            self.repeats.append(step)
            return
        if self.steps and self.steps[-1]["do"] == "follow":
            self.steps.pop()  # it was only the way to this
        ended = bool(self.steps) and self.steps[-1]["do"] in ("guard", "rejoin")
        if ended and (do == "go" or self.errand):
            raise Fault("after_end")
        vet(self.doers, self.steps, step)
        self.steps.insert(len(self.steps) - ended, step)  # a guard stands when all else is done
        self._check_size()

    @property
    def _only_detects(self) -> bool:
        """A spell finds the Sceptre from afar, and leaves it where it lies."""
        taken = any(step["do"] == "take" for step in self.steps)
        return not taken and any(step.get("spell") == "detect" for step in self.steps)

    def _is_needless(self, step: Step) -> bool:
        """ "Hob attacks Rollo and Garth attacks Finch" is one attack, on their party."""
        last = self.steps[-1] if self.steps else {}
        if (
            step["do"] == "go"
            and "hide" in last
            and step["place"] == self.place != self.own.palace.orb
        ):
            return True
        if "hide" in step or step["do"] in ("attack", "shoot", "recruit", "take"):
            return step in self.steps
        return step == last and step.get("spell") != "charm"

    def send(self, figures: list[str], later: bool = False) -> None:
        """Start an errand. It leaves at once, or `later`, when the steps so far are done."""
        if self.own.party.queen in figures:
            raise Fault("not_follower", who=self.own.party.queen)
        self.errand = {"do": "send", "figures": figures, "plan": []}
        self.plan.insert(len(self.plan) if later else self._at_once, self.errand)
        self._at_once += not later
        self._check_size()

    def stay(self, firmly: bool) -> None:
        """Unless it is `firmly`, as in "wait", any other order in the mail comes first."""
        if self.errand:
            self._posted.append(self.errand)
        else:
            self.idles, self.stays = True, self.stays or firmly

    def carry_on(self) -> None:
        """The standing plan goes here, so that a detour need not undo it."""
        self.errand, self.carries_on, party = None, True, self.own.party
        if self.stays or (self.plan and self.plan[-1]["do"] in ("guard", "follow")):
            raise Fault("after_end")
        standing = [step for step in party.plan if step["do"] != "surrender"]
        standing = [step for step in standing if not (party.sceptre and "hide" in step)]
        if self.peace:
            standing = [s for s in standing if not (fighting(s) or s["do"] in ("guard", "take"))]
        for step in standing:
            named = {step.get(key) for key in ("who", "hide", "place")}
            named.add(self.own.palace.hides.get(step.get("hide", "")))
            looked = {each["hide"] for each in self.plan if "hide" in each}
            if step not in self.plan and not named & (self.barred | looked):
                self.plan.append(step)
                self.open_looks += [step["hide"]] if "hide" in step else []
        self.press_on |= party.press_on
        self._check_size()

    def finish(self) -> list[Step] | None:
        """The whole plan; or None, if the one that stands is to stand."""
        self.errand = self.condition = None
        if self.waits and not (self.plan or self.peace):
            return None
        ways = {"do": "go", "place": self.resumes}, {"do": "breach", "door": self.resumes}
        arrives = any(step in ways for step in self.plan[-1:]) and not self.carries_on
        resumes = arrives and not (self.looks or self.attacks)
        if (resumes or (self.adds and not self.carries_on)) and not self.idles:
            self.carry_on()
        if self.or_else and not (self.idles or [s for s in self.plan if s["do"] != "double"]):
            self.at_last = True
            self.or_else()
        if self.refuge and not (self.walks or {"do": "cast", "spell": "acceptance"} in self.plan):
            self.stays = False
            self.add("go", place=self.refuge())
        errands = [step for step in self.plan if step["do"] == "send"]
        for errand in errands:
            # Those who are only sent somewhere keep watch there. Others come back when done.
            last = errand["plan"][-1]["do"] if errand["plan"] else "go"
            if last not in ("go", "guard", "rejoin") and errand not in self._posted:
                errand["plan"].append({"do": "rejoin"})
        if (errands or self.peace) and errands == self.plan and not self.idles:
            self.carry_on()
        deeds, legs = [step["do"] for step in self.plan], self.own.legs(self.plan)
        idle = deeds[:2] == ["go", "double"] and not any(leg["inches"] for leg in legs[2:])
        if idle or deeds[-1:] == ["double"]:
            self._speed_up()
        return self.plan if self.plan or self.idles or self.peace else None

    def _speed_up(self) -> None:
        """A double move with no walk after it is for the walk before it, or the one that stands."""
        double = {"do": "double"}
        self.plan[:] = [step for step in self.plan if step["do"] != "double"]
        if not self.plan:
            self.carry_on()
        legs = self.own.legs(self.plan)
        walks = [number for number, leg in enumerate(legs) if leg["inches"] > self.own.speed]
        if not self.plan:
            raise Fault("idle_double")
        self.plan.insert(walks[0] if walks else 0, double)

    def _check_size(self) -> None:
        if sum(1 + len(step.get("plan", ())) for step in self.plan) > MOST_STEPS:
            raise Fault("too_long", most=MOST_STEPS)
