"""The names of a lesson's corrected copies: NAME_corrected_01.ipynb, and so on."""

import glob
import re
from pathlib import Path

_CORRECTED = re.compile(r"_corrected_(\d+)$")


def original_stem(path: Path) -> str:
    return _CORRECTED.sub("", path.stem)


def correction_number(path: Path) -> int:
    """0 for a file that is not a corrected copy."""
    found = _CORRECTED.search(path.stem)
    return int(found[1]) if found else 0


def is_corrected_copy(filename: str) -> bool:
    """An LMS or a browser may have added to the name."""
    return "_corrected_" in filename


def corrected_copies(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{glob.escape(original_stem(path))}_corrected_*.ipynb"))


def latest_copy(path: Path) -> Path:
    """The last corrected copy of `path`, or itself."""
    return max([path, *corrected_copies(path)], key=correction_number)


def newer_copy_advice(notebook: Path) -> str:
    """Empty unless `notebook` has a later corrected copy."""
    if notebook.suffix != ".ipynb" or not notebook.is_file():
        return ""
    if (latest := latest_copy(notebook)) == notebook:
        return ""
    return (
        f"This lesson was corrected. Go on in `{latest.name}`, and hand in that file. "
        "Copy over any answer that it lacks."
    )
