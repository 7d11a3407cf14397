from datetime import datetime

import pytest

from linreg_grader.publish.pages.feedback import feedback_page
from linreg_helpers.verdict import Status
from tests.made_up import TITLE, failed, mark, parsed, passed, submission, unmarked, words


def page_of(*marks, **fields):
    return feedback_page(submission(*marks, **fields), TITLE)


def test_an_exercise_reads_from_the_code_to_the_comment():
    one = failed(
        answer="def mse(a, b):\n    return a < b",
        mistake="missing_mean",
        message="It returned `14`.",
        advice="Divide by `m`.",
        section="Why squares?",
        comment="**Nearly.**",
    )
    html = page_of(one, repairs=["A cell was put back."])
    assert words(html, "#e1") == (
        "mse ✗ Not right yet 0 / 1 def mse(a, b): return a < b Missing mean Divide by m. "
        "It returned 14. Section to reread: Why squares? Marker's commentNearly."
    )
    assert parsed(html).pre.text == one.verdict.answer
    assert words(html, ".finding code") == "m 14"
    assert words(html).endswith("A cell was put back.")


def test_a_passed_exercise_has_nothing_to_reread():
    assert "reread" not in words(page_of(passed(section="Why squares?")))


def test_every_status_has_its_own_words():
    html = page_of(*(mark("mse", status, 1, 0) for status in Status))
    assert len({verdict.text for verdict in parsed(html).select(".head b")}) == len(Status)


@pytest.mark.parametrize(
    ("marks", "score"),
    [
        ([passed(), failed()], "1 / 2"),
        ([passed(), unmarked()], "1 / 3 Provisional"),
        ([unmarked()], "– / 2 No score yet"),
    ],
)
def test_score(marks, score):
    assert words(page_of(*marks), ".score") == score


def test_lateness():
    time = datetime(2026, 10, 5, 9, 14)
    html = page_of(passed(), passed(), passed(), time=time, days_late=2, penalty_rate=0.25)
    assert words(html, ".score") == "2.25 / 3"
    assert words(html, "dd") == "5 October 2026, 09:14 2 days −0.75 (25% of the 3 you earned)"
    assert words(page_of(passed(), flagged_late=True), "dt") == "Late"
    assert words(page_of(passed()), "dt") == ""


def test_a_missing_lesson_is_said_once():
    html = page_of(mark("mse", Status.NOT_ATTEMPTED, 1, 0), missing=True)
    assert words(html, ".score") == "0 / 1"
    assert "No notebook for this lesson" in words(html)
    assert "Not attempted" not in html


def test_an_unreadable_file_is_no_zero_and_keeps_the_markers_comment():
    html = page_of(
        mark("mse", Status.UNREADABLE, 1, None),
        mark("loss", Status.UNREADABLE, 1, None, comment="Send it again."),
    )
    assert words(html, ".score") == "– / 2 No score yet"
    assert words(html, "h2") == "loss"
    assert "Your file could not be read" in html and "Send it again." in html


def test_what_is_for_the_instructor_stays_out():
    broken = mark("mse", Status.COURSE_ERROR, 1, None, message="SECRET", advice="SECRET")
    html = page_of(broken, attention=["SECRET"])
    assert "SECRET" not in html
    assert "not your answer" in html


@pytest.mark.parametrize("form", ["It gave {}\nbut no.", "It gave `{}` but no."])
def test_a_printed_array_keeps_its_columns(form):
    array = "[[ 1.  2.]\n [10. -3.]]"
    assert parsed(page_of(failed(message=form.format(array)))).samp.text == array


def test_huge_or_malformed_text_gives_a_small_page_that_can_be_saved():
    html = page_of(failed(answer="\ud800" + "x" * 10**6, message="y" * 10**6))
    assert len(html.encode()) < 50_000
    assert "cut here" in html
