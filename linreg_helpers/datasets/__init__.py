"""The course's data. Every call returns fresh arrays."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

PENGUINS = 342


@dataclass(frozen=True)
class Penguins:
    """One entry per penguin. Lengths are in millimetres, mass is in grams."""

    flipper_length: Array
    bill_length: Array
    bill_depth: Array
    body_mass: Array
    species: NDArray[np.str_]


@dataclass(frozen=True)
class Certified:
    """A least-squares problem whose weights are known. `X` has its column of ones."""

    X: Array
    y: Array
    w: Array


@cache
def _rows(name: str) -> list[dict[str, str]]:
    with Path(__file__).with_name(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def penguins() -> Penguins:
    """The 342 Palmer penguins that were measured, of the 344 recorded.

    Collected by Gorman, Williams and Fraser (2014) at Palmer Station LTER, and packaged by
    Horst, Hill and Gorman. CC0.
    """
    rows = [row for row in _rows("penguins.csv") if row["body_mass_g"] != "NA"]

    def column(name: str) -> Array:
        return np.array([row[name] for row in rows], dtype=float)

    return Penguins(
        flipper_length=column("flipper_length_mm"),
        bill_length=column("bill_length_mm"),
        bill_depth=column("bill_depth_mm"),
        body_mass=column("body_mass_g"),
        species=np.array([row["species"] for row in rows]),
    )


def longley() -> Certified:
    """US employment from 1947 to 1962, against six features that nearly repeat each other.

    Longley (1967), public domain. The weights are those certified by NIST.
    """
    features = ["GNPDEFL", "GNP", "UNEMP", "ARMED", "POP", "YEAR"]
    rows = _rows("longley.csv")
    weights = [
        -3482258.63459582,
        15.0618722713733,
        -0.0358191792925910,
        -2.02022980381683,
        -1.03322686717359,
        -0.0511041056535807,
        1829.15146461355,
    ]
    return Certified(
        X=np.array([[1, *(float(row[name]) for name in features)] for row in rows]),
        y=np.array([row["TOTEMP"] for row in rows], dtype=float),
        w=np.array(weights),
    )


def wampler1() -> Certified:
    """y = 1 + x + … + x⁵ at x = 0 … 20, so every weight is exactly 1. Wampler (1970)."""
    X = np.vander(np.arange(21.0), 6, increasing=True).astype(float)
    return Certified(X=X, y=X.sum(axis=1), w=np.ones(6))
