"""Files, archives, names and layouts with no LMS, through `linreg grade`."""

import zipfile
from functools import cache
from pathlib import Path

import pytest

from linreg_grader.collect.senders import find_senders
from linreg_grader.collect.source import open_source
from linreg_grader.lms.base import Clues
from tests import damage
from tests.course import LESSONS, ROOT
from tests.students import (
    as_bytes,
    linreg,
    read_csv,
    scores,
    untouched,
    worked,
    write_files,
    wrong,
    zipped,
)

SOLVED, START = as_bytes(worked()), as_bytes(worked("00_start"))
MIXED = as_bytes(worked(mse=wrong("mse"), loss=None))
SCRIPT = "<script>alert(1)</script>"


def not_passed(rows):
    assert len(rows) == len(LESSONS["01_mse"].tasks)
    return {name: row["status"] for name, row in rows.items() if row["status"] != "passed"}


FULL = {"why_squares": "needs_review"}
PARTIAL = {**FULL, "mse": "failed", "loss": "not_attempted"}
FOUND = {
    "numbered": lambda n: {"lesson (1).ipynb": n},
    "other name": lambda n: {"03_gradient_descent.ipynb": n},
    "capitals": lambda n: {"01_MSE.IPYNB": n},
    "accents": lambda n: {"leçon é\u0301.ipynb": n},
    "txt": lambda n: {"01_mse.ipynb.txt": n},
    "no ending": lambda n: {"Copy of 01_mse": n},
    "number after the ending": lambda n: {"01_mse.ipynb (1)": n},
    "zip": lambda n: {"work.zip": zipped({"linreg/01_mse/01_mse.ipynb": n})},
    "zip in a zip": lambda n: {"a.zip": zipped({"b.ZIP": zipped({"x\\01_mse.ipynb": n})})},
    "zip renamed": lambda n: {"01_mse.ipynb": zipped({"01_mse.ipynb": n})},
    "litter": lambda n: {
        ".ipynb_checkpoints/01_mse-checkpoint.ipynb": SOLVED,
        "work.zip": zipped(
            {
                "01_mse.ipynb": n,
                "__MACOSX/._01_mse.ipynb": b"\0\5\26\7",
                ".ipynb_checkpoints/z-checkpoint.ipynb": SOLVED,
            }
        ),
    },
    "beside a backup": lambda n: {"01_mse.ipynb": n, "01_mse.ipynb.bak": SOLVED},
    "beside a blank": lambda n: {"a.ipynb": n, "z.ipynb": untouched()},
    "beside an escape": lambda n: {"w.zip": zipped({"a.ipynb": n, "../../z.ipynb": SOLVED})},
}
UNREADABLE = {
    "empty": (b"", "is empty"),
    "truncated": (SOLVED[:5000], "cut short"),
    "pdf": (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
    "html": (b"<!DOCTYPE html><html></html>", "a web page"),
    "script": (b"# -*- coding: utf-8 -*-\ndef mse(): ...", "a script"),
    "word": (zipped({"word/document.xml": b""}), "Word file"),
    "conflict": (b'{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> main\n}', "git conflict"),
    "ansi": ('{"cells": ["é!"]}'.encode("cp1252"), "UTF-8"),
    "many cells": (as_bytes({"cells": [{}] * 2001}), "2,000 cells"),
}
HOSTILE = ["=1+1", "Doe, Jane", "<img src=x onerror=alert(1)>", "@SUM(A1)", "..x", "a'b\"c"]


@cache
def class_files():
    files = {
        f"{form} {work}/{name}": content
        for form, make in FOUND.items()
        for work, notebook in {"solved": SOLVED, "mixed": MIXED}.items()
        for name, content in make(notebook).items()
    }
    for student, (content, _) in UNREADABLE.items():
        files |= {f"{student}/01_mse.ipynb": content, f"{student}/00_start.ipynb": START}
    older, large, joined = worked(), worked(mse=wrong("mse"), loss=None), worked("00_start")
    older["cells"] = [one for one in older["cells"] if one["id"] not in ("mse", "mse_test")]
    damage.add_output(large, 30_000_000)
    joined["cells"] += worked()["cells"]
    scripted = worked(why_squares=SCRIPT)
    damage.insert(scripted, 3, SCRIPT, "markdown")
    damage.insert(scripted, 3, SCRIPT, "raw")
    scripted["cells"][1]["outputs"] = [
        {"output_type": "display_data", "data": {"text/html": SCRIPT}}
    ]
    return files | {
        **{f"{name}/{name}.ipynb": MIXED for name in HOSTILE},
        "older/01_mse.ipynb": older,
        "large/01_mse.ipynb": large,
        "joined/both.ipynb": joined,
        "scripted/01_mse.ipynb": scripted,
        "several/a.ipynb": SOLVED,
        "several/b.ipynb": MIXED,
        "exported/01_mse.pdf": b"%PDF-1.7 exported",
        "flat.pdf": b"%PDF-1.7",
    }


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hand_ins")
    linreg("grade", write_files(folder / "in", class_files()), "--dir", folder / "out")
    return folder / "out"


def needs_person(out):
    return {row["student"]: row["needs_person"] for row in read_csv(out / "grades.csv")}


@pytest.mark.parametrize("form", FOUND)
def test_a_notebook_is_found_by_its_content(out, form):
    assert not_passed(scores(out)[f"{form} solved"]) == FULL
    assert not_passed(scores(out)[f"{form} mixed"]) == PARTIAL


def test_litter_is_not_listed(out):
    assert needs_person(out)["litter mixed"] == needs_person(out)["numbered mixed"]


@pytest.mark.parametrize("student", UNREADABLE)
def test_an_unreadable_file_names_its_cause_and_spares_other_lessons(out, student):
    for row in scores(out)[student].values():
        assert (row["status"], row["score"]) == ("unreadable", "")
        assert UNREADABLE[student][1] in row["message"]
    assert {row["status"] for row in scores(out, "00_start")[student].values()} == {"passed"}


def test_of_several_notebooks_the_fuller_counts_and_a_person_is_told(out):
    assert not_passed(scores(out)["several"]) == FULL
    assert "b.ipynb" in needs_person(out)["several"]


def test_an_exercise_with_no_trace_goes_to_a_person(out):
    assert not_passed(scores(out)["older"]) == {**FULL, "mse": "needs_review"}
    assert scores(out)["older"]["mse"]["score"] == ""


def test_thirty_megabytes_of_output_change_nothing(out):
    assert not_passed(scores(out)["large"]) == PARTIAL


def test_two_lessons_in_one_notebook_both_count(out):
    assert not_passed(scores(out)["joined"]) == FULL
    assert {row["status"] for row in scores(out, "00_start")["joined"].values()} == {"passed"}


def test_an_export_in_place_of_a_notebook_is_listed(out):
    assert "01_mse.pdf is not a notebook" in needs_person(out)["exported"]
    assert "flat.pdf is not a notebook" in (out / "report.html").read_text(encoding="utf-8")


def test_every_students_original_is_kept(out):
    kept = {path.read_bytes() for path in (out / "originals").glob("*/*")}
    for name, content in class_files().items():
        assert as_bytes(content) in kept or name == "flat.pdf", name


def test_hostile_names_and_scripts_stay_text(out):
    marks = {student.removeprefix("'"): rows for student, rows in scores(out).items()}
    assert all(not_passed(marks[name]) == PARTIAL for name in HOSTILE)
    for sheet in ("scores.csv", "grades.csv"):
        texts = [text for row in read_csv(out / sheet) for text in row.values()]
        assert not any(text.startswith(("=", "@")) for text in texts)
    for page in [*out.rglob("*.html"), *(out / "autograded/scripted").rglob("*.ipynb")]:
        text = page.read_text(encoding="utf-8")
        assert SCRIPT not in text
        assert "<img src=x" not in text
    assert not [path for path in out.rglob("*") if set(path.name) & set("<>'\"=,")]


def test_entries_outside_the_archive_or_past_a_limit_are_refused_one_by_one(tmp_path):
    padded = SOLVED + b" " * 900_000
    link = zipfile.ZipInfo("link/01_mse.ipynb")
    link.external_attr = 0o120777 << 16
    files = {
        "ann/01_mse.ipynb": MIXED,
        "../up.ipynb": SOLVED,
        f"{tmp_path}/absolute.ipynb": SOLVED,
        "C:\\drive.ipynb": SOLVED,
        "climber/../../01_mse.ipynb": SOLVED,
        link: b"../ann/01_mse.ipynb",
        "big/01_mse.ipynb": padded + padded,
        "bomb/w.zip": zipped({f"{n}.ipynb": padded for n in range(3)}),
        "crowd/w.zip": zipped({f"{n}.ipynb": b"" for n in range(201)}),
        "deep/w.zip": zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}),
        "one big/w.zip": zipped({"a.ipynb": MIXED, "b.ipynb": padded * 3}),
        "nested/w.zip": zipped({f"{n}.zip": zipped({"a.ipynb": padded}) for n in range(3)}),
    }
    write_files(tmp_path / "in", {"class.zip": zipped(files)})
    limits = "--max-file-mb", 1, "--max-archive-mb", 2
    linreg("grade", tmp_path / "in/class.zip", "--dir", tmp_path / "in/out", *limits)
    marks = scores(out := tmp_path / "in/out")
    causes = {
        "climber": "points outside",
        "link": "points outside",
        "big": "1 MB (--max-file-mb)",
        "bomb": "2 MB (--max-archive-mb)",
        "crowd": "200 notebooks",
        "deep": "inside 3 other zips",
    }
    assert marks.keys() == {"ann", "one big", "nested", *causes}
    assert not_passed(marks["ann"]) == not_passed(marks["one big"]) == PARTIAL
    assert "--max-archive-mb" in needs_person(out)["nested"]
    for student, cause in causes.items():
        assert marks[student]["mse"]["status"] == "unreadable"
        assert cause in marks[student]["mse"]["message"]
    report = (out / "report.html").read_text(encoding="utf-8")
    assert all(f"{name}.ipynb points outside" in report for name in ("up", "absolute", "drive"))
    assert all(path.is_relative_to(out) for path in tmp_path.rglob("*.ipynb"))


TREE = "submitted/{}/01_mse/01_mse.ipynb"
LAYOUTS = {
    "flat": "{}.ipynb",
    "folders": "{}/01_mse.ipynb",
    "nested": "{}/week 1/linreg/01_mse/01_mse.ipynb",
    "wrapped": "class/{}/01_mse.ipynb",
    "submitted": TREE,
    "wrapped submitted": f"course/{TREE}",
    "by lesson": "01_mse/{}.ipynb",
}


def students_in(source):
    with open_source(source) as entries:
        _, senders = find_senders(source, entries, LESSONS, Clues())
        return sorted({upload.account.label for upload in senders.values()})


def source_of(tmp_path, files, name):
    if name.endswith(".zip"):
        return write_files(tmp_path, {name: zipped(files)}) / name
    return write_files(tmp_path / name, files)


@pytest.mark.parametrize("name", ["class", "class.zip"])
@pytest.mark.parametrize("students", [["ann"], ["ann", "bob"]])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_name_the_students(tmp_path, layout, students, name):
    files = {LAYOUTS[layout].format(student): SOLVED for student in students}
    assert students_in(source_of(tmp_path, files, name)) == students


@pytest.mark.parametrize(
    ("name", "paths", "students"),
    [
        ("ann", ["00_start/00_start.ipynb", "01_mse/01_mse.ipynb"], ["ann"]),
        ("ann.zip", ["ann/00_start/00_start.ipynb", "ann/01_mse/01_mse.ipynb"], ["ann"]),
        ("x.zip", ["ann/01_mse.ipynb", "ann/Untitled1.ipynb", "ann/notes.ipynb"], ["ann"]),
        ("x.zip", ["a/b/ann/01_mse.ipynb", "a/b/bob/01_mse.ipynb"], ["ann", "bob"]),
        ("x.zip", ["w/01_mse_ann.ipynb", "w/01_mse_bob.ipynb"], ["01_mse_ann", "01_mse_bob"]),
        ("x", ["01_mse.ipynb", "01_mse (1).ipynb"], ["01_mse", "01_mse (1)"]),
        ("x", [TREE.format("ann"), "source/01_mse/01_mse.ipynb"], ["ann"]),
        ("submitted", ["01_mse/01_mse/01_mse.ipynb"], ["01_mse"]),
    ],
)
def test_less_tidy_layouts(tmp_path, name, paths, students):
    assert students_in(source_of(tmp_path, dict.fromkeys(paths, SOLVED), name)) == students


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_from_macos_or_windows_keeps_accents(tmp_path, encoding):
    name = "José".encode(encoding)
    holder = "Q" * len(name)
    content = zipped({f"{holder}/01_mse.ipynb": b""}).replace(holder.encode(), name)
    assert students_in(write_files(tmp_path, {"x.zip": content}) / "x.zip") == ["José"]


@pytest.mark.parametrize(
    ("name", "layout"), [("ann.ipynb", ""), ("x.zip", "w/{}.ipynb"), ("x", TREE), ("x", "{}.ipynb")]
)
def test_layouts_are_graded_and_regraded(tmp_path, name, layout):
    expected = {"ann": PARTIAL, "bob": FULL} if layout else {"ann": PARTIAL}
    files = {layout.format("ann"): MIXED, layout.format("bob"): SOLVED}
    source = (
        source_of(tmp_path, files, name) if layout else write_files(tmp_path, {name: MIXED}) / name
    )
    linreg("grade", source, "--dir", tmp_path / "out")
    assert "Graded 0" in linreg("grade", "--dir", tmp_path / "out")
    assert {s: not_passed(rows) for s, rows in scores(tmp_path / "out").items()} == expected


@pytest.mark.parametrize(
    ("source", "course", "cause"),
    [
        ("absent", ROOT, "does not exist"),
        ("papers", ROOT, "holds no notebook"),
        ("papers/a.pdf", ROOT, "holds no notebook"),
        ("empty.zip", ROOT, "holds no notebook"),
        ("cut.zip", ROOT, "not a whole zip"),
        ("ann.ipynb", Path("papers"), "no lessons in solutions/"),
    ],
)
def test_bad_input_gets_one_sentence(tmp_path, source, course, cause):
    cut = zipped({"ann.ipynb": SOLVED})[:500]
    files = {"papers/a.pdf": b"%PDF", "empty.zip": zipped({}), "cut.zip": cut, "ann.ipynb": SOLVED}
    options = "--course", course, "--dir", "out"
    printed = linreg("grade", source, *options, cwd=write_files(tmp_path, files), succeeds=False)
    assert cause in printed
    assert len(printed.splitlines()) == 1
    assert not (tmp_path / "out").exists()
