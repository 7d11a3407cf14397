"""From an answer's attempts at the visible cases to a verdict that names the cause."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_helpers.checking.attempt import Attempt, Raised, attempt
from linreg_helpers.checking.common_errors import COMMON_ERRORS
from linreg_helpers.checking.common_mistakes import SHAPE_MISTAKES, typed_in_answer, value_mistakes
from linreg_helpers.checking.exercise import Accepts, Exercise, Mistake
from linreg_helpers.checking.reading import read
from linreg_helpers.checking.slips import find_slip
from linreg_helpers.checking.values import Opaque, as_numbers, is_parts, show
from linreg_helpers.verdict import Status, Verdict

Cause = tuple[str, str]  # a mistake's id and its advice
_SYMPTOMS = ("wrong_shape", "reversed_sign", "constant_factor", "unused_argument")


def passes(exercise: Exercise, answer: Any) -> bool:
    """Whether `answer` is right on every visible case. Only calls it, so a proxy will do."""
    return callable(answer) and all(
        attempt(answer, case, exercise.rtol).passed for case in exercise.cases
    )


def diagnose(exercise: Exercise, answer: Any) -> Verdict:
    name = exercise.name
    if not callable(answer):
        return Verdict(
            Status.FAILED,
            f"`{name}` is not a function here.",
            f"Pass the function itself, as in `check.{name}({name})`. If you have used `{name}` "
            "as a variable's name, rename that variable and run the `def` cell again.",
            "not_a_function",
        )
    attempts = [attempt(answer, case, exercise.rtol) for case in exercise.cases]
    shown = next((tried for tried in attempts if not tried.passed), attempts[0])
    if shown.passed:
        return Verdict(Status.PASSED, exercise.takeaway, printed=shown.printed)
    return replace(_Diagnosis(exercise, answer, attempts).verdict(), printed=shown.printed)


class _Diagnosis:
    def __init__(
        self, exercise: Exercise, answer: Callable[..., Any], attempts: Sequence[Attempt]
    ) -> None:
        self.exercise = exercise
        self.answer = answer
        self.attempts = attempts
        self.reading = read(answer)

    def verdict(self) -> Verdict:
        for tried in self.attempts:
            if tried.raised:
                return self._raised(tried, tried.raised)
        for tried in self.attempts:
            if tried.value is None:
                return self._returned_nothing(tried)
        for tried in self.attempts:
            if tried.changed is not None:
                return self._changed_input(self.exercise.parameters[tried.changed])
        return self._wrong_result(next(tried for tried in self.attempts if not tried.right))

    def _raised(self, tried: Attempt, raised: Raised) -> Verdict:
        if raised.kind == "NotImplementedError":
            if raised.function in self.reading.notebook_functions:
                return _failed(
                    f"`{self.exercise.name}` calls `{raised.function}`, which is still blank.",
                    ("calls_blank_answer", f"Finish `{raised.function}` first, and run its cell."),
                )
            if self.reading.has_own_code:
                return _failed(
                    f"`{self.exercise.name}` stops at the line `raise NotImplementedError()`.",
                    ("blank_left_in", "That line only marks the blank. Delete it."),
                )
            return Verdict(
                Status.NOT_ATTEMPTED,
                "Put your code in place of `raise NotImplementedError()`, run that cell, then "
                "run this check again.",
            )
        cause = (
            self._first_match(self.exercise.mistakes)
            or self._notebook_global()
            or self._first_match(COMMON_ERRORS)
            or ("", self._slip() or "Make that call in a new cell to see the whole traceback.")
        )
        return _failed(f"{self._call(tried)}\nraised {raised.with_line()}", cause)

    def _returned_nothing(self, tried: Attempt) -> Verdict:
        message = f"{self._call(tried)}\nreturned `None`."
        if cause := self._return_in_loop():
            return _failed(message, cause)
        if tried.printed:
            advice = "`print` only shows a value. `return` hands it to the caller."
            return _failed(message, ("print_for_return", advice))
        advice = "Every path through the function must end in `return`, followed by the result."
        return _failed(message, ("missing_return", advice))

    def _changed_input(self, parameter: str) -> Verdict:
        return _failed(
            f"`{self.exercise.name}` changed the caller's array `{parameter}`.",
            (
                "changed_input",
                "Operators such as `-=` and assignments to `a[i]` write into the array itself, "
                "and `b = a` is only a second name for it. Build a new array, or work on a copy.",
            ),
        )

    def _wrong_result(self, tried: Attempt) -> Verdict:
        expected = tried.case.expected
        wanted = expected.description if isinstance(expected, Accepts) else f"`{show(expected)}`"
        message = f"{self._call(tried)}\nreturned `{show(tried.value)}`\nbut should give {wanted}."
        is_single = not isinstance(expected, Accepts | tuple)
        cause = (
            self._return_in_loop()
            or self._first_match(self.exercise.mistakes)
            or self._notebook_global()
            or _not_numbers(tried.value, expected)
            or (is_single and self._first_match([typed_in_answer(self.attempts)]))
            or (is_single and self._first_match(SHAPE_MISTAKES))
            or self._located(_wrong_shape(tried.value, expected))
            or self._floor_division()
            or (is_single and self._located(self._first_match(value_mistakes(self.attempts))))
            or self._located(self._unused_argument())
            or ("", self._slip() or self._plain_advice())
        )
        return _failed(message, cause)

    def _first_match(self, mistakes: Iterable[Mistake]) -> Cause | None:
        return next(((m.id, m.advice) for m in mistakes if m.matches(self.attempts)), None)

    def _slip(self) -> str:
        # A few yes-or-no cases are too easy to pass by chance.
        is_yes_or_no = isinstance(self.exercise.cases[0].expected, bool)
        return "" if is_yes_or_no else find_slip(self.exercise, self.answer)

    def _located(self, symptom: Cause | None) -> Cause | None:
        """A cause that names only a symptom, with the place to look where one can be found."""
        if symptom is None or symptom[0] not in _SYMPTOMS:
            return symptom
        return symptom[0], f"{symptom[1]} {self._slip()}".strip()

    def _notebook_global(self) -> Cause | None:
        if not self.reading.notebook_data:
            return None
        return "notebook_global", (
            f"Your function reads `{self.reading.notebook_data[0]}` from the notebook around "
            "it, so it does not follow the data it is given. Use only its arguments: "
            f"`{', '.join(self.exercise.parameters)}`."
        )

    def _return_in_loop(self) -> Cause | None:
        if not self.reading.returns_in_loop:
            return None
        return "return_in_loop", (
            "`return` is inside your loop, so the function ends in the first round. Move it "
            "left, to line up with the loop's first line."
        )

    def _floor_division(self) -> Cause | None:
        if not self.reading.floor_divides:
            return None
        return "floor_division", "`//` rounds down to a whole number. Divide with `/`."

    def _unused_argument(self) -> Cause | None:
        for position, name in enumerate(self.exercise.parameters):
            if position in self.reading.unused_positions and name not in self.exercise.may_ignore:
                return "unused_argument", f"The result depends on `{name}`, which you never use."
        return None

    def _plain_advice(self) -> str:
        advice = "Work this example on paper, and print each step of your code beside it."
        if called := self.reading.notebook_functions:
            advice += f" It calls your `{called[0]}`, so make sure that is right too."
        return advice

    def _call(self, tried: Attempt) -> str:
        pairs = zip(self.exercise.parameters, tried.case.args, strict=True)
        return f"`{self.exercise.name}({', '.join(f'{p}={show(arg)}' for p, arg in pairs)})`"


def _failed(message: str, cause: Cause) -> Verdict:
    return Verdict(Status.FAILED, message, advice=cause[1], mistake=cause[0])


def _not_numbers(value: Any, expected: Any) -> Cause | None:
    if isinstance(expected, tuple):
        parts = zip(value, expected, strict=True) if is_parts(value, len(expected)) else ()
        return next(filter(None, (_not_numbers(*pair) for pair in parts)), None)
    if isinstance(value, tuple) and len(value) == 1 and np.shape(expected) != (1,):
        return "trailing_comma", "A comma after the result wraps it in a tuple. Remove the comma."
    numbers = as_numbers(value)
    if numbers is not None:
        if np.isfinite(numbers).all():
            return None
        return "not_finite", (
            "The result holds `nan` or `inf`. Look for a division by zero, the root or logarithm "
            "of a negative number, or the mean of nothing."
        )
    if isinstance(value, str):
        return "returned_text", "That is text. Return the value itself, with no quotes or format."
    if isinstance(value, Opaque) and value.type_name.endswith(("function", "method")):
        return "not_called", "That is a function, not its result. Are the brackets `()` missing?"
    if isinstance(value, list | tuple) and all(as_numbers(row) is not None for row in value):
        return "ragged", "Its parts differ in length or in depth, so they do not form one array."
    return "not_numbers", "Return real numbers: one number, or a list or an array of them."


def _wrong_shape(value: Any, expected: Any) -> Cause | None:
    if isinstance(expected, tuple):
        if not is_parts(value, len(expected)):
            return "wrong_shape", f"Return {len(expected)} values, with commas between them."
        parts = zip(value, expected, strict=True)
        return next(filter(None, (_wrong_shape(*pair) for pair in parts)), None)
    got = np.shape(value)
    wanted = expected.shape if isinstance(expected, Accepts) else np.shape(expected)
    if got == wanted:
        return None
    return "wrong_shape", (
        f"You return {_shape_in_words(got)} where {_shape_in_words(wanted)} is needed. Print "
        "the `.shape` of each step to see where it goes astray."
    )


def _shape_in_words(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "one number"
