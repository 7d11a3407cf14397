"""Tell a student's prose from their scratch work, and from what an editor has added."""

import ast
import re
from collections.abc import Container
from unicodedata import east_asian_width

from linreg_helpers.notebook.matching import statements
from linreg_helpers.notebook.saved import SavedCell

_EDITORS = r"https://(?:www\.)?(?:deepnote\.com|colab\.research\.google\.com|kaggle\.com)"
# A linked logo, such as "Created in Deepnote" or "Open in Colab", in HTML or in Markdown.
_BADGE = re.compile(
    rf"<a\s[^<>]{{0,300}}{_EDITORS}[^<>]{{0,500}}>\s*<img\s[^<>]*>(?s:.{{0,300}}?)</a>"
    rf"|\[!\[[^\[\]]{{0,80}}\]\([^()]{{0,300}}\)\]\({_EDITORS}[^()]{{0,500}}\)"
)
_WORD = re.compile(r"\b[^\W\d_]{2,}\b")
_TWO_WORDS = re.compile(r"\b[^\W\d_]+,? [^\W\d_]+\b")
_SENTENCE_WORDS = 5  # a shorter comment with no full stop is a note to oneself
_REMINDER = re.compile(r"\W*(todo|fixme|your code here)\b", re.I)


def prose_in(cell: SavedCell, variables: Container[str]) -> str:
    """The cell's text, if it could be a written answer. `variables` are the notebook's names."""
    if cell.cell_type != "code":
        return _BADGE.sub("", cell.source)
    # A new cell is a code cell, and students type sentences or comments into it.
    lines = [line.strip() for line in cell.source.split("\n")]
    comments = "\n".join(line.lstrip("# ") for line in lines if line.startswith("#"))
    if any(line and not line.startswith("#") for line in lines):
        is_prose = _reads_as_words(cell.source, variables)
    else:
        is_prose = _reads_as_words(comments, variables) and _is_sentence(comments)
    return cell.source if is_prose else ""


def _reads_as_words(text: str, variables: Container[str]) -> bool:
    if (body := statements(text)) is None:
        is_broken_code = re.search(r"[(\[=]", text) and not _TWO_WORDS.search(text)
        if is_broken_code or text.lstrip().startswith(("%", "!")):
            return False
        return bool(_WORD.search(text))
    # "Signs cancel" is not Python, but "outliers" is, and so is any sentence in Chinese.
    if not all(isinstance(node, ast.Expr) and _does_nothing(node.value) for node in body):
        return False
    nodes = [node for statement in body for node in ast.walk(statement)]
    words = [n.id for n in nodes if isinstance(n, ast.Name) and n.id not in variables]
    words += [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    return any(_WORD.search(word) for word in words if word != "print")


def _does_nothing(value: ast.expr) -> bool:
    if isinstance(value, ast.Call):
        is_print = isinstance(value.func, ast.Name) and value.func.id == "print"
        return is_print and all(isinstance(argument, ast.Constant) for argument in value.args)
    return not any(isinstance(n, ast.Call | ast.Attribute | ast.Subscript) for n in ast.walk(value))


def _is_sentence(text: str) -> bool:
    if _REMINDER.match(text):
        return False
    # Chinese and Japanese have no spaces, so each wide character counts as a word.
    words = len(text.split()) + sum(east_asian_width(character) == "W" for character in text)
    return words >= _SENTENCE_WORDS or text.rstrip().endswith((".", "。"))
