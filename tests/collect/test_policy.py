from datetime import datetime, timedelta

import pytest

from linreg_grader.collect.policy import read_extensions
from linreg_grader.model import Person
from linreg_grader.names import Directory
from linreg_grader.times import days_late, parse_time
from linreg_helpers.errors import LinregError

CLOCKS = ["11.59pm", "11.59 PM", "11.59p.m.", "23.59", "23,59", "23h59", "2359", "11:59pm"]
STUDENTS = [
    Person("a", "doejane_4821", "doejane", "4821"),
    Person("b", "007"),
    Person("c", "Zoë Li_1", "Zoë Li", "1"),
    Person("d", "Sam Ng_2", "Sam Ng", "2"),
    Person("e", "Sam Ng_3", "Sam Ng", "3"),
]


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("2026-09-04", datetime(2026, 9, 4, 23, 59, 59)),
        ("2026-09-04T00:00", datetime(2026, 9, 4)),
        ("Fri 2026-09-04 01:00", datetime(2026, 9, 4, 1)),
        ("14.09.2026 5pm", datetime(2026, 9, 14, 17)),
        ("9/14/26 23:59", datetime(2026, 9, 14, 23, 59)),
        *[(f"2026-09-14 {clock}", datetime(2026, 9, 14, 23, 59)) for clock in CLOCKS],
        ("14.09.2026 9.05", datetime(2026, 9, 14, 9, 5)),
        ("14 Sep 2026 at 5.30 p.m.", datetime(2026, 9, 14, 17, 30)),
        ("Sep 14, 2026 5pm", datetime(2026, 9, 14, 17)),
        ("4-Sep-26", datetime(2026, 9, 4, 23, 59, 59)),
    ],
)
def test_times(text, time):
    assert parse_time(text) == time


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2026", "4 March 2026 or 3 April 2026"),
        ("26-09-14", "could be"),
        ("Sep 14 23:59", "has no year"),
        ("Sep 2026", "has no day"),
        ("2026-09-14T17:00Z", "time zone"),
        ("2026-09-14 17:00 EST", "time zone"),
        ("0026-09-14", "year 26"),
        ("2026-09-14 11.5pm", "not clear"),
        ("2026-09-14 24.30", "not a date"),
        ("soon", "not a date"),
    ],
)
def test_unclear_times_are_refused_by_name(text, cause):
    with pytest.raises(LinregError, match=f'"{text}" .*{cause}'):
        parse_time(text)


@pytest.mark.parametrize(("seconds", "days"), [(-90000, 0), (0, 0), (1, 1), (86400, 1), (86401, 2)])
def test_each_day_begun_counts(seconds, days):
    due = datetime(2026, 9, 14, 17)
    assert days_late(due + timedelta(seconds=seconds), due) == days


@pytest.mark.parametrize(
    ("cell", "id_"),
    [
        *[("doejane_4821", "a"), ("4821", "a"), ("Jane Doe", "a"), ("7", "b"), ("b", "b")],
        *[("LI, Zoe\u0308", "c"), ("sam ng_3", "e")],
    ],
)
def test_an_extension_names_a_student_in_any_way(tmp_path, cell, id_):
    path = tmp_path / "extensions.csv"
    path.write_text(f"Extensions\n\nDue;Reason;Student\n2026-09-16 12:00;ill;{cell}\n;;\n", "utf-8")
    assert read_extensions(path, STUDENTS) == {cell: datetime(2026, 9, 16, 12)}
    assert [student.id for student in Directory(STUDENTS).find(cell)] == [id_]


def test_every_bad_row_is_named(tmp_path):
    path = tmp_path / "extensions.csv"
    path.write_text(
        "student,due\n,2026-09-16\nSam Ng,2026-09-16\n007,03/04/2026\n4821,\n"
        "1,2026-09-16\n1,2026-09-17\n2,Sep 16 2026, 9:00\n"
    )
    with pytest.raises(LinregError) as error:
        read_extensions(path, STUDENTS)
    expected = [
        "row 2: It names no student",
        'row 3: "Sam Ng" could be Sam Ng_2 or Sam Ng_3',
        'row 4: "03/04/2026"',
        'row 5: "4821" has no due time',
        'row 7: "1" has another due time',
        "row 8: It has more cells",
    ]
    for line, part in zip(str(error.value).splitlines(), expected, strict=True):
        assert part in line
