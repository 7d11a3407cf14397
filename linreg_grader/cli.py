"""The whole `linreg` command: the student's commands, and the instructor's and the author's.

Each command imports what it needs, so that none waits for another's libraries.
"""

import shlex
import signal
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from linreg_grader.limits import Limits
from linreg_helpers import cli as student
from linreg_helpers.cli import PATH, Commands, Number, print_lines, timeout_option
from linreg_helpers.errors import LinregError

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]

_course_option = click.option(
    "--course", type=PATH, default=Path(), metavar="DIR", help="The course.  [default: here]"
)
_lesson_option = partial(click.option, "--lesson", "lessons", multiple=True, metavar="NAME")


def _folder_options(command: Callable[..., None]) -> Callable[..., None]:
    explanation = "The grading folder.  [default: grading/ here; beside an nbgrader course]"
    folder_option = click.option("--dir", "folder", type=PATH, metavar="DIR", help=explanation)
    return _course_option(folder_option(command))


def _grading_folder(course: Path, folder: Path | None) -> tuple[Path, str]:
    """Its path, and the options with which a suggested command finds it again."""
    from linreg_grader.course import grading_folder

    given = {"--course": course if course != Path() else None, "--dir": folder}
    options = "".join(f" {name} {shlex.quote(str(path))}" for name, path in given.items() if path)
    return grading_folder(course, folder), options


def _limit_option(flag: str, name: str, explanation: str) -> _Decorator:
    default, kind = getattr(Limits, name), click.IntRange(min=1)
    return click.option(
        flag, name, type=kind, default=default, show_default=True, metavar="N", help=explanation
    )


@click.group(
    cls=Commands,
    commands=dict(student.main.commands),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="linreg")
def main() -> None:
    """A Jupyter course, and its autograder.

    \b
    Students:     lab, start, check
    Instructors:  handout, grade, review, export
    Authors:      build
    """


@main.command()
@click.option("--check", "check_only", is_flag=True, help="Only compare, and fail if stale.")
@click.option("--prove", is_flag=True, help="Also list spoilt model answers that earn the mark.")
@_lesson_option(help="Prove only this lesson. Repeatable.")
@_course_option
def build(check_only: bool, prove: bool, lessons: tuple[str, ...], course: Path) -> None:
    """Regenerate the student copies and the checks' data from solutions/."""
    from linreg_grader.authoring import build

    stale = build.build(course, check_only)
    if stale and check_only:
        raise LinregError(f"The build is out of date for {', '.join(stale)}: run `linreg build`.")
    print_lines([f"Rebuilt {', '.join(stale)}." if stale else "The build is up to date."])
    if prove or lessons:
        print_lines((proof := build.prove_course(course, lessons)).lines())
        if not proof.holds:
            raise LinregError("The tests are too weak: widen `inputs`, or add an example.")


@main.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["zip", "notebooks", "site"]),
    default="zip",
    show_default=True,
    help="A zip to install, one file for each lesson, or a website.",
)
@click.option(
    "-o", "--output", type=PATH, help="[default: linreg-handout.zip, linreg-notebooks, linreg-site]"
)
@_lesson_option(help="Release only this lesson; a zip or a site adds 00_start. Repeatable.")
@_course_option
# Like every instructor's command it takes --dir, so that a script can pass it to all.
@click.option("--dir", hidden=True, expose_value=False)
def handout(form: str, output: Path | None, lessons: tuple[str, ...], course: Path) -> None:
    """Write the lessons for students, with no answers in them."""
    if form == "zip":
        from linreg_grader.authoring.handout import write_handout

        print_lines(write_handout(course, output or Path("linreg-handout.zip"), lessons))
    else:
        from linreg_grader.authoring import single_file, site

        write = site.write_site if form == "site" else single_file.write_notebooks
        print_lines(write(course, output or Path(f"linreg-{form}"), lessons))


@main.command()
@click.argument("source", type=PATH, required=False)
@_folder_options
@_lesson_option(help="A lesson of this assignment, or an nbgrader assignment. Repeatable.")
@click.option(
    "--withdraw",
    multiple=True,
    metavar="SOURCE",
    help="Take back a download: its file, or its number in the report.",
)
@click.option(
    "--roster", "rosters", type=PATH, multiple=True, metavar="SHEET", help="The LMS's grade sheet."
)
@click.option("--due", metavar="TIME", help='On the LMS\'s clock, such as "2026-09-14 23:59".')
@click.option(
    "--late-penalty",
    type=Number(0, 100),
    metavar="PERCENT",
    help="Of the earned marks, for each day begun.",
)
@click.option("--grace", type=Number(0, 10_080), metavar="MINUTES", help="Added to each due time.")
@click.option("--extensions", type=PATH, metavar="FILE", help="A sheet of student,due.")
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Notebooks graded at once; by default, one per core.",
)
@timeout_option
@_limit_option("--max-memory-mb", "memory_mb", "Memory for one notebook.")
@_limit_option("--max-output-mb", "output_mb", "One result, and all files that a notebook writes.")
@_limit_option("--max-file-mb", "file_mb", "One notebook file.")
@_limit_option("--max-archive-mb", "archive_mb", "A student's own zip.")
@click.option("--no-sandbox", is_flag=True, help="Run students' code with all your rights.")
def grade(
    source: Path | None,
    course: Path,
    folder: Path | None,
    lessons: tuple[str, ...],
    withdraw: tuple[str, ...],
    rosters: tuple[Path, ...],
    grace: float | None,
    due: str | None,
    late_penalty: float | None,
    extensions: Path | None,
    jobs: int | None,
    no_sandbox: bool,
    **limits: Any,
) -> None:
    """Grade a notebook, a folder or an LMS's zip. With no SOURCE, regrade what is stored."""
    from linreg_grader.pool import Pool

    pool = click.get_current_context().with_resource(Pool(jobs))
    pool.preload("linreg_grader.grade", "linreg_grader.run.judge")

    from linreg_grader import grade
    from linreg_grader.collect.intake import Request, check_source
    from linreg_grader.collect.policy import LatePolicy
    from linreg_grader.course import load_course
    from linreg_grader.run.job import Settings
    from linreg_grader.store.folder import open_folder
    from linreg_grader.times import parse_time
    from linreg_helpers.notebook.catalogue import select_lessons

    path, suggested = _grading_folder(course, folder)
    policy = LatePolicy(None if due is None else parse_time(due), late_penalty, grace, extensions)
    known = load_course(course)
    request = Request(source, select_lessons(lessons, known.lessons), withdraw, rosters, policy)
    if source:
        check_source(source, known, path)
    if click.get_current_context().get_parameter_source("timeout") is ParameterSource.DEFAULT:
        limits["timeout"] = known.timeout
    secrets = (known.source, path, *([source] if source else []))
    settings = Settings(Limits(**limits), not no_sandbox, secrets)
    is_new_class = bool(source) or (path / "submitted").is_dir()
    # The workers end before the folder is unlocked.
    with open_folder(path, suggested, create=is_new_class) as opened, pool:
        print_lines(grade.grade(opened, known.lessons, request, settings, pool))


@main.command()
@_folder_options
@_lesson_option(help="Only this lesson. Repeatable.")
@click.option("--marker", metavar="NAME", help="Who marks.  [default: your login, or the sheet]")
@click.option("--port", type=click.IntRange(0, 65_535), metavar="N", help="The page's port.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option("--sheets", type=PATH, metavar="DIR", help="Share unmarked answers among markers.")
@click.option("--markers", type=int, metavar="N", help="How many sheets.  [default: 1]")
@click.option(
    "--import", "marked", type=PATH, multiple=True, metavar="FILE", help="Store a sheet's marks."
)
@click.option("--overwrite", is_flag=True, help="Let --import replace stored marks.")
def review(
    course: Path,
    folder: Path | None,
    lessons: tuple[str, ...],
    marker: str | None,
    port: int | None,
    no_browser: bool,
    sheets: Path | None,
    markers: int | None,
    marked: tuple[Path, ...],
    overwrite: bool,
) -> None:
    """Mark all that needs a person, in the browser or on sheets."""
    from linreg_grader.course import load_course
    from linreg_grader.marking import review
    from linreg_grader.store.folder import open_folder

    path, suggested = _grading_folder(course, folder)
    if markers is not None and not sheets:
        raise click.UsageError("--markers needs --sheets DIR.")
    if overwrite and not marked:
        raise click.UsageError("--overwrite needs --import FILE.")
    if marker and sheets and not marked:
        raise click.UsageError("--marker names who marks. To share a class, use --markers N.")
    if lessons and marked and not sheets:
        raise click.UsageError("--import takes a whole sheet, so it has no use for --lesson.")
    if not sheets and not marked:
        from linreg_grader.marking.desk import Desk
        from linreg_grader.marking.server import serve

        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print_lines(serve(Desk(course, path, suggested, lessons, marker), port, not no_browser))
        return
    with open_folder(path, suggested) as opened:
        if marked:
            print_lines(review.import_sheets(opened, marked, marker, overwrite))
        if sheets:
            count = 1 if markers is None else markers
            known = load_course(course).lessons
            print_lines(review.write_sheets(opened, known, lessons, sheets, count))


@main.command()
@click.argument("sheet", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="The filled copy.")
@_folder_options
@_lesson_option(help="Pick the assignment that has this lesson. Repeatable.")
@click.option("--column", metavar="NAME", help="The sheet's column for this assignment.")
@click.option("--max-points", type=float, metavar="N", help="Where the sheet gives no maximum.")
@click.option("--autograded-only", is_flag=True, help="Leave the written answers out.")
@click.option("--overwrite", is_flag=True, help="Replace different grades in the sheet.")
def export(sheet: Path, output: Path, course: Path, folder: Path | None, **choices: Any) -> None:
    """Fill in the grade sheet that the LMS exported."""
    from linreg_grader.publish.export import export
    from linreg_grader.publish.outputs import current_results
    from linreg_grader.store.folder import open_folder

    with open_folder(*_grading_folder(course, folder), may_be_read_only=True) as opened:
        opened.refuse_overwriting(output)
        results = current_results(opened)
        assignments = [assignment.lessons for assignment in results.selection.assignments]
        print_lines(export(sheet, output, assignments, results.by_person, **choices))
