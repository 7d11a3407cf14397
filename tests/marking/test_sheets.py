import csv

import pytest

from linreg_grader.marking.sheet_import import read_marks
from linreg_grader.marking.sheets import distribute
from linreg_grader.model import Account
from linreg_helpers.errors import LinregError
from linreg_helpers.verdict import Status
from tests import made_up
from tests.lms.downloads import sheet_text


def answered(label, **answers):
    marks = [made_up.unmarked(name, answer=text) for name, text in answers.items()]
    return made_up.submission(*marks, student=Account(f"id-{label}", label, id=f"id-{label}"))


def change(submission, status=Status.NEEDS_REVIEW, score=None, **fields):
    fields = {"answer": submission.marks[0].tested.answer} | fields
    submission.marks[0] = made_up.mark("why", status, 2, score, written=True, **fields)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def stored():
    return [answered("007", why="=1+1"), answered("7", why="1/2"), answered("zoë", why="γ\nis big")]


@pytest.fixture
def rows(stored, tmp_path):
    distribute(stored, {("01_mse", "why"): "- Names the square"}, tmp_path, 1)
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
    distribute(stored, {}, tmp_path, markers)
    piles = [[row["exercise"] for row in rows_of(path)] for path in sorted(tmp_path.iterdir())]
    assert [{name: pile.count(name) for name in pile} for pile in piles] == expected


def test_a_comment_with_no_score_is_not_dropped_in_silence(rows, hand_back):
    rows[0]["comment"] = "Name the line."
    assert hand_back(rows) == ([], ["back.csv, row 2 (007): it has a comment but no score."])


def test_only_unmarked_answers_are_dealt(stored, tmp_path):
    change(stored[0], Status.MARKED, 1)
    change(stored[1], Status.NOT_ATTEMPTED)
    distribute(stored, {}, tmp_path, 1)
    assert [row["student"] for row in rows_of(tmp_path / "marker_1.csv")] == ["zoë"]


def test_answers_and_rubrics_stay_text(rows):
    assert (rows[0]["answer"], rows[0]["rubric"]) == ("'=1+1", "'- Names the square")


def test_a_sheet_is_never_dealt_over(stored, tmp_path):
    (tmp_path / "marker_3.csv").write_text("work")
    with pytest.raises(LinregError, match="may hold a marker's work"):
        distribute(stored, {}, tmp_path, 3)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["work"]


def test_marks_survive_a_spreadsheet(rows, hand_back):
    rows[0] |= {"student": "7", "answer": "2", "score": "0,5", "comment": "très bien"}
    rows[1] |= {"answer": "01-Feb", "score": "2"}
    rows[2] |= {"score": "0"}
    saved = [{"Notes": "x"} | {k.title(): v for k, v in row.items()} for row in reversed(rows)]
    marks, refused = hand_back(saved, ";", "cp1252")
    assert refused == []
    assert {(mark.lesson, mark.task, mark.marker) for mark in marks} == {
        ("01_mse", "why", "back.csv")
    }
    assert [(mark.account, mark.score, mark.comment) for mark in marks] == [
        ("id-zoë", 0, ""),
        ("id-7", 2, ""),
        ("id-007", 0.5, "très bien"),
    ]


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        *[("Объясните почему", "cp1251"), ("да", "cp1251"), ("请解释原因", "gbk"), ("好", "gbk")],
        *[("Γιατί;", "cp1253"), ("Błąd w zadaniu, słabo", "cp1250"), ("良い", "shift_jis")],
    ],
)
def test_a_comment_in_another_code_page_is_never_stored_garbled(rows, hand_back, comment, encoding):
    rows[0] |= {"score": "1", "comment": comment}
    try:
        marks, (said,) = hand_back(rows[:1], ";", encoding)
    except LinregError as refusal:
        marks, said = [], str(refusal)
    assert marks == []
    assert "as CSV UTF-8" in said
    assert hand_back(rows, ";", "utf-8-sig")[0][0].comment == comment


@pytest.mark.parametrize("comment", ["À revoir : « créé »", "Größe, ½ × r²", "¿Por qué? Ação"])
def test_a_western_comment_is_stored_as_typed(rows, hand_back, comment):
    (given,), _ = hand_back([rows[0] | {"score": "1", "comment": comment}], ";", "cp1252")
    assert given.comment == comment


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
    change(stored[0], **mark)
    marks, (refused,) = hand_back([row if sealed else row | {"seal": ""} for row in rows])
    assert [mark.account for mark in marks] == ["id-7"]
    assert cause in refused
    assert "row 2" in refused


def test_rows_that_disagree_store_nothing(rows, hand_back):
    marks, refused = hand_back([rows[0] | {"score": "1"}, rows[0] | {"score": "2"}])
    assert marks == []
    assert len(refused) == 2


def test_importing_twice_is_harmless(stored, rows, hand_back):
    rows[0] |= {"score": "1.5", "comment": "- close"}
    (given,), _ = hand_back(rows)
    change(stored[0], Status.MARKED, given.score, comment=given.comment)
    assert hand_back(rows) == ([], [])


def test_a_blank_comment_keeps_the_stored_one(stored, rows, hand_back):
    change(stored[0], comment="from Formgrader")
    (given,), _ = hand_back([rows[0] | {"score": "1"}])
    assert given.comment == "from Formgrader"


def test_an_unquoted_decimal_comma_is_not_read_as_zero(stored, rows, tmp_path):
    path = tmp_path / "marker_1.csv"
    path.write_text(path.read_text("utf-8").replace(",2,,,", ",2,0,5,,", 1), "utf-8")
    marks, (refused,) = read_marks(path, stored)
    assert marks == []
    assert "more cells than the header" in refused
