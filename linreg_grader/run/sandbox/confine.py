"""Confinement on Linux: Landlock for files, a seccomp allow-list for all else, and limits."""

import os
import resource
import site
import sys
import sysconfig
from pathlib import Path

import numpy
import psutil
from py_landlock import AccessFs, RulesetFd, restrict_self
from py_landlock.prctl import set_no_new_privs

import linreg_grader
import linreg_helpers
from linreg_grader.run.sandbox.landlock import READ, WRITE, create_ruleset
from linreg_grader.run.sandbox.seccomp import SystemCallFilter
from linreg_helpers.notebook.process.limits import MEGABYTE

_MAX_OPEN_FILES = 64
_READABLE_FILES = (Path("/dev/urandom"), Path("/etc/ld.so.cache"))


def readable_paths() -> list[Path]:
    """Python, its packages and the system's libraries; of a checkout, only our packages."""
    paths: list[str | Path] = [
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib")),
        *site.getsitepackages(),
        *(entry for entry in sys.path if entry.endswith(("site-packages", "lib-dynload"))),
        *(Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)),
        Path(numpy.__file__).parents[1],
        *(Path(package.__path__[0]) for package in (linreg_helpers, linreg_grader)),
        *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/fonts", "/usr/share/zoneinfo"),
    ]
    return sorted({Path(path).resolve() for path in paths if Path(path).is_dir()})


class Confinement:
    """Prepared once in the template, and entered by each process forked from it."""

    def __init__(self, memory_mb: int, output_mb: int) -> None:
        self._memory, self._output = memory_mb * MEGABYTE, output_mb * MEGABYTE
        self._filter = SystemCallFilter()
        self._allowed = {
            **dict.fromkeys(readable_paths(), READ),
            **{path: AccessFs.READ_FILE for path in _READABLE_FILES if path.exists()},
            Path(os.devnull): AccessFs.READ_FILE | AccessFs.WRITE_FILE,
        }
        self._ruleset: RulesetFd | None = None
        self._limits: dict[int, int] = {}

    def prepare(self, scratch: Path) -> None:
        """Do all that can be done before a fork. Call it again once the template has grown."""
        set_no_new_privs()
        if self._ruleset is not None:
            os.close(self._ruleset)
        self._ruleset = create_ruleset({**self._allowed, scratch: READ | WRITE})
        for limit, value in [
            # The template's own size does not count towards the memory limit.
            (resource.RLIMIT_AS, psutil.Process().memory_info().vms + self._memory),
            (resource.RLIMIT_FSIZE, self._output),
            (resource.RLIMIT_NOFILE, _MAX_OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ]:
            ceiling = resource.getrlimit(limit)[1]
            self._limits[limit] = (
                value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
            )

    def enter(self) -> None:
        """Landlock and the filter bind the calling thread, so it must be the only one."""
        assert self._ruleset is not None
        for limit, value in self._limits.items():
            resource.setrlimit(limit, (value, value))
        restrict_self(self._ruleset, None)
        os.close(self._ruleset)  # later forks share it, so no student's code may hold it
        self._filter.load()
