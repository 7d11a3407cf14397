"""The checks and figures of earlier handouts, which a workspace keeps for the later ones."""

import json
import os
from pathlib import Path

from linreg_helpers.files import write_atomically

FOLDER = ".linreg"
# Set by the commands, for a notebook that is not directly in its workspace.
WORKSPACE = "LINREG_WORKSPACE"
# Only a handout has this file. It lists the files of the package that belong to each lesson.
MANIFEST = Path(__file__).with_name("handout.json")


def default_workspace() -> Path:
    """The same for every handout, so that a newer one adds to the work so far."""
    return Path.home() / "linreg-lessons"


def keep(workspace: Path, lesson: str, is_newest: bool) -> None:
    """Copy a lesson's files from this handout. An older handout only adds what is missing."""
    for name in json.loads(MANIFEST.read_bytes()).get(lesson, []) if MANIFEST.is_file() else []:
        content, copy = (MANIFEST.parent / name).read_bytes(), workspace / FOLDER / name
        if not copy.is_file() or (is_newest and copy.read_bytes() != content):
            write_atomically(copy, content)


def lacks_checks(lesson: str, *workspaces: Path) -> bool:
    """True of a lesson that came only in a handout of 0.1.0, which kept no checks."""
    folders = [MANIFEST.parent, *(workspace / FOLDER for workspace in workspaces)]
    return not any((folder / "exercises" / f"{lesson}.json").is_file() for folder in folders)


def kept_folders(part: str) -> list[Path]:
    """Where to look for files that the package's folder `part` lacks."""
    if not MANIFEST.is_file():
        return []
    places = [os.environ.get(WORKSPACE, "."), ".", str(default_workspace())]
    folders = (Path(place, FOLDER, part).absolute() for place in places)
    return [folder for folder in folders if folder.is_dir()][:1]
