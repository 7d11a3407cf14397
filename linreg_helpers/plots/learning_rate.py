"""What the learning rate does to descent, and the curvature that sets its bound."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linreg_helpers.plots.answers import Answer
from linreg_helpers.plots.bowl import (
    START,
    boxed_legend,
    draw_map,
    draw_path,
    drawable,
    log_scale,
    penguin_bowl,
    trace,
)
from linreg_helpers.plots.output import live, still
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, blank_figure, figure, panels


@figure
def four_rates(error_after: Callable[..., Any]) -> None:
    """Six steps on one parabola, at a rate for each kind of behaviour."""
    answer = Answer("error_after", error_after)
    rates = {"crawls": 0.02, "converges": 0.2, "oscillates": 0.45, "diverges": 0.53}
    fig = blank_figure(8.0, 2.6)
    axes = fig.subplots(1, len(rates), sharey=True)
    ws = np.linspace(-1.5, 7.5, 61)
    ends = []
    for ax, (behaviour, lr) in zip(axes, rates.items(), strict=True):
        errors = np.array([answer(-2.0, 4.0, lr, k) for k in range(7)])
        ax.plot(ws, 2 * (ws - 3) ** 2, color=GREY, linewidth=1.2)
        trace(draw_path(ax, np.array([1, 8])), np.column_stack([3 + errors, 2 * errors**2]))
        ax.set(xlim=(-1.5, 7.5), ylim=(-1.5, 34), xticks=[1, 3, 5], xlabel="weight w")
        ax.set_title(f"γ = {lr} {behaviour}")
        ends.append(f"{errors[-1]:.2g}")
    axes[0].set(ylabel="loss J", yticks=[0, 10, 20, 30])
    boxed_legend(axes[0], "upper center")
    still(
        fig,
        "Four copies of a parabola, each with six steps from the same start. At a learning rate "
        "of 0.02 the steps creep down one side. At 0.2 they reach the bottom. At 0.45 they zigzag "
        "down from side to side. At 0.53 they zigzag upwards and away.",
        f"The error starts at -2. After six steps, from left to right: {', '.join(ends)}.",
        [answer],
    )


@figure
def curvature_by_direction(curvature_along: Callable[..., Any]) -> None:
    """A slice through the bowl, and its curvature as it turns."""
    answer = Answer("curvature_along", curvature_along)
    bowl = penguin_bowl()
    angles = np.arange(0, 181, 5)
    ways = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    curvatures = drawable([answer(bowl.X, d) for d in ways])
    fig, (weights, curve) = panels(2)
    star = draw_map(weights, bowl)
    (cut,) = weights.plot([], [], color=ORANGE)
    weights.set_title("A slice through the bowl…")
    curve.plot(angles, curvatures, color=GREY)
    for level, dash, name in zip(bowl.curvatures, (":", "--"), ("least", "greatest"), strict=True):
        curve.axhline(level, color=BLUE, linestyle=dash, linewidth=1)
        curve.text(2, level + (0.05 if name == "greatest" else -0.14), name, color=BLUE)
    (point,) = curve.plot([], [], "o", ms=8, color=ORANGE)
    curve.set(xlim=(0, 180), ylim=(0, 2.4), xticks=range(0, 181, 45), ylabel="curvature")
    curve.set(xlabel="angle of d from the w₀ axis (degrees)", title="…and its curvature")

    def move(angle: int) -> str:
        d, curvature = ways[angle // 5], curvatures[angle // 5]
        trace(cut, bowl.best + np.outer([-3000, 3000], d))
        point.set_data([angle], [curvature])
        return f"Along d = ({d[0]:.2f}, {d[1]:.2f}) the curvature is {curvature:.3f}."

    live(
        fig,
        "Left: elliptical contours, cut by a line through their centre. Right: the curvature "
        "against the line's angle. It is greatest, about 2, along the short axis of the ellipses "
        "and least, about 1, along the long axis.",
        move,
        [cut, star, point],
        [Slider("angle of d", 0, 180, 5, 85)],
        [answer],
    )


@figure
def rate_slider(max_learning_rate: Callable[..., Any]) -> None:
    """Descent on the penguins at any learning rate, beside a scale that marks the bound."""
    answer = Answer("max_learning_rate", max_learning_rate)
    bowl, steps = penguin_bowl(), 20
    bound = float(answer(bowl.X))
    fig = blank_figure(8.0, 3.8)
    grid = fig.add_gridspec(2, 2, height_ratios=[1, 11])
    scale, weights, curve = (fig.add_subplot(at) for at in (grid[0, :], grid[1, 0], grid[1, 1]))
    scale.set(xlim=(0, 1.2), ylim=(0, 1), yticks=[], title="The learning rate γ")
    scale.spines["left"].set_visible(False)
    if 0 < bound < 1.2:
        scale.axvspan(bound, 1.2, facecolor="none", edgecolor=GREY, hatch="////", linewidth=0)
        scale.axvline(bound, color=INK)
        scale.text(bound, 1.2, "your bound", ha="center", in_layout=False)
    (marker,) = scale.plot([], [], "v", ms=9, color=ORANGE)
    star = draw_map(weights, bowl)
    walked = draw_path(weights, START)
    weights.set_title(f"{steps} steps")
    boxed_legend(weights, "upper left")
    (losses,) = curve.plot([], [], "o-", ms=3.5, linewidth=1.1, color=ORANGE)
    curve.axhline(bowl.floor / 1000, color=GREEN, linestyle="--", linewidth=1, label="lowest loss")
    log_scale(curve, 50, 1e5, [1e2, 1e3, 1e4, 1e5])
    curve.set(xlim=(-0.5, steps + 0.5), xticks=range(0, steps + 1, 5), xlabel="steps taken")
    curve.set(ylabel="loss J (thousands of g²)", title="The loss, on a logarithmic scale")
    curve.legend(loc="upper left")

    def move(lr: float) -> str:
        path = bowl.path(START, lr, steps)
        marker.set_data([lr], [0.45])
        trace(walked, path)
        losses.set_data(np.arange(steps + 1), bowl.height(path) / 1000)
        wide, narrow = bowl.factors(lr)
        return (
            f"Your bound is {bound:.3f}. Each step multiplies the error by {narrow:.2f} in the "
            f"narrow direction, and by {wide:.2f} in the wide one."
        )

    live(
        fig,
        "Top: a scale of learning rates, hatched beyond the bound near 1. Left: the path of "
        "descent on the contours. Right: its loss at each step. A little below the bound the "
        "path bounces across the bowl as it closes in, and above the bound it flies outwards.",
        move,
        [marker, walked, star, losses],
        [Slider("learning rate γ", 0.01, 1.15, 0.01, 0.93)],
        [answer],
    )


@figure
def either_side_of_bound(max_learning_rate: Callable[..., Any]) -> None:
    """The loss at 0.99 and at 1.01 times the bound."""
    answer = Answer("max_learning_rate", max_learning_rate)
    bowl, steps = penguin_bowl(), 150
    bound = float(answer(bowl.X))
    fig, (ax,) = panels()
    ends = []
    for share, colour, dash in [(1.01, ORANGE, "--"), (0.99, BLUE, "-")]:
        losses = bowl.height(bowl.path(START, share * bound, steps))
        ax.plot(drawable(losses / 1000), dash, color=colour, label=f"γ = {share} × your bound")
        ends.append(f"{losses[-1]:,.0f}" if not losses[-1] > 1e15 else f"{losses[-1]:.1e}")
    ax.axhline(bowl.floor / 1000, color=GREEN, linestyle=":", linewidth=1.2, label="lowest loss")
    log_scale(ax, 50, 1e6, [1e2, 1e3, 1e4, 1e5, 1e6])
    ax.set(xlim=(0, steps), xlabel="steps taken", ylabel="loss J (thousands of g²)")
    ax.set_title("Just inside the bound, and just outside")
    ax.legend(loc="upper left")
    still(
        fig,
        "The loss against the number of steps, on a logarithmic scale. At 0.99 times the bound "
        "it sinks to the lowest loss. At 1.01 times the bound it dips, then climbs without end.",
        f"After {steps} steps, J is {ends[1]} inside the bound and {ends[0]} outside it.",
        [answer],
    )
