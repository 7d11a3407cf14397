"""Put a figure on the page: still, or live with sliders."""

import base64
import io
import os
import re
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape
from itertools import product
from threading import Lock
from typing import cast
from uuid import uuid4

from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from linreg_helpers.markup import message_html
from linreg_helpers.plots.answers import Answer, Interrupted, notes
from linreg_helpers.plots.sliders import LOST_WIDGET_STYLE, STILL_CLASS, Slider, slider_output
from linreg_helpers.plots.style import ORANGE, OVERSAMPLING, course_style

_NEGATIVE_ZERO = re.compile(r"(?<![\w.])-(?=0(\.0+)?(?!\.?\d))")
_AHEAD_SECONDS = 0.5
_KEPT_FRAMES = 200  # of about 40 kB each
_NEARLY_WHITE = 250


def still(fig: Figure, alt: str, caption: str = "", answers: Sequence[Answer] = ()) -> None:
    """Show `fig`. `alt` says what it shows to a reader who cannot see it."""
    fig.canvas.draw()
    _display_html(_html(fig, _image(fig, alt), caption, answers), alt)


def live(
    fig: Figure,
    alt: str,
    move: Callable[..., str],
    moving: Sequence[Artist],
    sliders: Sequence[Slider],
    answers: Sequence[Answer] = (),
    *,
    draw_ahead: bool = False,
) -> None:
    """Show `fig` under `sliders`. `move(*values)` updates `moving` and returns the caption.

    Only `moving` is redrawn, so axes, limits and legends must stay as they are. Frames are kept,
    so each must depend on the sliders' values alone.
    `draw_ahead` is for a slow figure: once it shows, the cell goes on to draw its other frames.
    """
    canvas = cast(FigureCanvasAgg, fig.canvas)
    for artist in moving:
        artist.set_animated(True)
    canvas.draw()
    background = canvas.copy_from_bbox(fig.bbox)
    # Some JupyterLabs pass on a slider's move, in another thread, while the cell still runs.
    drawing = Lock()

    @lru_cache(maxsize=_KEPT_FRAMES)
    def draw(values: tuple[float, ...]) -> tuple[str, str]:
        with drawing, course_style():
            caption = move(*values)
            canvas.restore_region(background)
            for artist in moving:
                fig.draw_artist(artist)
            return _image(fig, alt), caption

    def frame(values: Sequence[float]) -> str:
        image, caption = draw(_rounded(values))
        return _html(fig, image, caption, answers)

    _display_with_sliders(frame, alt, sliders, answers)
    # With a wrong answer, the note would tell of faults at values that the student has not tried.
    if draw_ahead and _has_sliders(answers) and all(answer.is_right for answer in answers):
        deadline = time.monotonic() + _AHEAD_SECONDS
        for values in map(_rounded, product(*(slider.values() for slider in sliders))):
            if time.monotonic() >= deadline:
                break
            draw(values)


def _rounded(values: Sequence[float]) -> tuple[float, ...]:
    """The browser and Python may differ in the last digits of a slider's value."""
    return tuple(round(value, 9) for value in values)


def live_html(alt: str, write: Callable[..., str], sliders: Sequence[Slider]) -> None:
    """Like `live`, for a figure made of text. `write(*values)` returns its HTML."""

    def frame(values: Sequence[float]) -> str:
        # A group, since a screen reader would skip the text inside an image.
        return (
            f'<div class="linreg-figure" role="group" aria-label="{escape(alt)}" '
            f'style="line-height:1.5;overflow-x:auto">{write(*values)}</div>'
        )

    _display_with_sliders(frame, alt, sliders, answers=())


def _display_with_sliders(
    frame: Callable[[Sequence[float]], str],
    alt: str,
    sliders: Sequence[Slider],
    answers: Sequence[Answer],
) -> None:
    def later_frame(values: Sequence[float]) -> str:
        try:
            return frame(values)
        except Interrupted:
            # No cell is running to show the error. The answer is not called again, and has a note.
            return frame(values)

    first = frame([slider.start for slider in sliders])
    # A still inside the widget's own output is lost on reopening, so it is a second output.
    still_id, style = f"{STILL_CLASS}-{uuid4().hex}", ""
    if _has_sliders(answers):
        display(slider_output(sliders, first, later_frame, still_id), raw=True)
        style = LOST_WIDGET_STYLE
    _display_html(f"<div class='{STILL_CLASS} {still_id}'>{first}{style}</div>", alt)


def _has_sliders(answers: Sequence[Answer]) -> bool:
    return "NBGRADER_EXECUTION" not in os.environ and not any(a.is_blank for a in answers)


def _display_html(html: str, alt: str) -> None:
    display({"text/html": html, "text/plain": alt}, raw=True)


def _image(fig: Figure, alt: str) -> str:
    """An `<img>`, because JupyterLab and nbconvert drop the alt text of an `image/png`."""
    shown_width, shown_height = _shown_size(fig)
    return (
        f'<img alt="{escape(alt)}" width="{shown_width}" height="{shown_height}" '
        'style="max-width:100%;height:auto;display:block;border-radius:4px" '
        f'src="data:image/png;base64,{base64.b64encode(_png(fig)).decode()}">'
    )


def _png(fig: Figure) -> bytes:
    """In 256 colours, a plot is sharper than as a JPEG, and less than half the size."""
    canvas = cast(FigureCanvasAgg, fig.canvas)
    pixels = Image.frombuffer("RGBX", canvas.get_width_height(), cast(bytes, canvas.buffer_rgba()))
    picture = pixels.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    # The palette averages white with the palest greys, which would tint the background.
    levels = picture.getpalette() or ()
    picture.putpalette([255 if level >= _NEARLY_WHITE else level for level in levels])
    picture.save(png := io.BytesIO(), "PNG", compress_level=1)
    return png.getvalue()


def _shown_size(fig: Figure) -> list[int]:
    return [round(pixels / OVERSAMPLING) for pixels in fig.canvas.get_width_height()]


def _html(fig: Figure, image: str, caption: str, answers: Sequence[Answer]) -> str:
    note_style = f"border-left:4px solid {ORANGE};padding:.2em .8em;margin:.4em 0"
    remarks = "".join(
        f"<div class='linreg-note' style='{note_style}'>{message_html(note)}</div>"
        for note in notes(answers)
    )
    if remarks and re.search(r"\b(nan|inf)\b", caption):
        caption = ""
    return (
        f"<div class='linreg-figure' style='max-width:{_shown_size(fig)[0]}px;line-height:1.5'>"
        f"{remarks}{image}<div style='margin-top:.4em'>{_caption_html(caption)}</div></div>"
    )


def _caption_html(text: str) -> str:
    """With true minus signs, and none on a number that was rounded to zero."""
    return message_html(re.sub(r"(?<!\w)-(?=\d)", "−", _NEGATIVE_ZERO.sub("", text)))
