"""A real kernel, with no browser."""

import os
import subprocess
import sys
from contextlib import contextmanager

from jupyter_client.manager import KernelManager


@contextmanager
def kernel(cwd, python=sys.executable, **variables):
    """Yield `execute(code, fails=False)`, which returns all the text and HTML that code shows."""
    manager = KernelManager()
    manager.kernel_spec.argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    environment = os.environ | {"IPYTHONDIR": str(cwd / ".ipython"), **variables}
    manager.start_kernel(cwd=cwd, env=environment, stderr=subprocess.DEVNULL)
    client = manager.client()

    def execute(code, fails=False):
        shown = []

        def keep(message):
            content = message["content"]
            shown.extend([content.get("text", ""), content.get("data", {}).get("text/html", "")])
            shown.extend(content.get("traceback", []))

        reply = client.execute_interactive(code, output_hook=keep, timeout=120, stop_on_error=False)
        assert (reply["content"]["status"] != "ok") == fails, "".join(shown)
        return "".join(shown)

    try:
        client.start_channels()
        client.wait_for_ready(120)
        yield execute
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
