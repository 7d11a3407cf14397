"""Edits for an answer that misuses Python or NumPy, whatever its maths."""

import ast
from collections.abc import Iterator
from typing import TypeGuard

from linreg_helpers.checking.edits import Edit, with_fields


def stray_columns(node: ast.AST) -> Iterator[Edit]:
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
        yield node, with_fields(node, args=[ast.List(node.args)]), advice


def _loose_shape(node: ast.AST) -> Iterator[Edit]:
    if _calls_one_of(node, "ones zeros empty") and len(node.args) > 1:
        advice = (
            f"`{ast.unparse(node.func)}` takes the whole shape as one argument, so a 2-D shape "
            "needs a second pair of brackets."
        )
        yield node, with_fields(node, args=[ast.Tuple(node.args)]), advice


def _lengths(node: ast.AST) -> Iterator[Edit]:
    if _calls_one_of(node, "ones zeros empty range") and len(node.args) == 1:
        advice = (
            f"`{ast.unparse(node)}` is given an array where it needs a count: `len` is missing."
        )
        yield node, with_fields(node, args=[ast.Call(ast.Name("len"), node.args, [])]), advice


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
MISUSES = [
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
