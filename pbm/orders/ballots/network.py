"""A small recurrent network, run in plain Python, since NumPy would add a quarter to the memory.

It reads the words forwards and backwards, with a GRU each way, and then judges each word in the
light of the whole. `python -m training.fit` fits the weights and writes them beside this file.
"""

import json
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import repeat
from math import dist, hypot, tanh
from pathlib import Path
from typing import Any, NamedTuple

from pbm.orders.ballots.tokens import RARE

WEIGHTS = Path(__file__).with_name("weights.jsonl")  # a network to a line
SCALE = 500  # weights are stored as whole multiples of one part in this
_PLAIN_TALK = -3.0  # odds that no word of it reaches


class Odds(NamedTuple):
    """Of one word, as logarithms."""

    cast: float  # that it is the name for which the sender now votes
    meant: float  # that the sender may believe that they are voting here


class _Layer:
    """A matrix and a bias. Each row's last number is its bias."""

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        self._rows = [tuple(each / SCALE for each in row[:-1]) for row in rows]
        self._offsets = [
            stored[-1] / SCALE + hypot(*row) ** 2 / 2
            for stored, row in zip(rows, self._rows, strict=True)
        ]

    def __call__(self, vector: tuple[float, ...]) -> list[float]:
        # A dot product by way of `dist`, which is several times quicker than a sum in Python.
        half = hypot(*vector) ** 2 / 2
        distances = map(dist, self._rows, repeat(vector))
        return [
            offset + half - d * d / 2 for offset, d in zip(self._offsets, distances, strict=True)
        ]


class _Gru:
    """As PyTorch defines it. Half of one plus tanh(x / 2) is the logistic function."""

    def __init__(self, saved: dict[str, list[list[int]]]) -> None:
        self._of_word, self._of_state = _Layer(saved["word"]), _Layer(saved["state"])
        self._size = len(saved["state"]) // 3

    def states(self, vectors: Iterable[tuple[float, ...]]) -> Iterator[tuple[float, ...]]:
        size = self._size
        state = (0.0,) * size
        for vector in vectors:
            word, past = self._of_word(vector), self._of_state(state)
            gates = [0.5 + tanh((word[at] + past[at]) / 2) / 2 for at in range(2 * size)]
            parts = (gates[:size], gates[size:], word[2 * size :], past[2 * size :], state)
            state = tuple(
                (1 - keep) * tanh(new + reset * old) + keep * last
                for reset, keep, new, old, last in zip(*parts, strict=True)
            )
            yield state


class Network:
    def __init__(self, saved: dict[str, Any]) -> None:
        self.words = {word: array("h", row) for word, row in saved["words"].items()}
        self._forwards, self._backwards = _Gru(saved["forwards"]), _Gru(saved["backwards"])
        self._own, self._whole, self._last = (_Layer(saved[n]) for n in ("own", "whole", "last"))

    def odds(self, words: Sequence[str]) -> list[Odds]:
        if not words:
            return []
        stored = (self.words.get(word, self.words[RARE]) for word in words)
        vectors = [tuple(each / SCALE for each in row) for row in stored]
        backwards = reversed(list(self._backwards.states(reversed(vectors))))
        states = [a + b for a, b in zip(self._forwards.states(vectors), backwards, strict=True)]
        whole = self._whole(tuple(map(max, zip(*states, strict=True))))
        return [self._judged(self._own(state), whole) for state in states]

    def _judged(self, own: list[float], whole: list[float]) -> Odds:
        return Odds(*self._last(tuple(max(0.0, a + b) for a, b in zip(own, whole, strict=True))))


@cache
def networks() -> list[Network]:
    with WEIGHTS.open("rb") as lines:
        return [Network(json.loads(line)) for line in lines]


@lru_cache(maxsize=4)  # the engine reads a mail more than once
def odds(words: tuple[str, ...]) -> list[Odds]:
    """The mean of several networks that were fitted apart. Each alone has its own odd mistakes,
    but one is enough to pass over plain talk."""
    first = networks()[0].odds(words)
    if all(max(each) < _PLAIN_TALK for each in first):
        return first
    by_word = zip(first, *(each.odds(words) for each in networks()[1:]), strict=True)
    return [Odds(*(sum(kind) / len(kind) for kind in zip(*its, strict=True))) for its in by_word]
