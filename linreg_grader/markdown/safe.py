"""Markdown that a student or a marker wrote, as HTML that loads and runs nothing."""

import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from html import escape
from urllib.parse import unquote

from linreg_grader.markdown.maths import typeset
from linreg_helpers.notebook.saved import SavedCell

MAX_LENGTH = 20_000

_TAGS = {
    "blockquote", "br", "code", "del", "em", "hr", "li", "ol", "p", "pre", "strong", "table",
    "tbody", "td", "th", "thead", "tr", "ul",
}  # fmt: skip

# As in Jupyter, formulas come out before Markdown can read their `*`, `_` and `-`. Code and
# escapes are matched only to be passed over.
_FORMULA = re.compile(
    r"""
      ^[ ]{0,3}(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+).*?(?:\n[ ]{0,3}(?P=fence)[`~]*|\Z)
    | (?P<ticks>`++)(?:[^`\n]++|\n(?!\n)|(?!(?P=ticks)(?!`))`++)*+(?P=ticks)
    | `++
    | \$\$(?P<display>(?:[^$\\]|\\.|\$(?!\$))++)\$\$
    | \$(?P<inline>(?:[^$\\\n]|\\.|\n(?!\n))++)\$(?!\d)
    | (?P<environment>\\begin\{(?P<name>[a-zA-Z]{1,20}\*?)\}.{0,2000}?\\end\{(?P=name)\})
    | \\.
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# A formula's place is held by a plain word, which no text can guess.
_KEY = f"x{secrets.token_hex(8)}x"
_PLACE = re.compile(f"{_KEY}([0-9]+)x")
_PICTURE_PLACE = re.compile(f"{_KEY}p([0-9]+)x")
_PICTURE = re.compile(
    r"""!\[[^\]\n]{0,200}\]\(<?attachment:([^)>\n]{1,200})>?\)"""
    r"""|<img [^<>]{0,200}?src=["']attachment:([^"'<>]{1,200})["'][^<>]{0,200}>"""
)
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")  # SVG can hold scripts
_CODE_OR_PLACE = re.compile(f"<code>.*?</code>|{_PLACE.pattern}", re.DOTALL)
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")

# A blank line would end the HTML block; nbconvert looks for the rest even inside one.
_AS_REFERENCES = {ord(character): f"&#{ord(character)};" for character in "\n\r$\\["}


def pasted_pictures(cells: Iterable[SavedCell], answer: str | None = None) -> dict[str, str]:
    """Each picture in the cells that `answer` is made of, as a data URI by its name."""
    return {
        name: f"data:{kind};base64,{data}"
        for cell in cells
        if "attachments" in cell.extras
        for name, bundle in cell.extras["attachments"].items()
        if answer is None
        or any(name in unquote(line) and line.strip() in answer for line in cell.source.split("\n"))
        for kind in _PICTURE_TYPES
        if isinstance(bundle, dict) and isinstance(text := bundle.get(kind), str)
        if re.fullmatch(r"[A-Za-z0-9+/=]+", data := "".join(text.split()))
    }


def safe_html(markdown: str, pictures: Mapping[str, str] | None = None) -> str:
    """Render Markdown, with its maths as MathML and its `pasted_pictures`.

    Raw HTML, links and all other images show as text.
    """
    import nh3

    formulas: list[re.Match[str]] = []

    def take_out(match: re.Match[str]) -> str:
        if not _latex(match):
            return match[0]
        formulas.append(match)
        return f"{_KEY}{len(formulas) - 1}x"

    def source(place: re.Match[str]) -> str:
        return escape(formulas[int(place[1])][0])

    def put_back(place: re.Match[str]) -> str:
        if place[1] is None:
            return _PLACE.sub(source, place[0])
        formula = formulas[int(place[1])]
        mathml = typeset(_latex(formula), display=not formula["inline"])
        return mathml or f"<code>{source(place)}</code>"

    unshown = dict(pictures or {})
    shown: list[str] = []

    def take_out_picture(match: re.Match[str]) -> str:
        # Each is shown once, or a short answer could make a huge page.
        if (uri := unshown.pop(unquote(match[1] or match[2]), None)) is None:
            return match[0]
        shown.append(f'<img alt="A picture pasted into the answer" src="{uri}">')
        return f"{_KEY}p{len(shown) - 1}x"

    text = _NOT_TEXT.sub("\ufffd", markdown[:MAX_LENGTH]).replace("\r\n", "\n")
    text = _PICTURE.sub(take_out_picture, text)
    try:
        html = _renderer()(_FORMULA.sub(take_out, text))
    except RecursionError:
        html = f"<pre><code>{escape(text)}</code></pre>"
    html = nh3.clean(html, tags=_TAGS, attributes={"*": set(), "ol": {"start"}})
    html = _CODE_OR_PLACE.sub(put_back, html).strip()
    html = _PICTURE_PLACE.sub(lambda place: shown[int(place[1])], html)
    if len(markdown) > MAX_LENGTH:
        html += (
            f"<p><em>Cut here: only the first {MAX_LENGTH:,} of {len(markdown):,} characters"
            " are shown.</em></p>"
        )
    return html


def inert_markdown(markdown: str, pictures: Mapping[str, str] | None = None) -> str:
    """`safe_html` as a Markdown cell's source that nbconvert and MathJax leave as it is."""
    html = safe_html(markdown, pictures).translate(_AS_REFERENCES)
    html = html.replace("<img ", '<img style="max-width:100%" ')
    # nbgrader's templates would delete a `files/` that follows `src=`, even in plain text.
    html = html.replace("files/", "files&#47;")
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def _latex(match: re.Match[str]) -> str:
    return match["display"] or match["inline"] or match["environment"] or ""


@cache
def _renderer() -> Callable[[str], str]:
    import mistune

    class TextOnly(mistune.HTMLRenderer):
        def link(self, text: str, url: str, title: str | None = None) -> str:
            return text if text == escape(url) else f"{text} ({escape(url)})"

        def image(self, text: str, url: str, title: str | None = None) -> str:
            return f"<em>[image not shown{': ' if text else ''}{text}]</em>"

        def heading(self, text: str, level: int, **attrs: object) -> str:
            # An answer's headings are no part of the page's outline.
            return f"<p><strong>{text}</strong></p>\n"

    markdown = mistune.create_markdown(
        renderer=TextOnly(escape=True), plugins=["strikethrough", "table"]
    )
    # Without these rules a tag is ordinary text, and `[1]: a note` is not swallowed.
    for rule in ("raw_html", "ref_link"):
        for rules in (
            markdown.block.rules,
            markdown.block.list_rules,
            markdown.block.block_quote_rules,
        ):
            rules.remove(rule)
    return lambda text: str(markdown(text))
