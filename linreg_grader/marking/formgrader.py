"""`linreg review`: Formgrader, with the sheets and pages kept in step."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from linreg_grader.publish.outputs import current_results
from linreg_grader.store.folder import open_folder
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.catalogue import load_course

_REFRESH_SECONDS = 3


def run_formgrader(
    course: Path, path: Path, suggested: str, options: Sequence[str]
) -> Iterator[str]:
    """Serve Formgrader until it is stopped, and keep the sheets and pages in step with it."""
    load_course(course)
    with open_folder(path, suggested) as folder:
        current_results(folder)
    yield "Starting Formgrader. Marks are saved as you go; press Ctrl+C here to stop."
    with tempfile.TemporaryDirectory() as scratch:
        config = _write_settings(Path(scratch).resolve(), course.resolve(), path.resolve())
        command = [sys.executable, "-m", "jupyter_server", f"--config={config}", *options]
        with subprocess.Popen(command, cwd=scratch) as server:
            try:
                _follow(server, path, suggested)
            except KeyboardInterrupt:
                pass
            finally:
                server.terminate()
    with open_folder(path, suggested) as folder:
        current_results(folder)
    if server.returncode > 0:
        raise LinregError("Formgrader stopped with an error. Its own message is above.")


def _write_settings(scratch: Path, course: Path, path: Path) -> Path:
    """nbgrader's, and the server's in place of the user's own, which may turn the token off."""
    if os.name == "posix":
        # nbgrader needs one root above both folders, and takes their paths for patterns.
        for name in ("solutions", "notebooks"):
            (scratch / name).symlink_to(course / name)
        (scratch / "grading").symlink_to(path)
        course, path = scratch, scratch / "grading"
    (scratch / "nbgrader_config.py").write_text(
        "from pathlib import Path\n"
        "from linreg_grader.nbgrader_plugin import configure_review\n"
        f"configure_review(get_config(), Path({str(course)!r}), Path({str(path)!r}))\n",
        encoding="utf-8",
    )
    server = {
        "ip": "127.0.0.1",
        "root_dir": os.path.commonpath([course, path]),
        "default_url": "/formgrader/gradebook",
        "open_browser": True,
        "terminals_enabled": False,
        "allow_root": True,
    }
    (scratch / "server.json").write_text(json.dumps({"ServerApp": server}), encoding="utf-8")
    return scratch / "server.json"


def _follow(server: subprocess.Popen[bytes], path: Path, suggested: str) -> None:
    seen = 0
    while server.poll() is None:
        with suppress(subprocess.TimeoutExpired):
            server.wait(_REFRESH_SECONDS)
        if (changed := (path / "gradebook.db").stat().st_mtime_ns) != seen:
            # A `linreg grade` may be at work, or have been cut short.
            with suppress(LinregError), open_folder(path, suggested, wait=False) as folder:
                current_results(folder)
                seen = changed
