"""JupyterLab as a student needs it.

The server runs in this very process, so it cannot outlive the command however that ends.
"""

import os
import shutil
import sys
import sysconfig
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from linreg_helpers.copies import correction_number, latest_copy, original_stem
from linreg_helpers.kept import FOLDER, WORKSPACE
from linreg_helpers.workspace.start import known_lessons

_INSTRUCTOR_TOOLS = ("formgrader", "validate_assignment", "assignment_list", "course_list")
_HIDDEN_PLUGINS = ("@jupyter/nbgrader", "@jupyterlab/apputils-extension:announcements")
_KERNEL_OPTION = "--IPKernelApp.extra_extensions=linreg_helpers.checking.name_errors"


def open_lab(workspace: Path, earlier: Collection[str], options: Sequence[str]) -> int:
    """Serve `workspace` until stopped, and return the exit status.

    `earlier` names the notebooks that it held before this start.
    """
    from jupyterlab.labapp import LabApp

    from linreg_helpers.workspace.export import clean_html

    workspace = workspace.expanduser().resolve()
    os.environ["PATH"] = os.pathsep.join([_command_folder(), os.environ.get("PATH", os.defpath)])
    os.environ[WORKSPACE] = str(workspace)
    front, tabs = front_notebook(workspace, earlier), workspace / FOLDER / "tabs"
    if correction_number(front) and front.name not in earlier:
        # Or the old copy's tab would come back, and the student would go on in it.
        shutil.rmtree(tabs, ignore_errors=True)
    settings = {
        "ServerApp.root_dir": str(workspace),
        "ServerApp.allow_root": "True",  # in a container, root is often the only user
        "LabApp.default_url": f"/lab/tree/{quote(front.name)}",
        "LabApp.workspaces_dir": str(tabs),
        # Without the column of dates, the file list has room for "_corrected" in a name.
        "LabApp.app_settings_dir": str(Path(__file__).with_name("lab_settings")),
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
    _offer_one_kernel(server.kernel_spec_manager)
    server.config.HTMLExporter.filters = {"clean_html": clean_html}
    server.web_app.settings["page_config_hook"] = _for_students
    _send_outputs_at_once(server.web_app.settings)
    os.chdir(workspace)  # where a terminal opens, and so what `linreg check` looks at
    print("Starting JupyterLab. Leave this window open while you work; Ctrl+C twice stops it.")
    sys.stdout.flush()
    server.start()
    return 0


def front_notebook(workspace: Path, earlier: Collection[str]) -> Path:
    """A new correction, or else the first new lesson, or else the lesson that was saved last."""
    lessons = known_lessons(workspace)
    files = [path for path in sorted(workspace.glob("[!.]*.ipynb")) if path.is_file()]
    new = [path for path in files if path.name not in earlier]

    def last_saved(copy: Path) -> float:
        """When the student last saved this lesson. 0 if they never have."""
        stem = original_stem(copy)
        release = lessons[stem].read_bytes() if stem in lessons else None
        own = [path for path in files if original_stem(path) == stem and path not in new]
        return max((p.stat().st_mtime for p in own if p.read_bytes() != release), default=0)

    if corrected := [path for path in new if correction_number(path)]:
        return max(corrected, key=last_saved)
    if new:
        return new[0]
    return max((latest_copy(workspace / f"{name}.ipynb") for name in lessons), key=last_saved)


def _offer_one_kernel(manager: Any) -> None:
    """With no folder to search, the only kernel is this interpreter's own."""
    manager.kernel_dirs = []
    spec = manager.get_kernel_spec("python3")
    spec.argv.append(_KERNEL_OPTION)
    find = manager.get_kernel_spec
    manager.get_kernel_spec = lambda name: spec if name == "python3" else find(name)


def _send_outputs_at_once(settings: dict[str, Any]) -> None:
    """Otherwise TCP holds back a small output, such as a slider's picture, for up to 40 ms."""
    usual: Any = settings["kernel_websocket_connection_class"]

    class Connection(usual):  # type: ignore[misc]
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    settings["kernel_websocket_connection_class"] = Connection


def _command_folder() -> str:
    """Where `linreg` is. After `pip install --user`, that is not beside the interpreter."""
    command = Path(sys.argv[0]).absolute()
    return str(command.parent) if command.stem == "linreg" else sysconfig.get_path("scripts")


def _for_students(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    disabled = [*page.get("disabledExtensions", []), *_HIDDEN_PLUGINS]
    # Or each move of a slider redraws the signs of a busy kernel twice, and its picture waits.
    untracked = [*page.get("untracked_message_types", []), "comm_msg"]
    return {
        **page,
        "disabledExtensions": disabled,
        "buildCheck": False,
        "untracked_message_types": untracked,
    }
