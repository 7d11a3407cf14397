"""One partial derivative of the loss, written out term by term for data of any small size.

It is HTML rather than a picture: all of it is text, which changes with every move of a slider.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from linreg_helpers.plots.output import live_html
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import ORANGE, figure

# The first three rows and five columns are the case that lesson 02 works by hand.
_X = np.array(
    [
        [1, 2, 1, 4, 3, 2],
        [1, 3, 5, 2, 0, 1],
        [1, 4, 2, 0, 1, 3],
        [1, 1, 0, 2, 2, 1],
        [1, 2, 4, 3, 1, 0],
        [1, 5, 3, 1, 4, 2],
    ]
)
_Y = np.array([4, 11, 1, 6, 3, 5])
_W = np.array([1, 2, -1, 3, -2, 1])

# The text keeps the theme's colour, so the tint is translucent and suits light and dark.
_LIT = f"border:2px solid {ORANGE};border-radius:4px;background:{ORANGE}22;font-weight:bold"
_MATHS = "font-family:'STIX Two Text',Cambria,'Times New Roman',serif;font-size:17px"
_CELL = "padding:1px 10px;text-align:right;white-space:nowrap;max-width:none"


@figure
def partial_in_full() -> None:
    """∂J/∂wⱼ in symbols and in integers, with sliders for the size of X and for j."""
    live_html(
        "A table of the data, with column j of X boxed, and below it the partial derivative of J "
        "with respect to weight j, in symbols and then in numbers. It has one term for each "
        "example: the residual of that example times its boxed entry.",
        _view,
        [
            Slider("examples m", 1, len(_Y), 1, 3),
            Slider("columns n", 2, len(_W), 1, 5),
            Slider("weight j", 0, len(_W) - 1, 1, 2),
        ],
    )


def _view(m: int, n: int, asked_j: int) -> str:
    j = min(asked_j, n - 1)
    X, y, w = _X[:m, :n], _Y[:m], _W[:n]
    y_hat = X @ w
    r = y_hat - y
    missing = f"There is no column {asked_j}: with n = {n}, j stops at {j}. " if j < asked_j else ""
    heading = f"{missing}X is {m} × {n}. Column {j} is boxed, here and in every term."

    columns = [*(_symbol("x", k) for k in range(n)), *map(_symbol, "ŷyr")]
    rows = {f"example {i + 1}": [*X[i], y_hat[i], y[i], r[i]] for i in range(m)}
    table = _table(columns, {**rows, "weights w": list(w)}, j)

    examples, mean = range(1, m + 1), _fraction("1", str(m))
    terms = r * X[:, j]
    sums = [
        "<br>+ ".join(_term_in_full(i, n, j) for i in examples),
        " + ".join(f"{_symbol('r', example=i)} {_lit(_symbol('x', j, i))}" for i in examples),
        " + ".join(f"{_factor(a)} · {_lit(_signed(x))}" for a, x in zip(r, X[:, j], strict=True)),
        " + ".join(map(_factor, terms)),
    ]
    lines = [f"{mean}{_bracketed(text)}" for text in sums]
    lines[-1] += f"<span>= {_value(Fraction(int(terms.sum()), m))}</span>"
    derivative = _fraction(f"∂{_symbol('J')}", f"∂{_symbol('w', j)}")
    return f"<div>{heading}</div>{table}{_equation(derivative, lines)}"


def _term_in_full(i: int, n: int, j: int) -> str:
    features = [_symbol("x", k, i) for k in range(n)]
    features[j] = _lit(features[j])
    prediction = " + ".join(f"{_symbol('w', k)} {x}" for k, x in enumerate(features))
    return f"({prediction} − {_symbol('y', example=i)}) {features[j]}"


def _table(columns: Sequence[str], rows: dict[str, list[int]], j: int) -> str:
    """Column `j` is lit in every row but the last, which holds the weights."""
    *examples, (last, weights) = rows.items()

    def row(label: str, cells: Iterable[str], style: str = "") -> str:
        head = f'<th scope="row" style="{_CELL};font-weight:normal">{label}</th>'
        return f'<tr style="background:none;{style}">{head}{"".join(cells)}</tr>'

    def cells(values: Sequence[int], lit: int | None) -> Iterable[str]:
        for k, value in enumerate(values):
            text = _lit(_signed(value)) if k == lit else _signed(value)
            end_of_x = "border-right:1px solid" if k == len(weights) - 1 else ""
            yield f'<td style="{_CELL};{_MATHS};text-align:center;{end_of_x}">{text}</td>'

    style = f"{_CELL};{_MATHS};font-weight:normal;text-align:center"
    names = (f'<th scope="col" style="{style}">{name}</th>' for name in columns)
    return (
        '<table style="border-collapse:collapse;margin:.4em 0 1em;font-size:inherit">'
        + row("", names, "border-bottom:1px solid")
        + "".join(row(label, cells(values, j)) for label, values in examples)
        + row(last, cells(weights, None), "border-top:1px solid")
        + "</table>"
    )


def _equation(left_side: str, right_sides: Sequence[str]) -> str:
    lines = "".join(
        f"<div>{'' if place else left_side}</div>"
        f'<div style="display:flex;align-items:center;gap:.4em"><span>=</span>{right_side}</div>'
        for place, right_side in enumerate(right_sides)
    )
    grid = "display:grid;grid-template-columns:max-content max-content;align-items:center;gap:.4em"
    return f'<div style="{grid};{_MATHS}">{lines}</div>'


def _bracketed(html: str) -> str:
    """Square brackets that grow with what they hold."""
    bracket = "align-self:stretch;width:5px;border:1px solid"
    return (
        f'<span style="{bracket};border-right:0"></span>'
        f'<span style="text-align:right;line-height:2">{html}</span>'
        f'<span style="{bracket};border-left:0"></span>'
    )


def _symbol(letter: str, index: int | None = None, example: int | None = None) -> str:
    if example is None:
        return f"<i>{letter}</i>" + ("" if index is None else f"<sub>{index}</sub>")
    if index is None:
        return f"<i>{letter}</i><sup>({example})</sup>"
    scripts = "font-size:70%;line-height:1;text-align:left;margin-left:1px"
    return f"<i>{letter}</i>{_stacked(f'({example})', str(index), scripts)}"


def _fraction(top: str, bottom: str) -> str:
    return _stacked(
        top, bottom, "line-height:1.25;text-align:center;margin:0 3px", "border-top:1px solid"
    )


def _stacked(top: str, bottom: str, style: str, bottom_style: str = "") -> str:
    return (
        f'<span style="display:inline-grid;vertical-align:middle;{style}">'
        f'<span>{top}</span><span style="{bottom_style}">{bottom}</span></span>'
    )


def _lit(html: str) -> str:
    box = f"{_LIT};display:inline-block;line-height:1.3;padding:0 3px"
    return f'<b style="{box}">{html}</b>'


def _value(value: Fraction) -> str:
    if value.denominator == 1:
        return _signed(value.numerator)
    return ("−" if value < 0 else "") + _fraction(str(abs(value.numerator)), str(value.denominator))


def _factor(number: int) -> str:
    return f"({_signed(number)})" if number < 0 else str(number)


def _signed(number: int) -> str:
    return str(number).replace("-", "−")
