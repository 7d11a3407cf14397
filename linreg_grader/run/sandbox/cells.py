"""Run a student's cells as IPython would, and remember the definitions that they leave."""

import __future__

import ast
import builtins
import linecache
import random
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from itertools import pairwise
from types import ModuleType
from typing import Any

import numpy as np
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from linreg_helpers.checking.attempt import Raised

# These would install, wait or open a window, and none can define an answer.
_IGNORED_MAGICS = """
    pip conda mamba micromamba uv bash sh script sx system matplotlib gui timeit debug
"""
# These only watch the code below them, which is run as any other cell's.
_WATCHING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
# What the student's own machine had and the grader lacks: a package, a file, a keyboard.
_NOT_HERE = (ImportError, OSError, EOFError, UsageError)
_SEED = random.Random.seed
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_STATEMENT_START = re.compile(r"^(?:@.*\n)*[^\s)\]}#]", re.M)


class _Shell(InteractiveShell):
    def system(self, command: str) -> None:
        """`!command` does nothing."""

    def getoutput(self, *args: Any, **kwargs: Any) -> list[str]:
        return []

    def ask_exit(self) -> None:
        sys.exit()


def new_shell() -> InteractiveShell:
    shell: InteractiveShell = _Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    for name in _IGNORED_MAGICS.split():
        shell.register_magic_function(lambda line, cell=None: None, "line_cell", name)
    shell.transform_cell("%warm up")
    return shell


def seed_randomness() -> None:
    """The same marks on every run, also for `default_rng()` or `Random()` with no seed."""
    random.seed(0)
    np.random.seed(0)
    entropy = vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        _SEED(self, entropy(64) if a is None else a, version)

    random.Random.seed = seed_repeatably  # type: ignore[method-assign]
    vars(random)["seed"] = vars(random)["_inst"].seed


class Cells:
    def __init__(self, shell: InteractiveShell, answer_names: list[str]) -> None:
        self._shell = shell
        self._names: dict[str, Any] = shell.user_ns
        self._answer_names = answer_names
        self._definitions: dict[str, Any] = {}  # each answer's latest function
        self._blanks: dict[str, Any] = {}
        self._course_modules: dict[str, ModuleType] = {}
        self._at_test: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {}
        self._at_end: dict[str, Any] | None = None
        self._entered = ""
        self._count = 0
        self._future_flags = 0
        self._failed_imports: dict[str, Raised] = {}  # by the name that each would have bound
        _ignore_warnings()

    def run(self, source: str, from_course: bool, caution: int) -> Raised | None:
        """Run a cell, and return its first error. Definitions below an error still count.

        After an error that the student may never have met, the whole cell does. `caution` 1 runs
        only definitions, and 2 leaves out those that call anything.
        """
        self._count += 1
        filename = f"<cell {self._count}>"
        problem = None
        try:
            statements = self._parse(source, filename)
        except (SyntaxError, ValueError, RecursionError) as error:
            line = (getattr(error, "text", None) or "").strip()[:200]
            problem = Raised(type(error).__name__, getattr(error, "msg", str(error)), line)
            statements, caution = list(self._salvage(source)), caution or 1
        is_excused = False
        for statement in statements:
            if caution and not self._is_definition(statement, may_call=caution == 1):
                continue
            if failure := self._execute(statement, filename):
                problem = problem or self.describe(failure)
                is_excused = is_excused or isinstance(failure, _NOT_HERE)
                caution = caution or int(not is_excused)
        self._take_stock(from_course)
        return problem

    def describe(self, error: BaseException) -> Raised:
        """A name that is undefined because its import failed is reported as that failure."""
        if isinstance(error, NameError) and error.name in self._failed_imports:
            return self._failed_imports[error.name]
        return Raised.from_exception(error)

    def reach_tests(self, names: list[str]) -> None:
        for name in names:
            self._at_test[name] = dict(self._names), dict(self._definitions)

    def states(self) -> dict[str, str]:
        """Each answer that has a `def`: "blank" or "defined"."""
        return dict.fromkeys(self._blanks, "blank") | dict.fromkeys(self._definitions, "defined")

    def answer(self, exercise: str, name: str) -> Callable[..., Any]:
        """`name` with the notebook as it stood at `exercise`'s test cell.

        What was still blank or undefined there is taken from the notebook's end.
        """
        if self._at_end is None:
            self._at_end = {**self._blanks, **self._names}
        if exercise != self._entered:
            self._entered = exercise
            names, definitions = self._at_test[exercise]
            self._names.update({**self._at_end, **names, **self._definitions, **definitions})
            # `sum = 0` further down must not hide the built-in from the answers above it.
            for later in self._at_end.keys() - names.keys():
                if later in vars(builtins):
                    self._names.pop(later, None)
            _ignore_warnings()
        function: Callable[..., Any] = self._names[name]
        return function

    def _parse(self, source: str, filename: str) -> list[ast.stmt]:
        source = _WATCHING_MAGIC.sub("", source)
        try:
            tree = ast.parse(source, filename)
        except SyntaxError:
            source = self._shell.transform_cell(source)
            tree = ast.parse(source, filename)
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        return tree.body

    def _salvage(self, source: str) -> Iterator[ast.stmt]:
        """What can be parsed of a broken cell. It never ran, so it replaces nothing that did."""
        starts = [found.start() for found in _STATEMENT_START.finditer(source)]
        for start, end in pairwise([*starts, len(source)]):
            try:
                statements = ast.parse(source[start:end]).body
            except (SyntaxError, ValueError, RecursionError):
                continue
            yield from (s for s in statements if self._names.keys().isdisjoint(_bound_by(s)))

    def _is_definition(self, statement: ast.stmt, may_call: bool) -> bool:
        """A constant such as `xs = np.array(…)` is one. Trying out an answer is not."""
        if not (isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value):
            return isinstance(statement, _DEFINITIONS)
        called = [node.func for node in ast.walk(statement.value) if isinstance(node, ast.Call)]
        if isinstance(statement.value, ast.Lambda) or not called:
            return True
        functions = [self._names.get(node.id) for node in called if isinstance(node, ast.Name)]
        return may_call and all(getattr(f, "__module__", "") != "__main__" for f in functions)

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

    def _take_stock(self, from_course: bool) -> None:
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


def _ignore_warnings() -> None:
    """Also undoes a scratch cell that turned them into errors."""
    warnings.simplefilter("ignore")
    np.seterr(all="ignore")


def _bound_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def _is_blank(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.FunctionDef):
        return False
    *before, last = statement.body
    return (
        isinstance(last, ast.Raise)
        and "NotImplementedError" in ast.unparse(last)
        and all(isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant) for s in before)
    )
