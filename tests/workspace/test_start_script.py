"""start.py's decisions. venv, uv and pip are stand-ins here: .ci/run goes through the real ones."""

import ast
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.course import ROOT
from tests.students import write_files


class Machine:
    """A course's folder with start.py in it, and a record of what each start did."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.failing = folder, set()
        self.unpack(folder.name)
        monkeypatch.chdir(folder.parent)
        for name in ("PATH", "PYTHONHOME", "PYTHONPATH"):
            monkeypatch.setenv(name, "")  # start.py changes these, and they are put back

    def unpack(self, name):
        self.folder = self.folder.with_name(name)
        files = {"pyproject.toml": b"", "linreg_helpers/handout.json": name.encode()}
        shutil.copy(ROOT / "start.py", write_files(self.folder, files))

    def make_it_a_clone(self):
        (self.folder / "linreg_helpers/handout.json").unlink()
        write_files(self.folder, {"solutions/a": b"", "tests/a": b""})

    def script(self):
        return runpy.run_path(str(self.folder / "start.py"))["main"].__globals__

    def start(self, *arguments):
        script, done = self.script(), []
        python, uv = script["PYTHON"], script["UV"]

        def create_environment():
            shutil.rmtree(python.parent, ignore_errors=True)
            write_files(python.parent, {python.name: b""})
            done.append("create")

        def succeeds(command, quietly=False):
            if "uv>=0.5" in command:
                step = "get uv"
            else:
                words = [w for w in command if w in ("--editable", ".", ".[dev]", "--offline")]
                step = " ".join(["uv" if command[0] == uv else "pip", *words])
            done.append(step)
            if step == "get uv" and step not in self.failing:
                uv.touch()
            return step not in self.failing

        script.update(
            create_environment=create_environment,
            can_import=lambda modules: python.exists(),
            succeeds=succeeds,
            hand_over=lambda *words: done.append(" ".join(words).partition("-m ")[2]),
        )
        script["main"](list(arguments))
        return done


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path / "week 1", monkeypatch)


LAB = "linreg_helpers lab"
FIRST_START = ["create", "get uv", "uv .", LAB]
UPDATE = ["uv . --offline", LAB]


def test_only_the_first_start_installs(machine):
    assert machine.start() == FIRST_START
    assert machine.start("work", "--port=9") == [f"{LAB} work --port=9"]


def test_handouts_share_one_environment_in_any_order(machine, home):
    first = machine.folder
    machine.start()
    assert sorted(p.name for p in first.iterdir()) == [
        "linreg_helpers",
        "pyproject.toml",
        "start.py",
    ]
    assert (home / ".linreg-env").is_dir()
    shutil.rmtree(first)
    for name in ("week 3", "week 2", "week 3"):
        machine.unpack(name)
        assert machine.start() == UPDATE
    machine.folder = machine.folder.rename(machine.folder.with_name("déplacé"))
    assert machine.start() == [LAB]


def test_a_handout_unpacked_over_the_last_is_installed(machine):
    machine.start()
    write_files(machine.folder, {"notebooks/02/02.ipynb": b"new"})
    assert machine.start() == UPDATE


def test_a_clone_is_linked_and_its_tests_get_the_dev_extra(machine, home):
    machine.make_it_a_clone()
    assert machine.start() == ["create", "get uv", "uv --editable .", LAB]
    machine.failing = {"uv --editable .[dev] --offline"}
    assert machine.start("test", "-q")[1:] == ["uv --editable .[dev]", "pytest -n auto -q"]
    write_files(machine.folder, {"linreg_helpers/cli.py": b"edited"})
    assert machine.start("test") == ["pytest -n auto"]
    assert machine.start() == [LAB]
    assert (machine.folder / ".venv").is_dir()
    assert not any(home.iterdir())


@pytest.mark.parametrize("failing", ["get uv", "uv ."])
def test_pip_takes_over_where_uv_fails(machine, failing):
    machine.failing = {failing}
    assert machine.start()[-3:] == [failing, "pip .", LAB]


def test_a_failed_first_installation_is_begun_again(machine):
    machine.failing = {"uv .", "pip ."}
    with pytest.raises(SystemExit, match="The installation failed"):
        machine.start()
    machine.failing = set()
    assert machine.start() == FIRST_START


def test_a_failed_update_keeps_the_libraries(machine):
    machine.start()
    machine.unpack("week 2")
    machine.failing = {"uv . --offline", "uv .", "pip ."}
    with pytest.raises(SystemExit, match="The installation failed"):
        machine.start()
    machine.failing = set()
    machine.unpack("week 1")
    assert machine.start() == UPDATE


def test_an_environment_that_was_moved_or_lost_its_python_is_made_again(machine):
    machine.make_it_a_clone()
    machine.start()
    machine.folder = machine.folder.rename(machine.folder.with_name("moved"))
    assert machine.start()[0] == "create"
    machine.script()["PYTHON"].unlink()
    assert machine.start()[0] == "create"


def test_a_second_start_does_not_disturb_an_installation(machine):
    with machine.script()["lock"](), pytest.raises(SystemExit, match="in another window"):
        machine.start()
    assert machine.start() == FIRST_START


def test_a_handout_has_no_tests(machine):
    with pytest.raises(SystemExit, match="A handout has no tests"):
        machine.start("test")


def run(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    return done.stderr


def test_started_from_inside_the_zip_it_says_to_unpack(home):
    assert "Unpack the whole zip" in run(shutil.copy(ROOT / "start.py", home))
    assert not (home / ".venv").exists()


def test_an_old_python_gets_a_message(home):
    source = (ROOT / "start.py").read_text(encoding="ascii")
    tree = ast.parse(source, feature_version=(3, 6))
    imported = {a.name for node in tree.body if isinstance(node, ast.Import) for a in node.names}
    imported |= {node.module for node in tree.body if isinstance(node, ast.ImportFrom)}
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names
    script = "import runpy, sys; sys.version_info = (3, 10); runpy.run_path(sys.argv[1])"
    assert "needs Python 3.11 or later" in run("-c", script, ROOT / "start.py")
