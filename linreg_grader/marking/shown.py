"""An item as the marker sees it: HTML that loads and runs nothing, and that names no one."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path, PurePosixPath

from linreg_grader.markdown.safe import MAX_LENGTH, pasted_pictures, safe_html
from linreg_grader.marking.items import WHOLE_LESSON, Item
from linreg_grader.marks import Mark
from linreg_grader.model import Upload
from linreg_grader.publish.pages.wording import as_words, number, shortened
from linreg_grader.store.files import read_original
from linreg_helpers.markup import message_html
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.saved import SavedCell, read_cells
from linreg_helpers.verdict import Status

_MAX_CELLS = 100
_PICTURES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}
_TEXTS = (".py", ".txt", ".md")
_TONES = {Status.PASSED: "good", Status.NOT_ATTEMPTED: "idle"}


def item_html(folder: Path, item: Item, lesson: Lesson | None) -> str:
    upload, mark = item.submission.upload, item.marks[0]
    if upload is None:
        return _notice("idle", "This lesson was not handed in.")
    if item.task == WHOLE_LESSON:
        notice = _notice("wait", f"The file {upload.problem}.")
        return notice + _preview(folder, upload)
    try:
        return "".join(_parts(folder, upload, mark, lesson))
    except FileNotFoundError:
        notice = _notice("bad", "The original file is gone from originals/. This is only its text.")
        return notice + code_html(mark.tested.answer)


def code_html(code: str) -> str:
    return f"<pre><code>{escape(shortened(code.strip(), MAX_LENGTH))}</code></pre>"


def _parts(folder: Path, upload: Upload, mark: Mark, lesson: Lesson | None) -> Iterator[str]:
    """The verdict, then the answer. Each kind of answer has its branch here."""
    answer = mark.tested.answer
    if mark.auto_score is not None or mark.tested.message:
        yield _verdict(mark)
    if mark.extra_credit:
        yield _notice("info", f"Formgrader adds {number(mark.extra_credit)} of extra credit.")
    if mark.marked_answer is None:
        yield from _own_cells(read_cells(read_original(folder, upload)), lesson)
    elif mark.task.written:
        cells = read_cells(read_original(folder, upload)) if "attachment:" in answer else []
        yield safe_html(answer, pasted_pictures(cells, answer))
    elif answer:
        yield code_html(answer)
    if mark.tested.output:
        yield '<p class="label">Its output, from a fresh run</p>'
        yield from (_output_html(kind, data) for kind, data in mark.tested.output)


def _output_html(kind: str, data: str) -> str:
    if kind == "image/png":
        return f'<img src="data:image/png;base64,{escape(data)}" alt="A figure that it drew">'
    return f"<pre><samp>{escape(data.rstrip())}</samp></pre>"


def _preview(folder: Path, upload: Upload) -> str:
    """A photo or a script in place of a notebook. Other files are for their own programs."""
    suffix = PurePosixPath(upload.filename).suffix.lower()
    if suffix not in (*_PICTURES, *_TEXTS) or not (folder / upload.original).is_file():
        return ""
    content = read_original(folder, upload)
    if suffix in _TEXTS:
        return code_html(content.decode("utf-8-sig", errors="replace"))
    uri = f"data:{_PICTURES[suffix]};base64,{b64encode(content).decode()}"
    return f'<img alt="The picture that was handed in" src="{uri}">'


def _verdict(mark: Mark) -> str:
    verdict, heading = mark.tested, as_words(mark.tested.status)
    if mark.auto_score is None:
        return _notice("wait", verdict.message)
    heading += f": {number(mark.auto_score)} of {number(mark.task.points)}"
    text = f"{verdict.advice}\n{verdict.message}"
    return _notice(_TONES.get(verdict.status, "bad"), text, heading)


def _notice(tone: str, text: str, heading: str = "") -> str:
    lead = f"<b>{escape(heading)}</b>" if heading else ""
    body = message_html(shortened(text.strip(), MAX_LENGTH))
    return f'<div class="notice {tone}">{lead}<div class="prose">{body}</div></div>'


def _own_cells(cells: Sequence[SavedCell], lesson: Lesson | None) -> Iterator[str]:
    """For an answer that was not found: it may be anywhere in what the student wrote."""
    released = {"", *(cell.source.strip() for cell in (lesson.cells if lesson else ()))}
    own = [cell for cell in cells if cell.source.strip() not in released and not cell.as_released]
    heading = "All that the student wrote" if own else "The student wrote nothing"
    yield f'<p class="label">{heading} in this notebook</p>'
    for cell in own[:_MAX_CELLS]:
        if cell.cell_type == "markdown":
            yield safe_html(cell.source, pasted_pictures([cell]))
        else:
            yield code_html(cell.source)
    if own[_MAX_CELLS:]:
        yield _notice("idle", f"The original has {len(own) - _MAX_CELLS:,} more cells.")
