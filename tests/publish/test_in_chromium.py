import re

import pytest

from linreg_grader.model import Account
from linreg_grader.publish.pages.feedback import feedback_page
from linreg_grader.publish.pages.report import Report
from linreg_helpers.verdict import Status
from tests.made_up import TITLE, TITLES, failed, mark, submission, unmarked

FIELDS = {
    "feedback": ["name", "file", "code", "message", "advice", "answer", "comment", "repair"],
    "report": ["label", "code", "advice", "attention", "sender", "note", "error"],
}


def script(field):
    return f"</pre><script>window.ran='{field}'</script><img src=x onerror=window.ran=1>"


def pages():
    handed_in = submission(
        *[
            failed(
                answer=script("code"),
                mistake="missing_mean",
                message=f"`{script('message')}`",
                advice=script("advice"),
                comment=script("comment"),
            ),
            unmarked(answer=script("answer") + "\n\n$$\\frac{1}{m} \\sum_i r_i^2$$ ![a](a.png)"),
            mark("loss", Status.COURSE_ERROR, 1, None, message=script("error")),
        ],
        student=Account("s1", script("label"), script("name"), id="s1"),
        filename=script("file") + "x" * 200,
        repairs=[script("repair")],
        attention=[script("attention")],
    )
    report = Report(TITLES)
    report.add(handed_in)
    report.note(script("sender"), script("note"))
    return {"feedback": feedback_page(handed_in, TITLE), "report": report.html()}


@pytest.fixture
def show(page, tmp_path):
    page.context.set_offline(True)

    def show(html):
        path = tmp_path / "page.html"
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    return show


@pytest.mark.parametrize("name", FIELDS)
def test_a_students_script_stays_text_even_without_the_policy(show, name):
    html, removed = re.subn('<meta http-equiv="Content-Security-Policy".*', "", pages()[name])
    assert removed == 1
    shown = show(html)
    assert shown.evaluate("window.ran") is None
    assert shown.locator("script, img, link, iframe").count() == 0
    for field in FIELDS[name]:
        assert script(field) in shown.inner_text("main")


@pytest.mark.parametrize("name", FIELDS)
def test_the_policy_stops_scripts_and_the_style_fits_a_phone(show, name):
    shown = show(pages()[name].replace("<main>", "<main><script>window.ran = 1</script>"))
    assert shown.evaluate("window.ran") is None
    shown.set_viewport_size({"width": 360, "height": 700})
    assert shown.evaluate("document.documentElement.scrollWidth") == 360
    background = "getComputedStyle(document.body).backgroundColor"
    assert shown.evaluate(background) == "rgb(248, 247, 244)"
    shown.emulate_media(color_scheme="dark")
    assert shown.evaluate(background) == "rgb(21, 23, 26)"


def test_maths_is_typeset_offline(show):
    shown = show(pages()["feedback"])
    above, below = (part.bounding_box() for part in shown.locator("mfrac > *").all())
    assert above["height"] > 0
    assert above["y"] + above["height"] <= below["y"]
    assert "\\frac" not in shown.inner_text("main")


def test_numbers_stay_whole_on_a_phone_and_nothing_is_cut_off_in_print(show):
    formula = " + ".join(f"(w x_{n} - y_{n})^2" for n in range(10))
    table = "|a|b|c|d|e|\n|-|-|-|-|-|\n" + "|12345.6789" * 5 + "|"
    shown = show(feedback_page(submission(unmarked(answer=f"$${formula}$$\n\n{table}")), TITLE))
    shown.set_viewport_size({"width": 360, "height": 700})
    heights = [shown.locator(tag).first.bounding_box()["height"] for tag in ("td", "th")]
    assert heights[0] == heights[1]

    shown.set_viewport_size({"width": 700, "height": 900})
    overflow = "answer => answer.scrollWidth - answer.clientWidth"
    assert shown.locator(".answer").evaluate(overflow) > 0
    shown.emulate_media(media="print")
    assert shown.locator(".answer").evaluate(overflow) == 0
    assert shown.locator("#e1").evaluate("card => getComputedStyle(card).breakInside") == "avoid"
