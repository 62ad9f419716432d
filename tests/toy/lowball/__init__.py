"""Everybody bids in secret. The lowest bid that nobody else made wins the round."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from pbm import api


@dataclass
class State:
    scores: dict
    rounds: int
    round: int = 1
    bids: dict = field(default_factory=dict)


class Lowball(api.Ruleset):
    title = "Lowball"
    players = range(2, 9)
    templates = Path(__file__).parent / "templates" / "lowball"
    forms = (api.Form("bid", ("BID {amount:line}",), single=True),)
    settings = (api.Setting("rounds", api.as_whole(1, 9), "How many rounds.", default=3),)

    def paces(self, settings):
        return {"bidding": api.Pace(timedelta(hours=24))}

    def calendar(self, settings):
        return [api.Wait(f"Round {n + 1}", "bidding") for n in range(settings["rounds"])]

    def new(self, setup):
        return State({entrant.seat: 0 for entrant in setup.entrants}, setup.settings["rounds"])

    def wait(self, state):
        if self.outcome(state):
            return None
        late = frozenset(state.scores) - set(state.bids)
        return api.Wait(f"Round {state.round}", "bidding", over=not late, awaited=late)

    def outcome(self, state):
        return api.Outcome() if state.round > state.rounds else None

    def view(self, state, seat):
        return {"scores": state.scores, "bid": state.bids.get(seat)}

    def check(self, view, order, names):
        if order.args["amount"] not in list("123456789"):
            return api.refuse("no_digit")
        amount = int(order.args["amount"])
        return api.accept("bid", args={"amount": amount}, amount=amount)

    def start(self, state, dice):
        return ()

    def obey(self, state, order, dice):
        yield api.fact("bid", order.seat, seat=order.seat, **order.args)

    def expire(self, state, dice):
        bids = {s: state.bids.get(s) or dice.roll(f"bid of {s}", 9) for s in state.scores}
        alone = [seat for seat in bids if Counter(bids.values())[bids[seat]] == 1]
        yield api.news("round", bids=bids, winner=min(alone, key=bids.get, default=None))

    def remove(self, state, seat, dice):
        yield api.notice("gone", seat=seat)

    def removed(self, state, seat):
        return seat not in state.scores

    def apply(self, state, event):
        if event.type == "bid":
            state.bids[event.data["seat"]] = event.data["amount"]
        elif event.type == "gone":
            del state.scores[event.data["seat"]]
        elif event.type == "round":
            if event.data["winner"]:
                state.scores[event.data["winner"]] += 1
            state.round, state.bids = state.round + 1, {}

    def bot(self, state, seat, names, random):
        return [] if seat in state.bids else [f"BID {random.randint(1, 4)}"]
