"""Marks follow from the downloads that stand, whatever was run in between."""

import shutil

import pytest

from tests.confinement import needs_confinement
from tests.course import ROOT
from tests.end_to_end.term import ANN, BOB, POLICY, RIGHT, SIX, START, hand_in
from tests.instructor import mark
from tests.lms.downloads import LMS_NAMES, download_files
from tests.made_up import words
from tests.students import as_bytes, read_csv, untouched, worked

pytestmark = needs_confinement
BOTH = "--lesson", 0, "--lesson", 1


@pytest.mark.parametrize("lms", LMS_NAMES)
def test_whole_workspaces_leave_last_week_as_it_was(term, lms):
    term.grade(term.download(lms, [hand_in(ANN), hand_in(BOB)]), *POLICY)
    copies = {ANN: SIX, BOB: as_bytes(untouched())}
    zips = [hand_in(who, {"0.ipynb": START, "1.ipynb": one}, 21) for who, one in copies.items()]
    second = term.download(lms, zips, week=2)
    printed = term.grade(second, *BOTH, "--due", "2026-09-21", "--late-penalty", 10)
    assert "01_mse stays as it is" in printed
    assert (term.column("01_mse"), term.column()) == (["7", "7"], ["9", "9"])

    assert "00_start mass_gain: 1 → none" in term.grade("--withdraw", second)
    assert (term.column(), term.column("max_total")) == (["7", "7"], ["10", "10"])
    assert not [*term.folder.glob("[afs]*/*/00_start"), *term.folder.glob("returns/00_start")]
    assert "Download 2 is restored" in term.grade(second)
    assert term.column() == ["9", "9"]


def test_a_plain_folder_of_workspaces_blanks_nothing_and_moves_no_due_time(term):
    term.grade(term.files({"ann/1.ipynb": RIGHT}), *POLICY)
    blanks = {f"ann/{name}.ipynb": untouched(name) for name in ("01_mse", "02_chain_rule")}
    second = term.files({"ann/0.ipynb": START, **blanks})
    assert "Say with --lesson" in term.grade(second, "--due", "2026-09-21", succeeds=False)
    assert "The latest attempt is blank" in term.grade(second)
    assert (term.column(), term.column("max_total")) == (["9"], ["12"])


def test_an_old_download_reverts_nothing_zipped_or_not(term):
    first = [hand_in(ANN, SIX), hand_in(BOB, SIX)]
    term.grade(old := term.download("moodle", first))
    term.grade(term.download("moodle", [hand_in(ANN), first[1]]))
    for again in (old, term.files(download_files("moodle", first))):
        assert "This is download 1 again, so nothing changes" in term.grade(again)
        assert term.column() == ["7", "6"]
    assert words(term.report, "#downloads li b") == "1 2"
    assert "Ann Ash_100011 01_mse mse: 1 → 0" in term.grade("--withdraw", 2)
    assert "2 · submissions.zip · withdrawn" in words(term.report, "#downloads")


@pytest.mark.parametrize("lms", ["blackboard", "brightspace"])
def test_a_lesson_that_joins_an_assignment_has_its_due_time(term, lms):
    first = hand_in(ANN, day=15)
    term.grade(term.download(lms, [first]), *POLICY)
    both = {"01_mse.ipynb": RIGHT, "0.ipynb": START}
    full = term.download(lms, [hand_in(ANN, both, 15), hand_in(BOB, both, 16)])
    assert "--lesson" in term.grade(full, succeeds=False)
    term.grade(full, *BOTH)
    assert (term.column("00_start_days_late"), term.column()) == (["1", "2"], ["8.1", "7.2"])


def test_a_lesson_left_out_on_purpose_stays_out_for_the_stragglers(term):
    both = {"1.ipynb": RIGHT, "0.ipynb": START}
    term.grade(term.download("canvas", [hand_in(ANN, both)]), "--lesson", 1)
    term.grade(term.download("canvas", [hand_in(ANN, both), hand_in(BOB, both)]))
    assert (term.column(), term.column("max_total")) == (["7", "7"], ["10", "10"])


def test_a_renamed_lesson_keeps_its_marks_and_counts_once(term):
    download = term.download("blackboard", [hand_in(ANN, as_bytes(worked()), 15)])
    term.grade(download, *POLICY)
    mark(term.folder, {"u11": 3})
    renamed = (term.course / "solutions/01_mse").rename(term.course / "solutions/01_error")
    (renamed / "01_mse.ipynb").rename(renamed / "01_error.ipynb")
    printed = term.grade(download)
    assert ("01_mse is now called 01_error" in printed, "moved" in printed) == (True, False)
    assert (term.column("01_error"), term.column(), term.column("max_total")) == (
        ["9"],
        ["9"],
        ["10"],
    )
    assert [path.name for path in term.folder.glob("feedback/u11/*")] == ["01_error"]


def test_a_lesson_that_leaves_the_course_keeps_its_marks(term):
    term.grade(term.download("canvas", [hand_in(ANN)]))
    shutil.rmtree(term.course / "solutions/01_mse")
    assert "01_mse is no longer in the course" in term.grade()
    assert term.export("canvas", [ANN])[0] == term.column() == ["7"]


def test_a_change_to_the_scoring_code_regrades(term):
    for package in ("linreg_helpers", "linreg_grader"):  # `python -m` takes them from here
        shutil.copytree(ROOT / package, term.course / package)
    term.grade(term.files({"ann.ipynb": RIGHT}))
    assert "Graded 0; 1 unchanged" in term.grade()
    with (term.course / "linreg_grader/marks.py").open("a") as code:
        code.write("# changed\n")
    assert "Graded 1; 0 unchanged" in term.grade()


def test_withdrawing_everything_leaves_no_marks_but_every_original(term):
    term.grade(source := term.files({"ann.ipynb": worked()}))
    mark(term.folder, {"ann": 2}, comment="Say why.")
    assert "is no download that was graded here" in term.grade("--withdraw", 9, succeeds=False)
    term.grade("--withdraw", source)
    assert read_csv(term.folder / "scores.csv") == term.column() == []
    assert len(list(term.folder.glob("originals/*/*"))) == 1
    term.grade(source)
    assert (term.column(), "Say why." in term.page("ann")) == (["9"], True)


def test_a_refused_download_is_not_stored(term):
    term.grade(term.download("blackboard", [hand_in(ANN, SIX)]))
    later = term.download("blackboard", [hand_in(ANN, day=15)])
    assert "give --due as well" in term.grade(later, "--late-penalty", 10, succeeds=False)
    term.grade()
    assert term.column() == ["6"]
