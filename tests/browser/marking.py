"""`linreg review`, and its page as a marker sees it. For tests, benchmarks and screenshots."""

import re
import subprocess
import sys
from contextlib import contextmanager

from tests.course import ROOT


@contextmanager
def reviewing(folder, *options, course=ROOT, port=0, browser=False):
    """Yield the address that the command prints. Stopping it publishes the last marks."""
    command = [sys.executable, "-m", "linreg_grader", "review", "--port", port]
    command += [] if browser else ["--no-browser"]
    command += ["--course", course, "--dir", folder, *options]
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            first = server.stdout.readline()
            address = re.search(r"http://\S+", first)
            assert address, first + server.stdout.read()
            yield address[0]
        finally:
            server.terminate()
            printed = server.communicate(timeout=300)[0]
    assert server.returncode == 0, printed
    assert "Traceback" not in printed, printed


def answer(page):
    """The text of the answer on the screen, once there is one."""
    page.locator("#desk:not([hidden]) #answer > :not(.loading)").first.wait_for()
    return page.inner_text("#answer")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def go_to(page, text):
    """Step through the question's answers to the one that holds `text`."""
    answer(page)
    for _ in range(int(page.text_content("#place").split()[-1])):
        press(page, "ArrowLeft")
    for _ in range(int(page.text_content("#place").split()[-1])):
        if text in answer(page):
            return
        press(page, "ArrowRight")
    raise AssertionError(f"No answer holds {text!r}.")


def choose(page, key, text):
    """Open a question (q) or a student (f) by name."""
    press(page, key)
    page.keyboard.type(text)
    name = page.locator("#choices [role=option] > span").first.evaluate("e => e.firstChild.data")
    press(page, "Enter")
    page.locator("#title", has_text=name).wait_for()
    return answer(page)


def wait_until_saved(page):
    page.locator("#status", has_text="All saved").wait_for()
