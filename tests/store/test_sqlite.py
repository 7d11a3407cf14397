"""RHEL 9 has SQLite 3.34. Set LD_LIBRARY_PATH to such a build to run the other tests on it."""

import re

from tests.course import ROOT

NEWER_SYNTAX = r"RETURNING|ON CONFLICT DO|DROP COLUMN|\bSTRICT\b|->>|json_|(RIGHT|FULL) JOIN"


def test_no_statement_needs_a_newer_sqlite():
    files = [*(ROOT / "linreg_grader/store").glob("*.*")]
    assert files
    assert [path.name for path in files if re.search(NEWER_SYNTAX, path.read_text("utf-8"))] == []
