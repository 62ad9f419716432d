"""Dice that players can check."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

Draw = tuple[str, int, int]  # label, sides, result


def commitment(seed: str) -> str:
    """What is published before the deal: the SHA-256 of the seed's text."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Dice:
    """Each roll is HMAC-SHA256(seed, label) modulo the sides, plus one.

    Rolls with different labels say nothing of each other. A label's second use becomes
    "label #2", and so on, so never share a label between a secret roll and a public one.
    Labels are stored and exported: name seats in them, never people.
    """

    def __init__(self, seed: str) -> None:
        self._key = seed.encode()
        self._uses: Counter[str] = Counter()
        self._draws: list[Draw] = []

    def roll(self, label: str, sides: int = 6) -> int:
        """A number from 1 to `sides`."""
        self._uses[label] += 1
        uses = self._uses[label]
        message = label if uses == 1 else f"{label} #{uses}"
        result = int.from_bytes(hmac.digest(self._key, message.encode(), "sha256")) % sides + 1
        self._draws.append((label, sides, result))
        return result

    def choice(self, label: str, options: Sequence[T]) -> T:
        """One of `options`, whose order must not depend on a set or a hash."""
        return options[self.roll(label, len(options)) - 1]

    def sample(self, label: str, options: Sequence[T], count: int) -> list[T]:
        """`count` different ones of `options`, in the order drawn."""
        pool = list(options)
        return [pool.pop(self.roll(label, len(pool)) - 1) for _ in range(count)]

    def _take_draws(self) -> list[Draw]:
        draws, self._draws = self._draws, []
        return draws

    def _recall(self, labels: Iterable[str]) -> None:
        self._uses.update(labels)
