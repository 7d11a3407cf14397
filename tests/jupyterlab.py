"""JupyterLab, started by `linreg lab` and driven in a browser as a student would drive it."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.course import LESSONS
from tests.students import as_bytes, worked
from tests.waiting import PATIENCE

_PANEL = "window.jupyterapp?.shell.currentWidget"


@dataclass(frozen=True)
class Server:
    workspace: Path
    port: int
    token: str

    def path(self, lesson):
        """The student's copy of a lesson."""
        return self.workspace / f"{lesson}.ipynb"

    def open(self, page, lesson):
        file = self.path(lesson).name
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"http://127.0.0.1:{self.port}/doc/tree/{file}?token={self.token}")
        page.wait_for_function(
            f"""file => {_PANEL}?.context?.path === file
                && {_PANEL}.sessionContext.session?.kernel?.status === 'idle'""",
            arg=file,
        )
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        return Notebook(page)

    def open_solved(self, page, lesson, **answers):
        """The lesson with its model answers, but for `answers`."""
        models = {task.name: task.answer.full_source for task in LESSONS[lesson].exercises}
        self.path(lesson).write_bytes(as_bytes(worked(lesson, **models | answers)))
        return self.open(page, lesson)


class Notebook:
    """The open notebook. Cells are named by their ids."""

    def __init__(self, page):
        self.page = page

    def cell(self, cell_id):
        index = self.page.evaluate(
            f"id => {_PANEL}.content.widgets.findIndex(cell => cell.model.id === id)", cell_id
        )
        assert index >= 0, f"The notebook has no cell {cell_id}."
        return self.page.locator(".jp-NotebookPanel:visible .jp-Cell").nth(index)

    def output(self, cell_id):
        return self.cell(cell_id).locator(".jp-OutputArea")

    def type(self, cell_id, source):
        """Replace a cell's text, key by key."""
        keyboard = self.page.keyboard
        self.cell(cell_id).locator(".cm-content").click()
        keyboard.press("ControlOrMeta+a")
        for number, line in enumerate(source.split("\n")):
            if number:
                keyboard.press("Enter")
                # Select the editor's own indentation, so that the line's replaces it.
                keyboard.press("Shift+Home")
            keyboard.type(line)

    def run(self, *cell_ids):
        """Run each cell with Shift+Enter, and wait for its end."""
        for cell_id in cell_ids:
            prompt = self.cell(cell_id).locator(".jp-InputPrompt")
            before = prompt.inner_text()
            prompt.click()
            self.page.keyboard.press("Shift+Enter")
            self.page.wait_for_function(
                r"([prompt, before]) => /\d/.test(prompt.innerText) && prompt.innerText != before",
                arg=[prompt.element_handle(), before],
            )

    def run_all(self):
        self.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")

    def sliders(self, cell_id):
        """A live figure's handles, once it shows."""
        self.live_figure(cell_id).wait_for()
        return self.output(cell_id).get_by_role("slider").all()

    def live_figure(self, cell_id):
        return self.output(cell_id).locator(".jupyter-widgets .linreg-figure")

    def save(self):
        def is_save(response):
            return response.request.method == "PUT" and "/api/contents/" in response.url

        with self.page.expect_response(is_save) as saved:
            self.page.keyboard.press("ControlOrMeta+s")
        assert saved.value.ok

    def shut_down(self):
        """End the kernel, and with it the state of every widget."""
        self.page.evaluate(f"{_PANEL}.sessionContext.shutdown()")


@contextmanager
def jupyterlab(workspace, theme="JupyterLab Light", every_cell=True):
    """Serve `workspace` on loopback, with none of the user's own Jupyter settings."""
    token = secrets.token_hex(16)
    command = [
        *(sys.executable, "-m", "linreg_helpers", "lab", workspace),
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
        "--expose-app-in-browser",
        # These two would ask the internet.
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with tempfile.TemporaryDirectory() as home, Path(home, "log").open("w") as log:
        environment = own_settings(Path(home), theme, every_cell) | {"JUPYTER_TOKEN": token}
        process = psutil.Popen(command, env=environment, stdout=log, stderr=subprocess.STDOUT)
        try:
            deadline = time.monotonic() + PATIENCE
            while not (port := listening_port(said := Path(log.name).read_text("utf-8"))):
                assert process.poll() is None and time.monotonic() < deadline, said
                time.sleep(0.1)
            yield Server(workspace, port, token)
        finally:
            with suppress(psutil.NoSuchProcess):
                for member in [process, *process.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        member.kill()
            process.wait()


def own_settings(home, theme="JupyterLab Light", every_cell=True):
    """`every_cell` has the page draw even the cells out of view, which a student's does not."""
    for plugin, values in {
        "notebook-extension/tracker": {"windowingMode": "none"} if every_cell else {},
        "apputils-extension/notification": {"fetchNews": "false"},
        "apputils-extension/themes": {"theme": theme},
    }.items():
        path = home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    folders = (
        *("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"),
        *("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"),
    )
    return os.environ | {name: str(home / name) for name in folders}


def listening_port(log):
    """For `--port=0`, once the server is up. A port picked in advance may be taken."""
    if found := re.search(r"http://127\.0\.0\.1:([1-9]\d*)/", log):
        # Jupyter prints its address before it listens.
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", found[1])):
            return int(found[1])
    return None
