import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_grader import tables
from linreg_grader.tables import parse_number, read_table, write_csv
from linreg_helpers.errors import LinregError
from tests.lms.downloads import sheet_text

CELL = st.text('ab ,;\t"\n\r=é×', max_size=6)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    rows=st.lists(st.lists(CELL, min_size=3, max_size=3), max_size=3),
    neighbours=st.tuples(CELL, CELL),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    quote_all=st.booleans(),
)
def test_changing_a_cell_keeps_every_other_byte(
    tmp_path_factory, rows, neighbours, separator, encoding, quote_all
):
    def content(grade):
        last = [neighbours[0], grade, neighbours[1]]
        return sheet_text([["x", "y", "z"], *rows, last], separator, quote_all).encode(encoding)

    path = tmp_path_factory.getbasetemp() / "cells.csv"
    path.write_bytes(content("1"))
    table = read_table(path, ["x", "y"])
    table.set(table.rows[-1], 1, "7,5")
    table.save(path)
    assert path.read_bytes() == content("7,5")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be"])
def test_a_short_row_is_padded(tmp_path, encoding):
    path = tmp_path / "sheet.csv"
    path.write_bytes("\ufeffx,y,z\ra\rb".encode(encoding))
    table = read_table(path, ["x"])
    table.set(table.rows[0], 2, "1")
    table.save(path)
    assert path.read_bytes() == "\ufeffx,y,z\ra,,1\rb".encode(encoding)


def test_utf8_maths_is_not_taken_for_another_encoding(tmp_path):
    text = "γ×∑ x² → ∂L/∂w ≈ ½"
    (tmp_path / "a.csv").write_bytes(("x,y\n" + f"{text},1\n" * 4000).encode())
    assert read_table(tmp_path / "a.csv", ["x"]).rows[0][0] == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04rest", "workbook"),
        (b"\n", "is empty"),
        (b"a,b\n1,2\n", "columns x, y"),
        (b'x,y\n1,2\n3,"4\n5,6\n', "row 3: a quotation mark"),
        (b"x,y,Y\n", "more than one column named y"),
        (b"x,y\n" * 300, "over the limit"),
    ],
)
def test_a_sheet_that_cannot_be_read_names_the_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(tables, "MAX_BYTES", 1000)
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(LinregError, match=cause):
        read_table(tmp_path / "a.csv", ["x", "y"])


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("0,5", 0.5), (".5", 0.5), ("1,000.50", 1000.5), ("1.000,50", 1000.5), ("-1", -1)],
        *[("5E-01", 0.5), ("０．５", 0.5), ("1\u00a0000,5", 1000.5)],
        *[("nan", None), ("inf", None), ("1/2", None), ("1_0", None), ("", None)],
    ],
)
def test_numbers(text, number):
    assert parse_number(text) == number


def test_written_sheets_are_plain_and_run_nothing(tmp_path):
    path = tmp_path / "out.csv"
    row = [None, 1.0, 0.1 + 0.2, 100.0, 0.0, -2, "=1+1", " @a", "-x", "é\ud800"]
    write_csv(path, ["a"], [row])
    assert list(csv.reader(io.StringIO(path.read_text("utf-8")))) == [
        ["a"],
        ["", "1", "0.3", "100", "0", "-2", "'=1+1", "' @a", "'-x", "é?"],
    ]


def test_a_failed_write_leaves_the_old_sheet(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(ZeroDivisionError):
        write_csv(path, ["a"], ([1 / n] for n in (1, 0)))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
