"""nbgrader's Formgrader by the stock route, on what `linreg grade` stored."""

import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import datetime

from tests.course import LESSONS
from tests.jupyterlab import listening_port
from tests.lms.downloads import HandIn, Person, read_grades, write_download, write_sheet
from tests.students import PROSE, add_cell, as_bytes, copy_course, definition, linreg, worked
from tests.waiting import PATIENCE

SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
ANN, BOB = Person("Ann", "Ash", 11), Person("Bob", "<img src=x onerror=window.ran=1>", 12)


def scripted():
    notebook = worked(
        mse=definition("mse", f"raise ValueError({SCRIPT!r})"),
        why_squares=f"{PROSE} {SCRIPT} ${SCRIPT}$ [more](javascript:window.ran=1)",
    )
    return add_cell(notebook, SCRIPT, after="mse_test", cell_type="markdown")


@contextmanager
def formgrader(course, settings):
    """Start Jupyter in the course, and yield Formgrader's address."""
    settings.mkdir()
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(settings), "JUPYTER_RUNTIME_DIR": str(settings)}
    env["JUPYTER_TOKEN"] = token = secrets.token_hex(16)
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    command = [sys.executable, "-m", "jupyter_server", *options]
    log = settings / "log"
    with log.open("wb") as output:
        server = subprocess.Popen(command, cwd=course, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (port := listening_port(log.read_text())):
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/formgrader/gradebook?token={token}"
    finally:
        server.terminate()
        server.wait(PATIENCE)


def save(page, selector, text):
    with page.expect_response(lambda response: response.request.method == "PUT") as saved:
        page.fill(selector, text)
        page.locator(selector).blur()
    assert saved.value.ok


def test_a_mark_given_in_formgrader_reaches_the_exported_sheet(page, tmp_path):
    course = copy_course(tmp_path / "course")
    hand_ins = [
        HandIn(ANN, {"01_mse.ipynb": as_bytes(worked(why_squares=None))}),
        HandIn(BOB, {"01_mse.ipynb": as_bytes(scripted())}, datetime(2026, 9, 15, 8)),
    ]
    download = write_download(tmp_path / "lab.zip", "brightspace", hand_ins)
    linreg("grade", download, "--due", "2026-09-14", "--late-penalty", 10, cwd=course)
    page.set_default_timeout(PATIENCE * 1000)

    with formgrader(course, tmp_path / "settings") as address:
        page.goto(address)
        page.get_by_role("link", name="01_mse").click()
        page.wait_for_url("**/gradebook/01_mse*")
        page.locator("td a", has_text="01_mse").click()
        page.locator("tr", has_text="6 / 10").get_by_text("Submission #").click()
        page.wait_for_selector("#mse_test[placeholder='0']")

        shown = page.inner_text("body")
        rubric = LESSONS["01_mse"].tasks[-1].answer.secret.splitlines()[-1].removeprefix("- ")
        assert rubric in shown
        assert PROSE in shown
        save(page, "#why_squares", "2.5")
        save(page, "#why_squares-comment", "Name the line.")
        assert page.evaluate("window.ran") is None
        assert not page.locator("#notebook [onerror], #notebook [href^='javascript']").count()

        graded = course / "grading/autograded/Ann Ash_11/01_mse/01_mse.ipynb"
        before = graded.read_bytes()
        page.goto(address.replace("gradebook", "manage_submissions/01_mse"))
        page.locator("tr", has_text="Ash_11").locator("td.autograde a").click()
        page.get_by_text("would run the student's code unconfined").first.wait_for()
        assert graded.read_bytes() == before

        page.goto(address.replace("gradebook", "manage_students"))
        page.get_by_text("onerror").first.wait_for()
        assert page.evaluate("window.ran") is None

    sheet = write_sheet(tmp_path / "sheet.csv", "brightspace", [ANN, BOB], maximum=20)
    linreg("export", sheet, "-o", tmp_path / "filled.csv", cwd=course)
    assert read_grades(tmp_path / "filled.csv", "brightspace", [ANN, BOB]) == {
        ANN: "14",
        BOB: "15.3",
    }
    (feedback,) = course.glob("grading/feedback/Bob*/01_mse/01_mse.html")
    assert "Name the line." in feedback.read_text("utf-8")
