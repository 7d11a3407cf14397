"""Markdown that a student or a marker wrote, as HTML that loads and runs nothing."""

import re
import secrets
from collections.abc import Callable
from functools import cache
from html import escape

from linreg_grader.publish.pages.maths import typeset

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
_CODE_OR_PLACE = re.compile(f"<code>.*?</code>|{_PLACE.pattern}", re.DOTALL)
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")

# A blank line would end the HTML block; nbconvert looks for the rest even inside one.
_AS_REFERENCES = {ord(character): f"&#{ord(character)};" for character in "\n\r$\\["}


def safe_html(markdown: str) -> str:
    """Render Markdown, with its maths as MathML. Raw HTML, links and images show as text."""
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

    text = _NOT_TEXT.sub("\ufffd", markdown[:MAX_LENGTH]).replace("\r\n", "\n")
    try:
        html = _renderer()(_FORMULA.sub(take_out, text))
    except RecursionError:
        html = f"<pre><code>{escape(text)}</code></pre>"
    html = nh3.clean(html, tags=_TAGS, attributes={"*": set(), "ol": {"start"}})
    html = _CODE_OR_PLACE.sub(put_back, html).strip()
    if len(markdown) > MAX_LENGTH:
        html += (
            f"<p><em>Cut here: only the first {MAX_LENGTH:,} of {len(markdown):,} characters"
            " are shown.</em></p>"
        )
    return html


def inert_markdown(markdown: str) -> str:
    """`safe_html` as a Markdown cell's source that nbconvert and MathJax leave as it is."""
    html = safe_html(markdown).translate(_AS_REFERENCES)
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
