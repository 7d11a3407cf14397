import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from nbconvert.filters import markdown2html, strip_files_prefix

from linreg_grader.markdown.safe import MAX_LENGTH, inert_markdown, safe_html
from tests.made_up import parsed, words

PIECES = [
    "<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "</div>", "<!--", "<math>",
    "[a](javascript:alert(1))", "![a](x.png)", "<code>", "</code>", "$", "$$", "`", "```", "\\",
    r"\text{", r"\href{javascript:x}", r"\style{position:fixed}", r"\begin{a}", r"\end{a}", "{",
    "}", "x^2", "\n", "\n\n", "\r", "    ", "- ", "> ", "# ", "*", "src=files/", "[a](files/b)",
    "&#36;", "&lt;", "&#13;", "\x00", "\ud800", "é",
]  # fmt: skip
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def test_markdown_and_maths_are_typeset():
    page = parsed(safe_html("It is **convex**: $a*b*c$ and\n$$\n\\frac{1}{m}\n- x\n$$"))
    assert page.strong.text == "convex"
    assert [(math["display"], math.text) for math in page("math")] == [
        ("inline", "a*b*c"),
        ("block", "1m−x"),
    ]
    assert page.mfrac and not page.em and not page.li


def test_a_derivation_keeps_its_rows():
    page = parsed(safe_html(r"\begin{aligned} a &= b \\ &= c \end{aligned}"))
    assert [row.text for row in page("mtr")] == ["a=b", "=c"]


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("`$a` and `$b`", "$a and $b"),
        ("```\n$a$\n```", "$a$"),
        ("    $a$", "$a$"),
        (r"\$a and \$b", "$a and $b"),
        ("from $5 to $6", "from $5 to $6"),
        ("<b>bold</b>", "<b>bold</b>"),
        ("<script>\nalert(1)\n</script>", "<script> alert(1) </script>"),
        ("[1]: Longley", "[1]: Longley"),
        ("[notes](https://example.org/a)", "notes (https://example.org/a)"),
        ("![my plot](attachment:a.png)", "[image not shown: my plot]"),
    ],
)
def test_shown_as_text(markdown, shown):
    html = safe_html(markdown)
    assert " ".join(parsed(html).text.split()) == shown
    assert not parsed(html)(["math", "b", "script", "a", "img"])


@pytest.mark.parametrize(
    "formula",
    [
        r"$\frac{1}$",
        r"$\frac{1}{m$",
        r"$\fraq{1}{m}$",
        "$x^$",
        r"$\left( x$",
        "$50% of it$",
        r"$\def\a{\a\a}\a$",
        pytest.param("$" + "x+" * 2000 + "$", id="too long"),
    ],
)
def test_broken_latex_shows_as_its_source(formula):
    assert words(safe_html(f"So {formula}."), "code") == formula


def test_markup_inside_a_formula_is_text():
    assert words(safe_html(r"$\text{<b>x</b>} a<b$"), "math") == "<b>x</b>a<b"


def test_a_formula_cannot_cover_the_page():
    spaces = parsed(safe_html(r"$a \quad b \hspace{-900em} c \hspace{900em} d$"))("mspace")
    assert [space.get("width") for space in spaces] == ["1em", None, None]


def test_a_long_text_is_cut_and_says_so():
    html = safe_html("z" * 1_000_000)
    assert html.count("z") == MAX_LENGTH
    assert "first 20,000 of 1,000,000 characters" in html
    assert "Cut here" not in safe_html("z" * MAX_LENGTH)


@pytest.mark.parametrize("unit", ["> ", "- ", "[", "*a ", "`", "${", r"\begin{a}"])
def test_deep_nesting_keeps_the_text(unit):
    assert "the end" in safe_html(unit * 2000 + "a\n\nthe end")


@seeded
@given(texts)
def test_nothing_can_load_or_run(text):
    for tag in parsed(safe_html(text))(True):
        assert tag.name not in {"script", "img", "a", "div", "style"}
        assert not {"href", "src", "style", "onerror", "class"} & set(tag.attrs)


@seeded
@given(texts)
@example("```\na\n\n\n$$b$$\n```\n\n\\$c\\$ src=files/d `[e](files/f)`")
def test_inert_markdown_survives_nbconvert_and_shows_the_same(text):
    inert = inert_markdown(text)
    assert strip_files_prefix(markdown2html(inert)).strip() == inert
    block = parsed(inert).div
    assert block["class"] == ["tex2jax_ignore", "mathjax_ignore"]
    assert block.decode_contents() == parsed(safe_html(text)).decode()


def test_importing_loads_no_heavy_library():
    code = (
        "import sys, linreg_grader.markdown.safe;"
        "print({'mistune', 'latex2mathml', 'nh3', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
