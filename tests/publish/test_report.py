import gc
import statistics
import tracemalloc

from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_grader.publish.pages.report import Report
from linreg_grader.publish.pages.tally import MAX_BARS, MAX_ROSTER, LessonTally
from linreg_helpers.verdict import Status
from tests.made_up import TITLES, failed, mark, parsed, passed, submission, unmarked, words

RATES = ".rates li > :not(svg)"


def report_of(*submissions):
    report = Report(TITLES)
    for each in submissions:
        report.add(each)
    return report


def small_class():
    long = failed(mistake="missing_mean", advice="Divide by `m`.", answer="s = sum(r)\nreturn s")
    short = failed(mistake="missing_mean", advice="Divide by `m`.", answer="return sum(r)")
    marked = mark("why_square", Status.MARKED, 2, 2, written=True)
    blank = mark("mse", Status.NOT_ATTEMPTED, 1, 0)
    return [
        submission(passed(), marked, student="a"),
        submission(failed(mistake="changed_input"), unmarked(), student="b"),
        submission(long, unmarked(), student="c"),
        submission(short, marked, student="d"),
        submission(blank, marked, student="e"),
        submission(blank, student="f", missing=True, attention=["No notebook."]),
        submission(mark("mse", Status.UNREADABLE, 1, None), student="g", attention=["Cut short."]),
    ]


def test_missing_and_unreadable_files_stay_out_of_the_figures():
    html = report_of(*small_class()).html()
    assert "5 graded · 1 missing · 1 unreadable" in words(html)
    assert words(html, ".figures dd") == "2 1.4 0–3"
    assert words(html, RATES) == "mse 1/5 20% Why square 3 of 5 marked, mean 2 / 2 without blanks"
    assert [svg["aria-label"] for svg in parsed(html).select("svg[role=img]")] == [
        "Students by score. Score 0: 2 students. Score 2: 2 students. Score 3: 1 student.",
        "1 passed, 3 wrong, 1 not attempted",
    ]


def test_the_commonest_mistake_comes_first_with_its_shortest_example():
    assert words(report_of(*small_class()).html(), ".mistakes li") == (
        "Missing mean in mse 2 students · 40% of those graded Divide by m. return sum(r) "
        "Changed input in mse 1 student · 20% of those graded"
    )


def test_a_mistake_is_shown_by_its_commonest_variant():
    usual = failed(mistake="ascent", advice="Subtract.", answer="return w + lr * grad")
    rare = failed(mistake="ascent", advice="Two signs.", answer="return w + g")
    odd = [failed(mistake="ascent", advice=f"You read `variable_{n}`.") for n in range(50)]
    for marks in ([rare, usual, *odd, usual], [*odd, usual, usual, rare]):
        shown = words(report_of(*map(submission, marks)).html(), ".mistakes li")
        assert shown.endswith("53 students · 100% of those graded Subtract. return w + lr * grad")


def test_the_order_of_grading_does_not_show():
    assert report_of(*small_class()).html() == report_of(*reversed(small_class())).html()


def test_what_needs_a_person_comes_first():
    report = report_of(*small_class())
    report.note("h", "A stray file.")
    html = report.html()
    assert parsed(html).section["id"] == "person"
    assert words(html, ".notes li") == "No notebook. f Cut short. g A stray file. h"
    assert [link.text for link in parsed(html).select(".notes a")] == ["f", "g"]
    assert "2 written answers to mark Run linreg review" in words(html, "#person")


def test_a_broken_test_is_listed_once():
    one = mark("mse", Status.COURSE_ERROR, 1, None, message="The model answer fails.")
    report = report_of(*(submission(one, student=f"s{n}") for n in range(30)))
    assert report.html().count(one.verdict.message) == 1
    assert "no mark yet for 30 students" in report.html()
    assert sum(one.verdict.message in line for line in report.summary()) == 1


def test_links_are_quoted():
    html = report_of(submission(passed(), student="é #1?", lesson="a b")).html()
    assert parsed(html).select_one(".roster a")["href"] == (
        "feedback/%C3%A9%20%231%3F/a%20b/a%20b.html"
    )


def test_lessons_are_counted_apart_and_in_order():
    html = report_of(submission(failed(), lesson="02_chain_rule"), submission(passed())).html()
    assert words(html, f"#lesson-1 :is(h2, {RATES})") == f"{TITLES['01_mse']} mse 1/1 100%"
    assert words(html, f"#lesson-2 {RATES}") == "mse 0/1 0%"


def test_one_failure_in_400_is_not_100_percent():
    report = report_of(submission(failed()), *[submission(passed())] * 399)
    assert words(report.html(), RATES) == "mse 399/400 99%"


def test_summary():
    assert report_of(*small_class()).summary() == [
        "Lesson 1: Measuring error (5 graded, 1 missing, 1 unreadable)",
        "  0 ██··██▄▄ 3   median 2, mean 1.4 so far",
        "",
        "Needs a person:",
        "  2 written answers to mark: run `linreg review`",
        "  f (01_mse): No notebook.",
        "  g (01_mse): Cut short.",
    ]


def test_the_summary_is_capped_and_the_page_is_not():
    report = report_of()
    for n in range(50):
        report.note(f"s{n}", f"Note {n}.")
    assert len(report.summary()) == 14
    assert report.summary()[-1] == "  … and 40 more in report.html"
    assert len(parsed(report.html()).select(".notes li")) == 50


def test_control_characters_do_not_reach_the_terminal():
    text = "a\x1b[2J\r\n\x07\x9b\u202e\ud800z"
    broken = mark("mse", Status.COURSE_ERROR, 1, None, message=text)
    report = report_of(submission(broken, student=text, attention=[text]))
    report.note(text, text)
    assert all(line.isprintable() for line in report.summary())
    assert "".join(report.summary()).count("[2J") == 5


def test_an_empty_report():
    assert report_of().summary()[0] == "No notebooks were graded."
    assert "Nothing needs a person" in report_of().html()


def test_memory_does_not_grow_with_the_class():
    report = report_of(*[submission(passed())] * (MAX_ROSTER + 1))
    tracemalloc.start()
    for n in range(5_000):
        one = failed(mistake="missing_mean", answer=f"return {n}")
        report.add(submission(one, unmarked(answer=str(n)), student=f"s{n}"))
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 20_000
    assert "6,001 graded" in report.html()


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(0, 480), min_size=1), st.sampled_from([0, 1, 7.5, 16, 100]))
def test_the_distribution_agrees_with_the_scores(quarters, max_score):
    scores = [quarter / 4 for quarter in quarters]
    tally = LessonTally("01_mse", "")
    for score in scores:
        tally.add(submission(mark("mse", Status.MARKED, max_score or 1, score)))
    assert tally.median == statistics.median(scores)
    assert tally.mean == statistics.fmean(scores)
    bars = tally.histogram
    assert len(bars) <= MAX_BARS
    for n, bar in enumerate(bars):
        assert sum(each.students for each in bars[n:]) == sum(s >= bar.start for s in scores)
