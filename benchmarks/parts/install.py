"""A student's starts from a zip, against those of release 0.1.0."""

import io
import os
import secrets
import shutil
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.sync_api import Page, expect

from benchmarks.bench import Bench
from benchmarks.measure import linreg
from benchmarks.tables import Target, figure, table
from tests.browser import chromium_page
from tests.course import ROOT
from tests.jupyterlab import Server, listening_port, own_settings

RELEASE = "559cee7"
FIRST_START = Target(3, None, "×", higher_is_better=True)
PATIENCE = 900  # seconds


class Start(NamedTuple):
    to_server: float
    to_verdict: float


def run(bench: Bench) -> Iterator[str]:
    old = _old_clone(bench.scratch / "old clone")
    starts: dict[str, list[Start]] = {"old": [], "new": []}
    sizes = {}
    for week in ("1", "2"):
        for side, times in starts.items():
            home = bench.scratch / side
            words = ["handout", "--lesson", week, "-o", archive := home / f"week {week}.zip"]
            if side == "old":
                command = [sys.executable, "-m", "linreg_helpers", *words]
                subprocess.run(command, cwd=old, check=True, capture_output=True)
            else:
                linreg(*words)
            shutil.unpack_archive(archive, home)
            with chromium_page() as page:
                times.append(_start(archive.with_suffix(""), page))
            sizes[side] = _megabytes(home)

    def row(what: str, old: float, new: float, unit: str = "s", is_held: bool = False) -> list[str]:
        ratio = FIRST_START.judge(old / new) if is_held else figure(old / new, "×")
        return [what, figure(old, unit), figure(new, unit), ratio]

    (old_first, old_next), (first, following) = starts.values()
    rows = [
        row("First start, until JupyterLab answers", old_first[0], first[0], is_held=True),
        row("First start, until the first verdict", old_first[1], first[1]),
        row("Next handout, until JupyterLab answers", old_next[0], following[0]),
        row("Next handout, until the first verdict", old_next[1], following[1]),
        row("Disk after both, with the caches", sizes["old"], sizes["new"], "MB"),
    ]
    columns = ("What", "0.1.0", "Now", FIRST_START.heading("Ratio"))
    note = "Each side begins with an empty home folder and empty caches, and downloads everything."
    yield table("Starting from a zip", columns, rows, note)


def _old_clone(folder: Path) -> Path:
    files = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(files)) as archive:
        archive.extractall(folder, filter="data")
    return folder


def _start(handout: Path, page: Page) -> Start:
    home = handout.parent
    token = secrets.token_hex(16)
    inherited = own_settings(home / "settings").items()
    environment = {k: v for k, v in inherited if not k.startswith(("PYTHON", "XDG_CACHE"))}
    environment |= {"HOME": str(home), "JUPYTER_TOKEN": token}
    options = ["--no-browser", "--expose-app-in-browser", "--ip=127.0.0.1", "--port=0"]
    # The Python that a student has, and not this environment's.
    command = [Path(sys.base_prefix, "bin", "python3"), handout / "start.py", *options]
    with (home / "log").open("w") as log:
        began = time.perf_counter()
        process = psutil.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            while not (port := listening_port((home / "log").read_text())):
                is_starting = process.poll() is None and time.perf_counter() - began < PATIENCE
                assert is_starting, (home / "log").read_text()
                time.sleep(0.05)
            to_server = time.perf_counter() - began
            notebook = Server(home / "linreg-lessons", port, token).open(page, "00_start")
            notebook.run("l00-setup", "to_kilograms", "to_kilograms_test")
            expect(notebook.output("to_kilograms_test")).to_contain_text("not attempted")
            return Start(to_server, time.perf_counter() - began)
        finally:
            if process.poll() is None:
                for member in [*process.children(recursive=True), process]:
                    member.kill()
            process.wait()


def _megabytes(folder: Path) -> float:
    """uv links an environment's files to its cache, and each counts once."""
    found = (os.lstat(path) for path in folder.rglob("*"))
    return sum({one.st_ino: one.st_size for one in found}.values()) / 1e6
