"""Inputs for an exercise, in each regime that an honest slip can depend on.

Python promises the same `Random.random()` for a seed in every version. NumPy does not.
"""

from dataclasses import dataclass
from random import Random
from typing import Any, Self

import numpy as np


@dataclass(frozen=True)
class Regime:
    description: str  # completes "on ..."
    m: int
    n: int
    steps: int = 6
    power: int = 0  # of ten, by which the values are scaled
    sign: int = 0  # of every value; 0 mixes them
    ties: bool = False  # whole numbers, some equal and some 0


ORDINARY = Regime("other numbers", m=7, n=3)
# Each costs a call of every answer, so each tests several things.
REGIMES = (
    Regime("the fewest rows allowed", m=1, n=2, steps=1024),
    Regime("the fewest columns allowed, and negative thousands", 5, 1, 1, power=3, sign=-1),
    Regime("integers, with ties and zeros", m=9, n=5, ties=True),
    Regime("many columns of negative ten-thousandths", 24, 13, 40, power=-4, sign=-1),
    Regime("many rows of values in the thousands", m=342, n=2, power=3, sign=1),
)


class Draw:
    """What an exercise's `inputs` is given. A size is a number, "m" or "n".

    With a `variant`, each value is nearer to 0 than without. The hidden tests so get
    other numbers, within the signs, ties and sizes that the visible check has tried.
    """

    def __init__(self, regime: Regime, seed: str, variant: str = "", floats: bool = False) -> None:
        self.m, self.n, self.steps = regime.m, regime.n, regime.steps
        self.regime = regime
        self._random = Random(f"{seed} {regime.description}").random
        self._shrink = Random(f"{variant} {seed}").random if variant else lambda: 0.0
        self._multiple = 1 if variant else 2  # in proportion, so that products keep their ties
        self._type = int if regime.ties and not floats else float
        self._arrays = self._numbers = 0

    def at_least(self, m: int = 1, n: int = 1) -> Self:
        """Raise the sizes, for this draw and the later ones."""
        self.m, self.n = max(self.m, m), max(self.n, n)
        return self

    def between(self, low: float, high: float) -> float:
        """A number in this range, whatever the regime."""
        share = (1 + int(998 * self._random() * (1 - self._shrink() / 20))) / 1000
        return float(f"{low + (high - low) * share:.6g}")

    def share(self) -> float:
        """A number from 0 to 1, both included."""
        return 0.0 if self.regime.ties else 1.0 if self.regime.m == 1 else self.between(0, 1)

    def number(self) -> float:
        self._numbers += 1
        return 0.0 if self.regime.ties and self._numbers == 1 else self._value()

    def positive(self) -> float:
        return abs(self._value())

    def vector(self, size: int | str) -> Any:
        return self.matrix(size, 1)[:, 0].copy()

    def matrix(self, rows: int | str = "m", columns: int | str = "n") -> Any:
        shape = self._size(rows), self._size(columns)
        values = np.array([self._value() for _ in range(shape[0] * shape[1])]).reshape(shape)
        self._arrays += 1
        if self.regime.ties and len(values) > 2:
            # Two arrays tie at the same place once, and at different places once.
            values[1 + self._arrays % 2], values[2 - self._arrays % 2] = values[0], 0
            values[-1] = values[-2] if len(values) > 4 else values[-1]
        return values.astype(self._type)

    def design(self, full_rank: bool = False) -> Any:
        """An m × n matrix with its column of ones."""
        X = self.at_least(m=self.n + 3 if full_rank else 1).matrix()
        X[:, 0] = 1
        return X

    def order(self, size: int | str = "m") -> Any:
        """The whole numbers below `size`, shuffled."""
        return np.array(sorted(range(self._size(size)), key=lambda _: self._random()))

    def _size(self, size: int | str) -> int:
        return {"m": self.m, "n": self.n}[size] if isinstance(size, str) else size

    def _value(self) -> float:
        sign = self.regime.sign or (1 if self._random() < 0.5 else -1)
        size = 120 + 870 * self._random()
        if self.regime.ties:
            return sign * (size // 100) * self._multiple
        hundredths = int(size * (1 - self._shrink() / 6))
        return float(f"{sign * hundredths}e{self.regime.power - 2}")
