"""Which files of `linreg_helpers/plots/` a lesson needs, so that a handout holds no others."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from linreg_helpers import plots
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson

_INSTALLED = Path(plots.__file__).parent


def figure_files(lesson: Lesson, folder: Path = _INSTALLED) -> set[Path]:
    """The modules in `folder` that define the lesson's figures, and all there that they import."""
    sources = {path: path.read_text(encoding="utf-8") for path in folder.glob("[!.]*.py")}
    homes = {name: path for path, text in sources.items() for name in plots.figure_names(text)}
    waiting = {folder / "__init__.py"}
    for cell in lesson.cells:
        code = cell.source if cell.cell_type == "code" else ""
        for name in re.findall(r"(?m)^[^#\n]*?(?<![\w.])plots\.(\w+)\(", code):
            if name not in homes:
                raise LinregError(
                    f"{lesson.name}, cell {cell.id}: no module in {folder} has a figure called "
                    f"{name}."
                )
            waiting.add(homes[name])
    needed: set[Path] = set()
    while waiting:
        needed.add(path := waiting.pop())
        imported = {folder / f"{module}.py" for module in _plots_imports(sources[path])}
        waiting |= (imported & sources.keys()) - needed
    return needed


def _plots_imports(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                if (name := prefix + alias.name).startswith(f"{plots.__name__}."):
                    yield name.split(".")[2]
