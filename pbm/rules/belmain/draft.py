"""A plan as it is being put together, with the errands that it sends off."""

from copy import deepcopy
from typing import Any

from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.naming import Fault
from pbm.rules.belmain.state import Step
from pbm.rules.belmain.steps import fighting
from pbm.rules.belmain.vetting import vet, vet_errand

MOST_STEPS = 20


class Draft:
    def __init__(self, own: Knowledge) -> None:
        self.own = own
        self.plan: list[Step] = []
        self.ready = self.press_on = self.stays = self.carries_on = False
        self.skimmed: list[str] = []  # clauses with words in them that were passed over
        self.unsure = False  # some of those words may have been an order
        self.peace = False  # any fight is called off
        self.formation = False  # somebody was given a place in the party, which the rules settle
        self.errand: Step | None = None  # the `send` step that new steps go to
        self.condition: str | None = None  # "found" or "missing", for the steps that now follow
        self.refuge: Step | None = None  # the walk chosen for a retreat that named no place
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
        return any(fighting(each) for step in self.plan for each in (step, *step.get("plan", ())))

    def saved(self) -> dict[str, Any]:
        return deepcopy({name: value for name, value in vars(self).items() if name != "own"})

    def restore(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)

    def pass_over(self, words: str, weighty: bool = True) -> None:
        self.skimmed += [words] * (words not in self.skimmed)
        self.unsure |= weighty

    def add(self, do: str, **details: object) -> None:
        if do == "double" and self.errand:
            return  # only a Queen's party has double moves
        step: Step = {"do": do, **details}
        if self.condition and "hide" not in step:  # a search ends by itself once it is found
            step["if"] = self.condition
        if do == "go" and not self.condition:
            self._drop_refuge()
        if self.errand:
            vet_errand(self.doers, self.steps, step)
        elif self.stays and "who" not in step and self.own.legs([*self.plan, step])[-1]["inches"]:
            raise Fault("after_end")
        # "Hob attacks Rollo and Garth attacks Finch" is one attack, on their party.
        again = step in self.steps[-1:] and step.get("spell") != "charm"
        if again or ("hide" in step and step in self.steps):
            return
        if self.steps and self.steps[-1]["do"] in ("guard", "rejoin"):
            raise Fault("after_end")
        vet(self.doers, self.steps, step)
        self.steps.append(step)
        self._check_size()

    def _drop_refuge(self) -> None:
        """In "Disengage. Go to the Hall", the Hall is where the retreat leads."""
        steps, double = self.steps, {"do": "double"}
        if self.refuge and [step for step in steps if step != double][-1:] == [self.refuge]:
            steps.remove(self.refuge)
            if steps[-2:] == [double, double]:
                steps.pop()
        self.refuge = None

    def send(self, figures: list[str], later: bool = False) -> None:
        """Start an errand. It leaves at once, or `later`, when the steps so far are done."""
        if self.own.party.queen in figures:
            raise Fault("not_follower", who=self.own.party.queen)
        self.errand = {"do": "send", "figures": figures, "plan": []}
        self.plan.insert(len(self.plan) if later else self._at_once, self.errand)
        self._at_once += not later
        self._check_size()

    def stay(self) -> None:
        if self.errand:
            self._posted.append(self.errand)
        else:
            self.stays = True

    def carry_on(self) -> None:
        """The standing plan goes here, so that a detour need not undo it."""
        self.errand, self.carries_on, party = None, True, self.own.party
        if self.stays or (self.plan and self.plan[-1]["do"] == "guard"):
            raise Fault("after_end")
        standing = [step for step in party.plan if step["do"] != "surrender"]
        if self.peace:
            standing = [s for s in standing if not (fighting(s) or s["do"] in ("guard", "take"))]
        self.plan += [step for step in standing if step not in self.plan]
        self.press_on |= party.press_on
        self._check_size()

    def finish(self) -> list[Step] | None:
        """The whole plan; or None, if the one that stands is to stand."""
        errands = [step for step in self.plan if step["do"] == "send"]
        for errand in errands:
            # Those who are only sent somewhere keep watch there. Others come back when done.
            last = errand["plan"][-1]["do"] if errand["plan"] else "go"
            if last not in ("go", "guard", "rejoin") and errand not in self._posted:
                errand["plan"].append({"do": "rejoin"})
        if (errands or self.peace) and errands == self.plan and not self.stays:
            self.carry_on()
        if self.plan and self.plan[-1]["do"] == "double":
            self._speed_up()
        return self.plan if self.plan or self.stays or self.peace else None

    def _speed_up(self) -> None:
        """A double move that is named last is for the walk before it, or the one that stands."""
        double = self.plan.pop()
        if not self.plan:
            self.carry_on()
        legs = self.own.legs(self.plan)
        walks = [number for number, leg in enumerate(legs) if leg["inches"]]
        if not walks:
            raise Fault("idle_double")
        if double not in self.plan:
            self.plan.insert(walks[0], double)

    def _check_size(self) -> None:
        if sum(1 + len(step.get("plan", ())) for step in self.plan) > MOST_STEPS:
            raise Fault("too_long", most=MOST_STEPS)
