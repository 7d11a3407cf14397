"""Point at a slip that no rule knows, by finding one small edit that makes the answer pass.

The student is told where to look, never what the edit was.
"""

import ast
from collections.abc import Callable, Iterator
from copy import copy
from itertools import islice
from typing import Any

from linreg_helpers.checking.attempt import attempt
from linreg_helpers.checking.exercise import Exercise
from linreg_helpers.checking.reading import source_of

_MAX_EDITS = 150
_CONFUSED_OPERATORS: dict[type, list[Any]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.MatMult, ast.Add],
    ast.Div: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
}
_COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq)
_CONFUSED_FUNCTIONS = [("sum", "mean", "max", "min"), ("std", "var"), ("ones", "zeros")]

Edit = tuple[ast.expr | ast.stmt, ast.AST, str]  # a node, its replacement, and the question to ask


def find_slip(exercise: Exercise, answer: Callable[..., Any]) -> str:
    """A question about the place of the slip, or nothing if no single edit mends the answer."""
    try:
        source = source_of(answer)
        function = ast.parse(source).body[0]
    except (IndexError, SyntaxError):
        return ""
    # An edit to a `while` loop could keep it from ending.
    if not isinstance(function, ast.FunctionDef) or "while " in source:
        return ""
    for node, replacement, question in islice(_edits(function), _MAX_EDITS):
        scope: dict[str, Any] = {}
        try:
            exec(_spliced(source, node, replacement), answer.__globals__, scope)
        except Exception:
            continue
        if all(attempt(scope[function.name], c, exercise.rtol).passed for c in exercise.cases):
            line = source.split("\n")[node.lineno - 1].strip()
            return f"One small change to your line `{line}` would pass this check. {question}"
    return ""


def _spliced(source: str, node: ast.expr | ast.stmt, replacement: ast.AST) -> str:
    lines = source.encode().split(b"\n")  # a node's columns count bytes
    last = (node.end_lineno or node.lineno) - 1
    text = ast.unparse(replacement)
    text = f"({text})" if isinstance(node, ast.expr) else text
    before, after = lines[node.lineno - 1][: node.col_offset], lines[last][node.end_col_offset :]
    lines[node.lineno - 1 : last + 1] = [before + text.encode() + after]
    return b"\n".join(lines).decode()


def _edits(function: ast.FunctionDef) -> Iterator[Edit]:
    """The most telling kinds first, and within a kind the innermost place first."""
    nodes = [node for statement in function.body for node in reversed([*ast.walk(statement)])]
    for kind in (_operators, _numbers, _calls, _brackets, _extra_parts):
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


def _changed(node: ast.AST, **fields: Any) -> ast.AST:
    vars(changed := copy(node)).update(fields)
    return changed


def _operators(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp | ast.AugAssign):
        question = f"Is the operation in `{ast.unparse(node)}` the right one?"
        for operator in _CONFUSED_OPERATORS.get(type(node.op), []):
            yield node, _changed(node, op=operator()), question
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub | ast.Div | ast.MatMult):
        question = f"Are the two sides of `{ast.unparse(node)}` in the right order?"
        yield node, _changed(node, left=node.right, right=node.left), question
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        for comparison in _COMPARISONS:
            question = f"Is `{ast.unparse(node)}` the right comparison?"
            yield node, _changed(node, ops=[comparison()]), question
    for inner in node.body if isinstance(node, ast.For) else ():
        if isinstance(inner, ast.Assign) and isinstance(target := inner.targets[0], ast.Name):
            question = f"Should each round replace `{target.id}`, or build on it?"
            yield inner, ast.AugAssign(target, ast.Add(), inner.value), question


def _numbers(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Constant) and isinstance(value := node.value, int | float):
        for other in dict.fromkeys((value - 1, value + 1, value * 2, value / 2)):
            yield node, ast.Constant(other), f"Is the number {value} right?"


def _calls(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Attribute):
        for group in _CONFUSED_FUNCTIONS:
            for other in group if node.attr in group else ():
                yield node, _changed(node, attr=other), f"Is `{node.attr}` the right function?"
        if node.attr == "T":
            yield node, node.value, f"Should `{ast.unparse(node.value)}` be transposed?"
    if isinstance(node, ast.Call) and len(node.args) == 1:
        yield node, node.args[0], f"Does `{ast.unparse(node.func)}` belong there?"
        if ast.unparse(node.func) == "range":
            for operator in (ast.Add(), ast.Sub()):
                end = ast.BinOp(node.args[0], operator, ast.Constant(1))
                yield node, _changed(node, args=[end]), "How many rounds should that loop make?"


def _brackets(node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.BinOp):
        return
    question = f"Does Python group `{ast.unparse(node)}` as you mean it? Check the brackets."
    # Never into an exponent: a tower of powers can take for ever.
    if isinstance(left := node.left, ast.BinOp) and not isinstance(left.op, ast.Pow):
        yield node, _changed(left, right=_changed(node, left=left.right)), question
    if isinstance(right := node.right, ast.BinOp):
        yield node, _changed(right, left=_changed(node, right=right.left)), question


def _extra_parts(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.UnaryOp):
        yield node, node.operand, f"Check the sign of `{ast.unparse(node)}`."
    if isinstance(node, ast.BinOp):
        for kept, dropped in ((node.left, node.right), (node.right, node.left)):
            question = f"Does `{ast.unparse(dropped)}` belong in `{ast.unparse(node)}`?"
            yield node, kept, question
