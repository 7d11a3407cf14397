"""The scatter plot that many lessons draw their lines on."""

from matplotlib.axes import Axes

from linreg_helpers import datasets
from linreg_helpers.plots.style import BLUE


def scatter_penguins(ax: Axes) -> None:
    """Body mass against flipper length, with room for a line."""
    penguins = datasets.penguins()
    ax.plot(penguins.flipper_length, penguins.body_mass, "o", ms=3, alpha=0.5, mew=0, color=BLUE)
    ax.set(xlabel="flipper length (mm)", ylabel="body mass (g)", xlim=(168, 235), ylim=(2200, 6600))
