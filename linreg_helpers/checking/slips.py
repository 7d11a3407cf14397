"""Find one small edit that mends an answer. That it does is the evidence for its advice.

For a slip in the maths, the student is told where to look, never what the edit was.
"""

import ast
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from linreg_helpers.checking.answer_code import AnswerCode
from linreg_helpers.checking.calls import Trial, call, quietly, solves_all
from linreg_helpers.checking.common_code import Cause
from linreg_helpers.checking.edits import Edit, small_edits, spliced
from linreg_helpers.checking.exercise import Case, Exercise
from linreg_helpers.checking.misuses import MISUSES, stray_columns
from linreg_helpers.checking.structure import structural_edits, swaps
from linreg_helpers.timeout import TookTooLong, line_limit

# The budget counts edits and lines, so every machine finds the same cause. The clock is a backstop.
_MAX_EDITS = 150
_SECONDS = 1.0
_MAX_CHANGE = 100  # to a number, which may be an exponent or a size
# An edit can make a loop endless. The first example is small enough to redo on paper.
_LINES_FOR_FIRST, _LINES_FOR_EXAMPLES, _LINES_FOR_ALL = 300, 2_000, 60_000


class EditSearch:
    """Tries edits on one answer. Its methods share a time budget, and find nothing after that."""

    def __init__(self, exercise: Exercise, code: AnswerCode, seconds_per_try: float) -> None:
        self._exercise, self._code = exercise, code
        self._deadline = time.perf_counter() + _SECONDS - 2 * seconds_per_try

    def slip(self) -> str:
        """A question about the place of the slip, or nothing."""
        return self._point_to_mend(small_edits(self._code.function))

    def mistyped_number(self) -> str:
        return self._point_to_mend(self._each(self._fitted_numbers))

    def _point_to_mend(self, edits: Iterable[Edit]) -> str:
        for node, _, question in self._working_edits(edits, self._passes):
            if isinstance(node, ast.Constant):
                others = self._working_edits(self._each(self._fitted_numbers), self._passes)
                if any(other is not node for other, _, _ in others):
                    # One number can make up for another, so nothing shows which is wrong.
                    return "Changing just one number would pass this check. Check each of yours."
            line = self._line(node)
            return f"One small change to your line `{line}` would pass this check. {question}"
        return ""

    def misplaced(self) -> str:
        """What is in the wrong place, if moving it mends the answer."""
        for node, _, question in self._working_edits(self._each(swaps), self._passes):
            return f"In your line `{self._line(node)}`, {question}"
        mends = self._working_edits(structural_edits(self._code), self._passes)
        return next((advice for _, _, advice in mends), "")

    def replaces_argument(self, name: str) -> bool:
        """Whether the answer is right once the global `name` is an argument or its size."""
        edits = (
            (first, ast.Module([*ast.parse(f"{name} = {form}").body, first], []), "")
            for first in self._code.body[:1]
            for parameter in self._code.parameters
            for form in (parameter, f"len({parameter})", f"{parameter}.shape[1]")
        )
        return any(self._working_edits(edits, self._passes))

    def _line(self, node: ast.expr | ast.stmt) -> str:
        return self._code.source.split("\n")[node.lineno - 1].strip()

    def _fitted_numbers(self, node: ast.AST) -> Iterator[Edit]:
        """Solve for the whole number that gives the first example's result.

        The error is taken as a parabola in that number, as it is in a loss or a derivative.
        """
        if not isinstance(node, ast.Constant) or type(value := node.value) is not int:
            return
        case, errors = self._exercise.examples[0], []

        def measure(edited: Callable[..., Any]) -> bool:
            with line_limit(self._code.namespace, _LINES_FOR_EXAMPLES):
                errors.append(np.sum(np.subtract(call(edited, case.args).value, case.expected)))
            return bool(np.isfinite(errors[-1]) and np.isrealobj(errors[-1]))

        probes = ((node, ast.Constant(value + change), "") for change in (-1, 0, 1))
        if len([*self._working_edits(probes, measure)]) == 3:
            below, at, above = errors
            roots = np.roots([(above + below) / 2 - at, (above - below) / 2, at]).real
            for change in {round(root) for root in roots if abs(root) < _MAX_CHANGE} - {0}:
                yield node, ast.Constant(value + change), f"Is the number {value} right?"

    def stray_column(self) -> Cause | None:
        found = next(self._working_edits(self._each(stray_columns), self._passes), None)
        return found and ("column_minus_row", found[2])

    def misused_python(self, tried: Trial) -> Cause | None:
        """An edit that lets the answer return a value where it gave none, right or wrong."""

        def returns(edited: Callable[..., Any]) -> bool:
            with line_limit(self._code.namespace, _LINES_FOR_EXAMPLES):
                return call(edited, tried.case.args).value is not None

        for id, error, kind in MISUSES:
            if re.search(error, str(tried.raised)):
                for _, _, advice in self._working_edits(self._each(kind), returns):
                    return id, advice
        return None

    def _passes(self, edited: Callable[..., Any]) -> bool:
        examples = self._exercise.examples
        return (
            self._solves(edited, examples[:1], _LINES_FOR_FIRST)
            and self._solves(edited, examples[1:], _LINES_FOR_EXAMPLES)
            and self._solves(edited, self._exercise.cases[len(examples) :], _LINES_FOR_ALL)
        )

    def _solves(self, edited: Callable[..., Any], cases: Sequence[Case], lines: int) -> bool:
        with line_limit(self._code.namespace, lines):
            return solves_all(edited, cases)

    def _each(self, kind: Callable[[ast.AST], Iterator[Edit]]) -> Iterator[Edit]:
        return (edit for node in self._code.nodes for edit in kind(node))

    def _working_edits(self, edits: Iterable[Edit], works: Callable[[Any], bool]) -> Iterator[Edit]:
        for edit in islice(edits, _MAX_EDITS):
            if time.perf_counter() > self._deadline:
                return
            scope: dict[str, Any] = {}
            try:
                with quietly():
                    exec(spliced(self._code.source, *edit[:2]), self._code.namespace, scope)
                    is_mended = works(scope[self._code.function.name])
            except (Exception, TookTooLong):
                continue
            if is_mended:
                yield edit
