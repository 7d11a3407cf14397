"""Descent on batches: their noise, the cloud that it leaves, what it costs, and momentum."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from linreg_helpers import datasets
from linreg_helpers.plots.answers import Answer, Array
from linreg_helpers.plots.bowl import (
    START,
    Bowl,
    boxed_legend,
    draw_contours,
    draw_map,
    draw_path,
    drawable,
    log_scale,
    penguin_bowl,
    trace,
)
from linreg_helpers.plots.output import live, still
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, figure, panels

_LR, _SIZE, _EPOCHS = 0.1, 8, 60
# A run ends once its weights are this large, or NaN: nothing more of it could be seen.
_LOST = 1e9
# Near enough to the minimum for some penguins to disagree about the way down.
_STAND = np.array([3700.0, 200.0])


def _shuffles(count: int, seed: int = 0) -> list[Any]:
    random = np.random.RandomState(seed)
    return [random.permutation(datasets.PENGUINS) for _ in range(count)]


class _Runs:
    """The student's `sgd_epoch` on the penguins."""

    def __init__(self, sgd_epoch: Callable[..., Any]) -> None:
        self.answer = Answer("sgd_epoch", sgd_epoch)
        self.bowl, self.mass = penguin_bowl(), datasets.penguins().body_mass

    def by_epoch(self, rates: Sequence[Any]) -> Array:
        """The start, then the weights after an epoch at each rate."""
        path = [START]
        for lr, order in zip(rates, _shuffles(len(rates)), strict=True):
            path.append(self._after(path[-1], float(lr), order))
        return np.array(path)

    def by_step(self, orders: Sequence[Any]) -> Array:
        """An epoch shows only its end, so each step is the end of an epoch on the rows so far."""
        path = [START]
        for order in orders:
            ends = range(_SIZE, len(order) + _SIZE, _SIZE)
            path += [self._after(path[-1], _LR, order[:end]) for end in ends]
        return np.array(path)

    def _after(self, w: Array, lr: float, rows: Any) -> Array:
        if not np.abs(w).max() < _LOST:
            return np.full(2, np.nan)
        kept, order = np.unique(rows, return_inverse=True)
        return self.answer(self.bowl.X[kept], self.mass[kept], w, lr, order, _SIZE, shape=(2,))


def _distances(bowl: Bowl, path: Array) -> Array:
    return np.asarray(np.hypot(*(path - bowl.best).T))


def _number(value: Any, decimals: int = 0) -> str:
    """A diverging run's number would otherwise fill the caption."""
    return f"{float(value):.1e}" if abs(value) > _LOST else f"{float(value):,.{decimals}f}"


def _draw_close_up(ax: Axes, bowl: Bowl, reach: float) -> Line2D:
    """The contours within `reach` of the best weights. Returns the star."""
    _, star = draw_contours(ax, bowl.rings(reach / 5, 8), bowl.best)
    xlim, ylim = bowl.best[:, None] + [[-1.15 * reach, 1.15 * reach], [-reach, reach]]
    ax.set(xlim=xlim, ylim=ylim)
    return star


def _distance_axes(ax: Axes, end: int, unit: str) -> None:
    log_scale(ax, 0.03, 4000, [0.1, 1, 10, 100, 1000])
    ax.set(xlim=(-1, end + 1), xlabel=unit, ylabel="distance from the best weights")


@figure
def batch_fan(batch_gradient: Callable[..., Any]) -> None:
    """The gradients of many batches at the same weights, around the full gradient."""
    answer = Answer("batch_gradient", batch_gradient)
    bowl, mass, orders = penguin_bowl(), datasets.penguins().body_mass, _shuffles(100)
    full = bowl.slopes(_STAND)
    fig, (ax,) = panels(height=3.7)
    ax.axhline(0, color=GREY, linewidth=0.6)
    ax.axvline(0, color=GREY, linewidth=0.6)
    fan = LineCollection([], color=ORANGE, linewidth=0.6, alpha=0.4)
    ax.add_collection(fan, autolim=False)
    (tips,) = ax.plot([], [], "o", ms=3, mew=0, color=ORANGE, label="batch gradients")
    (centre,) = ax.plot([], [], "x", ms=9, mew=2, color=BLUE, label="their mean")
    (true,) = ax.plot(
        *np.outer(full, [0, 1]), "D-", ms=5, markevery=[1], color=INK, label="full gradient"
    )
    ax.set(xlim=(-2000, 1000), ylim=(-2400, 900), aspect="equal")
    ax.set(xlabel="entry for w₀", ylabel="entry for w₁", title="100 batches, at the same weights")
    ax.locator_params(nbins=4)
    ax.legend(loc="center left", bbox_to_anchor=(1.05, 0.5))

    def move(power: int) -> str:
        size = 2**power
        grads = drawable([answer(bowl.X, mass, _STAND, o[:size], shape=(2,)) for o in orders])
        fan.set_segments([np.array([[0, 0], grad]) for grad in grads])
        trace(tips, grads)
        trace(centre, grads.mean(axis=0, keepdims=True))
        mean = ", ".join(f"{entry:.0f}" for entry in grads.mean(axis=0))
        return (
            f"Batches of {size}: their mean is ({mean}), and the full gradient is "
            f"({full[0]:.0f}, {full[1]:.0f}). Of the 100, {np.sum(grads @ full < 0)} point more "
            "than a right angle away from it."
        )

    live(
        fig,
        "A hundred thin lines fan out from the origin, one for each batch gradient, around a thick "
        "line for the full gradient. Their mean lies close to its tip. With batches of one, some "
        "point well away from it. The fan closes as the batches grow.",
        move,
        [fan, tips, true, centre],
        [Slider("batch size: 2 to the power", 0, 8, 1, 0)],
        [answer],
        draw_ahead=True,
    )


@figure
def noise_by_size(gradient_noise: Callable[..., Any], batch_noise: Callable[..., Any]) -> None:
    """The noise as measured on random batches, against the student's formula."""
    measure, formula = Answer("gradient_noise", gradient_noise), Answer("batch_noise", batch_noise)
    bowl, m, sizes = penguin_bowl(), datasets.PENGUINS, [2**power for power in range(9)]
    terms = bowl.X * (bowl.X @ _STAND - datasets.penguins().body_mass)[:, None]
    shuffled = terms[np.array(_shuffles(400))]
    measured = [measure(shuffled[:, :size].mean(axis=1), bowl.slopes(_STAND)) for size in sizes]
    single = float(terms.var(axis=0).sum())
    expected = np.array([formula(single, m, size) for size in range(1, m)])
    fig, (ax,) = panels()
    ax.plot(range(1, m), drawable(expected), color=ORANGE, label="your formula")
    ax.plot(sizes, drawable(measured), "o", ms=6, color=BLUE, label="measured")
    ax.set(xscale="log", xlim=(0.8, 400), xlabel="batch size b", ylabel="noise")
    ax.set_xticks(sizes, map(str, sizes))
    log_scale(ax, 100, 5e6, [1e2, 1e3, 1e4, 1e5, 1e6])
    ax.set_title("The noise, with both scales logarithmic")
    boxed_legend(ax, "upper right")
    typical = ", ".join(f"{_number(np.sqrt(expected[b - 1]))} at b = {b}" for b in (4, 8, 16))
    still(
        fig,
        "The noise against the batch size, on logarithmic scales. The measured dots lie on the "
        "curve of the formula. It falls along a straight line, halving as the size doubles, and "
        "then plunges as the batch nears the whole table.",
        f"By your formula, the length of a typical deviation is {typical}.",
        [measure, formula],
    )


@figure
def shuffled_epoch(sgd_epoch: Callable[..., Any]) -> None:
    """One epoch in the order of the file, and one shuffled."""
    runs = _Runs(sgd_epoch)
    bowl, in_order = runs.bowl, runs.by_step([np.arange(datasets.PENGUINS)])
    fig, (left, right) = panels(2)
    for ax, title in [(left, "In the order of the file"), (right, "Shuffled")]:
        star = draw_map(ax, bowl)
        ax.set(xlim=(2300, 4900), ylim=(-900, 1200), title=title)
    trace(draw_path(left, START), in_order)
    walked = draw_path(right, START)
    first, last = (ax.plot([], [], "X", ms=9, color=BLUE, zorder=5)[0] for ax in (left, right))
    trace(first, in_order[-1:])
    first.set_label("end")
    boxed_legend(left, "lower right")

    def move(seed: int) -> str:
        path = runs.by_step(_shuffles(1, seed))
        trace(walked, path)
        trace(last, path[-1:])
        ends = [_number(_distances(bowl, one[-1])) for one in (in_order, path)]
        return (
            f"The distance from the end to the star is {ends[0]} in the order of the file, and "
            f"{ends[1]} with this shuffle."
        )

    live(
        fig,
        "Two contour maps, each with the 43 steps of one epoch. In the order of the file, the path "
        "swerves as each species takes its turn, and ends to the left of the lowest loss. "
        "Shuffled, it wobbles along a smooth curve and ends close to it.",
        move,
        [walked, star, last],
        [Slider("shuffle", 0, 19, 1, 0)],
        [runs.answer],
        draw_ahead=True,
    )


@figure
def weight_cloud(sgd_epoch: Callable[..., Any]) -> None:
    """Where the epochs end at a fixed learning rate."""
    runs, settled = _Runs(sgd_epoch), 21
    fig, (near, curve) = panels(2)
    star = _draw_close_up(near, runs.bowl, 200)
    near.set_title(f"Close up: the ends of epochs {settled} to {_EPOCHS}")
    (dots,) = near.plot([], [], "o", ms=4, mew=0, color=ORANGE)
    (history,) = curve.plot([], [], "o-", ms=3, linewidth=1, color=ORANGE)
    _distance_axes(curve, _EPOCHS, "epochs done")
    curve.set_title("The whole run, on a logarithmic scale")

    def move(lr: float) -> str:
        path = runs.by_epoch([lr] * _EPOCHS)
        distances = _distances(runs.bowl, path)
        trace(dots, path[settled:])
        history.set_data(range(len(path)), drawable(distances))
        mean = _number(distances[settled:].mean(), 1)
        return f"At γ = {lr:.2f}, the dots' mean distance from the star is {mean}."

    live(
        fig,
        "Left: a close-up of the contours, with a cloud of dots around the lowest loss. Right: the "
        "distance from it drops at first, then jiggles about a level. A smaller learning rate "
        "gives a tighter cloud and a lower level, but a slower drop.",
        move,
        [star, dots, history],
        [Slider("learning rate γ", 0.02, 0.3, 0.02, _LR)],
        [runs.answer],
        draw_ahead=True,
    )


@figure
def decaying_rate(sgd_epoch: Callable[..., Any], decayed_rate: Callable[..., Any]) -> None:
    """A fixed learning rate against one that decays, on the same shuffles."""
    runs, schedule = _Runs(sgd_epoch), Answer("decayed_rate", decayed_rate)
    fixed = _distances(runs.bowl, runs.by_epoch([_LR] * _EPOCHS))
    fig, (plan, curve) = panels(2)
    plan.axhline(_LR, color=BLUE, linestyle="--", linewidth=1.2)
    (rate_line,) = plan.plot([], [], "o-", ms=3, linewidth=1, color=ORANGE)
    plan.set(xlim=(-1, _EPOCHS + 1), ylim=(0, 0.11), xlabel="epochs done", ylabel="γ")
    plan.set_title("The learning rate")
    curve.plot(drawable(fixed), "--", linewidth=1.2, color=BLUE, label="fixed")
    (history,) = curve.plot([], [], "o-", ms=3, linewidth=1, color=ORANGE, label="decaying")
    _distance_axes(curve, _EPOCHS, "epochs done")
    curve.set_title("The two runs, on a logarithmic scale")
    boxed_legend(curve, "upper right", ncols=2)

    def move(pace: int) -> str:
        rates = [schedule(_LR, k, pace) for k in range(_EPOCHS)]
        decaying = _distances(runs.bowl, runs.by_epoch(rates))
        rate_line.set_data(range(_EPOCHS), drawable(rates))
        history.set_data(range(_EPOCHS + 1), drawable(decaying))
        means = [_number(run[-20:].mean(), 1) for run in (fixed, decaying)]
        return (
            f"Over the last 20 epochs, the mean distance is {means[0]} at the fixed rate, and "
            f"{means[1]} at the decaying one."
        )

    live(
        fig,
        "Left: a fixed learning rate, and one that falls quickly and then ever more slowly. Right: "
        "the distance from the best weights. At the fixed rate it jiggles about a level, and at "
        "the decaying rate it keeps on sinking.",
        move,
        [rate_line, history],
        [Slider("pace K", 1, 30, 1, 2)],
        [runs.answer, schedule],
        draw_ahead=True,
    )


@figure
def steps_and_rows(sgd_epoch: Callable[..., Any]) -> None:
    """Full and stochastic descent, against the steps taken and against the rows read."""
    runs, m, epochs = _Runs(sgd_epoch), datasets.PENGUINS, 8
    bowl, goal = runs.bowl, runs.bowl.floor / 10
    batches = np.diff([*range(0, m, _SIZE), m]).tolist()
    full = bowl.path(START, 1 / bowl.curvatures[-1], epochs)
    fig, (by_steps, by_rows) = panels(2)
    results = []
    for name, path, costs, style, colour in [
        ("full descent", full, [m] * epochs, "s--", BLUE),
        ("SGD", runs.by_step(_shuffles(epochs)), batches * epochs, "-", ORANGE),
    ]:
        excess, read = drawable(bowl.height(path) - bowl.floor), np.cumsum([0, *costs])
        for ax, clock in [(by_steps, np.arange(len(path))), (by_rows, read)]:
            ax.plot(clock, excess, style, ms=4, linewidth=1.1, color=colour, label=name)
        near = np.flatnonzero(excess < goal)
        if len(near):
            results.append(f"{name} needs {near[0]} steps and {read[near[0]]:,} rows")
    for ax in (by_steps, by_rows):
        ax.axhline(goal, color=GREEN, linestyle=":", linewidth=1.2, label="10% above the lowest")
        log_scale(ax, 10, 5e6, [1e2, 1e4, 1e6])
    by_steps.set(xlim=(-1, 60), xlabel="steps taken", title="By steps")
    by_steps.set_ylabel("loss above the lowest (g²)")
    by_rows.set(xlim=(-50, m * epochs + 50), xlabel="rows read", title="By rows")
    boxed_legend(by_rows, "upper right")
    still(
        fig,
        "The loss above its lowest value, on a logarithmic scale. Left: against steps, full "
        "descent falls far faster. Right: against rows read, stochastic descent falls far faster, "
        "then jiggles about a level, and full descent passes it after several steps.",
        f"To bring the loss within 10% of the lowest, {', and '.join(results)}.",
        [runs.answer],
    )


@figure
def momentum_in_valley(momentum_step: Callable[..., Any]) -> None:
    """Descent with and without momentum, in the valley of lesson 04."""
    answer = Answer("momentum_step", momentum_step)
    bowl, steps = penguin_bowl(170, 10), 60
    start, lr = bowl.best - [1600, 300], float(1 / bowl.curvatures[-1])
    plain = bowl.path(start, lr, steps)
    fig, (valley, curve) = panels(2)
    _, star = draw_contours(valley, bowl.rings(250, 9), bowl.best)
    walked = draw_path(valley, start)
    (crawled,) = valley.plot(*plain.T, "--^", ms=7, markevery=[-1], linewidth=1.6, color=BLUE)
    valley.set(xlim=(700, 4000), ylim=(-700, 1800), title=f"{steps} steps in a thin valley")
    legend = boxed_legend(valley, "upper right")
    behind = _distances(bowl, plain)
    curve.plot(behind, "--^", ms=7, markevery=[-1], linewidth=1.6, color=BLUE, label="plain")
    (history,) = curve.plot([], [], "o-", ms=3, linewidth=1, color=ORANGE, label="with momentum")
    _distance_axes(curve, steps + 1, "steps taken")
    curve.set_title("The two runs, on a logarithmic scale")
    boxed_legend(curve, "lower left")

    def move(beta: float) -> str:
        path, v = np.full((steps + 1, 2), np.nan), np.zeros(2)
        path[0] = start
        for k in range(steps):
            if np.abs(path[k]).max() < _LOST:
                args = path[k], v, bowl.slopes(path[k]), lr, beta
                path[k + 1], v = answer.parts(args, [(2,), (2,)], "the weights and the velocity")
        distances = _distances(bowl, path)
        trace(walked, path)
        history.set_data(range(steps + 1), drawable(distances))
        return (
            f"After {steps} steps, the distance from the star is {behind[-1]:.1f} for plain "
            f"descent, and {_number(distances[-1], 1)} with β = {beta:.2f}."
        )

    live(
        fig,
        "Left: a thin, tilted valley. Plain descent drops to its floor and crawls about halfway "
        "along. With momentum the path swings across the floor, then runs on to the lowest loss. "
        "Right: the distance from it falls slowly for plain descent, and steeply with momentum.",
        move,
        [walked, crawled, star, history, legend],
        [Slider("share kept, β", 0.0, 0.95, 0.05, 0.8)],
        [answer],
        draw_ahead=True,
    )
