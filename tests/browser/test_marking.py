"""The marking page in Chromium, with no network: by the server and from a marker's file."""

import re
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager
from datetime import datetime
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from linreg_grader.store.folder import open_folder
from tests.browser.marking import answer, choose, go_to, press, reviewing, wait_until_saved
from tests.instructor import editing, grades
from tests.lms.downloads import HandIn, Person, read_grades, write_sheet
from tests.made_up import words
from tests.marking.classes import SIXTY, class_of_sixty, graded, mixed_files
from tests.students import as_bytes, cell, copy_course, linreg, scores, worked

ANN = "Ann thinks"
ROUTES = pytest.mark.parametrize("route", ["server", "file"])


@pytest.fixture(scope="module")
def sixty(tmp_path_factory):
    return graded(tmp_path_factory.mktemp("sixty") / "grading", class_of_sixty())


@pytest.fixture
def page(page):
    errors = []
    page.context.on("weberror", lambda error: errors.append(error.error))
    page.set_viewport_size({"width": 1024, "height": 768})
    yield page
    assert not errors


@contextmanager
def marking(page, folder, route="server", **options):
    """Open the page. Afterwards, all that was marked is stored and published."""
    if route == "server":
        with reviewing(folder, "--marker", "Tess", **options) as address:
            page.goto(address)
            answer(page)
            yield
            expect(page.locator("#status")).not_to_have_text("Saving…")
        return
    linreg("review", "--dir", folder, "--sheets", folder.parent / "sheets")
    page.context.set_offline(True)
    page.goto((folder.parent / "sheets" / "marker_1.html").as_uri())
    page.fill("#marker", "Tess")
    press(page, "Enter")
    answer(page)
    yield
    with page.expect_download() as download:
        page.click("#download")
    page.context.set_offline(False)
    download.value.save_as(back := folder.parent / download.value.suggested_filename)
    assert "refused 0" in linreg("review", "--dir", folder, "--import", back)


def written(folder):
    return {student: own["why_squares"]["score"] for student, own in scores(folder).items()}


def feedback(folder, student):
    return words((folder / "feedback" / student / "01_mse" / "01_mse.html").read_text("utf-8"))


@ROUTES
@pytest.mark.parametrize("device", ["keyboard", "mouse"])
def test_sixty_marks_and_comments_reach_every_output(page, sixty, tmp_path, route, device):
    folder = shutil.copytree(sixty, tmp_path / "grading")
    with marking(page, folder, route):
        for _ in SIXTY:
            number = int(re.search(r"\d+", answer(page))[0])
            lines, comment = "123"[: number % 4] or "0", f'=Note, "é" {number}'
            if device == "keyboard":
                press(page, *lines, "c")
                page.keyboard.insert_text(comment)
                press(page, "Enter")
            else:
                for target in [*(f"#rubric [value='{line}']" for line in lines), "#comment"]:
                    page.click(target, force=True)
                page.keyboard.insert_text(comment)
                page.click("#save", force=True)
        expect(page.locator("#done")).to_contain_text("60 of 60 marked, with a mean of 1.5 of 3")

    assert written(folder) == {one.username: str(one.number % 4) for one in SIXTY}
    for one in SIXTY:
        shown = feedback(folder, one.username)
        assert f'=Note, "é" {one.number}' in shown
        assert "gives a poor line" not in shown
        assert "The flat line at the mean mass" not in shown
    report = (folder / "report.html").read_text("utf-8")
    assert words(report, "#markers tbody") == "Why squares Tess 60 1.5 / 3"
    sheet = write_sheet(tmp_path / "sheet.csv", "blackboard", SIXTY, maximum=10)
    linreg("export", sheet, "-o", tmp_path / "filled.csv", "--dir", folder)
    filled = read_grades(tmp_path / "filled.csv", "blackboard", SIXTY)
    assert filled == {one: str(7 + one.number % 4) for one in SIXTY}


def test_a_comment_can_come_before_the_score(page, folder):
    with marking(page, folder):
        go_to(page, ANN)
        press(page, *"cWhy", "Enter")
        expect(page.locator("#error")).to_contain_text("press 0")
        press(page, "0")
        expect(page.locator("#comment")).to_have_value("Why")
        expect(page.locator("#score")).to_have_value("0")


@ROUTES
def test_two_of_three_lines_take_three_keys_and_one_key_goes_back(page, folder, route):
    with marking(page, folder, route):
        go_to(page, ANN)
        for part in ("#question", "#model", "#rubric", "#answer math", "#save", "footer"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        page.evaluate("window.isSamePage = true")
        press(page, "1", "3", "Enter")
        assert ANN not in answer(page)
        assert page.evaluate("window.isSamePage && !scrollY")
        press(page, "ArrowLeft")
        assert ANN in answer(page)
        expect(page.locator("#history")).to_contain_text("Marked 2 by Tess")
    assert written(folder)["u11"] == "2"
    with marking(page, folder):
        go_to(page, ANN)
        ticked = page.locator("#rubric [aria-checked=true] kbd")
        assert ticked.all_inner_texts() == ["1", "3"]
        press(page, "3", "Enter", "ArrowLeft")
        expect(page.locator("#history")).to_contain_text(re.compile("Marked 1.*Before: Marked 2"))
    assert written(folder)["u11"] == "1"


@ROUTES
def test_blanks_are_skipped_and_only_identical_answers_share_a_mark(page, folder, route):
    with marking(page, folder, route):
        assert page.inner_text("#progress") == "0 of 6 marked · 5 to read"
        go_to(page, "They cancel")
        assert "u12" not in page.inner_text("body")
        press(page, "n")
        assert page.inner_text("#names") == "u12, u13"
        press(page, "a", "Enter")
        go_to(page, "See my sketch")
        assert page.locator("#answer img").evaluate("picture => picture.naturalWidth") == 40
        press(page, "2", "Enter")
    marks = written(folder)
    assert (marks["u12"], marks["u13"], marks["u14"]) == ("3", "3", "0")
    assert {marks["u16"], marks["u17"]} == {"1", ""}


@ROUTES
def test_a_comment_is_reused_and_a_reload_loses_nothing(page, folder, route):
    with marking(page, folder, route):
        go_to(page, "They cancel")
        press(page, "1", "c", *"Name a line.", "Enter")
        go_to(page, ANN)
        press(page, "1", "2", "c", "ArrowDown")
        page.reload()
        answer(page)
        assert page.inner_text("#progress").startswith("2 of 6 marked")
        go_to(page, ANN)
        press(page, "Enter")
    assert written(folder)["u11"] == "2"
    assert "Name a line." in feedback(folder, "u11")


def test_a_correction_that_was_left_unsaved_comes_round_again(page, folder):
    with marking(page, folder):
        go_to(page, ANN)
        for _ in range(4):
            answer(page)
            press(page, "1", "Enter")
        go_to(page, ANN)
        press(page, "2")
        page.reload()
        while ANN not in answer(page):
            press(page, "0", "Enter")
        press(page, "Enter")
    assert written(folder)["u11"] == "2"


def test_a_latecomer_with_an_identical_answer_is_offered_the_same_mark(page, folder):
    late = HandIn(Person("Jo", "Oak", 20), mixed_files()["Bob"])
    with marking(page, folder):
        go_to(page, "They cancel")
        press(page, "2", "Enter")
        wait_until_saved(page)
        graded(folder, [late], "late.zip")
        page.reload()
        while "They cancel" not in answer(page):
            press(page, "0", "Enter")
        assert page.inner_text("#shared") == "Same as a marked answer"
        press(page, "Enter")
    assert written(folder)["u20"] == "1"


def test_a_question_without_a_rubric_takes_a_typed_score(page, folder, tmp_path):
    course = copy_course(tmp_path / "course")
    with editing(course) as notebook:
        solution = "=== BEGIN SOLUTION ===\nUse your judgement.\n=== END SOLUTION ==="
        cell(notebook, "why_squares")["source"] = solution
    with marking(page, folder, course=course):
        go_to(page, ANN)
        expect(page.locator("#rubric")).to_be_hidden()
        press(page, *"2,25", "Enter")
    assert written(folder)["u11"] == "2.25"


def test_an_unreadable_file_a_lost_exercise_and_an_override(page, folder):
    with marking(page, folder):
        assert "not a notebook" in choose(page, "q", "could not be read")
        assert "Ivy" not in page.inner_text("body")
        with page.expect_download() as download:
            page.click("#files button")
        assert download.value.path().read_bytes() == b"%PDF-1.4 my work"
        press(page, *"6.5", "c", *"Read from your PDF.", "Enter")

        assert "my_own_loss" in choose(page, "q", "mse not autograded")
        press(page, "a", "Enter")

        shown = choose(page, "f", "U11")
        assert "Failed: 0 of 1" in shown
        assert "def mse" in shown
        press(page, *"0.5", "Enter")
        wait_until_saved(page)
        # The outputs follow while the page is still served.
        deadline = time.monotonic() + 60
        while scores(folder)["u11"]["mse"]["score"] != "0.5":
            assert time.monotonic() < deadline
            time.sleep(0.2)
        press(page, "ArrowLeft")
        page.click("#remove")
    assert grades(folder)["u19"]["01_mse"] == "6.5"
    assert "Read from your PDF." in feedback(folder, "u19")
    assert scores(folder)["u18"]["mse"]["score"] == "1"
    assert scores(folder)["u11"]["mse"]["status"] == "failed"


@ROUTES
def test_a_bad_score_is_refused_in_place_and_a_comma_is_a_decimal(page, folder, route):
    causes = {"3.5": "outside 0 to 3", "-1": "outside 0 to 3", "": "press 0 for no marks"}
    with marking(page, folder, route):
        go_to(page, ANN)
        for typed in [*causes, "two", "1/2", "1e0", "1,2,3", "0x1", "NaN"]:
            page.fill("#score", typed)
            press(page, "Enter")
            assert causes.get(typed, "not a number") in page.inner_text("#error")
            assert ANN in answer(page)
        page.fill("#score", "0,5")
        press(page, "Enter")
        go_to(page, "Hostile")
        press(page, *"2,5", "Enter")  # outside the box, where a digit alone ticks a line
    assert [score for score in written(folder).values() if score not in ("", "0")] == ["0.5", "2.5"]


def test_scrolling_changes_nothing(page, folder):
    with marking(page, folder):
        go_to(page, ANN)
        press(page, "s", "2")
        for part in ("#score", "#rubric", "#answer", "#strip"):
            page.hover(part)
            page.mouse.wheel(0, 300)
            page.mouse.wheel(0, -100)
        press(page, "ArrowUp", "Escape", "ArrowDown", "PageDown", "Enter")
    assert written(folder)["u11"] == "2"


def test_a_failed_save_is_plain_and_outlasts_the_server_and_the_tab(page, folder):
    with reviewing(folder) as address:
        page.goto(address)
        go_to(page, ANN)
    press(page, "1", "2", "c", *"Kept.", "Enter")
    expect(page.locator("#alerts")).to_contain_text("1 mark not saved yet")
    assert written(folder)["u11"] == ""
    tab = page.context.new_page()
    page.close()
    with marking(tab, folder, port=urlsplit(address).port):
        wait_until_saved(tab)
    assert written(folder)["u11"] == "2"
    assert "Kept." in feedback(folder, "u11")


def test_a_save_waits_for_no_other_command(page, folder):
    with marking(page, folder), open_folder(folder):
        go_to(page, ANN)
        press(page, "1", "Enter")
        wait_until_saved(page)
        go_to(page, "They cancel")
        with closing(sqlite3.connect(folder / "gradebook.db")) as db:
            db.execute("BEGIN EXCLUSIVE")
            press(page, "a", "Enter")
            assert "They cancel" not in answer(page)
    assert (written(folder)["u11"], written(folder)["u12"]) == ("1", "3")


def test_a_mark_for_an_answer_that_has_changed_is_refused(page, folder):
    notebook = as_bytes(worked(why_squares="A new thought."))
    again = HandIn(Person("Ann", "Oak", 11), {"01_mse.ipynb": notebook}, datetime(2026, 9, 15))
    with marking(page, folder):
        go_to(page, ANN)
        graded(folder, [again], "again.zip")
        press(page, "1", "c", *"Why?", "Enter")
        expect(page.locator("#alerts")).to_contain_text("has changed since it was shown")
        press(page, "r")
        expect(page.locator("#answer")).to_have_text("A new thought.")
        assert page.input_value("#comment") == "Why?"
    assert written(folder)["u11"] == ""


@ROUTES
def test_a_mark_for_what_another_tab_has_marked_is_refused(page, folder, route):
    with marking(page, folder, route):
        go_to(page, ANN)
        tab = page.context.new_page()
        tab.goto(page.url)
        answer(tab)
        go_to(tab, ANN)
        press(tab, "a", "Enter")
        expect(tab.locator("#status")).to_have_text(re.compile("All saved|CSV not saved"))
        press(page, "1", "Enter")
        expect(page.locator("#alerts")).to_contain_text("meanwhile, in another tab")
    assert written(folder)["u11"] == "3"


@ROUTES
def test_students_text_never_runs_or_fetches(page, folder, route):
    asked = []
    page.on("request", lambda request: asked.append(urlsplit(request.url)))
    with marking(page, folder, route):
        go_to(page, "Hostile")
        shown = [(answer(page), page.inner_html("#answer"))]
        if route == "server":
            for key, name in (("f", "u15"), ("q", "mse not autograded")):
                shown.append((choose(page, key, name), page.inner_html("#answer")))
        for text, html in shown:
            assert "<script>window.ran = 1</script>" in text
            assert not re.search("<(script|img|link|a)[ >]", html)
        assert page.evaluate("window.ran") is None
    pages = {url.path for url in asked if url.scheme not in ("data", "blob")}
    assert {path for path in pages if not path.startswith("/api/")} == {urlsplit(page.url).path}
