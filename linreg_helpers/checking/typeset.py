"""A student's line of a derivation as LaTeX, made by running it on symbols."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import sympy

from linreg_helpers.checking.calls import quietly
from linreg_helpers.checking.exercise import Line

_MAX_LENGTH = 600
_TIMES = "×"


def typeset(line: Line, answer: Callable[..., Any]) -> str:
    """Empty if the answer does not work on symbols, as a right one need not."""
    args = [
        sympy.Symbol(name) if isinstance(name, str) else np.array([*map(sympy.Symbol, name)])
        for name in line.symbols
    ]
    try:
        # Unevaluated, so that the terms stay as the student wrote them.
        with quietly(), sympy.evaluate(False):
            result = answer(*args)
            entries = [_latex(entry) for entry in np.ravel(result)]
    except (Exception, SystemExit):
        return ""
    rows = r" \\ ".join(entries)
    right_side = rows if np.ndim(result) == 0 else rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"
    return f"{line.left_side} = {right_side}" if len(right_side) <= _MAX_LENGTH else ""


def _latex(entry: Any) -> str:
    expression = _tidied(sympy.sympify(entry, strict=True))
    latex = sympy.latex(expression, order="none", mul_symbol=_TIMES)
    # Factors stand side by side, but w 2 would read as one name and 3 ½ as one number.
    latex = re.sub(rf"{_TIMES}(?=\d|\\frac{{\d)|(?<=\d){_TIMES}(?=\\frac)", r" \\cdot ", latex)
    return latex.replace(_TIMES, " ")


def _tidied(expression: Any) -> Any:
    """With 0.5 as ½, and without the brackets that Python puts around `a + b` in `a + b + c`."""
    if expression.is_Float:
        with sympy.evaluate(True):
            return sympy.Rational(expression).limit_denominator(10_000)
    parts = [_tidied(part) for part in expression.args]
    if expression.is_Add:
        parts = [term for part in parts for term in sympy.Add.make_args(part) if term != 0]
    return expression.func(*parts) if parts else expression


# SymPy loads much of itself on first use. Pay for that on import, not in the first check.
typeset(Line("", ("a", "b")), lambda a, b: 0.5 * (a * b - 1) ** 2)
