import csv

import pytest

from linreg_grader.marking.sheets import GivenMark, deal, read_marks
from linreg_grader.model import Mark, Student, Submission
from linreg_helpers.errors import LinregError
from linreg_helpers.verdict import Status

from .downloads import sheet_text


def answered(label, **answers):
    marks = [Mark(name, Status.NEEDS_REVIEW, 2, None, True, text) for name, text in answers.items()]
    return Submission(Student(f"id-{label}", label), "01_mse", marks)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def stored():
    return [answered("007", why="=1+1"), answered("7", why="1/2"), answered("zoë", why="γ\nis big")]


@pytest.fixture
def rows(stored, tmp_path):
    deal(stored, {("01_mse", "why"): "- Names the square"}, tmp_path, 1)
    return rows_of(tmp_path / "marker_1.csv")


@pytest.fixture
def hand_back(stored, tmp_path):
    def hand_back(rows, separator=",", encoding="utf-8"):
        text = sheet_text([list(rows[0]), *(row.values() for row in rows)], separator)
        (tmp_path / "back.csv").write_bytes(text.encode(encoding, "replace"))
        return read_marks(tmp_path / "back.csv", stored)

    return hand_back


@pytest.mark.parametrize(
    ("sizes", "markers", "expected"),
    [
        ((4, 4, 4), 3, [{"q0": 4}, {"q1": 4}, {"q2": 4}]),
        ((2, 4, 2), 2, [{"q1": 4}, {"q0": 2, "q2": 2}]),
        ((7,), 3, [{"q0": 3}, {"q0": 2}, {"q0": 2}]),
        ((6, 2), 2, [{"q1": 2, "q0": 2}, {"q0": 4}]),
        ((1,), 3, [{"q0": 1}]),
    ],
)
def test_loads_are_even_and_questions_stay_whole(tmp_path, sizes, markers, expected):
    stored = [
        answered(f"s{n}", **{f"q{q}": "a"}) for q, size in enumerate(sizes) for n in range(size)
    ]
    deal(stored, {}, tmp_path, markers)
    piles = [[row["exercise"] for row in rows_of(path)] for path in sorted(tmp_path.iterdir())]
    assert [{name: pile.count(name) for name in pile} for pile in piles] == expected


def test_only_unmarked_answers_are_dealt(stored, tmp_path):
    stored[0].marks[0].status, stored[1].marks[0].status = Status.MARKED, Status.NOT_ATTEMPTED
    deal(stored, {}, tmp_path, 1)
    assert [row["student"] for row in rows_of(tmp_path / "marker_1.csv")] == ["zoë"]


def test_answers_and_rubrics_stay_text(rows):
    assert (rows[0]["answer"], rows[0]["rubric"]) == ("'=1+1", "'- Names the square")


def test_a_sheet_is_never_dealt_over(stored, tmp_path):
    (tmp_path / "marker_3.csv").write_text("work")
    with pytest.raises(LinregError, match="may hold a marker's work"):
        deal(stored, {}, tmp_path, 3)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["work"]


def test_marks_survive_a_spreadsheet(rows, hand_back):
    rows[0] |= {"student": "7", "answer": "2", "score": "0,5", "comment": "très bien"}
    rows[1] |= {"answer": "01-Feb", "score": "2"}
    rows[2] |= {"score": "0"}
    saved = [{"Notes": "x"} | {k.title(): v for k, v in row.items()} for row in reversed(rows)]
    assert hand_back(saved, ";", "cp1252") == (
        [
            GivenMark("id-zoë", "01_mse", "why", 0, ""),
            GivenMark("id-7", "01_mse", "why", 2, ""),
            GivenMark("id-007", "01_mse", "why", 0.5, "très bien"),
        ],
        [],
    )


@pytest.mark.parametrize("sealed", [True, False])
@pytest.mark.parametrize(
    ("cells", "mark", "cause"),
    [
        ({"score": "2.5"}, {}, "outside 0 to 2"),
        ({"score": "-1"}, {}, "outside 0 to 2"),
        ({"score": "3", "max_score": "5"}, {}, "outside 0 to 2"),
        ({"score": "nan"}, {}, "not a number"),
        ({}, {"answer": "=1+2"}, "has changed"),
        ({}, {"status": Status.MARKED, "score": 2}, "differs from the 2 already stored"),
        (
            {"comment": "b"},
            {"status": Status.MARKED, "score": 1, "comment": "a"},
            "comment differs",
        ),
        ({"student": "zoë"}, {}, "row 2 (zoë)"),
        ({"exercise": "how"}, {}, "row 2 (007)"),
    ],
)
def test_a_bad_row_is_listed_and_the_rest_stored(
    stored, rows, hand_back, sealed, cells, mark, cause
):
    rows[0] |= {"score": "1"} | cells
    rows[1] |= {"score": "1"}
    for name, value in mark.items():
        setattr(stored[0].marks[0], name, value)
    marks, (refused,) = hand_back([row if sealed else row | {"seal": ""} for row in rows])
    assert [mark.student_id for mark in marks] == ["id-7"]
    assert cause in refused
    assert "row 2" in refused


def test_rows_that_disagree_store_nothing(rows, hand_back):
    marks, refused = hand_back([rows[0] | {"score": "1"}, rows[0] | {"score": "2"}])
    assert marks == []
    assert len(refused) == 2


def test_importing_twice_is_harmless(stored, rows, hand_back):
    rows[0] |= {"score": "1.5", "comment": "- close"}
    (given,), _ = hand_back(rows)
    mark = stored[0].marks[0]
    mark.status, mark.score, mark.comment = Status.MARKED, given.score, given.comment
    assert hand_back(rows) == ([], [])


def test_a_blank_comment_keeps_the_stored_one(stored, rows, hand_back):
    stored[0].marks[0].comment = "from Formgrader"
    (given,), _ = hand_back([rows[0] | {"score": "1"}])
    assert given.comment == "from Formgrader"


def test_an_unquoted_decimal_comma_is_not_read_as_zero(stored, rows, tmp_path):
    path = tmp_path / "marker_1.csv"
    path.write_text(path.read_text("utf-8").replace(",2,,,", ",2,0,5,,", 1), "utf-8")
    marks, (refused,) = read_marks(path, stored)
    assert marks == []
    assert "more cells than the header" in refused
