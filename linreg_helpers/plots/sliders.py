"""The widgets of a live figure, and what the page shows when no kernel is behind them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets

STILL_CLASS = "linreg-still"

# JupyterLab saves a widget's place but not the widget, and on reopening fills that place with an
# error. This style is saved with the still, and puts an instruction there instead.
_LOST = f".jp-OutputArea-child:has(+ * > * > .{STILL_CLASS})"
LOST_WIDGET_STYLE = (
    f"<style>{_LOST} > .jupyter-widgets:not(:has(*)){{visibility:hidden;white-space:nowrap}}"
    f"{_LOST} > .jupyter-widgets:not(:has(*))::before"
    "{content:'Run this cell to use its sliders.';visibility:visible}</style>"
)

# ipywidgets marks a widget with this class when its kernel restarts.
_DISCONNECTED = ".linreg-live.jupyter-widgets-disconnected"
_DISCONNECTED_RULES = (
    f"{_DISCONNECTED} .widget-slider, {_DISCONNECTED} ::before{{display:none}}"
    f"{_DISCONNECTED}::before{{content:'The kernel has restarted. To use the sliders, run the "
    "cells above, then this one.';padding:.4em 2px;font:inherit;color:inherit;text-align:left}"
)

# ipywidgets gives a slider's handle no name for screen readers, and Python no way to set one.
_NAME_HANDLES = (
    "this.closest('.linreg-live').querySelectorAll('.widget-slider').forEach(row => row"
    ".querySelector('[role=slider], .ui-slider-handle')"
    ".setAttribute('aria-label', row.querySelector('label').textContent))"
)


@dataclass(frozen=True)
class Slider:
    """Whole numbers for `low`, `high` and `step` make a slider of whole numbers."""

    label: str
    low: float
    high: float
    step: float
    start: float  # also the still form, so choose the value that makes the point

    def values(self) -> list[float]:
        """Every value that it can take, from `start` outwards."""
        count = round((self.high - self.low) / self.step) + 1
        values = [self.low + k * self.step for k in range(count)]
        return sorted(values, key=lambda value: abs(value - self.start))

    def widget(self, label_length: int) -> Any:
        is_whole = all(isinstance(value, int) for value in (self.low, self.high, self.step))
        decimals = len(f"{self.step:f}".rstrip("0").partition(".")[2])
        return (ipywidgets.IntSlider if is_whole else ipywidgets.FloatSlider)(
            description=self.label,
            min=self.low,
            max=self.high,
            step=self.step,
            value=self.start,
            readout_format=f".{decimals}f",
            style={"description_width": f"{label_length + 2}ch"},
            layout={"width": "min(100%, 32em)"},
        )


def slider_output(
    sliders: Sequence[Slider], first: str, frame: Callable[[Sequence[float]], str], still_id: str
) -> dict[str, Any]:
    """A MIME bundle of `sliders` above their picture. While it shows, it hides the still."""
    label_length = max(len(slider.label) for slider in sliders)
    controls = [slider.widget(label_length) for slider in sliders]
    picture = ipywidgets.HTML(first)

    def redraw(change: object) -> None:
        picture.value = frame([control.value for control in controls])

    for control in controls:
        control.observe(redraw, "value")
    rules = f".{still_id}{{display:none}}{_DISCONNECTED_RULES}"
    style = ipywidgets.HTML(f'<style onload="{_NAME_HANDLES}">{rules}</style>')
    box = ipywidgets.VBox([*controls, picture, style])
    box.add_class("linreg-live")
    # ipywidgets 7 has no method that returns this bundle.
    view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
    return {
        "application/vnd.jupyter.widget-view+json": view,
        "text/plain": "The sliders for this figure need a running notebook.",
    }
