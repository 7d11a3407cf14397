"""Slopes of the loss: from a formula, and from measurement."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection

from linreg_helpers import datasets
from linreg_helpers.plots.answers import Answer, Array
from linreg_helpers.plots.bowl import penguin_bowl
from linreg_helpers.plots.output import live, still
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import BLUE, GREY, ORANGE, figure, panels

# The three examples that lessons 01 and 02 work by hand.
_X = np.array([1.0, 2.0, 3.0])
_Y = np.array([2.0, 3.0, 7.0])

# A line that passes below most penguins, and ignores their bills.
_PENGUIN_WEIGHTS = np.array([-5800.0, 46.0, 0.0, 0.0])


def _penguin_problem(n: int) -> tuple[Array, Array, Array]:
    """X, y and w, with the first `n` of: ones, flipper length, bill length and bill depth."""
    birds = datasets.penguins()
    y = birds.body_mass
    columns = [np.ones_like(y), birds.flipper_length, birds.bill_length, birds.bill_depth]
    return np.column_stack(columns[:n]), y, _PENGUIN_WEIGHTS[:n].copy()


@figure
def loss_tangent(slope_derivative: Callable[..., Any]) -> None:
    """A tangent that slides along the loss of the three-example case."""
    answer = Answer("slope_derivative", slope_derivative)

    def loss_at(w: float) -> float:
        return float(np.sum((w * _X - _Y) ** 2) / 6)

    fig, (data, curve) = panels(2)
    gaps = LineCollection([], color=ORANGE, linewidth=1.2, linestyle=":", label="residuals")
    data.add_collection(gaps)
    (line,) = data.plot([], [], color=ORANGE, label="h(x) = w x")
    (points,) = data.plot(_X, _Y, "o", color=BLUE, label="examples")
    data.set(xlim=(0, 3.3), ylim=(0, 11), xticks=[0, 1, 2, 3], xlabel="x", ylabel="y")
    data.set_title("The line and its residuals")
    data.legend(loc="upper left")
    weights = np.linspace(0.2, 3.9, 75)
    curve.plot(weights, [loss_at(w) for w in weights], color=GREY, label="J(w)")
    (tangent,) = curve.plot([], [], "--", color=ORANGE, label="your tangent")
    (point,) = curve.plot([], [], "o", ms=8, color=ORANGE)
    curve.set(xlim=(0, 4.1), ylim=(-1, 9), xticks=range(5), xlabel="weight w", ylabel="loss J")
    curve.set_title("The derivative is the tangent's slope")
    curve.legend(loc="upper center")
    reach = np.array([-0.7, 0.7])

    def move(w: float) -> str:
        r = w * _X - _Y
        line.set_data([0, 3.3], [0, 3.3 * w])
        gaps.set_segments([[(x, y), (x, w * x)] for x, y in zip(_X, _Y, strict=True)])
        slope = float(answer(float(w), _X, _Y))
        tangent.set_data(w + reach, loss_at(w) + slope * reach)
        point.set_data([w], [loss_at(w)])
        misses = ", ".join(f"{miss:.2f}" for miss in r)
        return f"Residuals {misses}. J = {loss_at(w):.2f} and dJ/dw = {slope:.2f}."

    live(
        fig,
        "Left: three points, a line through the origin and its residuals. Right: the loss, a "
        "parabola, with its tangent at the line's weight. The tangent falls where the line is "
        "too flat, is level near w = 2.07, and rises where the line is too steep.",
        move,
        [gaps, line, points, tangent, point],
        [Slider("weight w", 0.6, 3.5, 0.01, 1.0)],
        [answer],
    )


@figure
def partial_slopes(gradient: Callable[..., Any]) -> None:
    """The penguins' loss along each weight in turn, on the same scales."""
    answer = Answer("gradient", gradient)
    X, y, w = _penguin_problem(2)
    slopes = answer(X, y, w, shape=(2,))
    bowl = penguin_bowl(0, 1)
    height = bowl.height(w)
    moves, reach = np.linspace(-4, 8, 49), np.array([-2.0, 2.0])
    names = [("bias w₀", "w₁"), ("slope w₁", "w₀")]
    fig, axes = panels(2)
    for j, (ax, (moved, held)) in enumerate(zip(axes, names, strict=True)):
        losses = bowl.height(w + np.outer(moves, np.eye(2)[j])) / 1000
        ax.plot(w[j] + moves, losses, color=GREY, linewidth=1.2, label="J")
        tangent = (height + slopes[j] * reach) / 1000
        ax.plot(w[j] + reach, tangent, "--", color=ORANGE, lw=2.4, label="your tangent")
        ax.plot(w[j], height / 1000, "o", ms=8, color=ORANGE)
        ax.set(ylim=(0, 1000), xticks=w[j] + [-4, 0, 4, 8], xlabel=moved)
        ax.set(ylabel="loss J (thousands of g²)", title=f"Move the {moved}, hold {held} still")
        ax.legend(loc="upper right")
    still(
        fig,
        "The loss on the penguins along each weight, on the same scales, with its tangent. Left: "
        "along the bias it is almost level. Right: along the slope it falls steeply.",
        f"∂J/∂w₀ = {slopes[0]:,.0f} and ∂J/∂w₁ = {slopes[1]:,.0f}.",
        [answer],
    )


@figure
def central_difference(numerical_gradient: Callable[..., Any]) -> None:
    """Two ways to measure the slope of w³ at w = 1, against its tangent."""
    answer = Answer("numerical_gradient", numerical_gradient)
    fig, (left, right) = panels(2)
    weights, ends = np.linspace(0, 2, 61), np.array([0.0, 2.0])
    chords, probes = [], []
    for ax, title in [(left, "One-sided: from w to w + ε"), (right, "Central: w − ε to w + ε")]:
        ax.plot(weights, weights**3, color=GREY, label="f(w) = w³")
        ax.plot(ends, 3 * ends - 2, ":", color=BLUE, label="tangent at w = 1")
        chords += ax.plot([], [], "--", color=ORANGE, label="measured slope")
        probes += ax.plot([], [], "o", color=ORANGE)
        ax.set(xlim=(0, 2), ylim=(-2, 7), xticks=[0, 0.5, 1, 1.5, 2], xlabel="w", ylabel="f")
        ax.set_title(title)
        ax.legend(loc="upper left")

    def move(eps: float) -> str:
        one_sided = ((1 + eps) ** 3 - 1) / eps
        (central,) = answer(lambda w: w[0] ** 3, np.array([1.0]), eps, shape=(1,))
        measured = zip(chords, probes, [1, 1 - eps], [one_sided, central], strict=True)
        for chord, probe, start, slope in measured:
            chord.set_data(ends, start**3 + slope * (ends - start))
            probe.set_data([start, 1 + eps], [start**3, (1 + eps) ** 3])
        return f"True slope: 3. One-sided: {one_sided:.4f}. Central, by your code: {central:.4f}."

    live(
        fig,
        "The curve w cubed with its tangent at w = 1, twice. Left: the line through w and w + ε "
        "is clearly steeper than the tangent. Right: the line through w − ε and w + ε is almost "
        "parallel to it. Both close in on the tangent as ε shrinks.",
        move,
        [*chords, *probes],
        [Slider("nudge ε", 0.01, 0.9, 0.01, 0.5)],
        [answer],
    )


@figure
def gradient_check(gradient: Callable[..., Any], numerical_gradient: Callable[..., Any]) -> None:
    """The formula's gradient beside the measured one, on the penguins with three features."""
    formula = Answer("gradient", gradient)
    measure = Answer("numerical_gradient", numerical_gradient)
    X, y, w = _penguin_problem(4)
    derived = formula(X, y, w, shape=(4,))
    measured = measure(
        lambda v: np.sum((X @ v - y) ** 2) / (2 * datasets.PENGUINS), w, 0.001, shape=(4,)
    )
    fig, (ax,) = panels()
    places = np.arange(len(w))
    solid = ax.barh(places - 0.2, derived / 1000, 0.36, color=BLUE, label="your gradient")
    hatched = ax.barh(places + 0.2, measured / 1000, 0.36, fill=False, ec=ORANGE, hatch="////")
    hatched.set_label("your numerical_gradient")
    for bars, values in [(solid, derived), (hatched, measured)]:
        ax.bar_label(bars, [f"{v:,.7g}".replace("-", "−") for v in values], padding=4, size=8)
    ax.set_yticks(places, ["bias w₀", "flipper w₁", "bill length w₂", "bill depth w₃"])
    ax.set(ylim=(3.6, -0.6), xlabel="partial derivative of J (thousands)")
    ax.set_title("Derived and measured, weight by weight")
    ax.margins(x=0.25)
    ax.legend(loc="lower left")
    agree = np.allclose(derived, measured, rtol=1e-6)
    still(
        fig,
        "A pair of bars for each of four weights: the partial derivative from the formula, and "
        "the one measured by central differences. When both are right, each pair is equally long.",
        "All four pairs agree to one part in a million." if agree else "",
        [formula, measure],
    )
