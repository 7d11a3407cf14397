"""What can be told from an answer's source. It words advice, and never decides a verdict."""

import ast
import inspect
import linecache
import textwrap
import tokenize
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Reading:
    unused_positions: Sequence[int] = ()
    notebook_data: Sequence[str] = ()  # variables read from outside the function
    notebook_functions: Sequence[str] = ()
    returns_in_loop: bool = False
    floor_divides: bool = False
    has_own_code: bool = False  # more than a docstring and a `raise`


def source_of(answer: Callable[..., Any]) -> str:
    """Empty if it is not known. `inspect.getsource` would first search every loaded module."""
    code = getattr(inspect.unwrap(answer), "__code__", None)
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :] if code else []
    return textwrap.dedent("".join(inspect.getblock(lines))) if lines else ""


def read(answer: Callable[..., Any]) -> Reading:
    try:
        tree = ast.parse(source_of(answer))
        parameters = list(inspect.signature(answer).parameters)
        namespace = answer.__globals__
    except (TypeError, ValueError, SyntaxError, AttributeError, tokenize.TokenError):
        return Reading()
    if not tree.body:
        return Reading()
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    loaded = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    loaded |= {ast.unparse(node.target) for node in nodes if isinstance(node, ast.AugAssign)}
    outside = {name: namespace[name] for name in sorted(loaded - local) if name in namespace}
    return Reading(
        unused_positions=[i for i, name in enumerate(parameters) if name not in loaded],
        notebook_data=[name for name, value in outside.items() if _is_data(name, value)],
        notebook_functions=[
            name
            for name, value in outside.items()
            if getattr(value, "__globals__", None) is namespace and value is not answer
        ],
        returns_in_loop=any(
            isinstance(statement, ast.Return)
            for node in nodes
            if isinstance(node, ast.For | ast.While)
            for statement in node.body
        ),
        floor_divides=any(isinstance(node, ast.FloorDiv) for node in nodes),
        has_own_code=any(isinstance(node, ast.Return | ast.Assign) for node in nodes),
    )


def _is_data(name: str, value: object) -> bool:
    is_constant = name.isupper() and isinstance(value, int | float)
    return not is_constant and isinstance(value, np.ndarray | np.number | list | int | float)
