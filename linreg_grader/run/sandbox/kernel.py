"""The kernel of a graded notebook. It shields tests from replaced names, and keeps fresh output.

It runs in the student's process, so it stops accidents and one-line tricks, not determined code.
"""

import ast
import builtins
import os
import sys
import traceback
from collections import ChainMap
from contextlib import nullcontext, suppress
from types import ModuleType
from typing import Any

from linreg_grader.run.sandbox import originals
from linreg_grader.run.sandbox.output import Output
from linreg_helpers.checking.calls import Printed
from linreg_helpers.notebook.kernel import Kernel, filename
from linreg_helpers.notebook.protocol import CellRequest

_FIGURES = "linreg_grader.run.sandbox.figures"
_VIEW = "_course_names"
_NEEDS = {
    **dict.fromkeys(("socket.__new__", "socket.getaddrinfo", "socket.gethostbyname"), "network"),
    **dict.fromkeys(("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn"), "subprocess"),
}


def use_inline_figures() -> None:
    """Call this before Matplotlib loads."""
    os.environ["MPLBACKEND"] = f"module://{_FIGURES}"


class GradingKernel(Kernel):
    """Adds `replaced`, `stderr` and `output` to a reply, and for the model `needs` and `loaded`."""

    def __init__(self, names: dict[str, Any], is_model: bool, allowed: list[str]) -> None:
        """`allowed` are the names that the model answers replace too."""
        super().__init__(names)
        self._is_model, self._allowed = is_model, set(allowed)
        self._own_files: set[str] = set()
        # The builtins and the course's imports, unaffected by a student's names.
        self._view = names[_VIEW] = ChainMap[str, Any]({}, vars(builtins))
        self._reply: dict[str, Any] = {}
        # As in Jupyter, a module beside the notebook comes before an installed one.
        packages = (at for at, path in enumerate(sys.path) if path.endswith("site-packages"))
        sys.path.insert(next(packages, len(sys.path)), os.getcwd())  # noqa: PTH109
        originals.record_new_modules()
        if is_model:
            self._modules = set(sys.modules)
            sys.addaudithook(self._note_need)

    def run(self, cell: CellRequest) -> dict[str, Any]:
        self._reply, self._mentioned = {}, set[str]()
        self._output = Output() if cell.is_shown else None
        if cell.is_own:
            self._own_files.add(filename(cell.position))
        before = {} if cell.is_own else dict(self.names)
        if cell.is_test:
            sys.stderr = _Complaints(self._reply, self._own_files)
        with self._output or nullcontext():
            reply = super().run(cell)
            self._close_figures()
        if self._output:
            reply["output"] = self._output.items
        if not cell.is_own:
            self._accept_course_cell(before)
        if self._is_model:
            reply["loaded"] = self._new_libraries()
        return reply | self._reply

    def parse(self, cell: CellRequest) -> list[ast.stmt]:
        statements = super().parse(cell)
        if cell.is_own:
            return statements
        nodes = [node for statement in statements for node in ast.walk(statement)]
        self._mentioned = {name for node in nodes if (name := _name_in(node))}
        if self._own_files:
            names = self._mentioned | (originals.BUILTINS if cell.is_test else set())
            self._reply["replaced"] = originals.replaced(names, not self._is_model, self._allowed)
            if cell.is_test and (shadowed := self._shadowed(nodes)) and not self._is_model:
                return [_FromView(shadowed).visit(statement) for statement in statements]
        return statements

    def show(self, value: Any) -> None:
        if self._output:
            self._output.add_result(value)

    def describe(self, error: BaseException) -> dict[str, Any]:
        if self._is_model and isinstance(error, PermissionError) and error.filename:
            self._reply.setdefault("needs", "file")
        return super().describe(error)

    def _shadowed(self, nodes: list[ast.AST]) -> set[str]:
        """The builtins and the course's imports that the test reads, and the student rebound."""
        reads = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        binds = {_name_in(n) for n in nodes if not isinstance(getattr(n, "ctx", 0), ast.Load)}
        shadowed = {
            name
            for name in reads - binds - self._allowed
            if name in self._view and self.names.get(name, self._view[name]) is not self._view[name]
        }
        # A variable called `sum`, or NumPy's `abs`, is no reason to list anybody.
        self._reply["replaced"] += sorted(
            name for name in shadowed if self._is_model or _is_from_notebook(self.names[name])
        )
        return shadowed

    def _accept_course_cell(self, before: dict[str, Any]) -> None:
        originals.accept(self._mentioned)
        originals.record_new_modules()
        for name, value in list(self.names.items()):
            if before.get(name) is not value and not name.startswith("_"):
                is_library = callable(value) and not _is_from_notebook(value)
                if is_library or isinstance(value, ModuleType) or name in self._view:
                    self._view[name] = value

    def _close_figures(self) -> None:
        if figures := sys.modules.get(_FIGURES):
            with suppress(Exception):
                figures.show()

    def _note_need(self, event: str, args: tuple[Any, ...]) -> None:
        if event in _NEEDS:
            self._reply["needs"] = _NEEDS[event]

    def _new_libraries(self) -> list[str]:
        new = [name for name in sys.modules if name not in self._modules]
        self._modules.update(new)
        return new


def _name_in(node: ast.AST) -> str:
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    return next(
        (getattr(node, f) or "" for f in ("id", "attr", "name", "arg") if f in node._fields), ""
    )


def _is_from_notebook(value: Any) -> bool:
    maker = value if callable(value) else type(value)
    return getattr(maker, "__module__", "") in ("__main__", "unittest.mock")


class _FromView(ast.NodeTransformer):
    """Makes a test read these names from the course's view. The student's code keeps its own."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self._names:
            return node
        lookup = ast.Subscript(ast.Name(_VIEW, ast.Load()), ast.Constant(node.id), ast.Load())
        return ast.fix_missing_locations(ast.copy_location(lookup, node))


class _Complaints(Printed):
    """A test may fail an answer by writing to stderr. The student's own writing costs nothing."""

    def __init__(self, reply: dict[str, Any], own_files: set[str]) -> None:
        super().__init__(limit=0)
        self._reply, self._own_files = reply, own_files

    def write(self, text: str) -> int:
        callers = (frame.f_code for frame, _ in traceback.walk_stack(sys._getframe()))
        if text and not any(
            code.co_filename in self._own_files or "showwarn" in code.co_name for code in callers
        ):
            self._reply["stderr"] = True
        return len(text)
