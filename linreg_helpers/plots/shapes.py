"""What NumPy does with arrays of different shapes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from linreg_helpers.plots.answers import Array
from linreg_helpers.plots.output import live
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import GREY, ORANGE, blank_figure, figure

# The arrays of lesson 00's demonstration.
_COLUMN = np.array([[10.0], [20.0], [30.0]])
_FLAT = np.array([1.0, 2.0, 3.0])


def _draw_table(ax: Axes, left: float, values: Array, own: Array, title: str) -> None:
    """Entries outside `own` are pale and dashed."""
    for (row, column), value in np.ndenumerate(values):
        is_own = bool(own[row, column])
        ax.add_patch(
            Rectangle(
                (left + column + 0.05, row + 0.05),
                0.9,
                0.9,
                facecolor="#d6e9f5" if is_own else "white",
                edgecolor=GREY,
                linestyle="-" if is_own else ":",
            )
        )
        style = {"fontweight": "bold"} if is_own else {"color": GREY}
        ax.text(left + column + 0.5, row + 0.5, f"{value:g}", style, ha="center", va="center")
    ax.text(left + 1.5, -0.15, title, ha="center", va="bottom")


@figure
def broadcast_table() -> None:
    """A column minus a flat array, with the two sources of any entry outlined."""
    fig = blank_figure(7.0, 2.5)
    ax = fig.add_subplot()
    ax.set(xlim=(-0.1, 11.1), ylim=(3.1, -0.9), aspect="equal")
    ax.set_axis_off()
    rows, columns = np.indices((3, 3))
    across, down = np.broadcast_arrays(_COLUMN, _FLAT)
    _draw_table(ax, 0, across, columns == 0, "shape (3, 1),\nrepeated across")
    _draw_table(ax, 4, down, rows == 0, "shape (3,),\nrepeated down")
    _draw_table(ax, 8, across - down, rows == columns, "shape (3, 3): we wanted\nonly the diagonal")
    for place, sign in [(3.5, "−"), (7.5, "=")]:
        ax.text(place, 1.5, sign, ha="center", va="center", fontsize=16)
    outlines = [Rectangle((0, 0), 1, 1, fill=False, edgecolor=ORANGE, lw=3) for _ in range(3)]
    for outline in outlines:
        ax.add_patch(outline)

    def move(row: int, column: int) -> str:
        for left, outline in zip((0, 4, 8), outlines, strict=True):
            outline.set_xy((left + column, row))
        first, second = _COLUMN[row, 0], _FLAT[column]
        verdict = "a pair that belongs together" if row == column else "a pair that nobody wanted"
        return f"Entry [{row}, {column}] is {first:g} − {second:g} = {first - second:g}: {verdict}."

    live(
        fig,
        "Three tables of 3 by 3 numbers. The column 10, 20, 30 is repeated across the first, and "
        "the flat array 1, 2, 3 is repeated down the second. The third is their difference, and "
        "only its diagonal, 9, 18, 27, pairs entries that belong together.",
        move,
        outlines,
        [Slider("row", 0, 2, 1, 2), Slider("column", 0, 2, 1, 1)],
    )
