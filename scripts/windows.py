"""Run the course on Windows Python, under Wine: `python -m scripts.windows [FOLDER]`.

It needs x86-64 Linux, the `dev` extra, Chromium, micromamba, the internet and about 4 GB.
On Debian:

    apt install --no-install-recommends wine wine64 binutils-mingw-w64-x86-64

FOLDER keeps Windows Python and Wine's drive for the next run. Wine is evidence, but not Windows.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, expect

from tests.browser import chromium_page
from tests.course import LESSONS, ROOT, TASKS
from tests.jupyterlab import Server, listening_port, own_settings
from tests.students import definition, linreg, read_csv, worked, write_files, wrong
from tests.waiting import PATIENCE

LINKER = "x86_64-w64-mingw32-ld"
USER = "Zoë Müller"
LESSON = "01_mse"
INSTALL_SECONDS = 900


def on_z(path: Path) -> str:
    """Wine shows the Linux file system as drive Z."""
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder: Path) -> None:
        self.folder, self.python = folder, folder / "python" / "python.exe"
        self.drive = folder / "wine" / "drive_c"
        self.home = self.drive / "users" / USER
        self.scripts = self.home / ".linreg-env" / "Scripts"
        libraries = self.python.parent, self.python.parent / "Library" / "bin"
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | {
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=",  # or Wine offers to download them
            "WINEPATH": ";".join(map(on_z, libraries)),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
        }

    def start(self, *words: object, **variables: str) -> subprocess.Popen[str]:
        # Windows Python takes a pipe from Wine as its output, but not a file.
        return subprocess.Popen(
            ["wine", *map(str, words)],
            env=self.environment | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, *words: object) -> str:
        process = self.start(*words)
        printed = process.communicate(timeout=INSTALL_SECONDS)[0]
        assert process.returncode == 0, printed
        return printed

    def stop(self) -> None:
        subprocess.run(["wineserver", "--kill"], env=self.environment)

    def set_up(self) -> None:
        if not self.python.exists():
            place = ["--prefix", self.python.parent, "--platform", "win-64"]
            packages = ["--channel", "conda-forge", "python=3.11", "pip"]
            subprocess.run(["micromamba", "create", "-qy", *place, *packages], check=True)
        # Wine's services would inherit a pipe, and hold it open.
        self.drive.parent.mkdir(exist_ok=True)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        for command in (["wineserver", "--persistent"], ["wine", "wineboot", "--init"]):
            subprocess.run(command, env=self.environment, **quiet)
        self.run("winecfg", "-v", "win10")
        # NumPy needs Microsoft's C library. A variable would not reach a student's process.
        key = r"HKCU\Software\Wine\DllOverrides"
        self.run("reg", "add", key, "/v", "ucrtbase", "/d", "native,builtin", "/f")
        # Rust programs, such as uv and nh3, ask this library for random bytes. Wine 8 lacks it.
        if not (library := self.drive / "windows/system32/bcryptprimitives.dll").exists():
            exports = self.folder / "exports.def"
            exports.write_text(
                "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
            )
            subprocess.run([LINKER, "--shared", "--entry=0", exports, "-o", library], check=True)
        for name in (".linreg-env", "linreg-lessons", "Mes cours été"):
            shutil.rmtree(self.home / name, ignore_errors=True)


def unpack_handout(wine: Wine, lesson: str) -> Path:
    archive = wine.home / "Mes cours été" / f"semaine {lesson}.zip"
    linreg("handout", "--lesson", lesson, "-o", archive)
    shutil.unpack_archive(archive, archive.parent)
    return archive.with_suffix("")


@contextmanager
def started(wine: Wine, handout: Path) -> Iterator[tuple[Server, Page]]:
    """`python start.py` and a browser, until File > Shut Down."""
    token = secrets.token_hex(16)
    settings = own_settings(handout.parent / "settings")["JUPYTERLAB_SETTINGS_DIR"]
    process = wine.start(
        *(wine.python, on_z(handout / "start.py"), "--no-browser", "--expose-app-in-browser"),
        *("--ip=127.0.0.1", "--port=0"),
        JUPYTER_TOKEN=token,
        JUPYTERLAB_SETTINGS_DIR=on_z(Path(settings)),
    )
    log: list[str] = []
    threading.Thread(target=log.extend, args=[process.stdout], daemon=True).start()
    try:
        deadline = time.monotonic() + INSTALL_SECONDS
        while not (port := listening_port("".join(log))):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.5)
        with chromium_page() as page:
            yield Server(wine.home / "linreg-lessons", port, token), page
            page.evaluate("void jupyterapp.commands.execute('filemenu:shutdown')")
            page.locator(".jp-Dialog .jp-mod-accept").click()
            assert process.wait(PATIENCE) == 0
    except BaseException:
        print("".join(log), file=sys.stderr)
        raise


def work_a_lesson(wine: Wine) -> Iterator[str]:
    handout = unpack_handout(wine, "1")
    with started(wine, handout) as (server, page):
        yield "start.py installs a handout, and JupyterLab starts"
        notebook = server.open_solved(page, LESSON)
        notebook.run_all()
        cells, exercises = LESSONS[LESSON].cells, LESSONS[LESSON].exercises
        for task in exercises:
            expect(notebook.output(task.graded.id)).to_contain_text("✓")
        expect(notebook.output(cells[-1].id)).to_contain_text(f"{len(exercises)} of")
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        yield "a whole lesson runs, and check.lesson() reports"

        figure = next(cell.id for cell in cells if "plots.residual_squares(" in cell.source)
        image = notebook.output(figure).locator("img:visible")
        slider, before = notebook.sliders(figure)[0], image.get_attribute("src")
        slider.press("ArrowRight")
        expect(image).not_to_have_attribute("src", before)
        yield "a slider redraws its figure"

        task = TASKS["mse"]
        notebook.type(task.answer.id, definition("mse", "while True:\n    pass"))
        notebook.run(task.answer.id, task.graded.id)
        expect(notebook.output(task.graded.id)).to_contain_text("was stopped")
        notebook.save()
        yield "an endless answer is stopped"
    yield "File > Shut Down ends the server"

    shutil.rmtree(handout)
    with started(wine, unpack_handout(wine, "2")) as (server, page):
        notebook, task = server.open_solved(page, LESSON), TASKS["mse"]
        setup = next(cell.id for cell in cells if cell.cell_type == "code")
        notebook.run(setup, task.answer.id, task.graded.id)
        expect(notebook.output(task.graded.id)).to_contain_text("✓")
        assert server.path("02_chain_rule").is_file()
    yield "with the first handout deleted, the next adds its lesson and keeps the earlier checks"


def check_a_lesson(wine: Wine) -> Iterator[str]:
    workspace = wine.home / "linreg-lessons"
    answers = {"mse": wrong("mse"), "add_bias": definition("add_bias", "while True:\n    pass")}
    write_files(workspace, {f"{LESSON}.ipynb": worked(**answers)})
    on_windows = wine.run(wine.scripts / "linreg.exe", "check").partition("Hand in:")
    on_linux = linreg("check", workspace).partition("Hand in:")
    assert on_windows[0] == on_linux[0], on_windows[0]
    assert rf"{USER}\linreg-lessons\{LESSON}.ipynb" in on_windows[2], on_windows[2]
    yield "linreg check prints what it prints on Linux, for a wrong and an endless answer"


def grade_the_class(wine: Wine) -> Iterator[str]:
    folder = wine.home / "Mes cours été"
    python, example = folder / "venv/Scripts/python.exe", ROOT / "examples" / "class"
    wine.run(wine.python, "-m", "venv", "--without-pip", on_z(folder / "venv"))
    wine.run(wine.scripts / "uv.exe", "pip", "install", "--python", on_z(python), on_z(ROOT))
    options = ["--no-sandbox", "--course", on_z(ROOT), "--dir", on_z(folder / "notes Windows")]
    wine.run(python.with_name("linreg.exe"), "grade", on_z(example), *options)
    linreg("grade", example, "--dir", folder / "notes Linux")
    for sheet in ("grades.csv", "scores.csv"):
        rows = [read_csv(folder / f"notes {system}" / sheet) for system in ("Windows", "Linux")]
        assert rows[0] and rows[0] == rows[1], f"The two {sheet} in {folder} differ."
    yield "linreg grade --no-sandbox gives the example class the marks that it gets on Linux"


def main(folder: Path) -> None:
    if missing := [one for one in ("wine", "micromamba", LINKER) if not shutil.which(one)]:
        sys.exit(f"Not installed: {', '.join(missing)}.\n\n{__doc__}")
    folder.mkdir(parents=True, exist_ok=True)
    expect.set_options(timeout=PATIENCE * 1000)
    wine = Wine(folder.resolve())
    try:
        wine.set_up()
        print(wine.run("--version").splitlines()[-1], wine.run(wine.python, "--version").strip())
        for part in (work_a_lesson, check_a_lesson, grade_the_class):
            for step in part(wine):
                print(f"✓ {step}", flush=True)
    finally:
        wine.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="wine-") as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
