"""Run a notebook from top to bottom, with each test in its place, and score it as nbgrader does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from linreg_helpers.checking.calls import Raised
from linreg_helpers.notebook.lesson import Lesson, Role, Task
from linreg_helpers.notebook.protocol import (
    MALFORMED_REPLY,
    NO_TRACE,
    Caution,
    CellRequest,
    Connection,
    ProcessLost,
    lost,
)
from linreg_helpers.notebook.rebuild import Rebuilt
from linreg_helpers.notebook.session import MAX_LOST_CELLS, Connect
from linreg_helpers.verdict import Status, Verdict

_MAX_TEXT = 300
_HIDDEN_FAILED = "A hidden test failed."


@dataclass
class Outcome:
    """What came of a cell's first run. The student's code can forge it, so it is read with care."""

    loss: ProcessLost | None = None
    error: Raised | None = None
    frames: list[tuple[int, int]] = field(default_factory=list)  # cell and line, outermost first
    complaint: str = ""  # why a test failed although it raised nothing
    is_false: bool = False
    number: float | None = None
    is_plain_number: bool = False  # no NumPy scalar, which nbgrader takes for text
    reply: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def parse(cls, reply: Any) -> "Outcome":
        outcome = cls(reply=(reply := dict(reply)), is_false=reply.get("score") is False)
        if "error" in reply:
            kind, text = (str(part)[:_MAX_TEXT] for part in reply["error"])
            outcome.error = Raised(kind, text)
            outcome.frames = [(int(cell), int(line)) for cell, line in reply["frames"]]
        if isinstance(score := reply.get("score"), list):
            number, is_plain = score
            outcome.number, outcome.is_plain_number = float(number), bool(is_plain)
        return outcome


class InOrder:
    """After a cell hangs or crashes, the notebook runs again with only that cell's definitions."""

    def __init__(self, lesson: Lesson, rebuilt: Rebuilt, connect: Connect) -> None:
        self.lesson, self.rebuilt, self._connect = lesson, rebuilt, connect
        self.outcomes: dict[int, Outcome] = {}  # by position in `rebuilt.cells`
        self.options: list[Any] = []  # for the kernel
        self.preload: Sequence[str] = ()
        self.shown: set[int] = set()  # the cells whose output is wanted
        places = {placed.course.id: at for at, placed in enumerate(rebuilt.cells) if placed.course}
        self.tests = {places[task.graded.id]: task for task in lesson.live_tests}

    def run(self) -> dict[str, Verdict]:
        order = self._order()
        losses = dict.fromkeys(order, 0)
        while order and (at := self._run_until_lost(order, losses)) is not None:
            losses[at] += 1
            if self.outcomes.keys() >= losses.keys():
                break
        return {task.name: self.verdict(task, at) for at, task in self.tests.items()}

    def source(self, at: int) -> str:
        return self.rebuilt.cells[at].cell.source

    def _order(self) -> list[int]:
        cells, order = self.rebuilt.cells, list[int]()
        for at, placed in enumerate(cells[: max({*self.tests, *self.shown}, default=-1) + 1]):
            role = placed.course.role if placed.course else None
            if placed.cell.cell_type != "code" or role is Role.DISPLAY:
                continue
            if role is Role.TEST and at not in self.tests:
                continue
            # A blank must not override the answer that the student wrote in a new cell above it.
            place = len(order)
            while role is Role.ANSWER and not placed.own and place:
                if cells[order[place - 1]].course:
                    break
                place -= 1
            order.insert(place, at)
        return order

    def _run_until_lost(self, order: list[int], losses: dict[int, int]) -> int | None:
        """Returns the cell at which the process was lost, if it was."""
        own_losses = [at for at in order if losses[at] and at not in self.tests]
        least = int(len(own_losses) >= MAX_LOST_CELLS)
        connection, at = self._connect(self.preload), order[0]
        try:
            _begin(connection, self.options)
            for at in order:
                is_own = bool(self.rebuilt.cells[at].own)
                # What an edited test does, such as adding to a list, must not be done twice.
                caution = max(losses[at], least * is_own, int(self.rebuilt.cells[at].is_edit))
                if caution <= Caution.DEFINITIONS:
                    kind = is_own, at in self.tests, at in self.shown
                    outcome = _ask(connection, CellRequest(at, self.source(at), *kind, caution))
                    self.outcomes.setdefault(at, outcome)
        except ProcessLost as loss:
            self.outcomes.setdefault(at, Outcome(loss))
            return at
        finally:
            connection.stop()
        return None

    def verdict(self, task: Task, at: int) -> Verdict:
        verdict = self.tested(task, at)
        if verdict.status is Status.PASSED or verdict.share:
            return verdict
        if task.name in self.rebuilt.untraced:
            return Verdict(Status.NEEDS_REVIEW, NO_TRACE)
        if not self.rebuilt.answers[task.name] and verdict.status is Status.FAILED:
            return Verdict(Status.NOT_ATTEMPTED)
        # An answer that did not run to its end is the likely cause, so it comes first.
        for own in self.rebuilt.work[task.name]:
            outcome = self.outcomes.get(own, Outcome())
            if not self.rebuilt.cells[own].course or verdict.status is not Status.FAILED:
                continue
            if outcome.loss:
                return lost(outcome.loss.status, str(outcome.loss))
            if outcome.error and not self._touches_secret(outcome):
                cause = f"Your cell raised {self.raised(outcome).with_line()}"
                return replace(verdict, message=f"{cause}\n{verdict.message}")
        return verdict

    def tested(self, task: Task, at: int) -> Verdict:
        outcome = self.outcomes[at]
        if loss := outcome.loss:
            # How the code ends could spell out a hidden input.
            has_secret = self.source(at) != task.graded.source
            return lost(
                loss.status, "did not get to the end of a test" if has_secret else str(loss)
            )
        if outcome.error:
            return Verdict(Status.FAILED, self.failure(at))
        if outcome.is_false or outcome.complaint:
            return Verdict(Status.FAILED, outcome.complaint or "The test ended on `False`.")
        number = outcome.number
        if number is None or number == task.points:
            return Verdict(Status.PASSED)
        if number > task.points:
            if not outcome.is_plain_number:
                return Verdict(Status.PASSED)  # a result on display, as nbgrader takes it
            return Verdict(Status.NEEDS_REVIEW, "The test gave more than its maximum.")
        if not number >= 0:
            return Verdict(Status.FAILED, "The test ended on a negative number or `nan`.")
        message = f"The test gave {number:g} of {task.points:g}."
        return Verdict(Status.FAILED, message, share=number / task.points)

    def failure(self, at: int) -> str:
        """The test's line that failed, its error and the student's own line. Nothing hidden."""
        outcome, course = self.outcomes[at], self.rebuilt.cells[at].course
        assert course is not None
        number = next((line for cell, line in outcome.frames if cell == at), 0)
        secret = course.secret_lines if self.source(at) != course.source else ()
        if self._touches_secret(outcome) or (secret and self.source(at).lstrip()[:2] == "%%"):
            return _HIDDEN_FAILED
        raised = self.raised(outcome)
        if secret and not 0 < number < min(secret):
            raised = replace(raised, text="")  # it may quote what the hidden lines above it set
        line = self._line(at, number)
        return (f"`{line}`" if line else "The test") + f" raised {raised.with_line()}"

    def raised(self, outcome: Outcome) -> Raised:
        assert outcome.error is not None
        cells = self.rebuilt.cells
        own = [(at, line) for at, line in outcome.frames if 0 <= at < len(cells) and cells[at].own]
        return replace(outcome.error, line=self._line(*own[-1]) if own else "")

    def _touches_secret(self, outcome: Outcome) -> bool:
        return any(
            line in placed.course.secret_lines and self.source(at) != placed.course.source
            for at, line in outcome.frames
            for placed in self.rebuilt.cells[at : at + 1]  # a forged frame may name no cell
            if placed.course and not placed.own
        )

    def _line(self, at: int, number: int) -> str:
        lines = self.source(at).split("\n")
        return lines[number - 1].strip()[:200] if 0 < number <= len(lines) else ""


def _begin(connection: Connection, options: list[Any]) -> None:
    try:
        next(connection.send([["begin_in_order", *options]]))
    except ProcessLost as loss:
        raise ConnectionError(f"it {loss} before any cell was run") from None


def _ask(connection: Connection, cell: CellRequest) -> Outcome:
    """One cell at a time, so that no test is in the process before its turn."""
    connection.restart_clock()
    reply = next(connection.send([["cell", *cell]]))
    try:
        return Outcome.parse(reply)
    except (TypeError, ValueError, KeyError, OverflowError):
        raise ProcessLost(Status.CRASHED, MALFORMED_REPLY) from None
