"""From an answer's results on the visible cases to a verdict that names the cause."""

import ast
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_helpers.checking import common_code, common_errors, common_mistakes
from linreg_helpers.checking.answer_code import AnswerCode, names_used
from linreg_helpers.checking.calls import Raised, Trial, quietly, solves_all, try_case
from linreg_helpers.checking.common_code import Cause
from linreg_helpers.checking.exercise import Exercise, Mistake
from linreg_helpers.checking.slips import EditSearch
from linreg_helpers.checking.values import as_numbers, show
from linreg_helpers.timeout import TookTooLong, line_limit
from linreg_helpers.verdict import Status, Verdict

# These say what is wrong but not why, so the search for an edit goes on after them.
_SYMPTOMS = ("wrong_shape", "reversed_sign", "constant_factor", "unused_argument")
_HELPER_LINES = 100_000
_READABLE = 12  # numbers in an array


def passes(exercise: Exercise, answer: Any) -> bool:
    """Whether `answer` is right on every visible case. Only calls it, so a proxy will do."""
    if not callable(answer) or _forbidden(exercise, answer):
        return False
    # The examples go first: a wrong answer may be slow on the larger cases.
    examples = exercise.examples
    return solves_all(answer, examples) and solves_all(answer, exercise.cases[len(examples) :])


def diagnose(exercise: Exercise, answer: Any) -> Verdict:
    name = exercise.name
    if answer is None:
        advice = f"Pass the function itself, as in `check.{name}({name})`, and run its cell first."
        return _failed(f"`{name}` is not a function here.", ("not_a_function", advice))
    if not callable(answer):
        advice = common_code.overwritten(name, is_exercise=True)[1]
        advice += f" The check takes the function itself, as in `check.{name}({name})`."
        return _failed(f"`{name}` is not a function here.", ("not_a_function", advice))
    if used := _forbidden(exercise, answer):
        advice = f"`{used}` skips the method that this exercise is about. Solve it without."
        return _failed(f"`{name}` uses `{used}`.", ("forbidden_call", advice))
    start = time.perf_counter()
    trials = [try_case(answer, case) for case in exercise.examples]
    if all(tried.passed for tried in trials):
        trials += [try_case(answer, case) for case in exercise.cases[len(trials) :]]
    shown = next((tried for tried in trials if not tried.passed), trials[0])
    if shown.passed:
        return Verdict(Status.PASSED, exercise.takeaway, printed=shown.printed)
    with quietly():
        verdict = _Diagnosis(exercise, answer, trials, time.perf_counter() - start).verdict()
    return replace(verdict, printed=shown.printed)


def _forbidden(exercise: Exercise, answer: Callable[..., Any]) -> str:
    return min(names_used(answer) & set(exercise.forbids), default="") if exercise.forbids else ""


class _Diagnosis:
    def __init__(
        self, exercise: Exercise, answer: Any, trials: list[Trial], seconds: float
    ) -> None:
        self.exercise, self.trials = exercise, trials
        self.failures = [tried for tried in trials if not tried.passed]
        self.code = AnswerCode(answer)
        self.search = EditSearch(exercise, self.code, seconds)
        self.is_slow = seconds > 0.5

    def verdict(self) -> Verdict:
        for tried in self.failures:
            if tried.raised and tried.raised.kind == "NotImplementedError":
                return self._blank(tried.raised)
            if tried.raised:
                message = f"{self._call(tried)}\nraised {tried.raised.with_line()}"
                return _failed(message, self._why_raised(tried, tried.raised))
        for tried in self.failures:
            if tried.value is None:
                return _failed(f"{self._call(tried)}\nreturned `None`.", self._why_nothing(tried))
        for tried in self.failures:
            if tried.changed is not None:
                return self._changed_input(self.exercise.parameters[tried.changed])
        tried = self.failures[0]
        return _failed(f"{self._call(tried)}\n{self._mismatch(tried)}", self._why_wrong(tried))

    def _blank(self, raised: Raised) -> Verdict:
        name = self.exercise.name
        if self.code.globals_read.get(raised.function, self.code.answer) is not self.code.answer:
            return _failed(
                f"`{name}` calls `{raised.function}`, which is still blank.",
                ("calls_blank_answer", f"Finish `{raised.function}` first, and run its cell."),
            )
        if cause := self._failing_helper():
            return _failed(f"`{name}` stops at `{raised.function}`, which is still blank.", cause)
        if self.code.all(ast.Return | ast.Assign):
            return _failed(
                f"`{name}` stops at the line `raise NotImplementedError()`.",
                ("blank_left_in", "That line only marks the blank. Delete it."),
            )
        return Verdict(
            Status.NOT_ATTEMPTED,
            "Put your code in place of `raise NotImplementedError()`, run that cell, then run "
            "this check again. If that line is gone already, the cell has not been run since.",
        )

    def _why_raised(self, tried: Trial, raised: Raised) -> Cause:
        # A line of an earlier answer that passes its own check is no evidence against this one.
        in_helper = (
            raised.function != self.exercise.name and raised.function in self.code.globals_read
        )
        mistakes = [one for one in self.exercise.mistakes if not (in_helper and one.line)]
        cause = (
            common_code.shadowed_function(self.exercise, self.code, raised)
            or self._failing_helper()
            or ("print(" in raised.line and self.search.misused_python(tried))
            or (raised.kind != "NameError" and self._notebook_global())
            or self._pinpointed(self._known_mistake(mistakes))
            or common_code.missing_name(self.exercise, self.code, raised)
            or self.search.misused_python(tried)
        )
        if cause:
            return cause
        variables = (
            {} if self.is_slow else common_errors.variables_at_error(self.code.answer, tried.case)
        )
        if cause := common_errors.cause_on_line(raised, variables) or self.search.stray_column():
            return cause
        if misplaced := self.search.misplaced():
            return "slip", misplaced
        id, advice = common_errors.symptom(raised, variables)
        if in_helper:
            advice += f" That line is in `{raised.function}`: look at what you give it."
        if slip := self.search.slip():
            return (id, f"{slip} {advice}") if id else ("slip", slip)
        return id, f"{advice} {common_code.remark_on_global(self.code)}".strip()

    def _why_nothing(self, tried: Trial) -> Cause:
        cause = (
            self._failing_helper()
            or self.search.misused_python(tried)
            or common_code.broken_loop(self.code)
        )
        if cause:
            return cause
        if misplaced := self.search.misplaced():
            return "missing_return", misplaced
        returns = self.code.all(ast.Return)
        if tried.printed and all("print(" in ast.unparse(node) for node in returns):
            return (
                "print_for_return",
                "`print` only shows a value. `return` hands it to the caller.",
            )
        if returns and isinstance(self.code.body[-1], ast.For | ast.While):
            return "missing_return", (
                "No `return` follows your loop, so there is no result when the loop runs out."
            )
        return "missing_return", (
            "Every path through the function must end in `return`, followed by the result."
        )

    def _changed_input(self, parameter: str) -> Verdict:
        advice = (
            "Operators such as `-=` and assignments to `a[i]` write into the array itself, and "
            "`b = a` is only a second name for it. Build a new array, or work on a copy."
        )
        message = f"`{self.exercise.name}` changed the caller's array `{parameter}`."
        return _failed(message, self._failing_helper() or ("changed_input", advice))

    def _why_wrong(self, tried: Trial) -> Cause:
        trials, expected = self.trials, tried.case.expected
        is_single = not (tried.case.test or isinstance(expected, tuple | bool))
        is_example = tried.case.regime is None
        cause = (
            self._failing_helper()
            or common_code.broken_loop(self.code)
            or (is_single and self._right_but_for_shape())
            or self._pinpointed(self._known_mistake(self.exercise.mistakes))
            or self._notebook_global()
            or common_code.overwritten_argument(self.exercise, self.code)
            or common_mistakes.not_numbers(tried.value, expected)
            or (is_single and common_mistakes.typed_in_answer(trials))
            or self.search.stray_column()
            or common_mistakes.wrong_shape(tried.value, expected)
            or common_code.floor_division(self.code)
            or (is_single and common_mistakes.wrong_values(trials))
            or common_code.unused_argument(self.exercise, self.code)
        )
        if cause and cause[0] not in _SYMPTOMS:
            return cause
        if misplaced := self.search.misplaced():
            return cause[0] if cause else "slip", misplaced
        if cause:
            return cause[0], f"{cause[1]} {self.search.slip()}".strip()
        if slip := self.search.slip():
            return "slip", slip
        if (
            is_single
            and is_example
            and (cause := self._two_mistakes() or common_mistakes.constant_added(trials))
        ):
            return cause
        if slip := self.search.mistyped_number():
            return "slip", slip
        advice = (
            "Work this example on paper, and print each step of your code beside it."
            if is_example
            else "It is right on the worked examples, but not on all that the task allows. Look "
            "for a line that assumes something about the size, the sign or the number of the "
            "values."
        )
        return "", f"{advice} {common_code.remark_on_global(self.code)}".strip()

    def _known_mistake(self, mistakes: Sequence[Mistake]) -> Cause | None:
        if self.failures[0].case.regime:  # mistakes have stored outputs only for the examples
            return None
        return common_mistakes.known_mistake(mistakes, self.trials, self.code.text)

    def _pinpointed(self, cause: Cause | None) -> Cause | None:
        """Many answers give the same wrong results, so advice on a misplaced line goes first."""
        return cause and (cause[0], f"{self.search.misplaced()} {cause[1]}".strip())

    def _right_but_for_shape(self) -> Cause | None:
        """Right values in a wrong shape. A mistake known by its exact outputs outranks this."""
        exact = [mistake for mistake in self.exercise.mistakes if not mistake.when]
        cause = common_mistakes.right_but_for_shape(self.trials)
        value, expected = self.failures[0].value, self.failures[0].case.expected
        return cause and (
            self._known_mistake(exact) or common_mistakes.not_numbers(value, expected) or cause
        )

    def _two_mistakes(self) -> Cause | None:
        return common_mistakes.known_but_for_a_factor(self.exercise.mistakes, self.trials)

    def _notebook_global(self) -> Cause | None:
        return common_code.notebook_global(self.exercise, self.code, self.search.replaces_argument)

    def _failing_helper(self) -> Cause | None:
        for name, helper in () if self.is_slow else self.code.globals_read.items():
            if name in self.exercise.lesson and name != self.exercise.name and callable(helper):
                try:
                    with line_limit(self.code.namespace, _HELPER_LINES):
                        is_right = passes(self.exercise.lesson[name], helper)
                except TookTooLong:
                    continue
                if not is_right:
                    return "helper_fails", (
                        f"It calls your `{name}`, which fails its own check. Mend `{name}` first."
                    )
        return None

    def _call(self, tried: Trial) -> str:
        """A drawn case that is too large to read is described."""
        case = tried.case
        shown = [_readable(arg) if case.regime else show(arg) for arg in case.args]
        given = ", ".join(map("{}={}".format, self.exercise.parameters, shown))
        call = f"`{self.exercise.name}({given})`"
        # Integers are shown just as floats are.
        has_integers = any(isinstance(a, np.ndarray) and a.dtype.kind == "i" for a in case.args)
        if case.regime and ("shape" in given or (has_integers and case.regime.ties)):
            return f"On {case.regime.description}, {call}"
        return call

    def _mismatch(self, tried: Trial) -> str:
        value, expected, place = tried.value, tried.case.expected, ""
        if tried.case.test:
            return f"returned `{show(value)}`\nbut should give {self.exercise.wanted}."
        if not tried.case.regime:
            return f"returned `{show(value)}`\nbut should give `{show(expected)}`."
        got = as_numbers(value)
        is_large = isinstance(expected, np.ndarray) and expected.size > _READABLE
        if is_large and got is not None and got.shape == expected.shape:
            worst = np.unravel_index(np.argmax(np.abs(got - expected)), got.shape)
            value, expected, place = got[worst], expected[worst], f" at {[*map(int, worst)]}"
        return f"returned `{_readable(value)}`{place}\nbut should give `{_readable(expected)}`."


def _readable(value: Any) -> str:
    if isinstance(value, tuple) and len(value) <= _READABLE:
        return f"({', '.join(map(_readable, value))})"
    numbers = as_numbers(value)
    is_large = numbers is not None and numbers.size > _READABLE
    return f"an array of shape {np.shape(value)}" if is_large else show(value)


def _failed(message: str, cause: Cause) -> Verdict:
    return Verdict(Status.FAILED, message, advice=cause[1], mistake=cause[0])
