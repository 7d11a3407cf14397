"""Find the lessons of a course, or of the installed package."""

from collections.abc import Iterable
from pathlib import Path

from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson, assignment_of, parse_lesson


def lesson_paths(folder: Path) -> dict[str, Path]:
    """Each `folder/NAME/NAME.ipynb` by name, in order."""
    found = sorted(path for path in folder.glob("*/*.ipynb") if path.stem == path.parent.name)
    return {path.stem: path for path in found}


def released_folder() -> Path:
    """The student copies: inside the package once built, beside it in a checkout."""
    packaged = Path(__file__).with_name("notebooks")
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "notebooks"


def load_course(course: Path) -> dict[str, Lesson]:
    """The lessons of `course/solutions`, with their answers and hidden tests."""
    paths = lesson_paths(course / "solutions")
    if not paths:
        raise LinregError(
            f"{course.resolve()} has no lessons in solutions/: run this in a clone of the course, "
            "or name one with --course."
        )
    return {name: load_lesson(path) for name, path in paths.items()}


def select_lessons(wanted: Iterable[str], names: Iterable[str]) -> list[str]:
    """The lessons meant by `--lesson`: each an assignment's name in any case, or its number."""
    known = list(names)
    assignments = dict.fromkeys(map(assignment_of, known))
    chosen = set()
    for text in wanted:
        typed = text.strip().lower().removesuffix(".ipynb")
        exact = {assignment_of(n) for n in known if typed in (n.lower(), assignment_of(n).lower())}
        matches = exact or {n for n in assignments if n.partition("_")[0] == typed.zfill(2)}
        if len(matches) != 1:
            raise LinregError(f"There is no lesson {text!r}. Choose from {', '.join(assignments)}.")
        chosen |= {name for name in known if assignment_of(name) in matches}
    return sorted(chosen)


def load_lesson(path: Path) -> Lesson:
    return parse_lesson(path.stem, path.read_bytes())
