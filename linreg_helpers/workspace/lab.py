"""JupyterLab as a student needs it.

The server runs in this very process, so it cannot outlive the command however that ends.
"""

import os
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from linreg_helpers.kept import WORKSPACE
from linreg_helpers.workspace.corrections import corrected_copies
from linreg_helpers.workspace.start import known_lessons

_INSTRUCTOR_TOOLS = ("formgrader", "validate_assignment", "assignment_list", "course_list")
_HIDDEN_PLUGINS = ("@jupyter/nbgrader", "@jupyterlab/apputils-extension:announcements")


def open_lab(workspace: Path, options: Sequence[str]) -> int:
    """Serve `workspace` until stopped, and return the exit status."""
    from jupyterlab.labapp import LabApp

    from linreg_helpers.workspace.export import clean_html

    workspace = workspace.expanduser().resolve()
    os.environ["PATH"] = os.pathsep.join([_command_folder(), os.environ.get("PATH", os.defpath)])
    os.environ[WORKSPACE] = str(workspace)
    settings = {
        "ServerApp.root_dir": str(workspace),
        "ServerApp.allow_root": "True",  # in a container, root is often the only user
        "LabApp.default_url": f"/lab/tree/{quote(_first_lesson(workspace).name)}",
        "LabApp.extension_manager": "readonly",  # the other kind asks the internet
    }
    if sys.platform != "win32":
        # Left alone, Jupyter may start a login shell, which resets the PATH.
        shell = os.environ.get("SHELL") or shutil.which("sh")
        settings["ServerApp.terminado_settings"] = repr({"shell_command": [shell]})
    given = {option.lstrip("-").partition("=")[0] for option in options}
    arguments = [f"--{key}={value}" for key, value in settings.items() if key not in given]

    extensions = {f"nbgrader.server_extensions.{tool}": False for tool in _INSTRUCTOR_TOOLS}
    server: Any = LabApp.make_serverapp(jpserver_extensions={"jupyterlab": True, **extensions})
    server.aliases.update(LabApp.aliases)
    server.initialize([*arguments, *options], starter_extension="lab")
    # With no folder to search, the only kernel is this interpreter's own.
    server.kernel_spec_manager.kernel_dirs = []
    server.config.HTMLExporter.filters = {"clean_html": clean_html}
    server.web_app.settings["page_config_hook"] = _for_students
    os.chdir(workspace)  # where a terminal opens, and so what `linreg check` looks at
    print("Starting JupyterLab. Leave this window open while you work; Ctrl+C twice stops it.")
    sys.stdout.flush()
    server.start()
    return 0


def _first_lesson(workspace: Path) -> Path:
    name = next(iter(known_lessons(workspace)))
    return [workspace / f"{name}.ipynb", *corrected_copies(workspace, name)][-1]


def _command_folder() -> str:
    """Where `linreg` is. After `pip install --user`, that is not beside the interpreter."""
    command = Path(sys.argv[0]).absolute()
    return str(command.parent) if command.stem == "linreg" else sysconfig.get_path("scripts")


def _for_students(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    disabled = [*page.get("disabledExtensions", []), *_HIDDEN_PLUGINS]
    return {**page, "disabledExtensions": disabled, "buildCheck": False}
