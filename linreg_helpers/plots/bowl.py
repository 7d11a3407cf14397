"""The penguins' loss over two weights: its shape, its contours, and paths across them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from linreg_helpers import datasets
from linreg_helpers.plots.answers import Array
from linreg_helpers.plots.style import GREEN, GREY, INK, ORANGE

# Where lessons 03 and 04 start their descents: a line that slopes the wrong way.
START = np.array([2500.0, -600.0])

# Far outside any panel, yet near enough for Agg to draw a line towards it.
_FAR = 1e9


class Bowl:
    """The loss J of a line that predicts mass from `feature`, which has one entry a penguin."""

    def __init__(self, feature: Array) -> None:
        mass, centre = datasets.penguins().body_mass, feature.mean()
        (variance, covariance), (_, mass_variance) = np.cov(feature, mass, bias=True)
        slope = covariance / variance if variance else 0.0
        self.X = feature[:, None] ** [0, 1]
        self.best = np.array([mass.mean() - slope * centre, slope])
        self.floor = float(mass_variance - slope**2 * variance) / 2
        self.curvature_matrix = np.array([[1, centre], [centre, variance + centre**2]])
        # From the least curvature to the greatest, with each one's direction as a column.
        self.curvatures, self.directions = np.linalg.eigh(self.curvature_matrix)

    def height(self, weights: Array) -> Array:
        """J at each pair of weights along the last axis."""
        parts = (weights - self.best) @ self.directions
        return np.asarray(self.floor + parts**2 @ self.curvatures / 2)

    def slopes(self, weights: Array) -> Array:
        return np.asarray((np.asarray(weights) - self.best) @ self.curvature_matrix)

    def factors(self, lr: float) -> Array:
        """What one step multiplies the error by, along each of `directions`."""
        return np.diag(np.eye(2) - lr * self.directions.T @ self.curvature_matrix @ self.directions)

    def path(self, start: Array, lr: float, steps: int) -> Array:
        """Where descent goes, in closed form."""
        left = self.factors(lr) ** np.arange(steps + 1)[:, None]
        parts = (start - self.best) @ self.directions
        return np.asarray(self.best + (left * parts) @ self.directions.T)

    def rings(self, spacing: float, count: int) -> Array:
        """Contours as ellipses, `spacing` apart where they are closest."""
        angles = np.linspace(0, 2 * np.pi, 181)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        ellipse = (circle * np.sqrt(self.curvatures[-1] / self.curvatures)) @ self.directions.T
        return drawable(self.best + spacing * np.arange(1, count + 1)[:, None, None] * ellipse)


def penguin_bowl(shift: float = 200, scale: float = 10) -> Bowl:
    """For the feature (flipper length − `shift`) / `scale`."""
    return Bowl((datasets.penguins().flipper_length - shift) / scale)


def drawable(values: ArrayLike) -> Array:
    return np.asarray(np.clip(np.asarray(values, dtype=float), -_FAR, _FAR))


def draw_contours(ax: Axes, rings: Array, best: ArrayLike) -> tuple[LineCollection, Line2D]:
    """Rings around a star. The axes have equal scales, so that angles are true."""
    contours = LineCollection(list(rings), color=GREY, linewidth=0.7, alpha=0.6)
    ax.add_collection(contours, autolim=False)
    (star,) = ax.plot(*np.asarray(best), "*", ms=12, color=GREEN, zorder=4, label="lowest loss")
    ax.set(aspect="equal", xlabel="bias w₀", ylabel="slope w₁")
    ax.locator_params(nbins=4)
    return contours, star


def draw_map(ax: Axes, bowl: Bowl) -> Line2D:
    """The contours for the feature of lesson 03. Returns the star."""
    _, star = draw_contours(ax, bowl.rings(250, 10), bowl.best)
    ax.set(xlim=(2100, 5700), ylim=(-1100, 2100))
    return star


def draw_path(ax: Axes, start: Array) -> Line2D:
    """A square at `start`, and an empty path for `trace` to fill."""
    ax.plot(*start, "s", ms=6, color=INK, label="start")
    return ax.plot([], [], "o-", ms=3.5, linewidth=1.1, color=ORANGE, zorder=3)[0]


def boxed_legend(ax: Axes, loc: Any, ncols: int = 1) -> Legend:
    """Framed, so that its star and square are not taken for points on the map."""
    return ax.legend(
        loc=loc, ncols=ncols, edgecolor=GREY, framealpha=1, columnspacing=0.6, handletextpad=0.3
    )


def trace(line: Line2D, path: Array) -> None:
    line.set_data(drawable(path).T)


def log_scale(ax: Axes, low: float, high: float, ticks: list[float]) -> None:
    """A logarithmic y axis with plain labels, which draw much faster than powers of ten."""
    ax.set(yscale="log", ylim=(low, high))
    ax.set_yticks(ticks, [f"{tick:,.10g}" for tick in ticks])
    ax.minorticks_off()
