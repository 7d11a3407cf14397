"""What a student meets in JupyterLab: in a narrow window, on another day, after a correction."""

import json

import pytest

from linreg_helpers.workspace.start import start_workspace
from tests.course import LESSONS, TASKS
from tests.jupyterlab import Notebook, jupyterlab
from tests.students import PROSE, cell, worked, write_files
from tests.waiting import PATIENCE
from tests.workspace.releases import reworded, visible_files

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=PATIENCE * 1000)

SETUP = next(one.id for one in LESSONS["01_mse"].cells if one.cell_type == "code")
TOO_WIDE = """() => [...document.querySelectorAll('.jp-RenderedMarkdown mjx-math')]
    .filter(math => math.getBoundingClientRect().right
        > math.closest('.jp-RenderedMarkdown').getBoundingClientRect().right)
    .map(math => math.parentElement.textContent)"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab") / "work") as server:
        yield server


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_equation_fits_in_900_pixels_beside_the_file_browser(page, lab, lesson):
    page.set_viewport_size({"width": 900, "height": 800})
    address = f"/lab/workspaces/{lesson}/tree/{lesson}.ipynb?token={lab.token}"
    page.goto(f"http://127.0.0.1:{lab.port}{address}")
    prose = [one.source for one in LESSONS[lesson].cells if one.cell_type == "markdown"]
    expect(page.locator(".jp-RenderedMarkdown")).to_have_count(len(prose))
    displays = sum(text.count("$$") for text in prose) // 2
    expect(page.locator("mjx-container[display]")).to_have_count(displays)
    expect(page.locator(".jp-DirListing")).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach(fold => { fold.open = true })")
    page.evaluate("document.fonts.ready.then(() => {})")
    assert page.evaluate(TOO_WIDE) == []
    assert page.locator("mjx-merror").count() == 0
    Notebook(page).shut_down()


def test_the_instruction_above_a_written_answer_works(page, lab):
    for lesson in LESSONS.values():
        text = "".join(one.source for one in lesson.cells)
        written = sum(task.written for task in lesson.tasks)
        assert text.count("Click the cell below, press **Enter**, and replace its text") == written
    notebook = lab.open(page, "01_mse")
    notebook.cell("why_squares").locator(".jp-RenderedMarkdown").click()
    page.keyboard.press("Enter")
    expect(notebook.cell("why_squares").locator(".cm-content")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(PROSE)
    notebook.save()
    notebook.shut_down()
    saved = json.loads(lab.path("01_mse").read_bytes())
    assert "".join(cell(saved, "why_squares")["source"]) == PROSE
    assert len(saved["cells"]) == len(LESSONS["01_mse"].cells)


def test_a_check_that_is_run_too_soon_says_which_cell_to_run(page, lab):
    notebook, task = lab.open_solved(page, "01_mse"), TASKS["mse"]
    output = notebook.output(task.graded.id)
    notebook.run(task.graded.id)
    expect(output).to_contain_text("Run the lesson's first code cell")
    notebook.run(SETUP, task.graded.id)
    expect(output).to_contain_text('Run the cell with "def mse(" in it')
    expect(output).not_to_contain_text("Traceback")

    # Any other name, and a name inside a function, keeps Python's own traceback.
    for source, name in (("mes", "mes"), ("(lambda: mse)()", "mse")):
        notebook.type(task.answer.id, source)
        notebook.run(task.answer.id)
        expect(notebook.output(task.answer.id)).to_contain_text(f"name '{name}' is not defined")
    notebook.shut_down()


def test_a_correction_opens_alone_and_the_old_copys_checks_point_to_it(page, tmp_path):
    workspace = tmp_path / "work"
    start_workspace(workspace)
    tabs = page.locator("#jp-main-dock-panel .lm-TabBar-tab[title*='.ipynb']")

    def visit(server):
        page.goto(f"http://127.0.0.1:{server.port}/?token={server.token}")
        page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
        return page.evaluate("jupyterapp.shell.currentWidget.context.path")

    write_files(workspace, {"01_mse.ipynb": worked()})
    with jupyterlab(workspace) as server:
        assert visit(server) == "01_mse.ipynb"
        while not any(b"01_mse" in f.read_bytes() for f in workspace.glob(".linreg/tabs/*")):
            page.wait_for_timeout(100)
    before = visible_files(workspace)
    # The workspace is made to remember another release, so the installed one is a correction.
    (workspace / ".linreg/01_mse.json").unlink()
    write_files(workspace, {".linreg/01_mse.ipynb": reworded("A wrong sentence.")})

    with jupyterlab(workspace) as server:
        assert visit(server) == "01_mse_corrected_01.ipynb"
        expect(tabs).to_have_count(1)
        name = page.locator(".jp-DirListing-itemText", has_text="01_mse_corrected_01.ipynb")
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
        expect(page.locator(".jp-DirListing-itemModified:visible")).to_have_count(0)
        assert visible_files(workspace).items() > before.items()
        old, task = server.open(page, "01_mse"), TASKS["mse"]
        old.run(SETUP, task.answer.id, task.graded.id)
        expect(old.output(task.graded.id)).to_contain_text("Go on in 01_mse_corrected_01.ipynb")
        expect(old.output(task.graded.id)).to_contain_text("✓")
