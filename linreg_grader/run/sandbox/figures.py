"""A Matplotlib backend that acts as Jupyter's inline one, but draws only what a marker will see."""

from typing import Any

from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas

from linreg_grader.run.sandbox.output import viewers

__all__ = ["FigureCanvas", "show"]


def show(*args: Any, **kwargs: Any) -> None:
    try:
        for manager in Gcf.get_all_fig_managers():
            for viewer in viewers:
                viewer.add_figure(manager.canvas.figure)
    finally:
        Gcf.destroy_all()
