"""Random damage and malformed files. Set LINREG_EXAMPLES for a longer run."""

import json
import os
import random

import nbformat
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from linreg_grader.model import Record
from linreg_grader.run.copies import notebook_copies
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import Unreadable, read_cells
from linreg_helpers.verdict import Status, Verdict
from tests import damage
from tests.course import LESSONS, identify
from tests.students import PROSE, as_bytes, linreg, read_csv, right, worked, write_files, wrong

EXAMPLES = int(os.environ.get("LINREG_EXAMPLES", "48"))
FIRST_SEED = int(os.environ.get("LINREG_FIRST_SEED", "0"))


def damaged(seed):
    """A lesson, its answers (None for a blank), those that are right, the file and its damage."""
    chance = random.Random(seed)
    lesson = list(LESSONS.values())[seed % len(LESSONS)]
    answers = {task.name: right(task.name, chance.randrange(9)) for task in lesson.exercises}
    passing = set(answers)
    if chance.random() < 0.5:
        mistaken, blank = chance.sample(sorted(answers), 2)
        answers |= {mistaken: wrong(mistaken), blank: None}
        passing -= {mistaken, blank}
    return (
        lesson,
        answers,
        passing,
        *damage.random_mix(worked(lesson.name, **answers), lesson, chance),
    )


def test_random_damage_never_changes_a_mark(tmp_path):
    cases = {f"s{seed}": damaged(seed) for seed in range(FIRST_SEED, FIRST_SEED + EXAMPLES)}
    write_files(tmp_path / "in", {f"{name}.ipynb": case[3] for name, case in cases.items()})
    linreg("grade", tmp_path / "in", "--dir", tmp_path / "out")
    rows = {(r["student"], r["exercise"]): r for r in read_csv(tmp_path / "out/scores.csv")}
    changed = []
    for name, (lesson, _, passing, _, steps) in cases.items():
        for task in lesson.tasks:
            score = rows[name, task.name]["score"]
            expected = None if task.written else task.points * (task.name in passing)
            if (float(score) if score else None) != expected:
                changed.append((name, task.name, rows[name, task.name]["status"], steps))
    assert not changed, "\n".join(map(str, changed))


def test_random_damage_loses_no_text_of_the_students():
    for seed in range(FIRST_SEED, FIRST_SEED + 10 * EXAMPLES):
        lesson, answers, _, content, steps = damaged(seed)
        cells = read_cells(content)
        assert identify(cells, LESSONS.values()) is lesson, (seed, steps)
        own = "\n".join(placed.own.source for placed in rebuild(lesson, cells).cells if placed.own)
        written = [PROSE for task in lesson.tasks if task.written]
        for text in filter(None, [*answers.values(), *written]):
            assert all(line.strip() in own for line in text.split("\n")), (seed, steps)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(exclude_categories=()), max_size=20)
    | st.sampled_from(["mse", "mse_test", "why_squares", "markdown", "def mse(", "\0", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["id", "image/png", "points", "x"]), inner, max_size=3)
    ),
    max_leaves=5,
)
FIELDS = {
    "notebook": ["cells", "metadata", "nbformat", "nbformat_minor"],
    "cell": ["id", "cell_type", "source", "metadata", "outputs", "attachments", "execution_count"],
    "metadata": ["id", "nbgrader", "tags"],
    "nbgrader": ["grade_id", "points", "checksum", "grade", "solution", "locked", "cell_type"],
}


@st.composite
def malformed(draw):
    notebook = worked()
    cells = notebook["cells"]
    holders = [(notebook, key) for key in FIELDS["notebook"]]
    for at, one in enumerate(cells):
        parts = {"cell": one, "metadata": one["metadata"], "nbgrader": one["metadata"]["nbgrader"]}
        holders += [(cells, at), *((parts[part], key) for part in parts for key in FIELDS[part])]
    for number in draw(st.lists(st.integers(0, len(holders) - 1), min_size=1, max_size=30)):
        holder, key = holders[number]
        holder[key] = draw(JSON)
    content = as_bytes(notebook)
    if draw(st.integers(0, 3)) == 3:
        start = draw(st.integers(0, len(content)))
        stop = start + draw(st.sampled_from([0, 1, 50, len(content)]))
        content = content[:start] + draw(st.binary(max_size=4)) + content[stop:]
    return content


def assert_valid(content):
    notebook = json.loads(content)
    assert not list(nbformat.validator.iter_validate(notebook))
    assert len({one["id"] for one in notebook["cells"]}) == len(notebook["cells"])


def test_malformed_notebooks_end_with_a_clear_status(tmp_path):
    files = {"clean/01_mse.ipynb": as_bytes(worked())}

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    @given(malformed() | JSON.map(json.dumps).map(str.encode) | st.binary())
    def rebuilds_or_names_the_cause(content):
        files[f"s{len(files)}/01_mse.ipynb"] = content
        lesson = LESSONS["01_mse"]
        try:
            rebuilt = rebuild(lesson, read_cells(content))
        except Unreadable as error:
            assert str(error).startswith(("is ", "has ", "holds "))
        else:
            record = Record({task.name: Verdict(Status.FAILED) for task in lesson.tasks})
            for copy in notebook_copies(lesson, rebuilt, record, ""):
                assert_valid(copy)

    rebuilds_or_names_the_cause()
    linreg("grade", write_files(tmp_path / "in", files), "--dir", tmp_path / "out")
    rows = read_csv(tmp_path / "out/scores.csv")
    assert len(rows) == len(files) * len(LESSONS["01_mse"].tasks)
    for row in rows:
        assert row["status"] in ("passed", "failed", "not_attempted", "needs_review", "unreadable")
        assert "The grader failed" not in row["message"]
        assert row["status"] != "unreadable" or (row["message"] and not row["score"])
        assert row["student"] != "clean" or row["status"] in ("passed", "needs_review")
    for name, content in files.items():
        student = name.partition("/")[0]
        assert [p.read_bytes() for p in (tmp_path / "out/originals" / student).iterdir()] == [
            content
        ]
        assert_valid((tmp_path / "out/autograded" / student / "01_mse/01_mse.ipynb").read_bytes())
