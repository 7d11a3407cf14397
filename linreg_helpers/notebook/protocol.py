"""The messages and errors between the runner and the interpreter that holds a student's code."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple, Protocol

from linreg_helpers.checking.hidden import Stop
from linreg_helpers.timeout import ENDLESS_LOOP_ADVICE
from linreg_helpers.verdict import Status, Verdict

Request = list[Any]  # the name of an `Interpreter.on_*` method, then its arguments
NO_TRACE = "The file has no trace of this exercise, so a person will look at it."
MALFORMED_REPLY = "sent something that is not a result"
_LOSS_ADVICE = {
    Status.TIMED_OUT: ENDLESS_LOOP_ADVICE,
    Status.CRASHED: "Look for a list or an array that grows without end, or a call to `exit`.",
}


class Caution(IntEnum):
    """How much of a cell runs. It rises by one each time that the cell hangs or crashes."""

    EVERYTHING = 0
    DEFINITIONS = 1
    DEFINITIONS_WITHOUT_CALLS = 2
    NOTHING = 3


class AnswerState(StrEnum):
    MISSING = "missing"
    BLANK = "blank"
    DEFINED = "defined"
    STATEFUL = "stateful"  # defined, and reads something that a cell below its test may change


class CellRequest(NamedTuple):
    """One cell of a notebook that runs from top to bottom."""

    position: int  # in the rebuilt notebook
    source: str
    is_own: bool  # the student wrote it
    is_test: bool
    is_shown: bool  # a marker will see its output
    caution: int


class Failure(NamedTuple):
    """Why a visible test failed: either field is set."""

    exercise: str = ""  # whose check failed, and can be diagnosed
    message: str = ""  # what any other line of the test raised


class ProcessLost(Stop):
    """The student's code hung or ended its process. The message completes "Your code …"."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


def lost(status: Status, how: str) -> Verdict:
    return Verdict(status, f"Your code {how}.", _LOSS_ADVICE[status])


class ProcessKilled(Stop):
    """Something else killed the process, which says nothing about the notebook."""


class Connection(Protocol):
    """A way to reach an `Interpreter`, in this process or in another."""

    def send(self, requests: Sequence[Request]) -> Iterator[Any]:
        """Send all requests at once, and yield a reply to each."""

    def restart_clock(self) -> None:
        """Allow the full time limit again."""

    def stop(self) -> object: ...
