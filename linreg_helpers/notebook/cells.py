"""Run a student's cells as IPython would, and remember the definitions that they leave."""

import __future__

import ast
import builtins
import linecache
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from types import ModuleType
from typing import Any

import numpy as np
from IPython.core.error import UsageError
from IPython.core.inputtransformer2 import TransformerManager

from linreg_helpers.checking.calls import Raised
from linreg_helpers.notebook.dependencies import global_names, is_mutable, reachable
from linreg_helpers.notebook.matching import bound_by
from linreg_helpers.notebook.protocol import AnswerState, Caution

# These magics only measure the code below them, which runs like any other cell.
_MEASURING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
# The student's own machine may have had the package, the file or the keyboard.
_ENVIRONMENT_ERRORS = (ImportError, OSError, EOFError, UsageError)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_STATEMENT_START = re.compile(r"^(?:@.*\n)*[^\s)\]}#]", re.M)
_CELL_NUMBERS = count(1)


@dataclass
class _Snapshot:
    """The notebook's names at a test cell. The objects that they refer to are not copied."""

    names: dict[str, Any]
    definitions: dict[str, Any]
    data_may_change: bool = False  # a statement below does more than define a name
    module_may_change: bool = False  # a statement below is like `np.mean = 0`


class Cells:
    def __init__(self, names: dict[str, Any], answer_names: list[str]) -> None:
        """Cells run with `names` as their globals."""
        self._names = names
        self._answer_names = answer_names
        self._definitions: dict[str, Any] = {}  # each answer's latest function
        self._blanks: dict[str, Any] = {}
        self._course_modules: dict[str, ModuleType] = {}
        self._at_test: dict[str, _Snapshot] = {}
        self._at_end: dict[str, Any] | None = None
        self._restored = ""  # the exercise whose snapshot is in `names`
        self._future_flags = 0
        self._failed_imports: dict[str, Raised] = {}  # by the name that each would have bound
        ignore_warnings()

    def run(self, source: str, from_course: bool, caution: Caution) -> Raised | None:
        """Run a cell, and return its first error.

        Definitions below an error still run. Below an environment error, everything does.
        """
        filename = f"<cell {next(_CELL_NUMBERS)}>"
        problem = None
        try:
            statements = parse_cell(source, filename)
        except (SyntaxError, ValueError, RecursionError) as error:
            line = (getattr(error, "text", None) or "").strip()[:200]
            problem = Raised(type(error).__name__, getattr(error, "msg", str(error)), line)
            statements, caution = list(self._salvage(source)), max(caution, Caution.DEFINITIONS)
        is_excused = False
        for statement in statements:
            if not self._may_run(statement, caution):
                continue
            self._note_effects(statement)
            if failure := self._execute(statement, filename):
                problem = problem or self.failed_import(failure) or Raised.from_exception(failure)
                is_excused = is_excused or isinstance(failure, _ENVIRONMENT_ERRORS)
                if not is_excused:
                    caution = max(caution, Caution.DEFINITIONS)
        self._record_definitions(from_course)
        return problem

    def failed_import(self, error: BaseException | None) -> Raised | None:
        """The error of the import that would have defined the name that `error` misses."""
        return self._failed_imports.get(error.name or "") if isinstance(error, NameError) else None

    def reach_tests(self, exercises: list[str]) -> None:
        for exercise in exercises:
            self._at_test[exercise] = _Snapshot(dict(self._names), dict(self._definitions))

    def state(self, exercise: str) -> AnswerState:
        if exercise not in self._definitions:
            return AnswerState.BLANK if exercise in self._blanks else AnswerState.MISSING
        snapshot = self._at_test.get(exercise)
        if not (snapshot and snapshot.data_may_change and exercise in snapshot.definitions):
            return AnswerState.DEFINED
        names = snapshot.names | snapshot.definitions
        values = reachable(names[exercise], names)
        if not (snapshot.module_may_change or any(map(is_mutable, values))):
            return AnswerState.DEFINED
        # An answer whose helper is defined further down needs the whole notebook.
        later = self._names.keys() - names.keys() - vars(builtins).keys()
        return AnswerState.DEFINED if later & global_names(values) else AnswerState.STATEFUL

    def answer(self, exercise: str, name: str) -> Callable[..., Any]:
        """`name`, with the notebook's names bound as they were at `exercise`'s test cell.

        What was still blank or undefined there is taken from the notebook's end.
        """
        if self._at_end is None:
            self._at_end = {**self._blanks, **self._names}
        if exercise != self._restored:
            self._restored = exercise
            then = self._at_test[exercise]
            self._names.update(self._at_end | then.names | self._definitions | then.definitions)
            # `sum = 0` further down must not hide the built-in from the answers above it.
            for later in self._at_end.keys() - then.names.keys():
                if later in vars(builtins):
                    self._names.pop(later, None)
            ignore_warnings()
        function: Callable[..., Any] = self._names[name]
        return function

    def _salvage(self, source: str) -> Iterator[ast.stmt]:
        """Yield what parses in a broken cell, unless it would replace a name already defined."""
        starts = [found.start() for found in _STATEMENT_START.finditer(source)]
        for start, end in pairwise([*starts, len(source)]):
            try:
                statements = ast.parse(source[start:end]).body
            except (SyntaxError, ValueError, RecursionError):
                continue
            yield from (s for s in statements if self._names.keys().isdisjoint(bound_by(s)))

    def _may_run(self, statement: ast.stmt, caution: Caution) -> bool:
        """A constant such as `xs = np.array(…)` is a definition. Trying out an answer is not."""
        if caution is Caution.EVERYTHING:
            return True
        if not (isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value):
            return isinstance(statement, DEFINITIONS)
        called = [node.func for node in ast.walk(statement.value) if isinstance(node, ast.Call)]
        if isinstance(statement.value, ast.Lambda) or not called:
            return True
        functions = [self._names.get(node.id) for node in called if isinstance(node, ast.Name)]
        calls_own = any(getattr(f, "__module__", "") == "__main__" for f in functions)
        return caution is Caution.DEFINITIONS and not calls_own

    def _note_effects(self, statement: ast.stmt) -> None:
        """Tell the snapshots above `statement` what it may change in place."""
        if isinstance(statement, DEFINITIONS):
            return
        targets = statement.targets if isinstance(statement, ast.Assign | ast.Delete) else []
        owners = [ast.unparse(t.value) for t in targets if isinstance(t, ast.Attribute)]
        roots = [self._names.get(owner.partition(".")[0]) for owner in owners]
        for snapshot in self._at_test.values():
            snapshot.data_may_change = True
            snapshot.module_may_change |= any(isinstance(root, ModuleType) for root in roots)

    def _execute(self, statement: ast.stmt, filename: str) -> BaseException | None:
        scope = self._blanks if _is_blank(statement) else self._names
        try:
            module = ast.Module([statement], [])
            exec(compile(module, filename, "exec", self._future_flags), self._names, scope)
        except MemoryError:
            raise
        except BaseException as error:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                for alias in statement.names:
                    bound = alias.asname or alias.name.partition(".")[0]
                    self._failed_imports[bound] = Raised.from_exception(error)
            return error
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            for alias in statement.names:
                self._future_flags |= getattr(__future__, alias.name).compiler_flag
        return None

    def _record_definitions(self, from_course: bool) -> None:
        for name in self._answer_names:
            if callable(self._names.get(name)):
                self._definitions[name] = self._names[name]
        if from_course:
            self._course_modules |= {
                name: value
                for name, value in self._names.items()
                if isinstance(value, ModuleType) and not value.__name__.startswith("linreg_")
            }
        # `np = 5` in a scratch cell must not cost the answers below it.
        for name, module in self._course_modules.items():
            if not isinstance(self._names.get(name), ModuleType):
                self._names[name] = module


def parse_cell(source: str, filename: str) -> list[ast.stmt]:
    source = _MEASURING_MAGIC.sub(lambda magic: "\n" * magic[0].count("\n"), source)
    try:
        tree = ast.parse(source, filename)
    except SyntaxError:
        # IPython drops blank lines at the top, but errors are reported by their line's number.
        top = source[: len(source) - len(source.lstrip())]
        source = "\n" * top.count("\n") + TransformerManager().transform_cell(source)
        tree = ast.parse(source, filename)
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    return tree.body


def ignore_warnings() -> None:
    """This also undoes a scratch cell that turned warnings into errors."""
    warnings.simplefilter("ignore")
    np.seterr(all="ignore")


def _is_blank(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.FunctionDef):
        return False
    *before, last = statement.body
    return (
        isinstance(last, ast.Raise)
        and "NotImplementedError" in ast.unparse(last)
        and all(isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant) for s in before)
    )
