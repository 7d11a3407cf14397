"""Record the wording that students have: `python -m scripts.record_release [NOTEBOOKS_FOLDER]`."""

import json
import sys
from pathlib import Path

from linreg_helpers.files import write_atomically
from linreg_helpers.notebook.catalogue import lesson_paths, load_lesson, released_folder
from linreg_helpers.notebook.outlines import RELEASED, outline, released


def record(folder: Path) -> None:
    paths = lesson_paths(folder)
    if not paths:
        sys.exit(f"{folder} holds no lesson. Name the notebooks/ of a release or a handout.")
    known = released()
    for name, path in paths.items():
        for cell in load_lesson(path).cells:
            if not cell.is_answer:
                key = f"{name}/{cell.id}"
                known[key] = sorted({*known.get(key, ()), outline(cell).text()})
    lines = [f"{json.dumps(key)}: {json.dumps(known[key])}" for key in sorted(known)]
    write_atomically(RELEASED, ("{\n" + ",\n".join(lines) + "\n}\n").encode())
    print(f"Recorded {', '.join(paths)} in {RELEASED}.")


if __name__ == "__main__":
    record(Path(sys.argv[1]) if sys.argv[1:] else released_folder())
