"""Find the lessons of a course, or of the installed package."""

from collections.abc import Iterable
from pathlib import Path

from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson, parse_lesson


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
    """The lessons meant by `--lesson`: each a full name in any case, or a lesson's number."""
    known = list(names)
    chosen = set()
    for text in wanted:
        typed = text.strip().lower().removesuffix(".ipynb")
        matches = [name for name in known if name.lower() == typed] or [
            name for name in known if name.partition("_")[0] == typed.zfill(2)
        ]
        if len(matches) != 1:
            raise LinregError(f"There is no lesson {text!r}. Choose from {', '.join(known)}.")
        chosen.add(matches[0])
    return sorted(chosen)


def load_lesson(path: Path) -> Lesson:
    return parse_lesson(path.stem, path.read_bytes())
