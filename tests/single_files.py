"""Single-file lessons, and a run of one with its model answers in any kernel."""

import json
from functools import cache

from linreg_grader.authoring.single_file import single_files
from linreg_helpers.notebook.lesson import Role
from tests.course import LESSONS, ROOT
from tests.students import PROSE, cell

_MOVE_SLIDERS = """
import gc, ipywidgets
for _slider in gc.get_objects():
    if type(_slider) in (ipywidgets.IntSlider, ipywidgets.FloatSlider) and _slider.comm:
        _slider.value = _slider.min
        _slider.value = _slider.max
        _slider.close()
        print("moved a slider")
"""


@cache
def _built(name):
    return single_files(ROOT, {name: LESSONS[name]})[name]


def single_file(name="01_mse", solved=False, **answers):
    """As a dict with each cell's source as one string."""
    notebook = json.loads(_built(name))
    for one in notebook["cells"]:
        one["source"] = "".join(one["source"])
    for task in LESSONS[name].tasks if solved else ():
        cell(notebook, task.name)["source"] = PROSE if task.written else task.answer.full_source
    for task_name, source in answers.items():
        cell(notebook, task_name)["source"] = source
    return notebook


def run_solved(name, execute, figures=True):
    """Run every cell and move every slider, and return how many there were.

    `execute(code)` returns the code's text and HTML, and fails if the code raises.
    """
    roles = {one.id: one.role for one in LESSONS[name].cells}
    for one in single_file(name, solved=True)["cells"]:
        is_figure = "plots." in one["source"] and roles.get(one["id"]) is not None
        if one["cell_type"] != "code" or (is_figure and not figures):
            continue
        shown = execute(one["source"])
        if roles.get(one["id"]) is Role.TEST:
            assert "is right" in shown, (one["id"], shown)
        if is_figure:
            assert "linreg-figure" in shown and "linreg-note" not in shown, one["id"]
        if one["source"] == "check.lesson()":
            count = len(LESSONS[name].exercises)
            assert f"{count} of {count} exercises pass" in shown, shown
    return execute(_MOVE_SLIDERS).count("moved a slider")
