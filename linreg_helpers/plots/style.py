"""One look for every figure."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec

import matplotlib.style
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

# From Okabe and Ito's palette, which most colour-blind readers can tell apart. A figure still
# pairs each colour with a marker, a dash or a label.
BLUE = "#0072b2"  # data
ORANGE = "#d55e00"  # the model, or whatever the slider moves
GREEN = "#00875f"  # the best value
PURPLE = "#a8558c"
GREY = "#6b7280"
INK = "#1f2430"

# Pixels drawn per pixel shown: sharp on dense screens, and still quick to redraw.
OVERSAMPLING = 1.5

_SETTINGS: dict[str, Any] = {
    "figure.dpi": 100 * OVERSAMPLING,
    "font.size": 9,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PURPLE]),
    "xtick.color": GREY,
    "ytick.color": GREY,
    "lines.linewidth": 1.8,
    "legend.fontsize": 8,
    "legend.edgecolor": "none",
}

P = ParamSpec("P")


@contextmanager
def course_style() -> Iterator[None]:
    """Our settings over the student's, and no page of warnings from an answer that diverges."""
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings(action="ignore"):
        yield


def figure(draw: Callable[P, None]) -> Callable[P, None]:
    """Publish `draw` as `plots.NAME`."""

    @wraps(draw)
    def styled(*args: P.args, **kwargs: P.kwargs) -> None:
        with course_style():
            draw(*args, **kwargs)

    return styled


def blank_figure(width: float = 8.0, height: float = 3.3) -> Figure:
    """On white, so that it reads the same in a light and a dark theme. Sizes are in 100 pixels."""
    fig = Figure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(fig)
    return fig


def panels(count: int = 1, height: float = 3.3) -> tuple[Figure, list[Axes]]:
    fig = blank_figure(5.6 if count == 1 else 8.0, height)
    return fig, [fig.add_subplot(1, count, place + 1) for place in range(count)]
