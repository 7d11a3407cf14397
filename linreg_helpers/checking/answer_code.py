"""An answer's source, and the notebook around it."""

import ast
import inspect
import linecache
import textwrap
import tokenize
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from types import CodeType
from typing import Any

_UNKNOWN = "def _(): pass"


class AnswerCode:
    """The parsed source of an answer. One with no source reads as an empty function."""

    def __init__(self, answer: Callable[..., Any]) -> None:
        self.answer = answer
        self.namespace: dict[str, Any] = getattr(answer, "__globals__", {})
        self.source, tree = _UNKNOWN, ast.parse(_UNKNOWN).body[0]
        with suppress(SyntaxError, IndexError, ValueError, tokenize.TokenError):
            found = ast.parse(source := _source_of(answer)).body[0]
            if isinstance(found, ast.FunctionDef):
                self.source, tree = source, found
        assert isinstance(tree, ast.FunctionDef)
        self.function = tree
        self.body = tree.body[bool(ast.get_docstring(tree)) :]
        self.nodes = [node for statement in self.body for node in ast.walk(statement)]
        self.parameters = [arg.arg for arg in tree.args.args]
        names = self.all(ast.Name)
        self.assigned = [name.id for name in names if not isinstance(name.ctx, ast.Load)]
        self.loaded = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        self.loaded |= {ast.unparse(node.target) for node in self.all(ast.AugAssign)}
        self.called = {getattr(node.func, "id", "") for node in self.all(ast.Call)}

    def all(self, kind: Any) -> list[Any]:
        return [node for node in self.nodes if isinstance(node, kind)]

    @cached_property
    def text(self) -> str:
        """The body with standard spacing, and without its docstring and comments."""
        return "\n".join(map(ast.unparse, self.body))

    @cached_property
    def globals_read(self) -> dict[str, Any]:
        """What the function reads from the notebook."""
        local = {*self.parameters, *self.assigned, *(arg.arg for arg in self.all(ast.arg))}
        local |= {node.name for node in self.all(ast.FunctionDef)}
        return {n: self.namespace[n] for n in sorted(self.loaded - local) if n in self.namespace}


def names_used(answer: Callable[..., Any]) -> set[str]:
    """The globals and attributes named by `answer`, and by the notebook functions it names."""
    if (known := getattr(answer, "names_used", None)) is not None:  # it lives in another process
        return set(known())
    namespace, names = getattr(answer, "__globals__", {}), set[str]()
    pending = [getattr(answer, "__code__", None)]
    while pending:
        if isinstance(code := pending.pop(), CodeType):
            for value in (namespace.get(name) for name in set(code.co_names) - names):
                names.add(getattr(value, "__name__", ""))  # it may be imported under another name
                if getattr(value, "__globals__", None) is namespace:
                    pending.append(value.__code__)  # type: ignore[union-attr]
            names.update(code.co_names)
            pending += code.co_consts
    return names


def _source_of(answer: Callable[..., Any]) -> str:
    # `inspect.getsource` would first search every loaded module.
    code = getattr(inspect.unwrap(answer), "__code__", None)
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :] if code else []
    return textwrap.dedent("".join(inspect.getblock(lines))) if lines else ""
