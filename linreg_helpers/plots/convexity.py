"""Chords on convex and non-convex functions, and where descent ends on each."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from linreg_helpers.plots.answers import Answer, Array
from linreg_helpers.plots.bowl import penguin_bowl
from linreg_helpers.plots.output import live, still
from linreg_helpers.plots.penguins import scatter_penguins
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, figure, panels


def _two_dips(w: Any) -> Any:
    """The lesson's g: a local minimum at −1, a local maximum at 0, the global minimum at 2."""
    return w**4 / 4 - w**3 / 3 - w**2


def _bumped(w: Any, centre: float, size: float) -> Any:
    return w**2 + np.maximum(0, size - np.abs(w - centre))


def _shares(lam: Any) -> Array:
    """What each end of a chord counts for in a mix."""
    return np.array([lam, 1 - lam])


class _Chord:
    """A chord, a point of the curve, and the gap that should reach from one to the other."""

    def __init__(self, ax: Axes, gap_label: str = "gap") -> None:
        (self._chord,) = ax.plot([], [], "s--", ms=5, color=ORANGE, label="chord")
        (self._gap,) = ax.plot([], [], color=PURPLE, lw=4, solid_capstyle="butt", label=gap_label)
        (self._mix,) = ax.plot([], [], "o", ms=6, color=INK, label="curve at the mix")
        self.artists = [self._chord, self._gap, self._mix]

    def place(self, f: Callable[[Any], Any], ends: Array, lam: float, gap: float) -> None:
        mix = ends @ _shares(lam)
        self._chord.set_data(ends, f(ends))
        self._gap.set_data([mix, mix], [f(mix), f(mix) + gap])
        self._mix.set_data([mix], [f(mix)])

    def span(self, f: Callable[[Any], Any], ends: Array, lam: float) -> float:
        """Place it with a gap that ends on the chord, and return that gap."""
        gap = float(f(ends) @ _shares(lam) - f(ends @ _shares(lam)))
        self.place(f, ends, lam, gap)
        return gap


@figure
def movable_chord(chord_gap: Callable[..., Any]) -> None:
    """The same chord on a convex curve and on one that is not."""
    answer = Answer("chord_gap", chord_gap)
    fig, (left, right) = panels(2)
    curves: list[Callable[[Any], Any]] = [lambda w: w**2, _two_dips]
    inputs = np.linspace(-2, 3, 101)
    chords = []
    for ax, f in zip((left, right), curves, strict=True):
        ax.plot(inputs, f(inputs), color=GREY)
        chords.append(_Chord(ax, "your gap"))
    left.set(xlabel="w", ylabel="w²", ylim=(-1, 9.5), title="A parabola")
    right.set(xlabel="w", ylabel="g(w)", ylim=(-3.2, 3), title="A curve with two dips")
    left.legend(loc="upper left")

    def move(a: float, b: float, lam: float) -> str:
        ends = np.array([a, b])
        mix = ends @ _shares(lam)
        readings = []
        for chord, f in zip(chords, curves, strict=True):
            gap = float(answer(f, a, b, lam))
            chord.place(f, ends, lam, gap)
            side = "above" if gap > 1e-12 else "below" if gap < -1e-12 else "on"
            readings.append(f"{round(gap, 12):z.3g} (chord {side} the curve)")
        return f"At the mix w = {mix:z.2f}, the gaps are: left {readings[0]}, right {readings[1]}."

    live(
        fig,
        "Two curves, each with a dashed chord and a bar for the gap at the mix. On the parabola "
        "the chord never passes below the curve. On the curve with two dips, a chord from one "
        "dip to the other passes below the hump between them.",
        move,
        [artist for chord in chords for artist in chord.artists],
        [
            Slider("end a", -2.0, 3.0, 0.1, -1.0),
            Slider("end b", -2.0, 3.0, 0.1, 2.0),
            Slider("share λ", 0.0, 1.0, 0.05, 0.6),
        ],
        [answer],
    )


@figure
def hidden_bump() -> None:
    """A function that passes thousands of chord tests, and the bump that they all miss."""
    centre, size = 0.005, 0.004
    ends = np.linspace(-2, 2, 41)
    pairs = ends[np.transpose(np.triu_indices(len(ends), 1))]
    shares = _shares(np.arange(1, 10) / 10)
    gaps = _bumped(pairs, centre, size) @ shares - _bumped(pairs @ shares, centre, size)

    fig, (whole, close) = panels(2, height=3.0)
    whole.plot(ends, _bumped(ends, centre, size), color=GREY)
    for pair in ([-2, 0.6], [-1.5, 1.8], [-0.8, 1.3], [0.2, 2]):
        (chord,) = whole.plot(pair, np.square(pair), "s--", ms=4, lw=1, color=ORANGE)
    whole.legend([chord], ["a few of the chords"], loc="upper center")
    whole.set(xlabel="w", ylabel="f(w)", title="Every chord that was tried passes")
    near, tested = np.linspace(-0.02, 0.03, 51), np.arange(-2, 4) / 100
    close.plot(near, _bumped(near, centre, size), color=GREY)
    close.plot(tested, _bumped(tested, centre, size), "o", color=INK, label="tested inputs")
    close.set(xlabel="w", ylabel="f(w)", title="The same curve, close to w = 0")
    close.legend(loc="upper right")
    still(
        fig,
        "Left: a curve that looks like a parabola, with several chords above it. Right: a "
        "close-up near zero shows a pointed bump, which lies between two tested inputs.",
        f"Of {gaps.size:,} gaps, {np.sum(gaps > 0):,} are positive.",
    )


@figure
def refuting_chord(counterexample: Callable[..., Any]) -> None:
    """The student's counterexample on a bump that is large enough to see."""
    answer = Answer("counterexample", counterexample)
    centre, size = 0.2, 0.3

    def f(w: Any) -> Any:
        return _bumped(w, centre, size)

    a, b, lam = answer(centre, size, shape=(3,))
    fig, (ax,) = panels(height=2.8)
    inputs = np.linspace(-0.8, 1.1, 191)
    ax.plot(inputs, f(inputs), color=GREY)
    gap = _Chord(ax).span(f, np.array([a, b]), lam)
    ax.set(xlim=(-0.8, 1.1), ylim=(-0.05, 1), xlabel="w", ylabel="f(w)")
    ax.set_title(f"Your chord, for c = {centre} and s = {size}")
    ax.legend(loc="upper center")
    still(
        fig,
        "A parabola with a pointed bump, and the chord that your function chose. A chord that "
        "refutes convexity passes below the bump at the mix.",
        f"With a = {a:.3g}, b = {b:.3g} and λ = {lam:.3g}, the gap is {gap:.3g}.",
        [answer],
    )


@figure
def penguin_chord(loss_chord_gap: Callable[..., Any]) -> None:
    """A mix of two lines among the penguins, and its loss under their chord."""
    answer = Answer("loss_chord_gap", loss_chord_gap)
    bowl = penguin_bowl(0, 1)
    a, b = np.array([-12700.0, 85.0]), np.array([2100.0, 10.0])

    def mixed(lam: Any) -> Array:
        return np.asarray(_shares(lam).T @ [a, b])

    def thousands(lam: Any) -> Array:
        return bowl.height(mixed(lam)) / 1000

    fig, (data, curve) = panels(2)
    scatter_penguins(data)
    data.set_title("Two lines and their mix")
    ends = np.array([[1.0, 168.0], [1.0, 235.0]])
    data.plot(ends[:, 1], ends @ a, "-.", lw=1.3, color=GREY, label="line a")
    data.plot(ends[:, 1], ends @ b, ":", color=GREY, label="line b")
    (line,) = data.plot([], [], color=INK, label="their mix")
    data.legend(loc="upper left")
    shares = np.linspace(0, 1, 41)
    curve.plot(shares, thousands(shares), color=GREY)
    chord = _Chord(curve, "your gap")
    curve.set(ylim=(0, 340), xlabel="share λ (b at 0, a at 1)", ylabel="loss J (thousands of g²)")
    curve.set_title("The loss on the way from b to a")
    curve.legend(loc="upper right")

    def move(lam: float) -> str:
        line.set_data(ends[:, 1], ends @ mixed(lam))
        height, loss = bowl.height(np.array([a, b])) @ _shares(lam), bowl.height(mixed(lam))
        gap = float(answer(bowl.X, a, b, lam))
        chord.place(thousands, np.array([1, 0]), lam, gap / 1000)
        return f"The chord is at {height:,.0f} and J is {loss:,.0f}. Your gap is {gap:z,.0f}."

    live(
        fig,
        "Left: the penguins with one line that is too steep, one that is too flat, and a mix of "
        "the two. Right: the loss of every mix, a parabola that hangs below the chord between "
        "the losses of the two lines.",
        move,
        [line, *chord.artists],
        [Slider("share λ", 0.0, 1.0, 0.05, 0.5)],
        [answer],
    )


@figure
def chord_contradiction() -> None:
    """Two local minima: at different heights they break convexity, at one height they need not."""
    a, b = ends = np.array([-1.0, 2.0])
    curves: list[Callable[[Any], Any]] = [
        _two_dips,
        lambda w: 3 * np.maximum(0, np.abs(w - 0.5) - 1.8) ** 2,
    ]
    fig, (left, right) = panels(2)
    inputs = np.linspace(-2.2, 3.2, 109)
    chords = []
    for ax, f in zip((left, right), curves, strict=True):
        ax.plot(inputs, f(inputs), color=GREY)
        for name, w in (("a", a), ("b", b)):
            ax.annotate(name, (w, f(w)), (0, -14), textcoords="offset points", ha="center")
        chords.append(_Chord(ax))
    left.axhline(_two_dips(a), color=BLUE, ls=":", lw=1.2, label="the height at a")
    left.set(xlim=(-1.9, 3), ylim=(-3.2, 1.5), xlabel="w", ylabel="g(w)", title="b is lower than a")
    right.set(ylim=(-0.6, 2.2), xlabel="w", ylabel="f(w)", title="b is level with a")
    left.legend(loc="upper center", ncols=2, columnspacing=1)

    def move(lam: float) -> str:
        mix = ends @ _shares(lam)
        for chord, f in zip(chords, curves, strict=True):
            chord.span(f, ends, lam)
        drop, rise = (1 - lam) * (_two_dips(a) - _two_dips(b)), _two_dips(mix) - _two_dips(a)
        return (
            f"Left: convexity would put the curve at least {drop:.3f} below the height at a, but "
            f"it is {rise:.3f} above. Right: the chord lies on the curve, and the gap is 0."
        )

    live(
        fig,
        "Left: a curve with a shallow dip at a and a deep one at b. The chord falls from a while "
        "the curve rises, so the curve is above the chord. Right: a convex curve with a flat "
        "floor that holds both a and b. The chord lies along the floor.",
        move,
        [artist for chord in chords for artist in chord.artists],
        [Slider("share λ", 0.7, 0.99, 0.01, 0.8)],
    )


_STEPS = 60
_LEARNING_RATE = 0.1
# Three to the left of the ridge w₀ = 0, two on it and four to its right.
_STARTS = np.array(
    [
        [-1.7, -0.4, -1.4, 0, 0, 0.4, 2.7, 2.6, 0.7],
        [1.3, 1.6, -1.5, 1.7, -1.7, 1.5, 1.4, -1.3, -1.6],
    ]
)


def _runs(slope: Callable[[Array], Array], starts: Array) -> Array:
    """Every run at once, indexed by step, weight and run."""
    places = [starts]
    for _ in range(_STEPS):
        places.append(places[-1] - _LEARNING_RATE * slope(places[-1]))
    return np.array(places)


@figure
def many_starts() -> None:
    """Descent from nine starts, on the penguins' loss and on a surface with a saddle."""
    bowl = penguin_bowl()
    best, matrix = bowl.best, bowl.curvature_matrix

    def in_grams(w: Array) -> Array:
        """The right panel's places, moved and stretched to surround the best weights."""
        return np.array([3700 + 900 * w[0], 500 + 700 * w[1]])

    runs = [
        _runs(lambda w: matrix @ (w - best[:, None]), in_grams(_STARTS)),
        _runs(lambda w: np.array([w[0] ** 3 - w[0] ** 2 - 2 * w[0], 2 * w[1]]), _STARTS),
    ]
    fig, (left, right) = panels(2, height=3.6)
    grid = np.array(np.meshgrid(np.linspace(-2, 3, 51), np.linspace(-2, 2, 41)))
    away = in_grams(grid) - best[:, None, None]
    rings = np.sqrt(np.einsum("jab,jk,kab->ab", away, matrix, away))
    faint: dict[str, Any] = {"colors": GREY, "linewidths": 0.6, "linestyles": "-", "alpha": 0.6}
    left.contour(*in_grams(grid), rings, 7, **faint)
    heights = _two_dips(grid[0]) + grid[1] ** 2
    right.contour(*grid, heights, [-2.3, -1.5, -0.7, -0.25, 0, 0.6, 1.5, 2.7, 4], **faint)
    left.set(xlabel="bias w₀", ylabel="slope w₁", title="Convex: the penguins' loss")
    right.set(xlabel="w₀", ylabel="w₁", title="Not convex: g(w₀) + w₁²")

    ring: dict[str, Any] = {"ms": 11, "mfc": "none", "mew": 1.6}
    left.plot(*best, "o", color=GREEN, **ring)
    right.plot(2, 0, "o", color=GREEN, label="global minimum", **ring)
    right.plot(-1, 0, "s", color=BLUE, label="higher local minimum", **ring)
    right.plot(0, 0, "D", color=PURPLE, label="saddle", **ring)
    trails: list[Line2D] = []
    heads: list[Line2D] = []
    for ax, run in zip((left, right), runs, strict=True):
        (starts,) = ax.plot(*run[0], "x", ms=5, color=INK)
        trails += ax.plot([], [], lw=1.2, color=ORANGE)
        heads += ax.plot([], [], "o", ms=4.5, color=ORANGE)
    starts.set_label("start")
    heads[-1].set_label("where a run is now")
    fig.legend(loc="outside lower center", ncols=5, columnspacing=1.2, borderpad=0.6)

    def move(step: int) -> str:
        for run, trail, head in zip(runs, trails, heads, strict=True):
            # One line for all the runs, with a break after each.
            broken = np.concatenate([run[: step + 1], np.full_like(run[:1], np.nan)])
            trail.set_data(broken[:, 0].T.ravel(), broken[:, 1].T.ravel())
            head.set_data(*run[step])
        losses = bowl.height(runs[0][step].T)
        ends = _two_dips(runs[1][step, 0]) + runs[1][step, 1] ** 2
        low, high = np.round([losses.min(), losses.max()], -2)
        spread = f"all about {low:,.0f}" if low == high else f"from {low:,.0f} to {high:,.0f}"
        return (
            f"At step {step}, the losses on the left are {spread}. The heights on the right run "
            f"from {ends.min():z.2f} to {ends.max():z.2f}."
        )

    live(
        fig,
        "Two contour maps, each with nine runs of gradient descent. Left: on the penguins' loss, "
        "all nine meet at one minimum. Right: on a surface with two dips, four end in the deeper "
        "dip, three in the shallower one, and two on the saddle between them.",
        move,
        [*trails, *heads],
        [Slider("step", 0, _STEPS, 1, _STEPS)],
    )
