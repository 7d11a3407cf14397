"""The course's figures: `plots.NAME(...)` for each `@figure` in this folder.

A module holds the figures of one lesson, and is imported when one of them is first drawn.
"""

import os
import pkgutil
import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from linreg_helpers.kept import kept_folders
from linreg_helpers.verdict import CalmError

__path__ += map(str, kept_folders("plots"))

# Set where a notebook runs only to have its answers checked.
NO_FIGURES = "LINREG_NO_FIGURES"


class UnknownFigure(CalmError, AttributeError):
    pass


def figure_names(source: str) -> list[str]:
    """The figures that a module's source defines."""
    return re.findall(r"(?m)^@figure\s+def (\w+)", source)


@cache
def _module_of() -> dict[str, str]:
    found: dict[str, str] = {}
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        # The loader can also read a package that is in a zip.
        spec: Any = find_spec(module.name)
        found |= dict.fromkeys(figure_names(spec.loader.get_source(module.name)), module.name)
    return found


def __getattr__(name: str) -> Callable[..., None]:
    # `from linreg_helpers.plots import style` asks here first.
    if not name.startswith("_") and name not in {m.name for m in pkgutil.iter_modules(__path__)}:
        if NO_FIGURES in os.environ:
            return lambda *args, **kwargs: None
        if name in _module_of():
            draw: Callable[..., None] = getattr(import_module(_module_of()[name]), name)
            return draw
    raise UnknownFigure(
        f"There is no figure called {name}. If it is spelt as in its lesson, start the handout "
        "that has that lesson, and restart the kernel."
    )


def __dir__() -> list[str]:
    return list(_module_of())
