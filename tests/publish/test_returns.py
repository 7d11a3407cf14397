import csv
import io
import zipfile
from itertools import groupby

import nbformat
import pytest

from linreg_grader.publish.returns import write_returns
from tests.lms.downloads import Person
from tests.publish.graded import account, students_of, submission

JANE = Person("Jane", "Doe", 11)


@pytest.fixture
def pack(tmp_path):
    def pack(*submissions):
        def pages():
            for number, one in enumerate(submissions):
                path = tmp_path / f"{number}.html"
                path.write_text(f"<style>p{{}}</style><body class=a><p>page {number}</p></body>")
                yield one, path

        return write_returns(
            tmp_path / "out", [[*own] for _, own in groupby(pages(), lambda p: p[0].person)]
        )

    return pack


def entries(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_moodle_finds_the_number_after_the_first_underscore(pack):
    odd = account("a", "a", "../J_Doe", "moodle", "7")
    (path,) = pack(submission(students_of("moodle", [JANE])[JANE], 3), submission(odd, 3))
    files = entries(path)
    assert list(files) == [
        "Jane Doe_100011_assignsubmission_file_01_mse_feedback.html",
        "J Doe_7_assignsubmission_file_01_mse_feedback.html",
    ]
    assert [b"page 1" in content for content in files.values()] == [False, True]


def test_canvas_gets_a_notebook_under_the_name_of_the_upload(pack):
    who = students_of("canvas", [JANE])[JANE]
    (path,) = pack(submission(who, 3), submission(who[0], 0, 0, lesson="02_gd", missing=True))
    ((name, content),) = entries(path).items()
    assert name == "doejane_11_100000_01_mse.ipynb"
    notebook = nbformat.reads(content.decode(), 4)
    nbformat.validate(notebook)
    shown = [cell.outputs[0].data["text/html"] for cell in notebook.cells]
    assert shown == ["<p>page 0</p>", "<p>page 1</p>"]


def test_canvas_gets_a_zip_for_an_uploaded_zip(pack):
    who = (account("a", "a", "doejane", "canvas", "11"), "doejane_11_500_work.zip")
    (path,) = pack(submission(who, 3))
    assert list(entries(io.BytesIO(entries(path)[who[1]]))) == ["01_mse_feedback.html"]


def test_the_rest_get_a_mail_merge_sheet(pack, tmp_path):
    jane, odd = students_of("brightspace", [JANE])[JANE], account("a", "=1+1")
    (path,) = pack(
        submission(jane, 3, penalty_rate=0.5),
        submission(jane, 1, lesson="02_gd"),
        submission(odd, 3, None),
        submission(odd, 0, lesson="02_gd", missing=True),
    )
    assert list(csv.reader(io.StringIO(path.read_text("utf-8-sig")))) == [
        ["student", "name", "lms_id", "score", "max_score", "feedback_01_mse", "feedback_02_gd"],
        ["Jane Doe_11", "Jane Doe", "11", "4", "8", *(str(tmp_path / f"{n}.html") for n in (0, 1))],
        ["'=1+1", "", "", "", "8", *(str(tmp_path / f"{n}.html") for n in (2, 3))],
    ]


def test_a_failure_leaves_the_old_zip(pack, tmp_path):
    first, second = (account(id_, id_, "Jo", "moodle", id_) for id_ in "12")
    (path,) = pack(submission(first, 3))
    before = path.read_bytes()
    pages = [[(submission(first, 3), path)], [(submission(second, 3), tmp_path / "gone.html")]]
    with pytest.raises(FileNotFoundError):
        write_returns(path.parent, pages)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]
