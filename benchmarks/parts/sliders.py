"""In JupyterLab in Chromium: from a slider's move to the new picture."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks.bench import Bench
from benchmarks.tables import Target, figure, table
from tests.browser import chromium_page
from tests.course import LESSONS
from tests.jupyterlab import Notebook, jupyterlab

REDRAW = Target(50, 33, "ms")

# Timed inside the page, so that Playwright's own messages do not count.
_AWAIT_REDRAW = """output => {
    const figure = () => output.querySelector('.jupyter-widgets .linreg-figure');
    const before = figure().innerHTML;
    let pressed;
    addEventListener('keydown', key => { pressed = key.timeStamp }, {capture: true, once: true});
    window.redrawn = new Promise((resolve, reject) => {
        new MutationObserver(async (_, observer) => {
            if (figure().innerHTML === before) return;
            observer.disconnect();
            await figure().querySelector('img')?.decode();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
        }).observe(output, {childList: true, subtree: true});
        setTimeout(() => reject(new Error('The figure did not change.')), 10000);
    });
}"""
_HOLDS_WIDGET = """id => jupyterapp.shell.currentWidget.content.widgets
    .find(cell => cell.model.id === id).model.outputs.toJSON()
    .some(output => output.data?.['application/vnd.jupyter.widget-view+json'])"""


def run(bench: Bench) -> Iterator[str]:
    rows = []
    with (
        jupyterlab(bench.scratch / "workspace", every_cell=False) as lab,
        chromium_page(viewport={"width": 1280, "height": 900}) as page,
    ):
        for name in bench.lessons:
            notebook = lab.open_solved(page, name)
            notebook.run_all()
            for one in LESSONS[name].cells:
                if one.cell_type == "code" and page.evaluate(_HOLDS_WIDGET, one.id):
                    times = _redraws(notebook, one.id, bench.sizes.slider_moves)
                    rows.append(
                        [name, one.id, REDRAW.judge(median(times)), figure(max(times), "ms")]
                    )
            notebook.save()
            notebook.shut_down()
        browser = page.context.browser.version
    note = (
        f"{bench.sizes.slider_moves} moves of each slider, from the arrow key to the frame that "
        f"shows the decoded picture, in headless Chromium {browser}."
    )
    columns = ["Lesson", "Cell", REDRAW.heading("Median"), "Slowest"]
    yield table("Live figures", columns, rows, note)


def _redraws(notebook: Notebook, cell_id: str, moves: int) -> list[float]:
    times = []
    # Last first, since a slider may limit those below it, as the columns limit the weight.
    for slider in reversed(notebook.sliders(cell_id)):
        notebook.live_figure(cell_id).scroll_into_view_if_needed()
        slider.focus()
        notebook.page.wait_for_timeout(200)  # for the scrolling to end
        left, right = _room(slider)
        goes_right = right > left
        for _ in range(moves):
            if not _room(slider)[goes_right]:
                goes_right = not goes_right
            notebook.output(cell_id).evaluate(_AWAIT_REDRAW)
            notebook.page.keyboard.press("ArrowRight" if goes_right else "ArrowLeft")
            times.append(notebook.page.evaluate("redrawn"))
    return times


def _room(slider: Any) -> tuple[float, float]:
    low, now, high = (float(slider.get_attribute(f"aria-value{v}")) for v in ("min", "now", "max"))
    return now - low, high - now
