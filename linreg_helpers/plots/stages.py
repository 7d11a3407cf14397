"""The student's capstone functions, chained on the penguins: each gets the last one's result."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg_helpers import datasets
from linreg_helpers.datasets import PENGUINS
from linreg_helpers.errors import LinregError
from linreg_helpers.plots.answers import Answer, Array

SPECIES = ("Adelie", "Chinstrap", "Gentoo")
TEST_SIZE = 68
STEPS = 500


@cache
def shuffled(seed: int) -> NDArray[np.int64]:
    # Unlike `default_rng`, this stream is the same in every NumPy, and the prose quotes results.
    return np.random.RandomState(seed).permutation(PENGUINS)


def species_numbers() -> NDArray[np.intp]:
    return np.searchsorted(SPECIES, datasets.penguins().species)


def feature_table(table: ArrayLike) -> Array:
    """A table of the student's own choosing, refused if no study could be run on it."""
    needed = f"A table of features needs shape ({PENGUINS}, k): a row of numbers for each penguin."
    try:
        values = np.array(table, dtype=float)
    except (TypeError, ValueError):
        raise LinregError(needed) from None
    if values.ndim != 2 or len(values) != PENGUINS or not values.size:
        raise LinregError(f"{needed} This one has shape {values.shape}.")
    if not np.isfinite(values).all():
        raise LinregError("The table of features holds nan or inf.")
    if not np.ptp(values, axis=0).all():
        raise LinregError(
            "The table of features has a constant column, which cannot be standardised. Leave "
            "out the ones: design_matrix adds them."
        )
    return values


def all_finite(*arrays: ArrayLike) -> bool:
    return all(np.isfinite(array).all() for array in arrays)


@dataclass(frozen=True)
class Part:
    """The training rows or the test rows, ready for the weights."""

    X: Array
    y: Array


class Stages:
    """A stage that is given NaN is not called, and passes NaN on."""

    def __init__(self, **functions: Callable[..., Any]) -> None:
        self._answers = {name: Answer(name, function) for name, function in functions.items()}
        self.answers = list(self._answers.values())
        self._mass = datasets.penguins().body_mass

    def _run(self, name: str, *args: Any, shape: tuple[int, ...] = ()) -> Array:
        if not all_finite(*args):
            return np.full(shape, np.nan)
        return self._answers[name](*args, shape=shape)

    def split(self, rows: Array, seed: int) -> list[Array]:
        sizes = (PENGUINS - TEST_SIZE, TEST_SIZE)
        return self._answers["split_rows"].parts(
            (rows, shuffled(seed), TEST_SIZE),
            [(size, *rows.shape[1:]) for size in sizes],
            "{} training rows and then {} test rows".format(*sizes),
        )

    def design(self, table: Array, train: Array) -> Array:
        return self._run("design_matrix", table, train, shape=(len(table), table.shape[1] + 1))

    def fit(self, X: Array, y: Array, steps: int = STEPS) -> Array:
        return self._run("fit_by_descent", X, y, steps, shape=X.shape[1:])

    def gap(self, X: Array, y: Array, w: Array) -> float:
        return float(self._run("gap_to_exact", X, y, w))

    def score(self, y_hat: Array, y: Array) -> float:
        return float(self._run("r_squared", y_hat, y))

    def means(self, y_hat: Array, y: Array, groups: NDArray[np.intp]) -> Array:
        return self._run("mean_residuals", y_hat, y, groups, shape=(len(SPECIES),))

    def prepare(self, table: Array, seed: int = 0) -> tuple[Part, Part]:
        """The training part and the test part."""
        (train, test), (y_train, y_test) = self.split(table, seed), self.split(self._mass, seed)
        return Part(self.design(train, train), y_train), Part(self.design(test, train), y_test)

    def study(self, table: Array, seed: int) -> float:
        """The score from the student's own wiring of the other stages."""
        score = self._answers["held_out_score"](
            table,
            self._mass,
            lambda rows: tuple(self.split(np.asarray(rows), seed)),
            lambda rows, train: self.design(np.asarray(rows), np.asarray(train)),
            lambda X, y: self.fit(np.asarray(X), np.asarray(y)),
            lambda y_hat, y: self.score(np.asarray(y_hat), np.asarray(y)),
        )
        return float(score)
