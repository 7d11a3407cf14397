"""How the units of a feature shape the loss, and so the speed of descent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linreg_helpers import datasets
from linreg_helpers.plots.answers import Answer
from linreg_helpers.plots.bowl import (
    Bowl,
    boxed_legend,
    draw_contours,
    draw_path,
    penguin_bowl,
    trace,
)
from linreg_helpers.plots.output import live, still
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import GREEN, figure, panels


@figure
def valley_shape(condition_number: Callable[..., Any]) -> None:
    """The contours, and descent across them, for any shift and scale of the flipper length."""
    answer = Answer("condition_number", condition_number)
    offset, steps = np.array([-1600.0, -300.0]), 15
    fig, (ax,) = panels(height=3.5)
    contours, star = draw_contours(ax, np.empty((0, 2, 2)), [0, 0])
    walked = draw_path(ax, offset)
    ax.set(xlim=(-2000, 2000), ylim=(-1200, 1200), xlabel="error of w₀", ylabel="error of w₁")
    ax.set_title(f"{steps} steps at γ = 1/L")
    legend = boxed_legend(ax, "upper right")

    def move(shift: int, scale: int) -> str:
        bowl = penguin_bowl(shift, scale)
        contours.set_segments(list(bowl.rings(250, 9) - bowl.best))
        trace(walked, bowl.path(bowl.best + offset, 1 / bowl.curvatures[-1], steps) - bowl.best)
        kappa = float(answer(bowl.X))
        return f"The feature (flipper length − {shift}) / {scale} gives κ = {kappa:,.1f}."

    live(
        fig,
        "Contours of the loss around its lowest point, with a path of descent. Subtracting 170 "
        "and dividing by 10 gives a thin, tilted valley, along which the path crawls. The nearer "
        "κ is to 1, the rounder the contours are, and the straighter the path.",
        move,
        [contours, walked, star, legend],
        [Slider("subtract", 160, 240, 1, 170), Slider("divide by", 2, 40, 1, 10)],
        [answer],
    )


@figure
def before_and_after_scaling(standardize: Callable[..., Any]) -> None:
    """Descent from zero weights, on flipper lengths in millimetres and standardised."""
    answer = Answer("standardize", standardize)
    lengths = datasets.penguins().flipper_length[:, None]
    scores = answer(lengths, lengths, shape=lengths.shape)[:, 0]
    start, steps = np.zeros(2), 1000
    fig, (before, after) = panels(2, height=3.5)
    raw = penguin_bowl(0, 1)
    runs = [("in millimetres", before, raw, 5)]
    if np.isfinite(scores).all():
        runs.append(("standardised", after, Bowl(scores), 700))
    ends = []
    for name, ax, bowl, spacing in runs:
        draw_contours(ax, bowl.rings(spacing, 9), bowl.best)
        path = bowl.path(start, 1 / bowl.curvatures[-1], steps)
        trace(draw_path(ax, start), path)
        ends.append(f"{float(bowl.height(path[-1])):,.0f} {name}")
    before.set(xlim=(-40, 15), ylim=(-6, 39), title="In millimetres: a valley")
    before.annotate(
        f"lowest loss: at w₀ = −{-raw.best[0]:,.0f},\nfar along the valley floor",
        xy=(-40, 21.2),
        xytext=(-34, 21.2),
        va="center",
        size=8,
        color=GREEN,
        arrowprops={"arrowstyle": "->", "color": GREEN},
        bbox={"facecolor": "white", "edgecolor": "none", "pad": 1},
    )
    after.set(xlim=(-600, 7100), ylim=(-2450, 3850), title="Standardised: a round bowl")
    after.set(aspect="equal", xlabel="bias w₀", ylabel="slope w₁")
    if after.lines:
        boxed_legend(after, "upper right")
    still(
        fig,
        "Left: in millimetres the contours look like parallel lines. Descent drops to the valley "
        "floor and stays there, far from the lowest loss. Right: after standardising the contours "
        "are circles, and one step goes from the start to their centre.",
        f"After {steps:,} steps, J is {' and '.join(ends)}.",
        [answer],
    )
