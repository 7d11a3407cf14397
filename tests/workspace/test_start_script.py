"""start.py's decisions. venv and pip are stand-ins here: .ci/run goes through the real ones."""

import ast
import runpy
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.course import ROOT
from tests.students import write_files


class Machine:
    """A folder with start.py in it, and a record of what each start did."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.pip_status = folder, 0
        write_files(folder, {"pyproject.toml": b"", "linreg_helpers/cli.py": b""})
        shutil.copy(ROOT / "start.py", folder)
        monkeypatch.chdir(folder.parent)
        monkeypatch.setattr("os.environ", {})

    def start(self, *arguments):
        main = runpy.run_path(str(self.folder / "start.py"))["main"]
        python, done = main.__globals__["PYTHON"], []

        def create_environment():
            shutil.rmtree(self.folder / ".venv", ignore_errors=True)
            write_files(python.parent, {python.name: b""})
            done.append("create")

        def pip(command, cwd):
            done.append(" ".join(word for word in command[-2:] if word != "--prefer-binary"))
            return self.pip_status

        main.__globals__.update(
            create_environment=create_environment,
            can_import=lambda modules: python.exists(),
            subprocess=SimpleNamespace(call=pip),
            hand_over=lambda *words: done.append(" ".join(words).partition("-m ")[2]),
        )
        main(list(arguments))
        return done


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path / "a course", monkeypatch)


LAB = "linreg_helpers lab"


def test_only_the_first_start_installs(machine):
    assert machine.start() == ["create", ".", LAB]
    assert machine.start("work", "--port=9") == [f"{LAB} work --port=9"]


def test_a_handout_unpacked_over_the_last_is_installed(machine):
    machine.start()
    write_files(machine.folder, {"notebooks/02/02.ipynb": b"new"})
    assert machine.start() == [".", LAB]


def test_a_clone_is_linked_and_its_tests_get_the_dev_extra(machine):
    write_files(machine.folder, {"solutions/a": b"", "tests/a": b""})
    assert machine.start() == ["create", "--editable .", LAB]
    assert machine.start("test", "-q") == ["--editable .[dev]", "pytest -n auto -q"]
    write_files(machine.folder, {"linreg_helpers/cli.py": b"edited"})
    assert machine.start("test") == ["pytest -n auto"]
    assert machine.start() == [LAB]


def test_a_failed_installation_is_begun_again(machine):
    machine.pip_status = 1
    with pytest.raises(SystemExit, match="The installation failed"):
        machine.start()
    machine.pip_status = 0
    assert machine.start() == ["create", ".", LAB]


def test_an_environment_that_was_moved_or_lost_its_python_is_made_again(machine):
    machine.start()
    machine.folder = machine.folder.rename(machine.folder.with_name("déplacé"))
    assert machine.start() == ["create", ".", LAB]
    next(machine.folder.glob(".venv/*/python*")).unlink()
    assert machine.start() == ["create", ".", LAB]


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
    assert imported <= sys.stdlib_module_names
    script = "import runpy, sys; sys.version_info = (3, 10); runpy.run_path(sys.argv[1])"
    assert "needs Python 3.11 or later" in run("-c", script, ROOT / "start.py")
