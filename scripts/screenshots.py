"""Make the README's images from the real product: `python -m scripts.screenshots`."""

import io
import tempfile
from pathlib import Path
from typing import Any

import click
from PIL import Image

from benchmarks.classes import write_class
from tests.browser import chromium_page
from tests.browser.marking import answer, go_to, press, reviewing, wait_until_saved
from tests.course import LESSONS, ROOT
from tests.jupyterlab import Notebook, Server, jupyterlab
from tests.students import definition, linreg, worked, write_files

_LARGEST = 200_000  # bytes
_MARGIN = 10
_MISTAKE = "residuals = X @ w - y\nreturn X.T @ residuals"
_WRITTEN = (
    "Take the flat line $\\hat y = \\bar y$. Its residuals add up to $m \\bar y - m \\bar y = 0$, "
    "since it is too high for small penguins by as much as it is too low for large ones. But it "
    "ignores the flipper, so it is a poor fit.\n\n"
    "We will not agree on the best line, because $J$ is only half of the MSE."
)


@click.command(help=__doc__)
@click.option("-o", "--output", type=Path, default=ROOT / "docs" / "images")
@click.option("--dark", is_flag=True, help="In the dark theme, to see that it is legible.")
def main(output: Path, dark: bool) -> None:
    output.mkdir(parents=True, exist_ok=True)
    theme = "Dark" if dark else "Light"
    with (
        tempfile.TemporaryDirectory() as scratch,
        chromium_page(device_scale_factor=2, color_scheme=theme.lower()) as page,
    ):
        with jupyterlab(Path(scratch, "workspace"), f"JupyterLab {theme}") as lab:
            _lesson_and_mistake(lab, page, output)
            _live_figure(lab, page, output)
        _feedback(page, Path(scratch, "example"), output)
        _report(page, Path(scratch, "class"), output)
        _marking(page, Path(scratch, "class", "grading"), output)


def _lesson_and_mistake(lab: Server, page: Any, output: Path) -> None:
    _set_width(page, 790)
    notebook = lab.open_solved(page, "02_chain_rule", gradient=definition("gradient", _MISTAKE))
    notebook.run_all()
    figure = _figure_cell("02_chain_rule", "partial_in_full")
    notebook.live_figure(figure).wait_for()
    _shoot(notebook, output / "lesson.png", figure, figure)
    _shoot(notebook, output / "mistake.png", "gradient", "gradient_test")
    notebook.save()


def _live_figure(lab: Server, page: Any, output: Path) -> None:
    _set_width(page, 1000)
    notebook = lab.open_solved(page, "03_gradient_descent")
    notebook.run_all()
    figure = _figure_cell("03_gradient_descent", "descent_path")
    notebook.live_figure(figure).wait_for()
    _shoot(notebook, output / "live-figure.png", figure, figure)
    notebook.save()


def _feedback(page: Any, folder: Path, output: Path) -> None:
    linreg("grade", ROOT / "examples" / "class", "--dir", folder)
    page.goto(next(folder.glob("feedback/demo-mixed-mistakes/*/*.html")).as_uri())
    first_mistake = page.locator("section:has(h3)").first
    _save(page, output / "feedback.png", page.locator("header").first, first_mistake, _MARGIN)


def _report(page: Any, folder: Path, output: Path) -> None:
    write_class(folder, "01_mse", 120, seed=0).grade(folder / "grading")
    page.goto((folder / "grading" / "report.html").as_uri())
    lesson = page.locator("#lesson-1")
    second_mistake = lesson.locator("h4").nth(1).locator("../..")
    _save(page, output / "report.png", lesson, second_mistake, _MARGIN)


def _marking(page: Any, folder: Path, output: Path) -> None:
    """A third of the way through the class, at an answer that earns two lines."""
    work = {"01_mse.ipynb": worked(why_squares=_WRITTEN)}
    linreg("grade", write_files(folder.with_name("late") / "ann", work).parent, "--dir", folder)
    page.set_viewport_size({"width": 1100, "height": 660})
    with reviewing(folder) as address:
        page.goto(address)
        for _ in range(40):
            press(
                page, *(["ArrowRight"] if "Take the flat line" in answer(page) else ["a", "Enter"])
            )
        go_to(page, "Take the flat line")
        wait_until_saved(page)
        press(page, "1", "2", "c")
        page.keyboard.insert_text("Does halving every score change which one is lowest?")
        press(page, "Escape")
        _save(page, output / "marking.png", page.locator("body"), page.locator("body"))


def _set_width(page: Any, width: int) -> None:
    page.set_viewport_size({"width": width, "height": 1800})


def _figure_cell(lesson: str, name: str) -> str:
    return next(one.id for one in LESSONS[lesson].cells if one.source.startswith(f"plots.{name}("))


def _shoot(notebook: Notebook, path: Path, first: str, last: str) -> None:
    notebook.cell(first).evaluate("cell => cell.scrollIntoView({block: 'start'})")
    notebook.page.mouse.move(0, 0)
    notebook.page.wait_for_timeout(1000)  # for MathJax, which gives no sign of its end
    _save(notebook.page, path, notebook.cell(first), notebook.cell(last))


def _save(page: Any, path: Path, first: Any, last: Any, margin: int = 0) -> None:
    """The page from the top of `first` to the bottom of `last`."""
    top, bottom = first.bounding_box(), last.bounding_box()
    clip = {
        "x": top["x"] - margin,
        "y": top["y"] - margin,
        "width": top["width"] + 2 * margin,
        "height": bottom["y"] + bottom["height"] - top["y"] + 2 * margin,
    }
    image = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
    image.save(path, optimize=True)
    if path.stat().st_size > _LARGEST:
        image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)
    size = path.stat().st_size
    click.echo(f"{path}: {image.width} × {image.height}, {size // 1000} kB")
    if size > _LARGEST:
        raise click.ClickException(f"{path.name} is over {_LARGEST // 1000} kB.")


if __name__ == "__main__":
    main()
