"""Verdicts and hints as a student sees them: a card in a notebook, plain text elsewhere."""

import sys
from html import escape

from linreg_helpers.markup import message_html
from linreg_helpers.verdict import Status, Verdict

_SIGNS = {
    Status.PASSED: ("✓", "is right", "#1a9668"),
    Status.FAILED: ("✗", "is not right yet", "#d55e00"),
    Status.NOT_ATTEMPTED: ("○", "is not attempted yet", "#8a8f98"),
}
_HINT_COLOUR = "#3a8fd0"
_WARNING_COLOUR = "#e69f00"


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def show_verdict(name: str, verdict: Verdict, formula: str = "") -> None:
    sign, state, colour = _SIGNS[verdict.status]
    paragraphs = [verdict.advice, verdict.message]
    if verdict.status is Status.FAILED:
        paragraphs.append(f"For a hint, run `hint.{name}()` in a new cell.")
    _show(f"{sign} `{name}` {state}", paragraphs, colour, formula, verdict.printed)


def show_hint(title: str, text: str) -> None:
    _show(title, [text], _HINT_COLOUR)


def show_progress(title: str, paragraphs: list[str], is_done: bool) -> None:
    _show(title, paragraphs, _SIGNS[Status.PASSED][2] if is_done else _HINT_COLOUR)


def show_warning(title: str, text: str) -> None:
    _show(title, [text], _WARNING_COLOUR)


def _show(
    title: str, paragraphs: list[str], colour: str, formula: str = "", printed: str = ""
) -> None:
    paragraphs = [text for text in paragraphs if text]
    text = "\n".join([title, *paragraphs, *([f"Your code printed:\n{printed}"] if printed else [])])
    if not in_notebook():
        print(text)
        return
    from IPython.display import display

    blocks = [f"<strong>{_inline(title)}</strong>", *map(_inline, paragraphs)]
    if formula:
        blocks.insert(1, rf"Your line reads: \(\displaystyle {escape(formula)}\)")
    if printed:
        blocks.append(f"Your code printed:<pre style='margin:.3em 0'>{escape(printed)}</pre>")
    body = "".join(f"<div style='margin:.35em 0'>{block}</div>" for block in blocks)
    # The text takes the theme's colour and the tint is translucent, so both themes read well.
    style = (
        f"border-left:4px solid {colour};background-color:{colour}1a;padding:.3em .9em;"
        "max-width:52em;line-height:1.5"
    )
    html = f"<div class='linreg-card' style='{style}'>{body}</div>"
    display({"text/html": html, "text/plain": text}, raw=True)


def _inline(text: str) -> str:
    return message_html(text).replace("\n", "<br>")
