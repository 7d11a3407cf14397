"""`linreg review` in a real browser."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import datetime

import pytest

from tests.course import LESSONS, ROOT
from tests.instructor import grades
from tests.lms.downloads import HandIn, Person, read_grades, write_download, write_sheet
from tests.students import PROSE, add_cell, as_bytes, copy_course, definition, linreg, worked

SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
ANN, BOB = Person("Ann", "Ash", 11), Person("Bob", "<img src=x onerror=window.ran=1>", 12)
PATIENCE = 90


def scripted():
    notebook = worked(
        mse=definition("mse", f"raise ValueError({SCRIPT!r})"),
        why_squares=f"{PROSE} {SCRIPT} ${SCRIPT}$ [more](javascript:window.ran=1)",
    )
    return add_cell(notebook, SCRIPT, after="mse_test", cell_type="markdown")


@contextmanager
def reviewing(course, folder, settings):
    """Yield the address that the command prints. The user's own settings turn the token off."""
    open_door = {"IdentityProvider": {"token": ""}, "ServerApp": {"ip": "127.0.0.2"}}
    settings.mkdir()
    (settings / "jupyter_server_config.json").write_text(json.dumps(open_door))
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(settings), "JUPYTER_RUNTIME_DIR": str(settings)}
    command = [
        sys.executable,
        "-m",
        "linreg_grader",
        "review",
        "--course",
        course,
        "--dir",
        folder,
    ]
    log = settings / "log"
    with log.open("wb") as output:
        options = ["--no-browser", "--port=0"]
        server = subprocess.Popen([*command, *options], env=env, stdout=output, stderr=output)
    try:
        address = r"http://127\.0\.0\.1:\d+/\S*token=\w+"
        yield until(lambda: re.search(address, log.read_text()), log.read_text)[0]
    finally:
        server.terminate()
        assert server.wait(PATIENCE) == 0, log.read_text()


def until(found, explain=str):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.2)
    return result


def save(page, selector, text):
    with page.expect_response(lambda response: response.request.method == "PUT") as saved:
        page.fill(selector, text)
        page.locator(selector).blur()
    assert saved.value.ok


@pytest.mark.parametrize("place", ["in the course", "elsewhere"])
def test_a_mark_given_in_formgrader_reaches_the_exported_sheet(page, tmp_path, place):
    course = copy_course(tmp_path / "course") if place == "in the course" else ROOT
    folder = tmp_path / ("course/grading" if place == "in the course" else "marks [C++] (1)")
    hand_ins = [
        HandIn(ANN, {"01_mse.ipynb": as_bytes(worked(why_squares=None))}),
        HandIn(BOB, {"01_mse.ipynb": as_bytes(scripted())}, datetime(2026, 9, 15, 8)),
    ]
    download = write_download(tmp_path / "lab.zip", "brightspace", hand_ins)
    here = "--course", course, "--dir", folder
    linreg("grade", download, *here, "--due", "2026-09-14", "--late-penalty", 10)
    page.set_default_timeout(PATIENCE * 1000)

    with reviewing(course, folder, tmp_path / "settings") as address:
        api = address.partition("/formgrader")[0] + "/formgrader/api"
        assert page.request.get(f"{api}/students", max_redirects=0).status in (302, 403)
        token = {"Authorization": "token " + address.rpartition("=")[2]}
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
        page.locator("#why_squares").scroll_into_view_if_needed()
        page.screenshot(path=tmp_path / "formgrader.png")
        assert page.evaluate("window.ran") is None
        assert not page.locator("#notebook [onerror], #notebook [href^='javascript']").count()

        label = f"{BOB.name}_{BOB.number}"
        until(lambda: grades(folder)[label]["01_mse"] == "7.65")
        listed = page.request.get(f"{api}/submissions/01_mse", headers=token).json()
        assert sorted(one["score"] for one in listed) == [7, 8.5]

        # Its Autograde button would run students' code with the marker's rights.
        student = listed[0]["student"]
        button = f"{api}/submission/01_mse/{student}/autograde"
        assert "Use `linreg grade`" in page.request.post(button, headers=token).json()["error"]
        assert (folder / "autograded" / student / "01_mse" / "01_mse.ipynb").exists()

        page.goto(address.replace("gradebook", "manage_students"))
        page.get_by_text("onerror").first.wait_for()
        assert page.evaluate("window.ran") is None

    sheet = write_sheet(tmp_path / "sheet.csv", "brightspace", [ANN, BOB], maximum=20)
    linreg("export", sheet, "-o", tmp_path / "filled.csv", *here)
    assert read_grades(tmp_path / "filled.csv", "brightspace", [ANN, BOB]) == {
        ANN: "14",
        BOB: "15.3",
    }
    (feedback,) = folder.glob("feedback/Bob*/01_mse/01_mse.html")
    assert "Name the line." in feedback.read_text("utf-8")
