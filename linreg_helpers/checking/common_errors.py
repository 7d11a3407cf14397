"""Exceptions that can come from any exercise.

An error's wording is no evidence of its cause. So either the failing line shows the cause too,
or the student is told only what went wrong, and what the line's variables held.
"""

import re
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from linreg_helpers.checking.calls import Raised, own_copy, quietly
from linreg_helpers.checking.common_code import Cause
from linreg_helpers.checking.exercise import Case

# An id, a pattern for the error, a pattern for its line, and the advice.
_CAUSES = [
    (
        "caret_for_power",
        r"TypeError: .*(bitwise_xor|for \^)",
        r"\^",
        "In Python `^` is not a power. Write `r ** 2` for r².",
    ),
    (
        "integer_array",
        r"Cannot cast ufunc .* to dtype\('int",
        r"[-+*/]=",
        "The array holds integers, so it has no room for a fraction. Work on a copy made of "
        "floats, or build a new array instead of updating one in place.",
    ),
    (
        "shape_called",
        r"object is not callable",
        r"\.(shape|size|T)\(",
        "`.shape`, `.size` and `.T` are attributes, with no round brackets after them: "
        "`X.shape[0]` is the number of rows.",
    ),
    (
        "missing_operator",
        r"'(int|float|numpy\.\w+)' object is not callable",
        r"(\)|\b\d+)\s*\(",
        "Round brackets straight after a number or another bracket make a call. A product needs "
        "its `*`, as in `2 * (a - b)`.",
    ),
    (
        "not_called",
        r"unsupported operand.*builtin_function_or_method",
        r"\.\w+\b(?!\()",
        "`.mean`, `.sum` and `.ravel` are methods. They give a value only with their brackets, as "
        "in `y.mean()`.",
    ),
    (
        "append_assigned",
        "'NoneType' object has no attribute 'append'",
        r"=.*\.append\(",
        "A list's `append` changes the list and returns `None`. Write it on a line of its own, "
        "with no `=` in front.",
    ),
    (
        "append_to_array",
        "ndarray' object has no attribute 'append'",
        r"\.append\(",
        "An array has a fixed size, so it has no `append`. Collect the rows in a list, and turn "
        "that into an array at the end.",
    ),
    (
        "loop_over_number",
        r"'(int|numpy\.int\d+)' object is not iterable",
        r"\bfor \w+ in (len\(|\w+\.shape\[|\w+\s*[:\])])",
        "A loop cannot run over one number. To repeat something k times, loop over `range(k)`.",
    ),
]

# An id, a pattern for the error, and what it means.
_SYMPTOMS = [
    (
        "wrong_signature",
        r"TypeError: .*(positional argument|missing required argument)",
        "A call has too many or too few arguments. Compare it with the function's `def` line.",
    ),
    (
        "misaligned_product",
        r"ValueError: (matmul: .*mismatch|shapes .* not aligned)",
        "In a matrix product the left side's last length must equal the right side's first. "
        "Write down both shapes.",
    ),
    (
        "product_of_scalar",
        r"matmul: .* does not have enough dimensions|unsupported operand type\(s\) for @",
        "`@` needs an array on both sides. Print each side to see which is not one.",
    ),
    (
        "mismatched_shapes",
        r"could not be broadcast|could not broadcast|non-broadcastable",
        "Two arrays meet entry by entry, and their shapes do not match. Write down both shapes.",
    ),
    (
        "index_out_of_range",
        r"IndexError: .*out of (bounds|range)",
        "An index is past the end. Indices start at 0 and stop one short of the length.",
    ),
    (
        "function_not_called",
        r"unsupported operand.*'function'",
        "That line does arithmetic on a function itself, and not on a value that it returns.",
    ),
    (
        "unknown_attribute",
        r"AttributeError: (module 'numpy|'numpy\.ndarray').* has no attribute",
        "There is nothing of that name after the dot. In a new cell, type up to the dot and press "
        "Tab to see what there is. Matrix routines such as `inv` and `norm` are in `np.linalg`.",
    ),
    (
        "loop_over_number",
        r"'(int|float|numpy\.\w+)' object is not iterable|'(int|float|numpy\.\w+)' has no len",
        "That line needs several values and was given one number.",
    ),
    (
        "range_of_array",
        r"cannot be interpreted as an integer|only integer scalar arrays",
        "That line needs a whole number, such as a length, and was given something else.",
    ),
    (
        "index_not_whole",
        r"only integers, slices|indices must be integers|arrays used as indices must",
        "An index must be a whole number. Print yours to see what it is.",
    ),
    (
        "too_many_indices",
        r"too many indices|invalid index to scalar|'(int|float)' object is not subscriptable",
        "Something is given more indices than it has axes. A flat array takes one, and a number "
        "takes none.",
    ),
    (
        "list_arithmetic",
        r"unsupported operand.*'list'|can't multiply sequence|can only concatenate list",
        "A Python list or tuple does not do arithmetic entry by entry, as an array does.",
    ),
    ("endless_recursion", "^RecursionError", "The function calls itself, and never stops."),
    (
        "array_for_number",
        r"truth value of an array|arrays can be converted to Python scalars|with a sequence",
        "That line needs one number, or parts of one shape, and was given something else.",
    ),
]


def cause_on_line(raised: Raised, variables: dict[str, Any]) -> Cause | None:
    for name in re.findall(r"(\w+)(?:\.shape\[1\]|\[[^][]*,)", raised.line):
        array = variables.get(name)
        if raised.kind == "IndexError" and isinstance(array, np.ndarray) and array.ndim == 1:
            return "too_many_indices", (
                f"`{name}` is flat, with shape {array.shape}, so it has no second axis. It takes "
                f"one index, and its length is `len({name})`."
            )
    name = raised.line.partition("[")[0]
    is_empty = isinstance(target := variables.get(name), list) and not target
    if is_empty and "list assignment index" in raised.text:
        return "empty_list_indexed", (
            f"`{name}` is an empty list, so it has no entry to replace. Add one with "
            f"`{name}.append(...)`."
        )
    for id, error, line, advice in _CAUSES:
        if re.search(error, str(raised)) and re.search(line, raised.line):
            return id, advice
    return None


def symptom(raised: Raised, variables: dict[str, Any]) -> Cause:
    id, advice = next(
        ((id, advice) for id, error, advice in _SYMPTOMS if re.search(error, str(raised))),
        ("", "Make that call in a new cell to see the whole traceback."),
    )
    held = [
        f"`{name}` has shape {np.shape(value)}" if np.ndim(value) else f"`{name}` is one number"
        for name in dict.fromkeys(re.findall(r"(?<![.\w])\w+", raised.line))
        if isinstance(value := variables.get(name), np.ndarray | np.number | int | float)
    ]
    return id, f"{advice} On that line {', '.join(held[:5])}." if held else advice


def variables_at_error(answer: Callable[..., Any], case: Case) -> dict[str, Any]:
    """The student's local variables, at the moment when `answer` raises on `case`."""
    variables: dict[str, Any] = {}
    try:
        with quietly():
            answer(*map(own_copy, case.args))
    except (Exception, SystemExit) as error:
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_globals is getattr(answer, "__globals__", None):
                variables |= frame.f_locals
    return variables
