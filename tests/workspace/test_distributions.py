"""The wheel, the sdist and the handout: all that a student needs, and no secret."""

import json
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement

from tests.course import LESSONS, ROOT, TASKS
from tests.students import copy_course, linreg, right_bodies, wrong_bodies
from tests.test_imports import imported_names
from tests.workspace.releases import leaks, visible_files


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def without_top_folder(files):
    assert len({name.partition("/")[0] for name in files}) == 1
    return {name.partition("/")[2]: content for name, content in files.items()}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A clone with the litter of real use, which holds answers."""
    folder = copy_course(tmp_path_factory.mktemp("used") / "clone é")
    for name in ("linreg_helpers", "linreg_grader", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "start.py"):
        shutil.copy(ROOT / name, folder)
    for place in ("notebooks/01_mse/.ipynb_checkpoints", "grading/autograded", "examples"):
        (folder / place).mkdir(parents=True)
        shutil.copy(ROOT / "solutions/01_mse/01_mse.ipynb", folder / place)
    (folder.parent / ".gitignore").write_text("*.csv\n")
    return folder


@pytest.fixture(scope="module")
def built(clone):
    out = clone.parent / "out"
    command = [sys.executable, "-m", "build", "--no-isolation", "--sdist", "--wheel", "-o", out]
    subprocess.run(command, cwd=clone, check=True, capture_output=True)
    linreg("handout", "-o", out / "all.zip", cwd=clone, errors="replace")
    with tarfile.open(next(out.glob("*.tar.gz"))) as archive:
        sdist = {one.name: archive.extractfile(one).read() for one in archive if one.isfile()}
    return {
        "wheel": unzipped(next(out.glob("*.whl"))),
        "sdist": without_top_folder(sdist),
        "handout": without_top_folder(unzipped(out / "all.zip")),
    }


KINDS = pytest.mark.parametrize("kind", ["wheel", "sdist", "handout"])


@KINDS
def test_it_holds_no_answer_rubric_or_hidden_test(built, kind):
    assert leaks(built[kind]) == []
    assert not [name for name in built[kind] if "checks.py" in name]
    # The advice is shipped, and the answers that it was computed from are not.
    text = b"".join(built[kind].values()).decode(errors="replace")
    bodies = [body for name in TASKS for body in right_bodies(name)]
    bodies += [body for name in TASKS for _, body in wrong_bodies(name)]
    code = [body.removeprefix("return ") for body in bodies]
    assert [one for one in code if len(one) > 40 and one in text] == []
    folders = {name.partition("/")[0] for name in built[kind] if "/" in name}
    allowed = {"linreg_helpers", "notebooks", *["linreg_grader"] * (kind != "handout")}
    assert {f for f in folders if not f.endswith(".dist-info")} <= allowed
    assert sum(name.endswith(".ipynb") for name in built[kind]) == len(LESSONS)


@pytest.mark.parametrize("name", LESSONS)
def test_the_search_for_secrets_finds_every_test_and_rubric(name):
    found = {cell_id for _, cell_id, _ in leaks({f"{name}.ipynb": LESSONS[name].content})}
    assert found >= {task.graded.id for task in LESSONS[name].tasks}
    data = json.dumps([one.secret for one in LESSONS[name].cells], ensure_ascii=False).encode()
    assert {cell_id for _, cell_id, _ in leaks({f"{name}.json": data})} >= found


@KINDS
def test_it_holds_the_code_the_data_the_templates_and_the_lessons(built, clone, kind):
    packages = "linreg_helpers" if kind == "handout" else "linreg_*"
    files = [path for path in clone.glob(f"{packages}/**/*.*") if path.suffix != ".pyc"]
    assert {".py", ".csv"} <= {path.suffix for path in files}
    for path in files:
        assert built[kind][path.relative_to(clone).as_posix()] == path.read_bytes()
    folder = "linreg_helpers/notebook/notebooks" if kind == "wheel" else "notebooks"
    for name, lesson in LESSONS.items():
        cells = json.loads(built[kind][f"{folder}/{name}/{name}.ipynb"])["cells"]
        assert [one["id"] for one in cells] == [one.id for one in lesson.cells]


def test_the_handout_declares_what_it_imports_and_only_the_students_commands(built):
    project = tomllib.loads(built["handout"]["pyproject.toml"].decode())["project"]
    sources = [text for name, text in built["handout"].items() if name.endswith(".py")]
    modules = {name.partition(".")[0] for text in sources for name in imported_names(text)}
    owners = packages_distributions()
    libraries = modules - sys.stdlib_module_names - {"linreg_helpers"}
    imported = {owners[module][0].lower() for module in libraries}
    # JupyterLab runs the kernel, and the last two come with IPython and Matplotlib.
    needed = (imported | {"ipykernel"}) - {"traitlets", "cycler"}
    assert {Requirement(line).name for line in project["dependencies"]} == needed
    assert project["scripts"] == {"linreg": "linreg_helpers.cli:main"}
    assert "optional-dependencies" not in project


def test_the_handout_and_its_first_lesson_say_how_to_stop_and_to_come_back(built):
    for name in ("README.md", "notebooks/00_start/00_start.ipynb"):
        text = built["handout"][name].decode()
        assert all(words in text for words in ("Shut Down", "NameError", "Run All Cells")), name


def test_weekly_handouts_are_built_fresh_and_fill_one_workspace(tmp_path, home):
    course = copy_course(tmp_path / "course")
    # An author has answered in the student's copy, and has not run `linreg build`.
    shutil.copy(course / "solutions/01_mse/01_mse.ipynb", course / "notebooks/01_mse")
    for week, lesson in (("1", "01_mse"), ("2", "02_chain_rule")):
        output = tmp_path / f"week {week}.zip"
        linreg("handout", "--course", course, "--lesson", week, "-o", output)
        files = without_top_folder(unzipped(output))
        assert {"start.py", "pyproject.toml", "README.md"} <= files.keys()
        assert [name for name in files if name.endswith(".ipynb")] == [
            f"notebooks/{name}/{name}.ipynb" for name in ("00_start", lesson)
        ]
        assert leaks(files) == []
        shutil.unpack_archive(output, home / "Téléchargements")
        # `python -m` takes the package from the folder that it runs in.
        printed = linreg("start", cwd=home / "Téléchargements" / f"week {week}")
        assert f"Added {lesson}.ipynb" in printed
    assert sorted(visible_files(home / "linreg-lessons")) == [
        "00_start.ipynb",
        "01_mse.ipynb",
        "02_chain_rule.ipynb",
    ]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--lesson", "99"], "There is no lesson '99'"),
        (["-o", "notes.txt"], "ending in .zip"),
        (["--course", "."], "has no lessons in solutions/"),
    ],
)
def test_a_bad_handout_is_refused_and_nothing_is_written(home, options, said):
    assert said in linreg("handout", "--course", ROOT, *options, cwd=home, succeeds=False)
    assert not any(home.iterdir())
