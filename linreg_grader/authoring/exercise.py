"""What a lesson's `checks.py` is written with, and how it is read. See docs/authors.md."""

import ast
import inspect
import textwrap
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from linreg_helpers.checking.exercise import Function, Line
from linreg_helpers.checking.values import RTOL, same
from linreg_helpers.errors import LinregError

__all__ = ["Common", "Exercise", "Function", "Line", "Wrong", "change", "same", "times"]

FILE = "checks.py"
# A lambda or a def of checks.py, or its text. For an answer, the text is a function's body.
Code = Callable[..., Any] | str


@dataclass(frozen=True)
class Rewrite:
    """An answer that is made from the body of the model answer."""

    apply: Callable[[str], str]


Answer = Code | Rewrite


def change(old: str, new: str) -> Rewrite:
    """The model answer with `new` in place of `old`."""

    def apply(model: str) -> str:
        if model.count(old) != 1:
            raise ValueError(f"the model answer must hold {old!r} exactly once")
        return model.replace(old, new)

    return Rewrite(apply)


def times(factor: str) -> Rewrite:
    """The model answer's result times `factor`, in which `{m}` and `{n}` are the sizes."""

    def apply(model: str) -> str:
        tree = ast.parse(model)
        for node in tree.body:
            if isinstance(node, ast.Return) and node.value:
                node.value = ast.BinOp(node.value, ast.Mult(), ast.Name(f"({factor})"))
        return ast.unparse(tree)

    return Rewrite(apply)


def _line_in_checks() -> int:
    frames = traceback.walk_stack(inspect.currentframe())
    return next((line for frame, line in frames if Path(frame.f_code.co_filename).name == FILE), 0)


class Wrong:
    """A mistake, with its advice and the answers that make it.

    It is recognised by those answers' outputs, unless `when` or `error` is given.
    """

    def __init__(
        self,
        id: str,
        advice: str,
        *answers: Answer,
        when: Code = "",
        error: str = "",
        line: str = "",
        code: str = "",
    ) -> None:
        if not isinstance(id, str) or not isinstance(advice, str) or not answers:
            raise TypeError("a Wrong takes an id, its advice, and an answer that makes the mistake")
        self.id, self.advice, self.answers = id, advice, answers
        self.when, self.error, self.line, self.code = when, error, line, code
        self.line_number = _line_in_checks()


class Common(Wrong):
    """Wrong answers whose mistake the engine, or another `Wrong`, already has advice for."""

    def __init__(self, id: str, *answers: Answer) -> None:
        super().__init__(id, "", *answers)


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """Assign it to the name of the function that it checks."""

    examples: Sequence[tuple[Any, ...]]
    inputs: Code
    hints: Sequence[str]
    right: Sequence[Answer] = ()
    wrong: Sequence[Wrong] = ()
    takeaway: str = ""
    line: Line | None = None
    may_ignore: Sequence[str] = ()
    forbids: Sequence[str] = ()
    floats: bool = False
    rtol: float = RTOL
    accepts: Code = ""
    wanted: str = ""
    line_number: int = field(default_factory=_line_in_checks, init=False)


def checks_path(course: Path, lesson: str) -> Path:
    return course / "solutions" / lesson / FILE


def load_checks(path: Path) -> dict[str, Exercise]:
    """The exercises of a `checks.py` by name. A lesson may have none."""
    if not path.is_file():
        return {}
    names: dict[str, Any] = {"__name__": "checks", _KeepSource.HOOK: _keeping}
    tree = ast.Module([], [])
    try:
        tree = ast.parse(source := path.read_bytes(), path)
        kept = ast.fix_missing_locations(_KeepSource().visit(ast.parse(source, path)))
        exec(compile(kept, path, "exec"), names)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        line = (lines[-1] if lines else getattr(error, "lineno", 0)) or 0
        raise problem(
            path, line, _name_at(path, line), f"{type(error).__name__}: {error}"
        ) from None
    seen: set[str] = set()
    for node in tree.body:
        name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else ""
        if name in seen and isinstance(names.get(name), Exercise):
            raise problem(path, node.lineno, name, "the name is used twice")
        seen.add(name)
    return {name: value for name, value in names.items() if isinstance(value, Exercise)}


def problem(path: Path, line: int, exercise: str, text: str) -> LinregError:
    place = f"solutions/{path.parent.name}/{path.name}, line {line}"
    return LinregError(f"{place} ({exercise}): {text}" if exercise else f"{place}: {text}")


def _name_at(path: Path, line: int) -> str:
    """Read from the text, since the file may not parse."""
    above = path.read_text(encoding="utf-8", errors="replace").splitlines()[:line]
    return next((text.split()[0] for text in reversed(above) if "= Exercise(" in text), "")


def source_of(code: Code) -> str:
    return code if isinstance(code, str) else str(vars(code)["source"])


def body_of(answer: Answer, model: str, parameters: Sequence[str]) -> str:
    if isinstance(answer, Rewrite):
        return answer.apply(model)
    if isinstance(answer, str):
        return textwrap.dedent(answer).strip("\n").rstrip()
    if list(inspect.signature(answer).parameters) != list(parameters):
        raise ValueError(f"an answer's parameters must be {', '.join(parameters)}")
    (node,) = ast.parse(source_of(answer)).body
    if isinstance(node, ast.FunctionDef):
        return "\n".join(map(ast.unparse, node.body))
    return f"return {source_of(answer).partition(': ')[2]}"


class _KeepSource(ast.NodeTransformer):
    """Gives each function its own text, which is what gets shipped or run as an answer."""

    HOOK = "__keeping__"

    def _hook(self, node: ast.Lambda | ast.FunctionDef) -> ast.Call:
        facts: list[ast.expr] = [ast.Constant(ast.unparse(node)), ast.Constant(node.lineno)]
        return ast.Call(ast.Name(self.HOOK, ast.Load()), facts, [])

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        return ast.copy_location(ast.Call(self._hook(node), [node], []), node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        hook = self._hook(node)
        self.generic_visit(node)
        node.decorator_list.append(hook)
        return node


def _keeping(source: str, line_number: int) -> Callable[[Any], Any]:
    def keep(function: Any) -> Any:
        function.source, function.line_number = source, line_number
        return function

    return keep
