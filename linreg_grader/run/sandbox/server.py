"""The student's side of the protocol. Run as a module, it is the unconfined process.

A request is `[verb, *arguments]`, and gets `["done", result]`. While a call is open, the answer
may send `["callback", index, arguments]`, which gets `[result, exception]`.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import astuple
from importlib import import_module
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from linreg_grader.run.sandbox.cells import Cells, new_shell, seed_randomness
from linreg_grader.run.sandbox.lifetime import die_with
from linreg_grader.run.sandbox.wire import OUT_OF_MEMORY, Decoder, encode
from linreg_helpers.checking.attempt import Printed, Raised
from linreg_helpers.checking.diagnose import diagnose
from linreg_helpers.checking.values import plain
from linreg_helpers.exercises import all_exercises

_MAX_REQUEST_BYTES = 2**30


class Server:
    def __init__(self, shell: InteractiveShell, incoming: int, outgoing: int) -> None:
        self._shell = shell
        self._incoming, self._outgoing = incoming, outgoing
        self._decoder = Decoder(_MAX_REQUEST_BYTES, self._callback)
        self._inbox: deque[Any] = deque()
        self._cells = Cells(shell, [])
        self._calling_back = threading.Lock()  # an answer may do so from several threads

    def refuse(self, cause: str) -> None:
        self._send(["refused", cause])

    def serve(self) -> None:
        """Answer requests until the judge hangs up. Never returns."""
        exit_now = os._exit
        try:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is not the answer's error
            sys.path.append(os.curdir)
            self._send(["done", os.getpid()])
            while True:
                verb, *arguments = self._receive()
                sys.stdout = sys.stderr = self._printed = Printed()
                self._send(["done", getattr(self, f"_on_{verb}")(*arguments)])
        except MemoryError:
            exit_now(OUT_OF_MEMORY)
        finally:
            exit_now(1)

    def _on_begin(self, answer_names: list[str]) -> None:
        self._cells = Cells(self._shell, answer_names)

    def _on_run(self, tests_above: list[str], source: str, from_course: bool, caution: int) -> Any:
        self._cells.reach_tests(tests_above)
        raised = self._cells.run(source, from_course, caution)
        return raised and astuple(raised)

    def _on_end(self, tests_above: list[str]) -> dict[str, str]:
        self._cells.reach_tests(tests_above)
        return self._cells.states()

    def _on_diagnose(self, exercise: str, name: str, check: str) -> list[str]:
        verdict = diagnose(all_exercises()[check], self._cells.answer(exercise, name))
        return [verdict.status.value, verdict.message, verdict.advice, verdict.mistake]

    def _on_call(self, exercise: str, name: str, args: list[Any], kwargs: dict[str, Any]) -> Any:
        value, raised = None, None
        try:
            value = plain(self._cells.answer(exercise, name)(*args, **kwargs))
        except MemoryError:
            raise
        except BaseException as error:
            raised = astuple(self._cells.describe(error))
        return [value, raised, args, self._printed.text]

    def _callback(self, index: int) -> Callable[..., Any]:
        def function(*args: Any) -> Any:
            with self._calling_back:
                self._send(["callback", index, [plain(arg) for arg in args]])
                value, raised = self._receive()
            if raised:
                raise Raised(*raised).as_exception()
            return value

        return function

    def _send(self, message: Any) -> None:
        data = memoryview(encode(message))
        while data:
            data = data[os.write(self._outgoing, data) :]

    def _receive(self) -> Any:
        while not self._inbox:
            data = os.read(self._incoming, 1 << 16)
            if not data:
                os._exit(0)
            self._inbox += self._decoder.feed(data)
        return self._inbox.popleft()


def silence_standard_streams() -> None:
    """`input()` meets the end of a file, and what C code prints goes nowhere."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.close(nowhere)


if __name__ == "__main__":
    die_with(int(sys.argv[1]))
    pipes = os.dup(0), os.dup(1)
    server = Server(new_shell(), *pipes)
    silence_standard_streams()
    for module in sys.argv[2:]:  # before the clock starts
        import_module(module)
    seed_randomness()
    server.serve()
