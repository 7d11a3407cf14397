"""The docs say what the product does."""

import inspect
import json
import re
import shlex
import shutil

import pytest

from linreg_grader.cli import grade, main
from linreg_helpers import plots
from linreg_helpers.verdict import Status
from tests.course import LESSONS, ROOT
from tests.students import cell, copy_course, linreg, scores

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)


def text(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.S)


@each_page
def test_links_lead_somewhere(path):
    targets = re.findall(r"(?:\]\(|src=\")([\w./-]+\.\w+)[#)\"]", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


@each_page
def test_commands_and_their_options_exist(path):
    for name, rest in re.findall(r"(?m)(?:^|`)linreg (\w+)([^`\n#]*)", path.read_text("utf-8")):
        command = main.commands[name]
        known = {option for parameter in command.params for option in parameter.opts}
        if not command.context_settings:
            assert set(re.findall(r"--[\w-]+", rest)) <= {*known, "--help"}, (name, rest)


def test_the_readme_counts_the_exercises_questions_and_live_figures():
    written = [task.written for lesson in LESSONS.values() for task in lesson.tasks]
    course = "\n".join(one.source for lesson in LESSONS.values() for one in lesson.cells)
    figures = [getattr(plots, name) for name in re.findall(r"(?m)^plots\.(\w+)", course)]
    live = sum(bool(re.search(r"\blive(_html)?\(", inspect.getsource(one))) for one in figures)
    assert (
        f"{written.count(False)} autograded exercises, {written.count(True)} written questions "
        f"and {live} figures with sliders"
    ) in (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_limits_and_statuses_are_those_of_the_grader():
    documented = dict(re.findall(r"(?m)^\| `(--[\w-]+)` \| (\d+) \|", text("grading.md")))
    assert documented == {
        p.opts[0]: f"{p.default:g}" for p in grade.params if getattr(p, "show_default", 0)
    }
    assert all(f"| `{status}` |" in text("grading.md") for status in Status)


def test_the_authors_guide_adds_an_exercise_with_no_change_to_the_engine(tmp_path):
    course = copy_course(tmp_path)
    for name in ("linreg_helpers", "linreg_grader"):
        shutil.copytree(ROOT / name, course / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", course)
    answer, test, check = blocks(text("authors.md"), "python")

    path = course / "solutions/01_mse/01_mse.ipynb"
    notebook = json.loads(path.read_bytes())
    for model, source in [("mse", answer), ("mse_test", test)]:
        new = json.loads(json.dumps(cell(notebook, model)).replace("mse", "mae"))
        notebook["cells"].append({**new, "id": f"{model}-copy", "source": source.rstrip()})
    path.write_text(json.dumps(notebook))
    with path.with_name("checks.py").open("a", encoding="utf-8") as file:
        file.write(check)
    assert len(check.splitlines()) <= 25

    build, prove, trial = map(shlex.split, blocks(text("authors.md"), "sh")[0].splitlines())
    assert "Rebuilt 01_mse" in linreg(*build[1:], cwd=course)
    assert "mae:" not in linreg(*prove[1:], cwd=course)
    linreg(*trial[1:], "--no-sandbox", cwd=course)
    assert scores(course / "trial")["01_mse"]["mae"]["status"] == "passed"
