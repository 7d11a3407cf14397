"""Set up the course, and open it.

python start.py [DIR] [JUPYTERLAB OPTIONS]   open the lessons; DIR is where your work is kept
python start.py test [PYTEST OPTIONS]        run the tests, in a clone

All handouts share one Python environment, .linreg-env in your home folder. A clone has its own,
.venv beside this file.
"""

import sys

# Python 2 stops at the next line, and shows it. Python 3.6 can parse the whole file.
TOO_OLD: str = "This course needs Python 3.11 or later. Try `python3 start.py`, or see python.org."
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"This is Python {sys.version.split()[0]}. {TOO_OLD}")

import hashlib
import io
import json
import os
import shutil
import signal
import subprocess
import venv
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import IO, NoReturn

ROOT = Path(__file__).resolve().parent
IS_HANDOUT = (ROOT / "linreg_helpers" / "handout.json").is_file()
ENVIRONMENT = Path.home() / ".linreg-env" if IS_HANDOUT else ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")
UV = SCRIPTS / ("uv.exe" if sys.platform == "win32" else "uv")
LOCK = ENVIRONMENT / "linreg.lock"
RECORD = ENVIRONMENT / "linreg-installed.json"
PIP_OPTIONS = ("--disable-pip-version-check", "--no-warn-script-location", "--prefer-binary")
# A clone is linked, so that edits count at once. Python may misread a link's path if it has
# accents, so there, as in a handout, the course is copied, and copied again when it changes.
IS_LINKED = not IS_HANDOUT and str(ROOT).isascii()


def main(arguments: list[str]) -> None:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    if not (ROOT / "pyproject.toml").is_file() or not (ROOT / "linreg_helpers").is_dir():
        sys.exit(f"The rest of the course is missing from {ROOT}. Unpack the whole zip first.")
    is_testing = arguments[:1] == ["test"]
    if is_testing and not (ROOT / "tests").is_dir():
        sys.exit("A handout has no tests. To open the lessons, run `python start.py`.")
    for name in ("PYTHONHOME", "PYTHONPATH"):
        os.environ.pop(name, None)
    with lock():
        install(is_testing)
    os.environ["PATH"] = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", os.defpath)])
    if is_testing:
        os.chdir(ROOT)
        hand_over("-m", "pytest", "-n", "auto", *arguments[1:])
    else:
        hand_over("-P", "-m", "linreg_helpers", "lab", *arguments)


def lock() -> IO[str]:
    """Hold the environment until the file is closed, or this process ends in any way."""
    ENVIRONMENT.mkdir(exist_ok=True)
    file = LOCK.open("a")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        sys.exit("The course is being set up in another window. Wait for that one to finish.")
    except OSError:
        pass  # some network drives have no locks
    return file


def install(with_tests: bool) -> None:
    try:
        record = json.loads(RECORD.read_bytes())
    except FileNotFoundError:
        record = {"place": str(ENVIRONMENT)}  # no environment, or one that the user made
    except ValueError:
        record = {}
    # An environment that was moved, or whose first installation was cut short, is made again.
    is_whole = record.get("place") == str(ENVIRONMENT) and can_import("pip")
    version = fingerprint()
    is_enough = record.get("version") == version and (record.get("tests") or not with_tests)
    if is_whole and is_enough and can_import("linreg_helpers.cli"):
        return

    with_tests = with_tests or bool(record.get("tests"))
    if is_whole:
        print("Updating the course.", flush=True)
        # The libraries stay in use if this fails, as it may with no internet.
        RECORD.write_text(json.dumps({"place": str(ENVIRONMENT), "tests": with_tests}))
    else:
        print(f"Installing the course in {ENVIRONMENT}. This happens once.", flush=True)
        RECORD.write_text("{}")
        create_environment()
    project = [*(["--editable"] if IS_LINKED else []), ".[dev]" if with_tests else "."]
    if not install_project(project, may_be_cached=is_whole):
        sys.exit(
            "The installation failed; the lines above say why. It needs the internet and about "
            "1 GB of disk. Run the same command to try again."
        )
    done = {"place": str(ENVIRONMENT), "version": version, "tests": with_tests}
    RECORD.write_text(json.dumps(done))


def create_environment() -> None:
    for path in ENVIRONMENT.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path not in (LOCK, RECORD):
            path.unlink()
    try:
        # Putting pip in takes seconds, so this Python's own is used if it has one.
        venv.create(ENVIRONMENT, symlinks=sys.platform != "win32", with_pip=not find_spec("pip"))
    except (subprocess.CalledProcessError, ValueError) as error:
        sys.exit(
            f"Python could not make {ENVIRONMENT}: {error}\n"
            "On Debian and Ubuntu, run `sudo apt install python3-venv` first."
        )


def install_project(project: list[str], may_be_cached: bool) -> bool:
    """uv is several times faster. pip also knows a campus's mirror, proxy and certificates."""
    has_pip = can_import("pip")
    runner = [PYTHON, "-I", "-m", "pip"] if has_pip else [sys.executable, "-m", "pip"]
    pip = [*runner, *([] if has_pip else ["--python", PYTHON]), "install", *PIP_OPTIONS]
    # Students get pip too, for `%pip install`.
    uv = [UV, "pip", "install", "--python", PYTHON, "--reinstall-package=linreg", "pip", *project]
    if not IS_HANDOUT:
        uv.append("--compile-bytecode")  # the grader's confined processes cannot write any
    if UV.is_file() or succeeds([*pip, "--quiet", "--only-binary=:all:", "uv>=0.5"]):
        if may_be_cached and succeeds([*uv, "--offline"], quietly=True):
            return True
        if succeeds(uv):
            return True
        print("Trying pip instead, which takes a few minutes.", flush=True)
    return succeeds([*pip, "pip", *project])


def succeeds(command: Sequence[object], quietly: bool = False) -> bool:
    words = [str(word) for word in command]
    try:
        return subprocess.run(words, cwd=ROOT, capture_output=quietly).returncode == 0
    except OSError:
        return False


def fingerprint() -> str:
    files = [ROOT / "pyproject.toml"]
    if not IS_LINKED:
        files += sorted([*ROOT.glob("linreg_*/**/*"), *ROOT.glob("notebooks/**/*")])
    total = hashlib.sha256()
    for path in files:
        if path.is_file() and "__pycache__" not in path.parts:
            total.update(os.fsencode(path.relative_to(ROOT)) + path.read_bytes())
    return total.hexdigest()


def can_import(modules: str) -> bool:
    code = f"import sys, {modules}; sys.exit(sys.version_info < (3, 11))"
    return succeeds([PYTHON, "-I", "-c", code], quietly=True)


def hand_over(*arguments: str) -> NoReturn:
    if sys.platform == "win32":
        # Windows has no true exec. Ctrl+C reaches the child by itself.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call([PYTHON, *arguments]))
    else:
        os.execv(PYTHON, [str(PYTHON), *arguments])


if __name__ == "__main__":
    # A pipe on Windows has an old code page, which may lack the letters of the user's name.
    if sys.platform == "win32" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to start again.")
    except OSError as error:
        sys.exit(f"The course could not be set up in {ENVIRONMENT}: {error}")
