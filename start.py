"""Set up the course in .venv beside this file, and open it.

python start.py [DIR] [JUPYTERLAB OPTIONS]   open the lessons; DIR is where your work is kept
python start.py test [PYTEST OPTIONS]        run the tests, in a clone
"""

import sys

# Python 2 stops at the next line, and shows it. Python 3.6 can parse the whole file.
TOO_OLD: str = "This course needs Python 3.11 or later. Try `python3 start.py`, or see python.org."
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"This is Python {sys.version.split()[0]}. {TOO_OLD}")

import hashlib
import json
import os
import signal
import subprocess
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")
RECORD = ENVIRONMENT / "linreg-installed.json"
# A clone is linked, so that edits count at once. Python may misread a link's path if it has
# accents, so there, as in a handout, the course is copied, and copied again when it changes.
IS_LINKED = (ROOT / "solutions").is_dir() and str(ROOT).isascii()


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
    install(is_testing)
    os.environ["PATH"] = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", os.defpath)])
    if is_testing:
        os.chdir(ROOT)
        hand_over("-m", "pytest", "-n", "auto", *arguments[1:])
    else:
        hand_over("-P", "-m", "linreg_helpers", "lab", *arguments)


def install(with_tests: bool) -> None:
    try:
        record = json.loads(RECORD.read_bytes())
    except FileNotFoundError:
        record = {"place": str(ROOT)}  # no environment, or one that the user made
    except ValueError:
        record = {}
    # An environment that was moved, or whose installation was cut short, is made again.
    is_whole = record.get("place") == str(ROOT)
    version = fingerprint()
    is_enough = record.get("version") == version and (record.get("tests") or not with_tests)
    if is_whole and is_enough and can_import("click, linreg_helpers.cli"):
        return

    print(f"Installing the course in {ENVIRONMENT}. This takes a few minutes, once.", flush=True)
    if not (is_whole and can_import("pip")):
        create_environment()
    RECORD.write_text("{}")
    with_tests = with_tests or bool(record.get("tests"))
    project = [*(["--editable"] if IS_LINKED else []), ".[dev]" if with_tests else "."]
    options = ["--disable-pip-version-check", "--no-warn-script-location", "--prefer-binary"]
    if subprocess.call([PYTHON, "-I", "-m", "pip", "install", *options, *project], cwd=ROOT):
        windows = " On Windows, a short path such as C:\\linreg may help." * (os.name == "nt")
        sys.exit(
            "The installation failed; the lines above say why. It needs the internet and about "
            f"1 GB of disk. Run the same command to try again.{windows}"
        )
    RECORD.write_text(json.dumps({"place": str(ROOT), "version": version, "tests": with_tests}))


def create_environment() -> None:
    try:
        venv.create(ENVIRONMENT, clear=True, symlinks=sys.platform != "win32", with_pip=True)
    except (subprocess.CalledProcessError, ValueError) as error:
        sys.exit(
            f"Python could not make {ENVIRONMENT}: {error}\n"
            "On Debian and Ubuntu, run `sudo apt install python3-venv` first."
        )


def fingerprint() -> str:
    files = [ROOT / "pyproject.toml"]
    if not IS_LINKED:
        files += sorted([*ROOT.glob("linreg_*/**/*"), *ROOT.glob("notebooks/**/*")])
    total = hashlib.sha256()
    for path in files:
        if path.is_file() and "__pycache__" not in path.parts:
            total.update(os.fsencode(path) + path.read_bytes())
    return total.hexdigest()


def can_import(modules: str) -> bool:
    code = f"import sys, {modules}; sys.exit(sys.version_info < (3, 11))"
    try:
        return subprocess.run([PYTHON, "-I", "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False


def hand_over(*arguments: str) -> NoReturn:
    if sys.platform == "win32":
        # Windows has no true exec. Ctrl+C reaches the child by itself.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call([PYTHON, *arguments]))
    else:
        os.execv(PYTHON, [str(PYTHON), *arguments])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to start again.")
    except OSError as error:
        sys.exit(f"The course could not be set up in {ROOT}: {error}")
