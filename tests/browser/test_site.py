"""The site under a sub-path, with real Pyodide in Chromium."""

import json
import os
from urllib.parse import urlsplit

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

from linreg_grader.authoring.site import write_site
from tests.browser import chromium_page
from tests.browser.pyodide import serve_pyodide_from
from tests.browser.site import PANEL, SiteNotebook, serving
from tests.course import LESSONS, ROOT
from tests.single_files import run_solved
from tests.students import cell, copy_course, known_answers, linreg, scores, wrong

LESSON = LESSONS["02_chain_rule"]
RIGHT = "def outer_derivative(r):\n    return 2 * r"
ERRATUM = "An erratum, added in week two."


@pytest.fixture
def site(tmp_path):
    """Its folder and its address."""
    folder = tmp_path / "www" / "courses" / "ml-101"
    write_site(ROOT, folder, [LESSON.name])
    with serving(tmp_path / "www") as address:
        yield folder, f"{address}courses/ml-101/"


def test_a_lesson_from_the_link_to_the_mark(site, page, tmp_path):
    folder, address = site
    serve_pyodide_from(folder)
    page.add_init_script("StorageManager.prototype.persist = async () => window.asked = true")
    notebook = SiteNotebook.open(page, address, LESSON.title)

    def verdict(name, source):
        notebook.type(name, source)
        notebook.run(name, f"{name}_test")
        return notebook.output(f"{name}_test").inner_text()

    notebook.run("l02-setup")
    mistake = known_answers("outer_derivative").spec.wrong[0]
    card = verdict("outer_derivative", wrong("outer_derivative", mistake.id))
    assert "is not right yet" in card and mistake.advice.replace("`", "") in card
    assert "✓ outer_derivative is right" in verdict("outer_derivative", RIGHT)
    endless = "def inner_derivative(w, x, y):\n    while True: pass"
    assert "was stopped" in verdict("inner_derivative", endless)
    assert page.evaluate("window.asked")

    notebook.run("l02-expansion-figure")
    handle = notebook.sliders("l02-expansion-figure")[0]
    figure = notebook.live_figure("l02-expansion-figure")
    first = figure.inner_text()
    handle.press("ArrowLeft")
    page.wait_for_function(
        "first => document.querySelector('.linreg-live .linreg-figure').innerText != first",
        arg=first,
    )

    notebook.wait_until_saved()
    page.reload()
    assert cell(notebook.content(), "outer_derivative")["source"] == RIGHT
    # If an upgrade of JupyterLite changed this name, every student would lose their work.
    stores = {one["name"] for one in page.evaluate("indexedDB.databases()")}
    assert f"JupyterLite Storage - {urlsplit(address).path}" in stores
    # The cell's old number could be mistaken for the end of its new run.
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    notebook.run("l02-setup", "l02-check-lesson")
    report = notebook.output("l02-check-lesson").inner_text()
    assert "the saved file 02_chain_rule.ipynb" in report
    assert "✓ outer_derivative passes" in report
    assert "✗ inner_derivative did not finish" in report
    notebook.wait_until_saved()

    course = copy_course(tmp_path / "course")
    path = course / "solutions" / LESSON.name / f"{LESSON.name}.ipynb"
    corrected = json.loads(path.read_bytes())
    cell(corrected, "l02-summary")["source"].append(f"\n\n{ERRATUM}")
    path.write_text(json.dumps(corrected))
    write_site(course, folder, [LESSON.name])
    serve_pyodide_from(folder)
    notebook = SiteNotebook.open(page, address, LESSON.title)
    assert 'changed in "Summary"' in page.locator(".linreg-notice").inner_text()
    page.get_by_role("button", name="OK").click()
    (earlier,) = page.evaluate(
        "jupyterapp.serviceManager.contents.get('earlier', {content: true})"
    )["content"]
    assert cell(earlier["content"], "outer_derivative")["source"] == RIGHT

    download = notebook.download()
    handed_in = tmp_path / "class" / "ann" / download.suggested_filename
    download.save_as(handed_in)
    assert ERRATUM in handed_in.read_text(encoding="utf-8")
    assert json.loads(handed_in.read_bytes())["metadata"]["kernelspec"]["name"] == "python3"
    linreg("grade", tmp_path / "class", "--no-sandbox", "--timeout", 2, cwd=course)
    marks = scores(course / "grading", LESSON.name)["ann"]
    assert [name for name, row in marks.items() if row["status"] == "passed"] == [
        "outer_derivative"
    ]


def test_slow_saves_lose_no_typing_and_raise_no_conflict(site, page):
    serve_pyodide_from(site[0])
    notebook = SiteNotebook.open(page, site[1], LESSON.title)
    page.evaluate(f"""async () => {{
        const {{ content }} = {PANEL};
        const contents = jupyterapp.serviceManager.contents, save = contents.save.bind(contents);
        const cell = content.widgets.find(one => one.model.id === 'gradient').model.sharedModel;
        contents.save = async (...args) => {{
            contents.save = save;
            const saved = await save(...args);
            await new Promise(resolve => setTimeout(resolve, 2500));
            cell.setSource('typed during a save');
            window.typed = true;
            return saved;
        }};
        await new Promise(resolve => setTimeout(resolve, 600));  // JupyterLab's margin for clocks
        cell.setSource('typed first');
    }}""")
    page.wait_for_function("window.typed")
    assert page.get_by_text("has changed on disk").count() == 0
    notebook.wait_until_saved()
    page.reload()
    assert cell(notebook.content(), "gradient")["source"] == "typed during a save"


def test_python_starts_without_its_slow_parts_and_tab_completes(site, page):
    serve_pyodide_from(site[0])
    notebook = SiteNotebook.open(page, site[1], LESSON.title)
    notebook.run("l02-setup")
    for typed, completed in [("np.column_s", "np.column_stack"), ("resi", "residual")]:
        notebook.type("gradient", f"def gradient(residual):\n    return {typed}")
        page.keyboard.press("Tab")
        page.locator(".jp-Completer-item:visible").click()
        assert cell(notebook.content(), "gradient")["source"].endswith(f"return {completed}")
    slow = "import sys; print([name for name in ('jedi', 'prompt_toolkit') if name in sys.modules])"
    assert notebook.python(slow).strip() == "[]"
    # The notebook's folder is slow to search, so it comes last, but a module in it still loads.
    own = "with open('mine.py', 'w') as file: file.write('TWO = 2')\nimport mine"
    printed = notebook.python(f"{own}\nprint(mine.TWO, sys.path.index('') - len(sys.path))")
    assert printed.strip() == "2 -1"
    # A plugin that needs a disabled one would fail to start.
    assert (
        page.evaluate("jupyterapp.listPlugins().filter(p => !jupyterapp.isPluginActivated(p))")
        == []
    )


def test_a_student_who_cannot_reach_the_cdn_is_told(site, page):
    page.clock.install()
    page.context.route("https://**", lambda route: route.abort())
    with page.context.expect_event("requestfailed", lambda one: "pyodide" in one.url) as failed:
        SiteNotebook.open(page, site[1], LESSON.title)
    assert failed.value.url == f"{PYODIDE_CDN_URL}/pyodide.mjs"
    status = page.locator("#linreg-bar [role=status]")
    assert status.inner_text() == "Starting Python…"
    page.clock.fast_forward("00:30")
    assert "Are you online?" in status.inner_text()


def test_every_model_answer_passes_in_pyodide(site, page):
    folder, address = site
    serve_pyodide_from(folder)
    notebook = SiteNotebook.open(page, address, LESSON.title)
    for name in LESSONS:
        _run_solved(notebook, name, figures=False)


@pytest.mark.skipif(not os.environ.get("LINREG_USE_CDN"), reason="Needs Pyodide's CDN.")
def test_every_figure_is_drawn_in_pyodide(site):
    with chromium_page(internet=True) as page:
        notebook = SiteNotebook.open(page, site[1], LESSON.title)
        for name in LESSONS:
            assert _run_solved(notebook, name, figures=True) > 0


def _run_solved(notebook, name, figures):
    """One kernel serves every lesson, since a new one takes seconds to start."""
    notebook.wait_for_python()
    notebook.python("%reset -f")
    return run_solved(name, notebook.python, figures)
