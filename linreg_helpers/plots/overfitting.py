"""Polynomials through a few penguins, with no penalty."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from linreg_helpers.plots.answers import Answer, Array
from linreg_helpers.plots.output import live
from linreg_helpers.plots.samples import (
    CURVE_X,
    FLIPPERS,
    SAMPLE_SLIDER,
    SAMPLES,
    TOP_DEGREE,
    CurvePanel,
    MissPanel,
    grams,
    mass_axes,
    powers,
    sample,
    unpenalised,
)
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import GREY, ORANGE, figure, panels

_DEGREES = range(TOP_DEGREE + 1)


@figure
def degree_slider(polynomial_features: Callable[..., Any]) -> None:
    """The best polynomial of any degree, and its miss on rows that it has and has not seen."""
    features = Answer("polynomial_features", polynomial_features)
    fig, (left, right) = panels(2, height=3.5)
    curve = CurvePanel(left, "The best curve through 15 penguins")
    misses = MissPanel(right, _DEGREES, "degree")
    right.set(title="How far it misses", xticks=_DEGREES)

    @cache
    def fits(number: int) -> tuple[list[Array], Array, Array]:
        rows = sample(number)
        weights = [unpenalised(rows.training, degree) for degree in _DEGREES]
        seen, unseen = (
            np.array([part.miss(powers(features, part.x, len(w) - 1) @ w) for w in weights])
            for part in (rows.training, rows.validation)
        )
        return weights, seen, unseen

    def move(degree: int, number: int) -> str:
        weights, seen, unseen = fits(number)
        curve.show(sample(number), powers(features, CURVE_X, degree) @ weights[degree])
        misses.show(seen, unseen, degree)
        return (
            f"At degree {degree} the typical miss is {grams(seen[degree])} on the training rows "
            f"and {grams(unseen[degree])} on the validation rows."
        )

    live(
        fig,
        "Left: a polynomial through 15 training penguins, with the validation penguins behind "
        "them. At degree 9 it swings far above and below them all. Right: the typical miss "
        "against the degree. On the training rows it only falls. On the validation rows it falls "
        "at first, then climbs off the chart.",
        move,
        [*curve.moving, *misses.moving],
        [Slider("degree", 0, TOP_DEGREE, 1, TOP_DEGREE), SAMPLE_SLIDER],
        [features],
    )


@figure
def curves_of_all_samples(polynomial_features: Callable[..., Any]) -> None:
    """One curve for each sample: straight lines, beside polynomials of any degree."""
    features = Answer("polynomial_features", polynomial_features)
    fig, axes = panels(2, height=3.5)
    samples = [sample(number).training for number in range(SAMPLES)]
    is_inside = (
        np.array([FLIPPERS.clip(min(r.flipper), max(r.flipper)) for r in samples]) == FLIPPERS
    )
    bundles = []
    for ax, title in zip(axes, ["Degree 1", "The degree on the slider"], strict=True):
        mass_axes(ax)
        ax.set_title(title)
        (outside,) = ax.plot([], [], "--", lw=0.8, color=GREY, label="beyond them")
        (inside,) = ax.plot([], [], lw=0.8, color=ORANGE, label="among its training flippers")
        bundles.append((inside, outside))
    axes[0].legend(handles=bundles[0], loc="upper left")

    def draw(place: int, degree: int) -> float:
        """Returns the median, over the samples, of the largest weight's size."""
        weights = np.array([unpenalised(rows, degree) for rows in samples])
        curves = np.clip(weights @ powers(features, CURVE_X, degree).T, -1e6, 1e6)
        # The dashes run one point into the solid part, so that the two join.
        is_deep = is_inside & np.roll(is_inside, 1, axis=1) & np.roll(is_inside, -1, axis=1)
        for line, is_drawn in zip(bundles[place], (is_inside, ~is_deep), strict=True):
            heights = np.column_stack([np.where(is_drawn, curves, np.nan), [np.nan] * SAMPLES])
            line.set_data(np.tile([*FLIPPERS, np.nan], SAMPLES), heights.ravel())
        return float(np.median(np.abs(weights[:, 1:]).max(axis=1)))

    straight = draw(0, 1)

    def move(degree: int) -> str:
        return (
            f"Leaving out the bias, the largest weight is typically of size {straight:,.0f} on the "
            f"left and {draw(1, degree):,.0f} on the right."
        )

    live(
        fig,
        "Twenty curves in each of two panels, one for each sample of 15 penguins. Left: the "
        "straight lines lie close together. Right: the curves of degree 9 disagree wildly, and "
        "shoot off the chart at short and long flippers, beyond their own training rows.",
        move,
        bundles[1],
        [Slider("degree", 2, TOP_DEGREE, 1, TOP_DEGREE)],
        [features],
        draw_ahead=True,
    )
