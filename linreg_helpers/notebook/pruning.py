"""Find the cells that cannot affect an answer, such as a plot or a comparison with another library.

They can cost far more to run than the answers. Cells are linked by the names that they bind and
read. On a sign of any other link, such as a file or a changed library, every cell runs.
"""

import ast
import re
import symtable
import warnings
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from linreg_helpers.notebook.matching import statements

# With these, code can read or change what it does not name.
_INDIRECT = frozenset(
    "eval exec globals locals vars setattr delattr open get_ipython sys builtins __builtins__ "  # noqa: SIM905
    "__import__ importlib __main__ __future__ mock unittest".split()
)
# Files and the random generators pass data from cell to cell with no name.
_READS_UNNAMED = re.compile(
    r"\b(load|read|genfromtxt|fromfile|run_path)\w*\(|\brandom(\.| import)|import random"
)
# Common magics that do nothing when graded. Any other makes its cell unreadable here.
_IGNORED_MAGIC = re.compile(r"(?m)^(?:%matplotlib|[%!]pip)\b.*")


class _Names(NamedTuple):
    """The global names of one cell, or of several."""

    read: set[str]
    read_in_functions: set[str]
    imports: set[str]
    functions: set[str]
    data: set[str]  # bound in any other way

    @classmethod
    def empty(cls) -> "_Names":
        return cls(*(set() for _ in cls._fields))


def skippable_cells(
    sources: Sequence[str], required: Collection[int], answers: Collection[str]
) -> set[int]:
    """The positions of the cells that neither the `required` ones nor the `answers` depend on."""
    skippable = set(range(len(sources))).difference(required)
    if not skippable:
        return skippable
    sources = [_IGNORED_MAGIC.sub("", source) for source in sources]
    cells = [names for source in sources if (names := _names(source))]
    if len(cells) < len(sources):
        return set()
    needed, added = _Names.empty(), set(required)
    needed.read.update(answers)
    while True:
        for at in added:
            for total, own in zip(needed, cells[at], strict=True):
                total |= own
        skippable -= added
        if not (added := {at for at in skippable if _may_affect(cells[at], needed)}):
            break
    text = "\n".join(source for at, source in enumerate(sources) if at not in skippable)
    if _READS_UNNAMED.search(text):
        return set()
    for at in skippable:
        libraries = _changed_libraries(sources[at])
        if libraries is None or any(re.search(rf"\b{name}\b", text) for name in libraries):
            return set()
    return skippable


def _may_affect(cell: _Names, needed: _Names) -> bool:
    if not needed.read.isdisjoint(cell.imports | cell.functions | cell.data):
        return True
    # Data may be changed in place by whatever reads it, and so by calling a function that does.
    calls = cell.read & needed.functions
    return bool(cell.read & needed.data or (calls and needed.read_in_functions & needed.data))


@lru_cache(maxsize=256)
def _names(source: str) -> _Names | None:
    """None if `source` is not Python, or may use names that it does not spell out."""
    try:
        with warnings.catch_warnings(action="ignore"):
            table = symtable.symtable(source, "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    names, scopes = _Names.empty(), table.get_children()
    functions = {scope.get_name() for scope in scopes if isinstance(scope, symtable.Function)}
    for symbol in table.get_symbols():
        name = symbol.get_name()
        if symbol.is_declared_global():
            return None
        if symbol.is_imported():
            names.imports.add(name)
        if symbol.is_assigned():
            is_function = name in functions and not re.search(rf"\b{name}\s*=", source)
            (names.functions if is_function else names.data).add(name)
        # `total += 1` is listed only as an assignment.
        if symbol.is_referenced() or name in names.data:
            names.read.add(name)
    names.read_in_functions.update(_names_in(scopes))
    names.read.update(names.read_in_functions)
    return names if _INDIRECT.isdisjoint(names.read | names.imports) else None


def _names_in(scopes: Sequence[symtable.SymbolTable]) -> Iterator[str]:
    """Locals too: one may hide a global, and Python 3.12 lists some globals as locals."""
    for scope in scopes:
        parameters = scope.get_parameters() if isinstance(scope, symtable.Function) else ()
        yield from (name for name in scope.get_identifiers() if name not in parameters)
        yield from _names_in(scope.get_children())


@lru_cache(maxsize=256)
def _changed_libraries(source: str) -> set[str] | None:
    """As `np.seterr()` and `import numpy.matlib` change NumPy. None if it could be any."""
    changed = set()
    for node in (node for statement in statements(source) or () for node in ast.walk(statement)):
        if isinstance(node, ast.Attribute):
            if not isinstance(node.ctx, ast.Load) or node.attr.startswith(("__", "write")):
                return None
            if node.attr.startswith("set"):
                changed |= {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
        elif isinstance(node, ast.Import | ast.ImportFrom):
            modules = (getattr(node, "module", None) or alias.name for alias in node.names)
            changed |= {module.partition(".")[0] for module in modules}
            if node.names[0].name == "*" or changed & _INDIRECT:
                return None
        elif getattr(node, "decorator_list", None):  # it may register its function anywhere
            return None
    return changed
