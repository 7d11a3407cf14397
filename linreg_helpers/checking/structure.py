"""Edits for an answer that has the right parts, with one of them in the wrong place."""

import ast
import re
from collections.abc import Iterator
from copy import copy
from itertools import pairwise

from linreg_helpers.checking.answer_code import AnswerCode
from linreg_helpers.checking.edits import Edit, with_fields


def swaps(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Call | ast.Tuple):
        field = "args" if isinstance(node, ast.Call) else "elts"
        parts = getattr(node, field)
        for i, (first, second) in enumerate(pairwise(parts)):
            # Moving a number can mend by accident: `np.where(0, small, v)` just ignores the test.
            if isinstance(first, ast.Constant) or isinstance(second, ast.Constant):
                continue
            swapped = with_fields(node, **{field: [*parts[:i], second, first, *parts[i + 2 :]]})
            pair = f"`{ast.unparse(first)}` and `{ast.unparse(second)}`"
            yield node, swapped, f"are {pair} in the right order?"


def structural_edits(code: AnswerCode) -> Iterator[Edit]:
    """Move a line into or out of a loop, or put to use a value that is thrown away."""
    for block in (code.body, *(node.body for node in code.all(ast.For | ast.While | ast.If))):
        for i, statement in enumerate(block):
            yield from _reused_counters(statement)
            if isinstance(statement, ast.For | ast.While):
                yield from _moved_lines(block, i, statement)
            yield from _dropped_values(statement)
            yield from _unused_variables(code, statement)


def _reused_counters(node: ast.stmt) -> Iterator[Edit]:
    if isinstance(node, ast.For) and isinstance(node.target, ast.Name):
        advice = (
            f"Your loop `for {node.target.id} in ...` overwrites the `{node.target.id}` that you "
            "still need. Give the loop's variable another name."
        )
        yield node.target, ast.Name("_"), advice


def _moved_lines(block: list[ast.stmt], i: int, loop: ast.For | ast.While) -> Iterator[Edit]:
    whole = copy(block[0])
    whole.end_lineno, whole.end_col_offset = block[-1].end_lineno, block[-1].end_col_offset
    before, body, after = block[:i], loop.body, block[i + 1 :]
    inside = "is inside the loop, so it runs again in every round"
    moves = [(line, inside, [*before, line], _without(body, line), after) for line in body]
    moves.append((body[-1], inside, before, body[:-1], [body[-1], *after]))
    for line in before:
        place = "is above the loop, so it runs only once"
        moves.append((line, place, _without(before, line), [line, *body], after))
        moves.append((line, place, before, [*body, line], after))
    for line in after[:1]:
        place = "is not indented under the loop, so it runs only once the loop is over"
        moves.append((line, place, before, [*body, line], after[1:]))
    for line, place, above, within, below in moves:
        if within and isinstance(line, ast.Assign | ast.AugAssign | ast.Expr):
            moved = ast.Module([*above, with_fields(loop, body=within), *below], [])
            yield whole, moved, f"Your line `{ast.unparse(line)}` {place}."


def _without(block: list[ast.stmt], line: ast.stmt) -> list[ast.stmt]:
    return [other for other in block if other is not line]


def _dropped_values(node: ast.stmt) -> Iterator[Edit]:
    if isinstance(node, ast.Expr) and not ast.unparse(node).startswith("print("):
        text = ast.unparse(node)
        advice = f"Your line `{text}` works out a value, but nothing stores or returns it."
        for name in (name for name in ast.walk(node) if isinstance(name, ast.Name)):
            yield node, ast.parse(f"{name.id} = {text}"), advice
        yield node, ast.Return(node.value), advice


def _unused_variables(code: AnswerCode, node: ast.stmt) -> Iterator[Edit]:
    name = getattr(node.targets[0], "id", "") if isinstance(node, ast.Assign) else ""
    if name and name not in code.loaded and isinstance(last := code.body[-1], ast.Return):
        text = ast.unparse(last)
        for word in dict.fromkeys(re.findall(r"(?<![.\w])\w+", text)[1:]):
            # As a name, the text is parsed only when the edit is tried, where it may fail.
            edited = ast.Name(re.sub(rf"(?<![.\w]){word}\b", name, text))
            yield last, edited, f"You work out `{name}`, but never use it."
