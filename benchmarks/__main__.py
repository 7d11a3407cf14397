"""Arguments, and the order of the parts."""

import compileall
import sysconfig
import tempfile
import time
from pathlib import Path

import click

from benchmarks.bench import FULL, QUICK, Bench
from benchmarks.parts import (
    commands,
    copying,
    grading,
    install,
    lessons,
    loops,
    marking,
    scale,
    site,
    sliders,
)
from benchmarks.tables import hardware
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.catalogue import select_lessons
from tests.course import LESSONS, ROOT

PARTS = {
    "grading": grading,
    "scale": scale,
    "loops": loops,
    "marking": marking,
    "copying": copying,
    "commands": commands,
    "install": install,
    "lessons": lessons,
    "sliders": sliders,
    "site": site,
}
_HELP = "Time linreg, and print Markdown tables. With no PART, run them all.\n\n\b\n" + "\n".join(
    f"{name:10}{part.__doc__.splitlines()[0]}" for name, part in PARTS.items()
)


@click.command(help=_HELP)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)), metavar="[PART]...")
@click.option("--quick", is_flag=True, help="Tiny sizes and one lesson, to see that it all runs.")
@click.option("--lesson", "wanted", multiple=True, metavar="NAME", help="Only this. Repeatable.")
@click.option("--seed", default=0, show_default=True, help="Another seed makes another class.")
@click.option(
    "--corpus",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of labelled answers, for `copying`.",
)
def main(
    parts: tuple[str, ...], quick: bool, wanted: tuple[str, ...], seed: int, corpus: Path | None
) -> None:
    try:
        chosen = select_lessons(wanted or (["01"] if quick else LESSONS), LESSONS)
    except LinregError as error:
        raise click.BadParameter(str(error)) from None
    # Neither we nor stock should be timed compiling, as happens under PYTHONDONTWRITEBYTECODE.
    for folder in (sysconfig.get_path("purelib"), *ROOT.glob("linreg_*")):
        compileall.compile_dir(folder, quiet=2)
    click.echo(f"{hardware()} Seed {seed}.\n")
    if quick:
        click.echo("A quick run: its sizes are too small to hold against the targets.\n")
    for name in parts or PARTS:
        start = time.perf_counter()
        with tempfile.TemporaryDirectory(prefix="benchmark-") as scratch:
            bench = Bench(QUICK if quick else FULL, chosen, seed, Path(scratch), corpus)
            for block in PARTS[name].run(bench):
                click.echo(f"{block}\n")
        click.echo(f"({name} took {time.perf_counter() - start:.0f} s)\n", err=True)


if __name__ == "__main__":
    main()
