"""The student's `linreg` commands: argument parsing and printing.

Each command imports what it needs, so that none waits for another's libraries.
"""

import io
import math
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from linreg_helpers.errors import LinregError, describe
from linreg_helpers.kept import default_workspace

PATH = click.Path(path_type=Path)
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
PASS_OPTIONS_ON = {"ignore_unknown_options": True}


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Windows gives a pipe or a file its old code page, in which ✓ and ✗ both become "?".
        encoding = "utf-8" if sys.platform == "win32" else None
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=encoding, errors="replace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except LinregError as error:
            raise click.ClickException(_CONTROL_CHARACTERS.sub("?", str(error))) from error
        except OSError as error:
            raise click.ClickException(describe(error)) from error


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(_CONTROL_CHARACTERS.sub("?", line))


class Number(click.FloatRange):
    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        # "nan" is inside every range, since it compares as false.
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


timeout_option = click.option(
    "--timeout",
    type=Number(0, 86_400, min_open=True),
    default=5.0,
    show_default=True,
    metavar="N",
    help="Seconds for a cell or an exercise.",
)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="linreg")
def main() -> None:
    """A Jupyter course on linear regression."""


@main.command(context_settings=PASS_OPTIONS_ON)
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [JUPYTERLAB OPTIONS]")
def lab(words: tuple[str, ...]) -> None:
    """Copy the lessons to a workspace, and open JupyterLab there.

    DIR is the workspace. The default is linreg-lessons in your home folder.
    """
    from linreg_helpers.workspace.lab import open_lab
    from linreg_helpers.workspace.start import start_workspace

    has_folder = bool(words) and not words[0].startswith("-")
    workspace = Path(words[0]) if has_folder else default_workspace()
    earlier = {path.name for path in workspace.expanduser().glob("*.ipynb")}
    print_lines(start_workspace(workspace))
    sys.exit(open_lab(workspace, earlier, words[has_folder:]))


@main.command()
@click.argument("workspace", type=PATH, required=False, metavar="[DIR]")
def start(workspace: Path | None) -> None:
    """Only copy the lessons to a workspace, overwriting nothing.

    DIR is the workspace. The default is linreg-lessons in your home folder.
    """
    from linreg_helpers.workspace.start import start_workspace

    print_lines(start_workspace(workspace or default_workspace()))


@main.command()
@click.argument("path", type=PATH, required=False)
@timeout_option
def check(path: Path | None, timeout: float) -> None:
    """Run your saved notebooks afresh, and show what is left to do.

    PATH is a notebook or a folder. The default is this folder if it holds notebooks, and
    otherwise your workspace.
    """
    from linreg_helpers.notebook.process.limits import RunLimits
    from linreg_helpers.workspace.check import check as check_notebooks

    if path is None:
        is_elsewhere = not any(Path().glob("*.ipynb")) and default_workspace().is_dir()
        path = default_workspace() if is_elsewhere else Path()
    print_lines(check_notebooks(path, RunLimits(timeout=timeout)))
