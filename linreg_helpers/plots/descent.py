"""Gradient descent: which way, how far, the whole path, and when to stop."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.patches import FancyArrowPatch

from linreg_helpers.plots.answers import Answer, Array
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
from linreg_helpers.plots.penguins import scatter_penguins
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, blank_figure, figure, panels

_LR = 0.2


@figure
def loss_surface() -> None:
    """The loss over both weights, in three dimensions and from above."""
    bowl = penguin_bowl()
    fig = blank_figure(8.0, 3.6)
    fig.set_layout_engine("none")
    solid: Any = fig.add_axes((0.0, 0.06, 0.46, 0.86), projection="3d", computed_zorder=False)
    rings = bowl.rings(250, 6)
    sheet = np.concatenate([np.broadcast_to(bowl.best, rings[:1].shape), rings])
    heights = bowl.height(sheet) / 1e6
    solid.plot_surface(
        *sheet.transpose(2, 0, 1), heights, rstride=1, cstride=6, color=BLUE, alpha=0.2, lw=0
    )
    for ring, height in zip(rings, heights[1:], strict=True):
        solid.plot(*ring.T, height, color=GREY, linewidth=0.8)
    solid.plot(*bowl.best, bowl.floor / 1e6, "*", ms=12, color=GREEN)
    solid.set(xlabel="bias w₀", ylabel="slope w₁", zlabel="loss J (millions of g²)")
    solid.set(xticks=[3000, 5000], yticks=[-500, 500, 1500], zticks=[0, 1, 2])
    solid.view_init(elev=22, azim=-62)
    fig.text(0.06, 0.89, "The loss is a bowl", size=10)
    above = fig.add_axes((0.62, 0.13, 0.36, 0.78))
    draw_map(above, bowl)
    above.set_title("The same bowl from above")
    boxed_legend(above, "lower right")
    still(
        fig,
        "Left: the loss as a bowl-shaped surface over the bias and the slope, with level rings "
        "drawn on it. Right: the rings from above, as nested ellipses around a star that marks "
        "the lowest loss, near a bias of 4,150 and a slope of 500.",
    )


@figure
def downhill_arrows(downhill_direction: Callable[..., Any]) -> None:
    """Which way each weight should move, at any point of the map."""
    answer = Answer("downhill_direction", downhill_direction)
    bowl = penguin_bowl()
    fig, (ax,) = panels(height=3.6)
    draw_map(ax, bowl)
    ax.set_title("One arrow for each weight")
    (point,) = ax.plot([], [], "o", ms=7, color=INK, label="your weights")
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    arrows = [
        FancyArrowPatch((0, 0), (1, 1), arrowstyle="-|>", mutation_scale=14, color=ORANGE, lw=2)
        for _ in range(2)
    ]
    for arrow in arrows:
        ax.add_artist(arrow)

    def move(bias: float, slope: float) -> str:
        w = np.array([bias, slope], dtype=float)
        grad = bowl.slopes(w)
        ways = np.nan_to_num(answer(grad, shape=(2,)))
        point.set_data([bias], [slope])
        for arrow, reach in zip(arrows, 550 * np.diag(np.clip(ways, -2, 2)), strict=True):
            arrow.set_visible(bool(reach.any()))
            arrow.set_positions((bias, slope), tuple(w + reach))
        return f"∂J/∂w₀ = {grad[0]:+,.0f} and ∂J/∂w₁ = {grad[1]:+,.0f}."

    live(
        fig,
        "The contour map with a dot at the chosen weights. A level arrow shows which way the bias "
        "should move, and an upright one which way the slope should. From above and to the left "
        "of the lowest loss, they point right and down.",
        move,
        [*arrows, point],
        [Slider("bias w₀", 2400, 5400, 50, 3000), Slider("slope w₁", -800, 1800, 50, 1400)],
        [answer],
    )


@figure
def one_step(weight_update: Callable[..., Any]) -> None:
    """A single step on lesson 01's three examples, against what the tangent promises."""
    answer = Answer("weight_update", weight_update)
    x, y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 3.0, 7.0])

    def height(w: Array) -> Array:
        return np.asarray(np.sum((np.multiply.outer(w, x) - y) ** 2, axis=-1) / 6)

    start, level, slope = 1.0, 3.0, -5.0
    fig, (ax,) = panels()
    ws = np.linspace(0.2, 4.2, 81)
    ax.plot(ws, height(ws), color=GREY, label="loss J")
    ax.plot(ws, level + slope * (ws - start), "--", linewidth=1.2, color=BLUE, label="tangent")
    ax.axhline(level, color=GREY, linestyle=":", linewidth=1, label="loss at the start")
    ax.plot(start, level, "s", ms=7, color=INK, zorder=4, label="start")
    (jump,) = ax.plot([], [], "o-", ms=8, markevery=[1], color=ORANGE, label="after one step")
    ax.set(xlim=(0.2, 4.2), ylim=(-1, 10), xlabel="weight w", ylabel="loss J")
    ax.set_title("The tangent is a guide only near the start")
    boxed_legend(ax, "upper center", ncols=2)

    def move(lr: float) -> str:
        w = answer(start, x, y, lr)
        reached = float(height(w))
        trace(jump, np.array([[start, level], [float(w), reached]]))
        return f"w goes from 1 to {float(w):.2f}, and the loss goes from 3 to {reached:.2f}."

    live(
        fig,
        "A parabola with its tangent at the starting weight, and a line to where one step lands. "
        "A small learning rate lands lower, close to the tangent. A rate of 0.5 crosses the "
        "bottom and lands higher than the start.",
        move,
        [jump],
        [Slider("learning rate γ", 0.01, 0.6, 0.01, 0.5)],
        [answer],
    )


@figure
def descent_path(gradient_descent: Callable[..., Any]) -> None:
    """The path on the contours, the line among the penguins and the loss, step by step."""
    answer = Answer("gradient_descent", gradient_descent)
    bowl, steps = penguin_bowl(), 30
    path = answer(bowl.slopes, START, _LR, steps, shape=(steps + 1, 2))
    losses = bowl.height(path)
    history = drawable(np.column_stack([np.arange(steps + 1), losses / 1000]))
    fig, (weights, data, curve) = panels(3, height=2.4)
    star = draw_map(weights, bowl)
    walked = draw_path(weights, START)
    weights.set_title("The weights")
    boxed_legend(weights, "lower right")
    scatter_penguins(data)
    data.set(title="Their line", ylim=(1500, 6600))
    (line,) = data.plot([], [], color=ORANGE)
    curve.plot(*history.T, ".-", ms=3, linewidth=1, color=GREY)
    (point,) = curve.plot([], [], "o", ms=7, color=ORANGE)
    curve.set(xlim=(-1, steps + 1), ylim=(0, 3000), xlabel="steps taken", title="Their loss")
    curve.set_ylabel("loss J (thousands of g²)")
    ends = np.array([168.0, 235.0])

    def move(taken: int) -> str:
        bias, slope = path[taken]
        trace(walked, path[: taken + 1])
        line.set_data(ends, drawable(bias + slope * (ends - 200) / 10))
        trace(point, history[taken : taken + 1])
        return f"Step {taken}: w = ({bias:.0f}, {slope:.0f}) and J = {losses[taken]:,.0f}."

    live(
        fig,
        "Three linked panels. Left: the weights follow a curved path across the contours towards "
        "the lowest loss, in ever shorter steps. Middle: their line turns and rises to fit the "
        "penguins. Right: the loss falls steeply, then levels off above zero.",
        move,
        [star, walked, line, point],
        [Slider("steps taken", 0, steps, 1, 6)],
        [answer],
    )


@figure
def stopping_rule(steps_until_converged: Callable[..., Any]) -> None:
    """The gradient's length at each step, and where it first falls below a tolerance."""
    answer = Answer("steps_until_converged", steps_until_converged)
    bowl, limit = penguin_bowl(), 80
    lengths = np.linalg.norm(bowl.slopes(bowl.path(START, _LR, limit)), axis=1)
    fig, (ax,) = panels()
    ax.plot(lengths, ".", ms=4, color=BLUE, label="length of the gradient")
    level = ax.axhline(1, color=GREY, linestyle="--", linewidth=1.2, label="tolerance")
    stop = ax.axvline(0, color=ORANGE, label="where you stop")
    log_scale(ax, 1e-5, 2e4, [1e-4, 1e-2, 1, 1e2, 1e4])
    ax.set(xlim=(-1, limit + 1), xlabel="steps taken", ylabel="length of the gradient")
    ax.set_title("The gradient shrinks, but does not reach zero")
    # The two lines sweep the whole panel.
    fig.legend(loc="outside lower center", ncols=3)

    def move(power: int) -> str:
        tol = 10.0**power
        taken = float(answer(bowl.slopes, START, _LR, tol, limit))
        level.set_ydata([tol, tol])
        stop.set_xdata(drawable([taken, taken]))
        return f"A tolerance of {tol:g} stops after {taken:.0f} steps."

    live(
        fig,
        "The length of the gradient against the number of steps, on a logarithmic scale, where it "
        "falls along a nearly straight line. A dashed level marks the tolerance, and an upright "
        "line marks the first step below it.",
        move,
        [level, stop],
        [Slider("tolerance: 10 to the power", -3, 3, 1, 0)],
        [answer],
    )
