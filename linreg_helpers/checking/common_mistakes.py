"""Recognise a mistake by its results: an exercise's own, or one that any exercise allows."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from linreg_helpers.checking.calls import Trial
from linreg_helpers.checking.common_code import Cause
from linreg_helpers.checking.exercise import Case, Mistake, compiled
from linreg_helpers.checking.values import Array, Opaque, alike, as_numbers, is_parts, same, show

Trials = Sequence[Trial]
Test = Callable[[Array, Case], Any]


def known_mistake(mistakes: Sequence[Mistake], trials: Trials, code: str) -> Cause | None:
    return next(((m.id, m.advice) for m in mistakes if _matches(m, trials, code)), None)


def _matches(mistake: Mistake, trials: Trials, code: str) -> bool:
    failures = [tried for tried in trials if not tried.passed]
    raised = next((tried.raised for tried in failures if tried.raised), None)
    has_error = bool(
        raised
        and mistake.error
        and re.search(mistake.error, str(raised))
        and re.search(mistake.line, raised.line)
    )
    if mistake.when:
        # Where many results are right, each case can be wrong for a reason of its own.
        shown = failures[:1] if failures[0].case.test else failures
        fits = (has_error or not raised) and _holds(compiled(mistake.when), shown)
    else:
        fits = has_error or any(_gives(trials, outputs) for outputs in mistake.outputs)
    return fits and bool(re.search(mistake.code, code))


def _gives(trials: Trials, outputs: Sequence[Any]) -> bool:
    pairs = zip(trials, outputs, strict=False)
    return all(output is None or alike(tried.value, output) for tried, output in pairs)


def _holds(test: Test, trials: Trials) -> bool:
    """Whether `test(got, case)` is true of every wrong result. One that raises is not."""

    def holds(tried: Trial) -> bool:
        got = as_numbers(np.nan if tried.raised else tried.value)
        try:
            return got is not None and bool(test(got, tried.case))
        except (ValueError, IndexError, TypeError, ArithmeticError):
            return False

    return all(holds(tried) for tried in trials if not tried.passed)


def known_but_for_a_factor(mistakes: Sequence[Mistake], examples: Trials) -> Cause | None:
    """Two slips at once: a known mistake, and a wrong ½ or 1/m in front."""
    m = np.array([tried.case.m for tried in examples], dtype=float)

    def is_usual_factor(
        outputs: Sequence[Any], powers: Sequence[int], halves: Sequence[float]
    ) -> bool:
        if not _factor(examples[0].value, outputs[0]):
            return False
        factors = [_factor(a.value, output) for a, output in zip(examples, outputs, strict=True)]
        return any(alike(factors, half * m**power) for power in powers for half in halves)

    # In a multiple of the right result, the factor is the only slip.
    right = [tried.case.expected for tried in examples]
    if m[0] == 1 or is_usual_factor(
        right, range(-3, 4), (1, 2, 4, 8, 1 / 2, 1 / 4, 1 / 8, -1, -2, -0.5)
    ):
        return None
    for mistake in mistakes:
        forms = () if mistake.code else mistake.outputs
        if any(is_usual_factor(outputs, (0, 1, -1), (1, 2, 0.5)) for outputs in forms):
            return mistake.id, f"{mistake.advice} Then check the constant in front."
    return None


def not_numbers(value: Any, expected: Any) -> Cause | None:
    if isinstance(expected, tuple):
        parts = zip(value, expected, strict=True) if is_parts(value, len(expected)) else ()
        return next(filter(None, (not_numbers(*pair) for pair in parts)), None)
    if isinstance(value, tuple) and len(value) == 1 and np.shape(expected) != (1,):
        return "trailing_comma", "A comma after the result wraps it in a tuple. Remove the comma."
    if isinstance(value, tuple) and not same(value, expected) and _has_part(value, expected):
        return (
            "extra_values",
            "You return several values, and one of them is right. Return it alone.",
        )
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


def _has_part(value: tuple[Any, ...], expected: Any) -> bool:
    return any(same(part, expected) for part in value)


_SHAPES: list[tuple[str, str, Test]] = [
    (
        "extra_axis",
        "The values are right, but they sit in an extra pair of brackets. Shapes (m, 1) and "
        "(m,) behave differently, as do (1,) and a plain number. Drop the extra axis.",
        lambda got, case: got.ndim > np.ndim(case.expected) and _squeezes_alike(got, case),
    ),
    (
        "axis_squeezed",
        "The values are right, but an axis of length 1 has gone, as it does in `np.squeeze`. "
        "The result must keep its shape even with one row or one column.",
        lambda got, case: got.ndim < np.ndim(case.expected) and _squeezes_alike(got, case),
    ),
    (
        "transposed",
        "The values are right, but rows and columns have changed places.",
        lambda got, case: got.ndim == 2 and same(got.T, case.expected),
    ),
    (
        "summed_to_scalar",
        "That is the sum of all the entries that were asked for. Keep them apart: is there a "
        "sum too many, or one without its `axis`?",
        lambda got, case: np.ndim(case.expected) > 0 and same(got, np.sum(case.expected)),
    ),
    (
        "missing_sum",
        "Those are the terms, and they add up to the right result. The sum itself is missing.",
        lambda got, case: got.ndim > 0 and same(got.sum(), case.expected),
    ),
]


def _squeezes_alike(got: Array, case: Case) -> bool:
    return same(got.squeeze(), np.squeeze(case.expected))


def right_but_for_shape(trials: Trials) -> Cause | None:
    return next(((id, advice) for id, advice, test in _SHAPES if _holds(test, trials)), None)


def typed_in_answer(trials: Trials) -> Cause | None:
    if not all(same(tried.value, trials[0].case.expected) for tried in trials):
        return None
    return "typed_in_answer", (
        "It returns the result of the first example whatever it is given. Compute the result "
        "from the arguments."
    )


def wrong_shape(value: Any, expected: Any) -> Cause | None:
    if isinstance(expected, tuple):
        if not is_parts(value, len(expected)):
            return "wrong_shape", f"Return {len(expected)} values, with commas between them."
        parts = zip(value, expected, strict=True)
        return next(filter(None, (wrong_shape(*pair) for pair in parts)), None)
    if np.shape(value) == np.shape(expected):
        return None
    got, wanted = (
        f"an array of shape {np.shape(one)}" if np.ndim(one) else "one number"
        for one in (value, expected)
    )
    return "wrong_shape", (
        f"You return {got} where {wanted} is needed. Print the `.shape` of each step to see "
        "where it goes astray."
    )


def wrong_values(trials: Trials) -> Cause | None:
    """For results of the right shape."""
    first = trials[0].case
    factor = _factor(trials[0].value, first.expected)

    def times(factor: Callable[[Case], float]) -> bool:
        return all(alike(a.value, np.multiply(a.case.expected, factor(a.case))) for a in trials)

    if times(lambda case: -1):
        return "reversed_sign", "The size is right, but the sign is reversed."
    is_close = times(lambda case: 1)
    if not is_close and times(lambda case: case.m / first.m):
        return "size_typed_in", (
            f"It is right only for {first.m} examples. Read the number of examples from the "
            "arguments instead of typing it in."
        )
    if _holds(lambda got, case: same(got, np.trunc(case.expected)), trials):
        return "integer_truncation", (
            "The fractions have been cut off. An array of integers drops them from whatever is "
            "stored in it, and so does `int`. Use floats."
        )
    for places in range(13):
        if _holds(lambda got, case: same(got, np.round(case.expected, places)), trials):  # noqa: B023
            return "rounded", "That is the right result, rounded. Return it with all its digits."
    if is_close:
        return "imprecise", (
            "That is very nearly right. Look for a constant that is typed to a few digits, or a "
            "tiny number that is added."
        )
    if factor and times(lambda case: factor):
        return "constant_factor", (
            f"On every example your result is {show(factor)} times the right one. Look for a "
            "constant factor that is missing or should not be there."
        )
    return None


def constant_added(examples: Trials) -> Cause | None:
    error = np.ravel(np.subtract(examples[0].value, examples[0].case.expected))[0]
    if len(examples) < 2 or not all(alike(a.value, a.case.expected + error) for a in examples):
        return None
    return "constant_added", (
        f"On every example your result is off by {show(error)}, so the terms that vary are "
        "right. Check the constant term."
    )


def _factor(value: Any, expected: Any) -> float:
    """The number by which `expected` is multiplied to give `value`, or 0 if there is none."""
    got, right = as_numbers(value), as_numbers(expected)
    if got is None or right is None or got.shape != right.shape or not right.any():
        return 0.0
    largest = np.abs(right).argmax()
    factor = float(got.flat[largest] / right.flat[largest])
    return factor if alike(got, factor * right) else 0.0
