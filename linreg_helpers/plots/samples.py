"""Small samples of the penguins, and the axes on which lesson 09 draws curves through them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from linreg_helpers import datasets
from linreg_helpers.plots.answers import Answer, Array
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import BLUE, GREY, INK, ORANGE, PURPLE

SAMPLES = 20
TRAINING_SIZE = 15
TEST_SIZE = 68
TOP_DEGREE = 9
SAMPLE_SLIDER = Slider("sample", 0, SAMPLES - 1, 1, 0)

FLIPPERS = np.linspace(170, 233, 190)
CURVE_X = (FLIPPERS - 200) / 30
_TOP_MISS = 1400


@dataclass(frozen=True)
class Rows:
    """Some penguins: flipper length in millimetres, the same as the lesson's x, and mass."""

    flipper: Array
    x: Array
    y: Array

    def miss(self, predictions: Array) -> float:
        """The root of the MSE."""
        return float(np.linalg.norm(predictions - self.y) / np.sqrt(len(self.y)))


@dataclass(frozen=True)
class Sample:
    training: Rows
    validation: Rows
    test: Rows


def _shuffled(numbers: Iterable[int], seed: int | str) -> list[int]:
    # Python promises the same `random()` in every version, and the prose quotes results.
    random = Random(seed).random
    return sorted(numbers, key=lambda _: random())


@cache
def sample(number: int) -> Sample:
    """Every sample has the same test rows, so that no figure but the last touches them."""
    penguins = datasets.penguins()

    def rows(numbers: list[int]) -> Rows:
        flipper = penguins.flipper_length[numbers]
        return Rows(flipper, (flipper - 200) / 30, penguins.body_mass[numbers])

    order = _shuffled(range(datasets.PENGUINS), "test")
    rest = _shuffled(order[:-TEST_SIZE], number)
    return Sample(rows(rest[:TRAINING_SIZE]), rows(rest[TRAINING_SIZE:]), rows(order[-TEST_SIZE:]))


def powers(features: Answer, x: Array, degree: int = TOP_DEGREE) -> Array:
    return features(x, degree, shape=(len(x), degree + 1))


def unpenalised(rows: Rows, degree: int) -> Array:
    """The weights of the best polynomial, from NumPy."""
    return np.asarray(np.polynomial.polynomial.polyfit(rows.x, rows.y, degree), dtype=float)


def grams(miss: float) -> str:
    return f"{miss:.1e} g" if miss > 1e12 else f"{miss:,.0f} g"


def mass_axes(ax: Axes) -> None:
    ax.set(xlabel="flipper length (mm)", ylabel="body mass (g)", xlim=(170, 233), ylim=(1500, 8000))


class CurvePanel:
    """A curve among one sample's penguins."""

    def __init__(self, ax: Axes, title: str, with_validation: bool = True) -> None:
        mass_axes(ax)
        ax.set_title(title)
        (self._others,) = ax.plot([], [], ".", ms=4, mew=0, alpha=0.5, color=GREY)
        (self._curve,) = ax.plot([], [], color=ORANGE)
        (self._seen,) = ax.plot([], [], "o", ms=5, mec="white", mew=0.5, c=BLUE, label="training")
        self._others.set(visible=with_validation, label="validation" if with_validation else None)
        legend = ax.legend(loc="upper center", ncols=2, handletextpad=0.1, columnspacing=0.6)
        self.moving: list[Artist] = [self._others, self._curve, self._seen, legend]

    def show(self, rows: Sample, curve: Array) -> None:
        self._others.set_data(rows.validation.flipper, rows.validation.y)
        self._seen.set_data(rows.training.flipper, rows.training.y)
        self._curve.set_data(FLIPPERS, np.clip(curve, -1e6, 1e6))


class MissPanel:
    """The typical miss on the training rows and on other rows, against one setting."""

    def __init__(self, ax: Axes, settings: range, label: str, others: str = "validation") -> None:
        self._settings = settings
        ax.set(xlabel=label, ylabel="typical miss (g)", ylim=(0, _TOP_MISS))
        ax.set_xlim(settings[0] - 0.4, settings[-1] + 0.4)
        self._marker = ax.axvline(settings[0], 0.14, color=ORANGE, linewidth=5, alpha=0.35)
        (self._seen,) = ax.plot([], [], "o-", ms=3.5, lw=1.2, color=BLUE, label="training")
        (self._unseen,) = ax.plot([], [], "s--", ms=3.5, lw=1.2, color=PURPLE, label=others)
        (self._beyond,) = ax.plot([], [], "^", ms=5, color=INK, label="off the chart")
        ax.legend(loc="lower left", ncols=3, columnspacing=0.8, handletextpad=0.3, borderpad=0)
        self.moving: list[Artist] = [self._marker, self._seen, self._unseen, self._beyond]

    def show(self, seen: Array, unseen: Array, setting: float) -> None:
        self._seen.set_data(self._settings, np.minimum(seen, 100 * _TOP_MISS))
        self._unseen.set_data(self._settings, np.minimum(unseen, 100 * _TOP_MISS))
        is_beyond = np.fmax(seen, unseen) > _TOP_MISS
        self._beyond.set_data(self._settings, np.where(is_beyond, 0.98 * _TOP_MISS, np.nan))
        self._marker.set_xdata([setting, setting])
