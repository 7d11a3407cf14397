import warnings
from dataclasses import dataclass
from typing import Any

import ipywidgets
import pytest

from linreg_helpers.plots import output
from tests.course import run_cell


@dataclass
class Shown:
    still: str
    sliders: list
    picture: Any

    def move(self, slider, value):
        """Returns the HTML of the new picture."""
        with warnings.catch_warnings(action="error"):
            slider.value = value
        return self.picture.value


@pytest.fixture
def show(monkeypatch, capsys):
    """Run code that draws one figure, with no kernel. It may print no error and no warning."""
    bundles, boxes, make_box = [], [], ipywidgets.VBox
    monkeypatch.setattr(output, "display", lambda bundle, raw: bundles.append(bundle))
    monkeypatch.setattr(ipywidgets, "VBox", lambda parts: boxes.append(parts) or make_box(parts))

    def run(source, namespace):
        with warnings.catch_warnings(action="error"):
            run_cell(source, namespace)
        *sliders, picture, _ = boxes.pop() if boxes else (None, None)
        return Shown(bundles[-1]["text/html"], sliders, picture)

    yield run
    assert capsys.readouterr().err == ""
