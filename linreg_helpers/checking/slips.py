"""Find one small edit that mends an answer. That it does is the evidence for its advice.

For a slip in the maths, the student is told where to look, never what the edit was.
"""

import ast
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeGuard

import numpy as np

from linreg_helpers.checking.attempt import Attempt, Printed, call, quietly, solves_all
from linreg_helpers.checking.common_code import Cause
from linreg_helpers.checking.exercise import Case, Exercise
from linreg_helpers.checking.reading import Edit, Reading, changed
from linreg_helpers.checking.structure import structural_edits, swaps
from linreg_helpers.timeout import TookTooLong, line_limit

# Counts, so that every machine finds the same cause. The clock stops only a slow answer.
_MAX_EDITS = 150
_SECONDS = 1.0
_MAX_CHANGE = 100  # to a number, which may be an exponent or a size
# An edit can make a loop endless.
_LINES_FOR_EXAMPLES, _LINES_FOR_ALL = 2_000, 60_000
_CONFUSED_OPERATORS: dict[type, list[Any]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.MatMult, ast.Add],
    ast.Div: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult, ast.Add],
}
_COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq)
_CONFUSED_FUNCTIONS = [("sum", "mean", "max", "min"), ("std", "var"), ("ones", "zeros")]


class Search:
    """All its searches share one budget of time, and find nothing once it is spent."""

    def __init__(self, exercise: Exercise, code: Reading, seconds_per_try: float) -> None:
        self._exercise, self._code = exercise, code
        self._deadline = time.perf_counter() + _SECONDS - 2 * seconds_per_try

    def slip(self) -> str:
        """A question about the place of the slip, or nothing."""
        return self._pointer(small_edits(self._code.function))

    def mistyped_number(self) -> str:
        return self._pointer(self._each(self._fitted_numbers))

    def _pointer(self, edits: Iterable[Edit]) -> str:
        for node, _, question in self._mends(edits, self._passes):
            if isinstance(node, ast.Constant):
                others = self._mends(self._each(self._fitted_numbers), self._passes)
                if any(other is not node for other, _, _ in others):
                    # One number can make up for another, so nothing shows which is wrong.
                    return "Changing just one number would pass this check. Check each of yours."
            line = self._line(node)
            return f"One small change to your line `{line}` would pass this check. {question}"
        return ""

    def misplaced(self) -> str:
        """What is in the wrong place, if moving it mends the answer."""
        for node, _, question in self._mends(self._each(swaps), self._passes):
            return f"In your line `{self._line(node)}`, {question}"
        mends = self._mends(structural_edits(self._code), self._passes)
        return next((advice for _, _, advice in mends), "")

    def is_stand_in(self, name: str) -> bool:
        """Whether the answer is right once the global `name` is an argument or its size."""
        edits = (
            (first, ast.Module([*ast.parse(f"{name} = {form}").body, first], []), "")
            for first in self._code.body[:1]
            for parameter in self._code.parameters
            for form in (parameter, f"len({parameter})", f"{parameter}.shape[1]")
        )
        return any(self._mends(edits, self._passes))

    def _line(self, node: ast.expr | ast.stmt) -> str:
        return self._code.source.split("\n")[node.lineno - 1].strip()

    def _fitted_numbers(self, node: ast.AST) -> Iterator[Edit]:
        """Solve for the whole number that gives the first example's result.

        The error is taken as a parabola in that number, as it is in a loss or a derivative.
        """
        if not isinstance(node, ast.Constant) or type(value := node.value) is not int:
            return
        case, errors = self._exercise.examples[0], []

        def measure(edited: Callable[..., Any]) -> bool:
            with line_limit(self._code.namespace, _LINES_FOR_EXAMPLES):
                errors.append(np.sum(np.subtract(call(edited, case.args).value, case.expected)))
            return bool(np.isfinite(errors[-1]) and np.isrealobj(errors[-1]))

        probes = ((node, ast.Constant(value + change), "") for change in (-1, 0, 1))
        if len([*self._mends(probes, measure)]) == 3:
            below, at, above = errors
            roots = np.roots([(above + below) / 2 - at, (above - below) / 2, at]).real
            for change in {round(root) for root in roots if abs(root) < _MAX_CHANGE} - {0}:
                yield node, ast.Constant(value + change), f"Is the number {value} right?"

    def stray_column(self) -> Cause | None:
        found = next(self._mends(self._each(_columns), self._passes), None)
        return found and ("column_minus_row", found[2])

    def misused_python(self, tried: Attempt) -> Cause | None:
        """An edit that lets the answer return a value where it gave none, right or wrong."""

        def returns(edited: Callable[..., Any]) -> bool:
            with line_limit(self._code.namespace, _LINES_FOR_EXAMPLES):
                return call(edited, tried.case.args).value is not None

        for id, error, kind in _MISUSES:
            if re.search(error, str(tried.raised)):
                for _, _, advice in self._mends(self._each(kind), returns):
                    return id, advice
        return None

    def _passes(self, edited: Callable[..., Any]) -> bool:
        return self._solves(edited, self._exercise.examples, _LINES_FOR_EXAMPLES) and (
            self._solves(edited, self._exercise.cases, _LINES_FOR_ALL)
        )

    def _solves(self, edited: Callable[..., Any], cases: Sequence[Case], lines: int) -> bool:
        with line_limit(self._code.namespace, lines):
            return solves_all(edited, cases)

    def _each(self, kind: Callable[[ast.AST], Iterator[Edit]]) -> Iterator[Edit]:
        return (edit for node in self._code.nodes for edit in kind(node))

    def _mends(self, edits: Iterable[Edit], works: Callable[[Any], bool]) -> Iterator[Edit]:
        for edit in islice(edits, _MAX_EDITS):
            if time.perf_counter() > self._deadline:
                return
            scope: dict[str, Any] = {}
            try:
                with quietly(Printed(limit=0)):
                    exec(spliced(self._code.source, *edit[:2]), self._code.namespace, scope)
                    is_mended = works(scope[self._code.function.name])
            except (Exception, TookTooLong):
                continue
            if is_mended:
                yield edit


def spliced(source: str, node: ast.expr | ast.stmt, replacement: ast.AST) -> str:
    lines = source.encode().split(b"\n")  # a node's columns count bytes
    last = (node.end_lineno or node.lineno) - 1
    text = ast.unparse(replacement)
    text = f"({text})" if isinstance(node, ast.expr) else text
    before, after = lines[node.lineno - 1][: node.col_offset], lines[last][node.end_col_offset :]
    if isinstance(replacement, ast.Module):  # each of its statements needs the indentation
        text = text.replace("\n", "\n" + before.decode())
    lines[node.lineno - 1 : last + 1] = [before + text.encode() + after]
    return b"\n".join(lines).decode()


def small_edits(function: ast.FunctionDef) -> Iterator[Edit]:
    """The most telling kinds first, and within a kind the innermost place first."""
    nodes = [node for statement in function.body for node in reversed([*ast.walk(statement)])]
    for kind in (_operators, _numbers, _calls, _brackets, _extra_parts, _missing_squares):
        for node in nodes:
            yield from kind(node)
    names = [node for node in nodes if isinstance(node, ast.Name)]
    variables = [arg.arg for arg in function.args.args]
    variables += [name.id for name in names if isinstance(name.ctx, ast.Store)]
    # Not what a loop runs over, which could then grow as it is walked.
    walked = [node.iter for node in nodes if isinstance(node, ast.For)]
    for name in names:
        if isinstance(name.ctx, ast.Load) and name.id in variables and name not in walked:
            for other in dict.fromkeys(v for v in variables if v != name.id):
                yield name, ast.Name(other), f"Is `{name.id}` the variable that you mean there?"


def _operators(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp | ast.AugAssign):
        question = f"Is the operation in `{ast.unparse(node)}` the right one?"
        for operator in _CONFUSED_OPERATORS.get(type(node.op), []):
            yield node, changed(node, op=operator()), question
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub | ast.Div | ast.MatMult):
        question = f"Are the two sides of `{ast.unparse(node)}` in the right order?"
        yield node, changed(node, left=node.right, right=node.left), question
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        for comparison in _COMPARISONS:
            question = f"Is `{ast.unparse(node)}` the right comparison?"
            yield node, changed(node, ops=[comparison()]), question
    for inner in node.body if isinstance(node, ast.For) else ():
        if isinstance(inner, ast.Assign) and isinstance(target := inner.targets[0], ast.Name):
            question = f"Should each round replace `{target.id}`, or build on it?"
            yield inner, ast.AugAssign(target, ast.Add(), inner.value), question


def _numbers(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Constant) and isinstance(value := node.value, int | float):
        for other in dict.fromkeys((value - 1, value + 1, value * 2, value / 2, -value)):
            yield node, ast.Constant(other), f"Is the number {value} right?"


def _calls(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Attribute):
        for group in _CONFUSED_FUNCTIONS:
            for other in group if node.attr in group else ():
                yield node, changed(node, attr=other), f"Is `{node.attr}` the right function?"
        if node.attr == "T":
            yield node, node.value, f"Should `{ast.unparse(node.value)}` be transposed?"
    if isinstance(node, ast.Call) and len(node.args) == 1:
        yield node, node.args[0], f"Does `{ast.unparse(node.func)}` belong there?"
        if ast.unparse(node.func) == "range":
            for operator in (ast.Add(), ast.Sub()):
                end = ast.BinOp(node.args[0], operator, ast.Constant(1))
                yield node, changed(node, args=[end]), "How many rounds should that loop make?"


def _brackets(node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.BinOp):
        return
    question = f"Does Python group `{ast.unparse(node)}` as you mean it? Check the brackets."
    # Never into an exponent: a tower of powers can take for ever.
    if isinstance(left := node.left, ast.BinOp) and not isinstance(left.op, ast.Pow):
        yield node, changed(left, right=changed(node, left=left.right)), question
    if isinstance(right := node.right, ast.BinOp):
        yield node, changed(right, left=changed(node, right=right.left)), question


def _extra_parts(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.UnaryOp):
        yield node, node.operand, f"Check the sign of `{ast.unparse(node)}`."
    if isinstance(node, ast.BinOp):
        for kept, dropped in ((node.left, node.right), (node.right, node.left)):
            question = f"Does `{ast.unparse(dropped)}` belong in `{ast.unparse(node)}`?"
            yield node, kept, question


def _missing_squares(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        for term, other in ((node.left, node.right), (node.right, node.left)):
            if "** 2" in ast.unparse(other) and "**" not in (text := ast.unparse(term)):
                square = ast.BinOp(term, ast.Pow(), ast.Constant(2))
                yield term, square, f"Should `{text}` be squared too?"


def _columns(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "reshape":
        flat = getattr(node.func, "value", node)
    elif isinstance(node, ast.Subscript) and ast.unparse(node).endswith(("None]", "newaxis]")):
        flat = node.value
    else:
        return
    advice = (
        f"`{ast.unparse(node)}` makes a column, and where a column meets a flat array NumPy pairs "
        "every entry with every other. Leave it flat."
    )
    yield node, flat, advice


def _prints(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print":
        yield node, ast.Constant(None), f"It is only `{ast.unparse(node)}` that fails. Remove it."


def _guards(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.If) and ast.unparse(node.body[-1]) in ("return", "return None"):
        test = ast.unparse(node.test)
        advice = f"Your test `{test}` is true here, so the function ends with no result."
        yield node.test, ast.Constant(False), advice


def _loose_pieces(node: ast.AST) -> Iterator[Edit]:
    if _calls_one_of(node, "column_stack hstack vstack stack concatenate array"):
        advice = f"`{ast.unparse(node.func)}` takes all its pieces as one list, in square brackets."
        yield node, changed(node, args=[ast.List(node.args)]), advice


def _loose_shape(node: ast.AST) -> Iterator[Edit]:
    if _calls_one_of(node, "ones zeros empty") and len(node.args) > 1:
        advice = (
            f"`{ast.unparse(node.func)}` takes the whole shape as one argument, so a 2-D shape "
            "needs a second pair of brackets."
        )
        yield node, changed(node, args=[ast.Tuple(node.args)]), advice


def _lengths(node: ast.AST) -> Iterator[Edit]:
    if _calls_one_of(node, "ones zeros empty range") and len(node.args) == 1:
        advice = (
            f"`{ast.unparse(node)}` is given an array where it needs a count: `len` is missing."
        )
        yield node, changed(node, args=[ast.Call(ast.Name("len"), node.args, [])]), advice


def _values_as_indices(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.For) and isinstance(node.iter, ast.Name):
        array, index = node.iter.id, ast.unparse(node.target)
        advice = (
            f"`for {index} in {array}` gives the entries themselves, and you use them as "
            f"positions. The positions are `range(len({array}))`."
        )
        yield node.iter, ast.parse(f"range(len({array}))", mode="eval"), advice


def _square_calls(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
        advice = f"`{ast.unparse(node.value)}` is a function. Call it with round brackets."
        yield node, ast.Call(node.value, [node.slice], []), advice


def _packed_pairs(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Return) and _calls_one_of(node.value, "array"):
        advice = (
            "Parts of different shapes do not fit in one array. Return them with commas between."
        )
        if node.value.args and isinstance(node.value.args[0], ast.List | ast.Tuple):
            yield node.value, node.value.args[0], advice


def _products(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and len(node.args) == 1:
        advice = (
            f"`{node.func.id}` is not a function, so round brackets cannot follow it. A product "
            "needs its `*`, and an index needs square brackets."
        )
        yield node, ast.BinOp(node.func, ast.Mult(), node.args[0]), advice


def _calls_one_of(node: ast.AST | None, names: str) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in names.split()


# An id, a pattern for the error that the misuse raises ("None" for no error), and its edits.
_MISUSES = [
    ("print_fails", "Error", _prints),
    ("guard_fired", "^None", _guards),
    ("pieces_not_in_a_list", "^TypeError", _loose_pieces),
    ("shape_not_a_tuple", "^TypeError", _loose_shape),
    ("range_of_array", "^(Type|Value)Error", _lengths),
    ("values_as_indices", "^IndexError|indices must be", _values_as_indices),
    ("square_brackets_for_call", "not subscriptable", _square_calls),
    ("parts_in_one_array", "^ValueError", _packed_pairs),
    ("missing_operator", "not callable", _products),
]
