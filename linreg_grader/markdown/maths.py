"""One LaTeX formula as MathML, which browsers typeset with no script."""

import re
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, tostring

MAX_LENGTH = 2_000

# A few macros that call each other expand without bound.
_DEFINITION = re.compile(r"\\(?:def|(?:re)?new(?:command|environment)|DeclareMathOperator)")
# Environments that latex2mathml lacks, or numbers unasked.
_ALIGNED = re.compile(r"(\\(?:begin|end))\{(?:aligned|align|gather\*?|gathered)\}")
_EQUATION = re.compile(r"\\(?:begin|end)\{equation\*?\}")
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_UNKNOWN_COMMAND = re.compile(r"\\[a-zA-Z]")

_PARTS = {
    "mfrac": 2, "mover": 2, "mroot": 2, "msub": 2, "msubsup": 3, "msup": 2, "munder": 2,
    "munderover": 3,
}  # fmt: skip
_TAGS = {
    "math", "menclose", "mi", "mn", "mo", "mpadded", "mphantom", "mrow", "mspace", "msqrt",
    "mstyle", "mtable", "mtd", "mtext", "mtr", *_PARTS,
}  # fmt: skip
_ATTRIBUTES = {
    "accent", "columnalign", "display", "displaystyle", "fence", "form", "largeop",
    "linethickness", "mathvariant", "maxsize", "minsize", "movablelimits", "stretchy", "width",
}  # fmt: skip
# A word or a small length: a formula may not cover the page around it.
_MODEST_VALUE = re.compile(r"[a-z-]+|[0-3](?:\.\d+)?(?:e[mx]|p[tx])?")


@lru_cache(maxsize=1024)
def _convert(latex: str, display: bool) -> str:
    import nh3
    from latex2mathml.converter import convert_to_element

    latex = _ALIGNED.sub(r"\1{align*}", _EQUATION.sub("", latex))
    try:
        math = convert_to_element(latex, display="block" if display else "inline")
        if not all(map(_is_whole, math.iter())):
            return ""
        for element in math.iter():
            _tidy(element)
        # The library's own `convert` would let a `<` inside \text{} through as markup.
        mathml = tostring(math, encoding="unicode", short_empty_elements=False)
    except Exception:  # on bad input it raises IndexError and StopIteration as well as its own
        return ""
    return nh3.clean(mathml, tags=_TAGS, attributes={"*": _ATTRIBUTES})


def typeset(latex: str, *, display: bool) -> str:
    """The formula as a <math> element, or nothing if it is broken or too long."""
    if len(latex) > MAX_LENGTH or _DEFINITION.search(latex):
        return ""
    bare = _ESCAPE.sub("", latex)
    # A bare % starts a comment, which would hide the rest of the line from the marker.
    if bare.count("{") != bare.count("}") or "%" in bare:
        return ""
    return _convert(latex, display)


def _is_whole(element: Element) -> bool:
    if element.tag == "mi" and _UNKNOWN_COMMAND.match(element.text or ""):
        return False
    return len(element) == _PARTS.get(element.tag, len(element))


def _tidy(element: Element) -> None:
    element.text = unescape(element.text or "")
    element.attrib = {
        name: value for name, value in element.attrib.items() if _MODEST_VALUE.fullmatch(value)
    }
