"""The closed form: what it finds, what it means, and where it fails."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection

from linreg_helpers import datasets
from linreg_helpers.plots.answers import Answer, Array
from linreg_helpers.plots.bowl import penguin_bowl
from linreg_helpers.plots.output import live, still
from linreg_helpers.plots.penguins import scatter_penguins
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, blank_figure, figure, panels

_FLIPPER_ENDS = np.array([168.0, 235.0])
# NIST certifies this many digits, so no more can be confirmed.
_CERTIFIED_DIGITS = 15


@figure
def formula_and_descent(normal_equation: Callable[..., Any]) -> None:
    """The closed form's line, and gradient descent closing in on its weights."""
    answer = Answer("normal_equation", normal_equation)
    bowl, lr, steps = penguin_bowl(), 0.3, 40
    exact = answer(bowl.X, datasets.penguins().body_mass, shape=(2,))
    path = bowl.path(np.zeros(2), lr, steps)

    fig, (data, gap) = panels(2)
    scatter_penguins(data)
    ends = ((_FLIPPER_ENDS - 200) / 10)[:, None] ** [0, 1]
    data.plot(_FLIPPER_ENDS, ends @ exact, color=ORANGE, linewidth=4, label="your normal equation")
    data.plot(_FLIPPER_ENDS, ends @ path[-1], "--", color=INK, lw=1.2, label=f"{steps} steps")
    data.set_title("Two methods, one line")
    data.legend(loc="upper left")
    gap.plot(np.linalg.norm(path - exact, axis=1), "o-", ms=3, linewidth=1, color=INK)
    gap.set(xlim=(-1, steps + 1), ylim=(1e-3, 2e4), yscale="log")
    gap.set(xlabel="step of gradient descent", ylabel="distance to your weights (log scale)")
    gap.set_yticks([0.01, 1, 100, 10_000], ["0.01", "1", "100", "10,000"])
    gap.minorticks_off()
    gap.set_title("Descent closes in on the formula")
    still(
        fig,
        "Left: the penguins, with the normal equation's line and gradient descent's dashed line "
        "on top of each other. Right: the distance between the two methods' weights, which falls "
        "steadily from thousands to less than a hundredth in 40 steps.",
        f"Your weights: ({exact[0]:.1f}, {exact[1]:.1f}). After {steps} steps with γ = {lr}: "
        f"({path[-1, 0]:.1f}, {path[-1, 1]:.1f}).",
        [answer],
    )


@figure
def column_space() -> None:
    """The three-example case twice: as one point above a plane, and as a line among the data."""
    X = np.array([[1.0, 1.0], [1.0, 2.0], [1.0, 3.0]])
    y = np.array([2.0, 3.0, 7.0])
    # Two directions in the plane and its normal, seen from a little above and to one side.
    frame = np.array([[1, 1, 1], [-1, 0, 1], [1, -2, 1]]) / np.sqrt([[3], [2], [6]])
    turn, tilt = np.radians([15, 28])
    camera = [
        [np.cos(turn), -np.sin(turn), 0],
        [np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)],
    ]

    def seen(*points: Array) -> Array:
        return np.asarray(camera @ frame @ np.array(points).T)

    fig = blank_figure(8.0, 3.3)
    space, data = fig.subplots(1, 2, width_ratios=[2.3, 1])
    corners = np.array([[-0.5, -0.9, 0], [9.6, -0.9, 0], [9.6, 4.7, 0], [-0.5, 4.7, 0]]) @ frame
    space.fill(*seen(*corners), facecolor=GREY, edgecolor=GREY, alpha=0.15)
    space.text(4.6, 0.3, "the column space: every Xw", color=GREY, rotation=7.2)
    for column, label, offset in [(X[:, 0], "(1, 1, 1)", (4, -3)), (X[:, 1], "(1, 2, 3)", (4, -7))]:
        tip = seen(column)[:, 0]
        space.annotate("", tip, (0, 0), arrowprops={"arrowstyle": "-|>", "color": INK})
        space.annotate(f"column {label}", tip, offset, textcoords="offset points", fontsize=8)
    foot = X @ [-1, 2.5]
    up, along = 0.3 * frame[2], 0.3 * frame[0]
    space.plot(*seen(foot, y), color=GREEN)
    space.plot(*seen(foot + up, foot + up + along, foot + along, foot), color=GREEN, linewidth=1)
    space.plot(*seen(foot), "s", ms=5, color=GREEN, label="the projection of y")
    (residual,) = space.plot([], [], "--", color=ORANGE, label="residual r")
    (guess,) = space.plot([], [], "D", ms=6, color=ORANGE, label="prediction Xw")
    (target,) = space.plot(*seen(y), "o", ms=7, color=BLUE)
    space.annotate("y = (2, 3, 7)", seen(y)[:, 0], (0, 8), textcoords="offset points", ha="center")
    space.set(xlim=(-1.8, 9.6), ylim=(-0.7, 4.9), aspect="equal", anchor="N")
    space.set_title("All three targets as one point")
    space.set_axis_off()
    space.legend(loc="upper left")

    gaps = LineCollection([], color=ORANGE, linestyle="--")
    data.add_collection(gaps)
    (line,) = data.plot([], [], color=ORANGE)
    (points,) = data.plot(X[:, 1], y, "o", color=BLUE)
    data.set(xlim=(0.5, 3.5), ylim=(-1, 9), xticks=[1, 2, 3], xlabel="x", ylabel="y")
    data.set_title("The same weights as a line")

    def move(bias: float, slope: float) -> str:
        y_hat = X @ [bias, slope]
        r = y_hat - y
        residual.set_data(*seen(y_hat, y))
        guess.set_data(*seen(y_hat))
        line.set_data([0.5, 3.5], [bias + 0.5 * slope, bias + 3.5 * slope])
        gaps.set_segments([[(x, a), (x, b)] for x, a, b in zip(X[:, 1], y, y_hat, strict=True)])
        with_ones, with_x = np.round(X.T @ r, 2) + 0.0
        return f"S = {r @ r:.2f}, with (1, 1, 1)·r = {with_ones:g} and (1, 2, 3)·r = {with_x:g}."

    live(
        fig,
        "Left: a plane spanned by the two columns of X, with the point y above it. A short "
        "segment drops from y to the plane at a right angle, and a longer dashed one joins y to "
        "another prediction in the plane. Right: that prediction as a line among three points.",
        move,
        [residual, guess, target, gaps, line, points],
        [Slider("bias w₀", -2.0, -0.2, 0.1, -1.4), Slider("slope w₁", 1.5, 2.8, 0.1, 2.0)],
    )


@figure
def singular_valley() -> None:
    """One length in two units: a whole line of weights gives the best fit."""
    bowl = penguin_bowl(0, 1)
    bias, best_slope = bowl.best
    fig, (valley, data) = panels(2)
    w2_ends = np.array([-300.0, 800.0])
    # The loss depends on w₁ + w₂/10 alone, so its contours are lines. These are evenly spaced in J.
    for offset in 22 * np.sqrt(np.arange(1, 26)):
        for side in (offset, -offset):
            (contour,) = valley.plot(best_slope + side - w2_ends / 10, w2_ends, color=GREY, lw=0.5)
    contour.set_label("contours of J")
    valley.plot(best_slope - w2_ends / 10, w2_ends, "--", color=GREEN, label="the floor: lowest J")
    (point,) = valley.plot([], [], "o", ms=8, color=ORANGE)
    valley.set(xlim=(-35, 85), ylim=w2_ends, xlabel="w₁ (g per mm)", ylabel="w₂ (g per cm)")
    valley.set_title("Many best weights…")
    valley.legend(loc="upper right", framealpha=1)
    scatter_penguins(data)
    (line,) = data.plot([], [], color=ORANGE, label="predictions")
    data.set_title("…and the line that they give")
    data.legend(loc="upper left")

    def move(w2: float) -> str:
        w1 = best_slope - w2 / 10
        point.set_data([w1], [w2])
        line.set_data(_FLIPPER_ENDS, bias + w1 * _FLIPPER_ENDS + w2 * _FLIPPER_ENDS / 10)
        loss = bowl.height(np.array([bias, w1 + w2 / 10]))
        return f"w₁ = {w1:.2f} and w₂ = {w2:g}, so w₁ + w₂/10 = {best_slope:.2f}. J = {loss:,.0f}."

    live(
        fig,
        "Left: contours of the loss over the weights for millimetres and centimetres. They are "
        "parallel lines on both sides of a straight valley floor, with a dot on the floor. Right: "
        "the penguins and the fitted line, which is the same wherever on the floor the dot is.",
        move,
        [point, line],
        [Slider("along the floor, w₂", -200, 700, 20, 600)],
        draw_ahead=True,
    )


@figure
def digits_by_method(qr_least_squares: Callable[..., Any]) -> None:
    """Correct digits of the inverse, of elimination and of QR, on two certified problems."""
    answer = Answer("qr_least_squares", qr_least_squares)
    problems = {"Longley": datasets.longley(), "Wampler 1": datasets.wampler1()}
    fig, axes = panels(2, height=2.3)
    captions = []
    for ax, (name, problem) in zip(axes, problems.items(), strict=True):
        X, y = problem.X, problem.y
        # The sums of products of every pair of columns, with the targets as the last column.
        table = np.column_stack([X, y])
        left, right = np.hsplit((table.T @ table)[:-1], [-1])
        found = [
            np.linalg.inv(left) @ X.T @ y,
            np.linalg.solve(left, right).ravel(),
            answer(X, y, shape=problem.w.shape),
        ]
        errors = np.abs(np.array(found) / problem.w - 1).max(axis=1)
        digits = np.abs(np.log10(np.clip(errors, 10.0**-_CERTIFIED_DIGITS, 1)))
        labels = ["inverse", "solve", "your QR"]
        bars = ax.barh(labels, np.nan_to_num(digits), height=0.6, color=[GREY, GREY, ORANGE])
        ax.bar_label(bars, ["" if np.isnan(d) else f"{d:.1f}" for d in digits], padding=3)
        ax.set(xlim=(0, 16), ylim=(2.6, -0.6), xticks=range(0, 17, 4), title=name)
        ax.set_xlabel("correct digits in the worst weight")
        counts = ", ".join(f"{label} {d:.1f}" for label, d in zip(labels, digits, strict=True))
        captions.append(f"{name}: {counts}.")
    still(
        fig,
        "Two bar charts, for the Longley and Wampler 1 problems, of the correct digits from the "
        "inverse, from solve and from QR. In both, QR keeps several digits more than the inverse.",
        " ".join(captions),
        [answer],
    )
