"""What a lesson imports: `check`, `hint`, `plots` and `datasets`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linreg_helpers import datasets, plots
    from linreg_helpers.exercises import check, hint

__all__ = ["check", "datasets", "hint", "plots"]

TITLE = "Linear regression"
SUBTITLE = "From the first derivative to a working model."


def __getattr__(name: str) -> object:
    # Loaded on demand, so that the `linreg` command starts without NumPy.
    if name in ("check", "hint"):
        return getattr(import_module("linreg_helpers.exercises"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
