import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from websocket import create_connection

from tests.jupyterlab import listening_port
from tests.students import write_files
from tests.waiting import PATIENCE, wait_for


class Lab:
    """`linreg lab` by its full path, with no environment active and a stale kernel installed."""

    def __init__(self, home):
        stale = {"argv": ["no-such-python"], "display_name": "Stale", "language": "python"}
        write_files(home, {"jupyter/kernels/python3/kernel.json": stale})
        environment = {k: v for k, v in os.environ.items() if not k.startswith(("VIRT", "CONDA"))}
        environment |= {"JUPYTER_PATH": str(home / "jupyter"), "JUPYTER_RUNTIME_DIR": str(home)}
        if sys.platform != "win32":
            environment |= {"PATH": os.defpath, "SHELL": "/bin/sh"}
        self.command = shutil.which("linreg", path=sysconfig.get_path("scripts"))
        self.workspace, log = home / "mes leçons", home / "log"
        options = [self.workspace, "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
        with log.open("w") as file:
            streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
            self.process = psutil.Popen([self.command, "lab", *options], env=environment, **streams)
        self.log = lambda: log.read_text(encoding="utf-8", errors="replace")

    def connect(self):
        def address():
            assert self.process.poll() is None, self.log()
            return re.search(r"(http://127.0.0.1:\d+)(\S*)\?token=(\w+)\n", self.log())

        self.origin, self.first_page, self.token = wait_for(address).groups()
        wait_for(lambda: listening_port(self.log()))

    def ask(self, path, body=None):
        request = Request(self.origin + path, body, {"Authorization": f"token {self.token}"})
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return reply.read().decode()


@pytest.fixture
def lab(home):
    lab = Lab(home)
    try:
        lab.connect()
        yield lab
    finally:
        with suppress(psutil.NoSuchProcess):
            for member in [*lab.process.children(recursive=True), lab.process]:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        lab.process.wait()


def test_it_opens_the_first_lesson_with_this_kernel_and_no_instructor_tools(lab):
    assert lab.first_page == "/lab/tree/00_start.ipynb"
    assert json.loads(lab.ask("/api/contents/00_start.ipynb"))["type"] == "notebook"
    kernels = json.loads(lab.ask("/api/kernelspecs"))["kernelspecs"]
    assert list(kernels) == ["python3"]
    assert Path(kernels["python3"]["spec"]["argv"][0]).parent == Path(sys.executable).parent
    page = re.search(r'id="jupyter-config-data"[^>]*>(.*?)</script>', lab.ask("/lab"), re.S)
    assert "@jupyter/nbgrader" in json.loads(page[1])["disabledExtensions"]
    assert "nbgrader.server_extensions" not in lab.log()


@pytest.mark.skipif(sys.platform == "win32", reason="types a POSIX shell's command")
def test_linreg_check_works_in_its_terminal(lab):
    name = json.loads(lab.ask("/api/terminals", b"{}"))["name"]
    url = f"{lab.origin.replace('http', 'ws')}/terminals/websocket/{name}?token={lab.token}"
    terminal = create_connection(url, timeout=PATIENCE, http_no_proxy=["127.0.0.1"])
    try:
        terminal.send(json.dumps(["stdin", "linreg check; echo status=$?\n"]))
        shown = ""
        while not re.search(r"status=\d", shown):
            shown += str(json.loads(terminal.recv())[1])
    finally:
        terminal.close()
    assert "00_start.ipynb: not started" in shown
    assert str(lab.workspace.resolve() / "00_start.ipynb") in shown
    assert "status=0" in shown


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_nothing_is_left_running(lab, ending):
    kernel = json.loads(lab.ask("/api/kernels", b"{}"))["id"]
    # The connection opens once the kernel has answered, and so has begun to watch its parent.
    url = f"{lab.origin.replace('http', 'ws')}/api/kernels/{kernel}/channels?token={lab.token}"
    create_connection(url, timeout=PATIENCE, http_no_proxy=["127.0.0.1"]).close()
    family = lab.process.children(recursive=True)
    assert family
    getattr(lab.process, ending)()
    lab.process.wait(PATIENCE)

    def is_gone(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    wait_for(lambda: all(map(is_gone, family)))
    with pytest.raises(OSError):
        lab.ask("/api/status")
