"""Set up a process for students' code: an IPython shell, seeded randomness and no terminal."""

import os
import random
import sys
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

# These would install, wait or open a window, and none can define an answer.
_IGNORED_MAGICS = """
    pip conda mamba micromamba uv bash sh script sx system matplotlib gui timeit debug
"""
_SEED = random.Random.seed


class _Shell(InteractiveShell):
    def system(self, command: str) -> None:
        """`!command` does nothing."""

    def getoutput(self, *args: Any, **kwargs: Any) -> list[str]:
        return []

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, None]:
        """`%pylab inline` only imports its names."""
        return None, None

    def ask_exit(self) -> None:
        sys.exit()


def new_shell() -> InteractiveShell:
    shell: InteractiveShell = _Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    for name in _IGNORED_MAGICS.split():
        shell.register_magic_function(lambda line, cell=None: None, "line_cell", name)
    return shell


def seed_randomness() -> None:
    """Give the same numbers on every run, also for `default_rng()` or `Random()` with no seed."""
    random.seed(0)
    np.random.seed(0)
    entropy = vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        _SEED(self, entropy(64) if a is None else a, version)

    random.Random.seed = seed_repeatably  # type: ignore[method-assign]
    vars(random)["seed"] = vars(random)["_inst"].seed


def silence_standard_streams() -> None:
    """Make `input()` meet the end of a file, and discard what C code prints."""
    null = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(null, stream)
    os.close(null)
