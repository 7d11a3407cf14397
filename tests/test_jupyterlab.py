"""A student's whole route, in real JupyterLab in real Chromium."""

import re
import subprocess
import sys
import time

import pytest

from linreg_helpers.exercises import all_exercises
from tests.course import LESSONS, TASKS
from tests.jupyterlab import jupyterlab
from tests.students import definition, linreg, scores
from tests.waiting import PATIENCE

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=PATIENCE * 1000)

SESSION = "jupyterapp.shell.currentWidget.sessionContext"
ADVICE = {mistake.id: mistake.advice for mistake in all_exercises()["mse"].mistakes}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab") / "my résumé work") as server:
        yield server


def cell_with(lesson, text):
    return next(c.id for c in LESSONS[lesson].cells if c.cell_type == "code" and text in c.source)


def setup_cell(lesson):
    return cell_with(lesson, "from linreg_helpers import")


LINE_BY_EYE = cell_with("01_mse", "plots.line_by_eye(")


def text_before(element):
    """What a style sheet writes at the start of `element`."""
    return element.evaluate("element => getComputedStyle(element, '::before').content")


def answer(notebook, name, body):
    """Type an answer and run it with its check. Returns the check's card."""
    task = TASKS[name]
    notebook.type(task.answer.id, definition(name, body))
    notebook.run(task.answer.id, task.graded.id)
    return notebook.output(task.graded.id).locator(".linreg-card")


def assert_only_the_still_shows(figure_area):
    image = figure_area.locator(".linreg-figure img:visible")
    expect(image).to_have_count(1)
    expect(image).to_have_js_property("complete", True)
    assert image.evaluate("image => image.naturalWidth") > 300
    assert len(image.get_attribute("alt")) > 20
    assert figure_area.get_by_role("slider").count() == 0


def test_from_a_wrong_answer_to_a_mark(page, lab, tmp_path):
    notebook = lab.open(page, "01_mse")
    notebook.run(setup_cell("01_mse"))

    card = answer(notebook, "mse", "return np.sum((y_hat - y) ** 2)")
    expect(card).to_contain_text("✗")
    expect(card).to_contain_text(ADVICE["missing_mean"].replace("`", ""))

    card = answer(notebook, "mse", "misses = y_hat - y\nreturn np.mean(misses**2)")
    expect(card).to_contain_text("✓")
    expect(answer(notebook, "residuals", "return y - y_hat")).to_contain_text("✗")

    figure = cell_with("01_mse", "plots.residual_squares(")
    notebook.run(figure)
    (slider,) = notebook.sliders(figure)
    image = notebook.output(figure).locator("img:visible")
    expect(image).to_have_count(1)
    before = image.get_attribute("src")
    slider.hover()
    page.mouse.down()
    handle = slider.bounding_box()
    page.mouse.move(handle["x"] + 100, handle["y"], steps=3)
    page.mouse.up()
    expect(image).not_to_have_attribute("src", before)
    assert notebook.output(figure).locator(".linreg-note").count() == 0

    notebook.save()
    notebook.shut_down()
    linreg("grade", lab.path("01_mse"), "--dir", tmp_path / "grading")
    (rows,) = scores(tmp_path / "grading").values()
    attempted = {
        name: (row["status"], float(row["score"]), row["mistake"])
        for name, row in rows.items()
        if row["status"] != "not_attempted"
    }
    assert attempted == {
        "mse": ("passed", TASKS["mse"].points, ""),
        "residuals": ("failed", 0, "reversed_residual"),
    }


def test_the_still_shows_without_a_kernel_and_in_an_html_export(page, lab, tmp_path):
    lesson, name = "03_gradient_descent", "gradient_descent"
    figure = cell_with(lesson, "plots.descent_path(")
    notebook = lab.open_solved(page, lesson)
    notebook.run(setup_cell(lesson), TASKS[name].answer.id, figure)
    assert notebook.sliders(figure)
    notebook.save()
    notebook.shut_down()

    reopened = lab.open(page, lesson)
    assert_only_the_still_shows(reopened.output(figure))
    error = reopened.output(figure).get_by_text("model not found")
    expect(error).to_have_count(1)
    expect(error).to_be_hidden()
    assert "Run this cell" in text_before(error)

    # JupyterLab opens the export in a new tab, as a download.
    page.evaluate("() => { window.open = address => { window.exported = address } }")
    page.evaluate("void jupyterapp.commands.execute('notebook:export-to-format', {format: 'html'})")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    address = page.wait_for_function("window.exported").json_value()
    assert "sanitize_html=true" in address
    from_dialog = tmp_path / "from the dialog.html"
    from_dialog.write_bytes(page.request.get(address, headers={"Referer": page.url}).body())
    reopened.shut_down()

    export = ["nbconvert", "--to=html", f"--output-dir={tmp_path}", lab.path(lesson)]
    subprocess.run([sys.executable, "-m", *export], check=True, capture_output=True)
    for exported in (tmp_path / f"{lesson}.html", from_dialog):
        page.goto(exported.as_uri())
        assert_only_the_still_shows(page.locator(f"[id='cell-id={figure}']"))
        expect(page.get_by_role("heading", level=1)).to_contain_text("descent")
        assert not re.search(r"</\w+>|linreg-still", page.locator("body").inner_text())


def test_sliders_have_names_and_tell_of_a_mended_function_and_of_a_restart(page, lab):
    notebook = lab.open_solved(page, "01_mse", predict=definition("predict", "return X @ w + 500"))
    notebook.run(setup_cell("01_mse"), TASKS["predict"].answer.id, LINE_BY_EYE)
    output = notebook.output(LINE_BY_EYE)
    for label in ("bias w₀", "slope w₁"):
        expect(output.get_by_role("slider", name=label)).to_have_count(1)
    note = output.locator(".linreg-note:visible")
    expect(note).to_contain_text("is not right yet")

    expect(answer(notebook, "predict", "return X @ w")).to_contain_text("✓")
    notebook.sliders(LINE_BY_EYE)[0].press("ArrowRight")
    expect(note).to_contain_text("Run this cell again")

    page.evaluate(f"{SESSION}.restartKernel()")
    expect(output.get_by_role("slider")).to_have_count(0)
    assert "kernel has restarted" in text_before(output.locator(".linreg-live"))
    expect(output.locator("img:visible")).to_have_count(1)

    # In this order each cell gets a new number, which is how `run` knows that it has ended.
    task = TASKS["predict"]
    notebook.run(task.answer.id, setup_cell("01_mse"), task.graded.id, LINE_BY_EYE)
    expect(output.get_by_role("slider")).to_have_count(2)
    expect(note).to_have_count(0)
    notebook.shut_down()


def test_the_kernel_shows_as_busy_for_a_cell_but_not_for_a_slider(page, lab):
    notebook = lab.open_solved(page, "01_mse")
    notebook.run(setup_cell("01_mse"), TASKS["predict"].answer.id, LINE_BY_EYE)
    slider = notebook.sliders(LINE_BY_EYE)[0]
    page.wait_for_function(f"{SESSION}.session.kernel.status === 'idle'")
    page.evaluate(f"window.seen = []; {SESSION}.statusChanged.connect((_, s) => seen.push(s))")
    image = notebook.live_figure(LINE_BY_EYE).locator("img")
    before = image.get_attribute("src")
    slider.press("ArrowRight")
    expect(image).not_to_have_attribute("src", before)
    assert "busy" not in page.evaluate("seen")
    notebook.run(setup_cell("01_mse"))
    assert "busy" in page.evaluate("seen")
    notebook.shut_down()


def test_an_interrupted_figure_shows_two_calm_lines(page, lab, tmp_path):
    started = tmp_path / "started"
    body = f"import time\nopen({str(started)!r}, 'w').close()\nwhile True:\n    time.sleep(0.1)"
    notebook = lab.open_solved(page, "01_mse", predict=definition("predict", body))
    notebook.run(setup_cell("01_mse"), TASKS["predict"].answer.id)
    notebook.cell(LINE_BY_EYE).locator(".jp-InputPrompt").click()
    page.keyboard.press("Shift+Enter")
    deadline = time.monotonic() + PATIENCE
    while not started.exists() and time.monotonic() < deadline:
        page.wait_for_timeout(50)
    page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
    expect(notebook.output(LINE_BY_EYE)).to_have_text(
        "predict was stopped before it ended. Look for a loop whose condition never becomes false."
    )
    notebook.shut_down()


def test_an_endless_answer_behind_a_slider_is_stopped_on_a_subshell(page, lab):
    # It is endless only away from the main thread, so the note also shows that a subshell ran it.
    body = """
        import threading
        while w[0] == -1900 and threading.current_thread() != threading.main_thread():
            pass
        return X @ w
    """
    notebook = lab.open_solved(page, "01_mse", predict=definition("predict", body))
    notebook.run(setup_cell("01_mse"), TASKS["predict"].answer.id)
    # JupyterLab 4.4 and 4.5 send a slider's moves to a subshell. The newest ipykernel takes them
    # there only if the slider was made there.
    page.evaluate(
        f"""async () => {{
            const kernel = {SESSION}.session.kernel;
            kernel.subshellId = (await kernel.requestCreateSubshell({{}}).done).content.subshell_id;
        }}"""
    )
    notebook.run(LINE_BY_EYE)
    notebook.sliders(LINE_BY_EYE)[0].press("ArrowRight")
    note = notebook.output(LINE_BY_EYE).locator(".linreg-note:visible")
    expect(note).to_contain_text("never ended")
    notebook.shut_down()
