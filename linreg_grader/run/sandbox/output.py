"""Keep what a cell prints, shows and plots, as plain text and pictures for a marker."""

import base64
import io
import sys
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from typing import Any, Self

TEXT, PICTURE = "text/plain", "image/png"
MAX_CHARACTERS = 10_000
MAX_PICTURES = 12
_MAX_INCHES = 12  # a larger figure is drawn with fewer dots
_DOTS_PER_INCH = 72

# The figures' backend calls each of these on every figure that is shown.
viewers: list["Output"] = []


class Output(io.TextIOBase):
    def __init__(self) -> None:
        from IPython.core.getipython import get_ipython  # the judge reads only this file's limits

        self.items: list[list[str]] = []
        self._characters = self._pictures = 0
        self._stack = ExitStack()
        self._shell: Any = get_ipython()

    def __enter__(self) -> Self:
        self._stack.enter_context(redirect_stdout(self))
        self._stack.enter_context(redirect_stderr(self))
        publisher = vars(self._shell.display_pub)
        publisher["publish"] = self._publish
        self._stack.callback(publisher.pop, "publish")
        viewers.append(self)
        self._stack.callback(viewers.clear)
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def write(self, text: str) -> int:
        if (room := MAX_CHARACTERS - self._characters) > 0 and text:
            if not self.items or self.items[-1][0] != TEXT:
                self.items.append([TEXT, ""])
            self.items[-1][1] += text if len(text) < room else f"{text[:room]}\n… cut here"
            self._characters += len(text)
        return len(text)

    def add_result(self, value: Any) -> None:
        figures = sys.modules.get("matplotlib.figure")
        if figures and isinstance(value, figures.Figure) and not value.canvas.manager:
            self.add_figure(value)  # an open one is drawn as the cell ends
        else:
            self._publish(self._shell.display_formatter.format(value, include=[TEXT, PICTURE])[0])

    def add_figure(self, figure: Any) -> None:
        if self._pictures >= MAX_PICTURES:
            self.write("(one more figure, not shown)\n")
            return
        dpi = _DOTS_PER_INCH * min(1, _MAX_INCHES / max(figure.get_size_inches()))
        figure.savefig(picture := io.BytesIO(), format="png", dpi=dpi, bbox_inches="tight")
        self._publish({PICTURE: picture.getvalue()})

    def _publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if (picture := data.get(PICTURE)) and self._pictures < MAX_PICTURES:
            text = base64.b64encode(picture).decode() if isinstance(picture, bytes) else picture
            self.items.append([PICTURE, "".join(text.split())])
            self._pictures += 1
        elif text := data.get("text/markdown") or data.get(TEXT):
            self.write(f"{text}\n")
