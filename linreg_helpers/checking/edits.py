"""Small edits of an answer's maths: another operator, number, function, grouping or variable."""

import ast
from collections.abc import Iterator
from copy import copy
from typing import Any, TypeVar

_Node = TypeVar("_Node", bound=ast.AST)
Edit = tuple[ast.expr | ast.stmt, ast.AST, str]  # a node, its replacement, and what to say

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


def with_fields(node: _Node, **fields: Any) -> _Node:
    vars(edited := copy(node)).update(fields)
    return edited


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
            yield node, with_fields(node, op=operator()), question
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub | ast.Div | ast.MatMult):
        question = f"Are the two sides of `{ast.unparse(node)}` in the right order?"
        yield node, with_fields(node, left=node.right, right=node.left), question
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        for comparison in _COMPARISONS:
            question = f"Is `{ast.unparse(node)}` the right comparison?"
            yield node, with_fields(node, ops=[comparison()]), question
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
                yield node, with_fields(node, attr=other), f"Is `{node.attr}` the right function?"
        if node.attr == "T":
            yield node, node.value, f"Should `{ast.unparse(node.value)}` be transposed?"
    if isinstance(node, ast.Call) and len(node.args) == 1:
        yield node, node.args[0], f"Does `{ast.unparse(node.func)}` belong there?"
        if ast.unparse(node.func) == "range":
            for operator in (ast.Add(), ast.Sub()):
                end = ast.BinOp(node.args[0], operator, ast.Constant(1))
                yield node, with_fields(node, args=[end]), "How many rounds should that loop make?"


def _brackets(node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.BinOp):
        return
    question = f"Does Python group `{ast.unparse(node)}` as you mean it? Check the brackets."
    # Never into an exponent: a tower of powers can take for ever.
    if isinstance(left := node.left, ast.BinOp) and not isinstance(left.op, ast.Pow):
        yield node, with_fields(left, right=with_fields(node, left=left.right)), question
    if isinstance(right := node.right, ast.BinOp):
        yield node, with_fields(right, left=with_fields(node, right=right.left)), question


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
