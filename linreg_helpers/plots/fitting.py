"""Lines through data, and the measure of their error."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection

from linreg_helpers import datasets
from linreg_helpers.plots.answers import Answer
from linreg_helpers.plots.output import live, still
from linreg_helpers.plots.penguins import scatter_penguins
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import BLUE, GREEN, GREY, ORANGE, figure, panels

# The three examples that lesson 01 works by hand.
_X = np.array([1.0, 2.0, 3.0])
_Y = np.array([2.0, 3.0, 7.0])


@figure
def penguin_data() -> None:
    """The running example."""
    fig, (ax,) = panels()
    scatter_penguins(ax)
    ax.set_title("342 penguins, one dot each")
    still(
        fig,
        "Scatter plot of body mass against flipper length for 342 penguins. The dots form a "
        "band that rises from about 3,200 g at 175 mm to about 5,700 g at 230 mm.",
    )


@figure
def line_by_eye(predict: Callable[..., Any]) -> None:
    """Fit a line to the penguins with one slider for each weight."""
    answer = Answer("predict", predict)
    fig, (ax,) = panels()
    scatter_penguins(ax)
    ax.set_title("A line for every choice of two weights")
    ends = np.array([[1.0, 168.0], [1.0, 235.0]])
    (line,) = ax.plot([], [], color=ORANGE, label="predictions")
    ax.legend(loc="upper left")

    def move(bias: float, slope: float) -> str:
        w = np.array([bias, slope], dtype=float)
        line.set_data(ends[:, 1], answer(ends, w, shape=(2,)))
        at_200 = answer(np.array([[1.0, 200.0]]), w, shape=(1,))[0]
        return f"h(x) = {bias:g} + {slope:g} x, so a 200 mm flipper predicts {at_200:.0f} g."

    live(
        fig,
        "The penguin scatter plot with a straight line across it. The bias lifts or lowers the "
        "line, and the slope tilts it.",
        move,
        [line],
        [Slider("bias w₀", -8000, 0, 100, -2000), Slider("slope w₁", 10.0, 60.0, 0.5, 30.0)],
        [answer],
    )


@figure
def residual_squares(mse: Callable[..., Any]) -> None:
    """Each residual of the three-example case as a square, and their mean area."""
    answer = Answer("mse", mse)
    fig, (ax, bars) = panels(2, height=3.6)
    ax.set(xlim=(-2.5, 7.5), ylim=(0, 10), aspect="equal", xlabel="x", ylabel="y")
    ax.set_title("Each residual is a square's side")
    squares = PolyCollection([], facecolor=ORANGE, edgecolor=ORANGE, alpha=0.25)
    ax.add_collection(squares)
    (line,) = ax.plot([], [], color=ORANGE, label="h(x) = w x")
    (points,) = ax.plot(_X, _Y, "o", color=BLUE, label="examples")
    ax.legend(loc="lower right")
    areas = bars.bar(["example 1", "example 2", "example 3"], 0, color=ORANGE, alpha=0.45)
    mean = bars.axhline(np.nan, color=GREY, linestyle="--", label="your MSE")
    bars.set(ylim=(0, 17), ylabel="area of the square, r²", title="The MSE is the mean area")
    bars.legend(loc="upper left")

    def move(w: float) -> str:
        y_hat = w * _X
        r = y_hat - _Y
        # Each square lies on the side of its residual that the line leaves free.
        corners = zip(_X, _Y, y_hat, _X + r, strict=True)
        squares.set_verts([[(x, y), (x, h), (far, h), (far, y)] for x, y, h, far in corners])
        line.set_data([0, 7.5], [0, 7.5 * w])
        for bar, area in zip(areas, r**2, strict=True):
            bar.set_height(area)
        error = float(answer(y_hat, _Y))
        mean.set_ydata([error, error])
        return f"Areas {', '.join(f'{area:.2f}' for area in r**2)}. MSE = {error:.2f}."

    live(
        fig,
        "Left: three points and a line through the origin, with a square drawn on each vertical "
        "gap between them. Right: the three areas as bars, with their mean as a dashed line. "
        "The largest gap supplies most of the area.",
        move,
        [squares, line, points, *areas, mean],
        [Slider("slope w", 1.0, 3.0, 0.05, 1.25)],
        [answer],
    )


@figure
def loss_parabola(loss: Callable[..., Any]) -> None:
    """A line among the data and its point on the loss curve, moved together."""
    answer = Answer("loss", loss)
    penguins = datasets.penguins()
    y = penguins.body_mass
    X = penguins.flipper_length[:, None] ** [0, 1]

    def loss_at(slope: float) -> float:
        return float(answer(X, y, np.array([-5800.0, slope])))

    fig, (data, curve) = panels(2)
    scatter_penguins(data)
    data.set_title("A line among the data…")
    gaps = LineCollection([], color=ORANGE, linewidth=0.6, alpha=0.5, label="some residuals")
    data.add_collection(gaps)
    (line,) = data.plot([], [], color=ORANGE, label="h(x) = −5800 + w₁ x")
    data.legend(loc="upper left")
    slopes = np.linspace(44, 56, 49)
    curve.plot(slopes, [loss_at(slope) / 1000 for slope in slopes], color=GREY)
    (point,) = curve.plot([], [], "o", ms=8, color=ORANGE)
    curve.set(xlim=(43.5, 56.5), xlabel="slope w₁ (g per mm)", ylabel="loss J (thousands of g²)")
    curve.set_title("…is one point on the loss curve")
    curve.set_ylim(bottom=0)

    def move(slope: float) -> str:
        line.set_data([168, 235], [-5800 + 168 * slope, -5800 + 235 * slope])
        some = zip(X[::9, 1], y[::9], strict=True)
        gaps.set_segments([[(x, mass), (x, -5800 + slope * x)] for x, mass in some])
        height = loss_at(slope)
        point.set_data([slope], [height / 1000])
        return f"w₁ = {slope:.1f} gives J = {height:,.0f}."

    live(
        fig,
        "Left: the penguins with a line and its residuals. Right: the loss against the slope, a "
        "parabola with its lowest point near 50, and a dot for the line on the left.",
        move,
        [gaps, line, point],
        [Slider("slope w₁", 44.0, 56.0, 0.1, 46.0)],
        [answer],
    )


@figure
def constant_model(baseline_loss: Callable[..., Any]) -> None:
    """The loss of predicting one mass for every penguin."""
    answer = Answer("baseline_loss", baseline_loss)
    y = datasets.penguins().body_mass
    fig, (data, curve) = panels(2)
    scatter_penguins(data)
    data.axhline(y.mean(), color=ORANGE, label="the mean mass")
    data.set_title("The best flat line")
    data.legend(loc="upper left")
    constants = np.linspace(3000, 5400, 61)
    curve.plot(constants, ((constants[:, None] - y) ** 2).mean(axis=1) / 2000, color=GREY)
    curve.axvline(y.mean(), color=ORANGE, linewidth=1, label="the mean mass")
    floor = float(answer(y))
    curve.axhline(floor / 1000, color=GREEN, linestyle="--", label="your baseline loss")
    curve.set(ylim=(0, 1100), xlabel="constant c (g)", ylabel="loss J (thousands of g²)")
    curve.set_title("No constant does better")
    curve.legend(loc="lower left")
    still(
        fig,
        "Left: a flat line through the penguins at their mean mass. Right: the loss of each "
        "constant prediction, a parabola that is lowest at the mean and stays well above zero.",
        f"The mean is {y.mean():,.0f} g, and its loss is {floor:,.0f}.",
        [answer],
    )
