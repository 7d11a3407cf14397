"""The student's end of the connection. Run as a module, it is the process of `linreg check`.

The server first sends its process id. Each message to it is a list of requests, and it sends one
reply as each request ends.
"""

import os
import signal
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from linreg_helpers.checking.calls import Printed, quietly
from linreg_helpers.notebook.interpreter import Interpreter
from linreg_helpers.notebook.process.lifetime import die_with
from linreg_helpers.notebook.process.limits import OUT_OF_MEMORY
from linreg_helpers.notebook.process.shell import (
    new_shell,
    seed_randomness,
    silence_standard_streams,
)
from linreg_helpers.notebook.process.wire import JsonLines, Wire

_TRIED: set[str] = set()


class Server(Interpreter):
    def __init__(self, names: dict[str, Any]) -> None:
        super().__init__(names)
        self._inbox: deque[Any] = deque()
        self.wire: Wire = JsonLines()

    def serve(self, incoming: int, outgoing: int) -> NoReturn:
        """Answer requests on these file descriptors until the other end hangs up."""
        self._incoming, self._outgoing = incoming, outgoing
        exit_now = os._exit  # the student's code may replace it
        try:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is not the answer's error
            sys.path.append(os.curdir)
            self.send(os.getpid())
            while True:
                for request in self.receive():
                    sys.stdout = sys.stderr = Printed()
                    self.send(self.handle(request))
        except MemoryError:
            exit_now(OUT_OF_MEMORY)
        finally:
            exit_now(1)

    def send(self, message: Any) -> None:
        data = memoryview(self.wire.encode(message))
        while data:
            data = data[os.write(self._outgoing, data) :]

    def receive(self) -> Any:
        while not self._inbox:
            data = os.read(self._incoming, 1 << 16)
            if not data:
                os._exit(0)
            self._inbox += self.wire.feed(data)
        return self._inbox.popleft()


def preload_modules(modules: Sequence[str]) -> bool:
    """Returns whether any was new. One that fails here fails again in the cell that needs it."""
    new = [name for name in modules if name not in sys.modules and name not in _TRIED]
    _TRIED.update(new)
    for name in new:
        with suppress(Exception, SystemExit), quietly():
            import_module(name)
    return bool(new)


def main(server_class: type[Server]) -> NoReturn:
    """Serve on the standard streams. The arguments are the parent's id and modules to import."""
    parent, *preload = sys.argv[1:]
    die_with(int(parent))
    server, streams = server_class(new_shell().user_ns), (os.dup(0), os.dup(1))
    silence_standard_streams()
    preload_modules(preload)
    seed_randomness()
    server.serve(*streams)


if __name__ == "__main__":
    main(Server)
