"""Causes that the student's code and the kernel's state show, in any exercise."""

import ast
import builtins
import difflib
import re
import sys
from collections import Counter
from collections.abc import Callable
from inspect import ismodule
from typing import Any

import numpy as np

from linreg_helpers.checking.answer_code import AnswerCode
from linreg_helpers.checking.calls import Raised
from linreg_helpers.checking.exercise import Exercise

Cause = tuple[str, str]  # a mistake's id and its advice


def overwritten(name: str, is_exercise: bool) -> Cause:
    mend = "run its `def` cell again" if is_exercise else "restart the kernel"
    return "name_overwritten", (
        f"The name `{name}` was overwritten: a line such as `{name} = ...` has put a value in "
        f"place of the function. Rename that variable, then {mend}."
    )


def shadowed_function(exercise: Exercise, code: AnswerCode, raised: Raised) -> Cause | None:
    """The failing line calls a name that a variable has taken over."""
    if raised.kind == "AttributeError" and not ismodule(code.globals_read.get("np", np)):
        return "name_overwritten", (
            "The name `np` was overwritten, so it no longer means NumPy. Rename that variable, "
            "then run the lesson's first cell again."
        )
    if raised.kind != "UnboundLocalError" and "not callable" not in raised.text:
        return None
    for name in re.findall(r"(?<![.\w])(\w+)\s*\(", raised.line):
        is_builtin = hasattr(builtins, name)
        is_function = name in exercise.lesson or is_builtin or callable(code.namespace.get(name))
        if is_function and name in code.assigned:
            return "variable_hides_function", (
                f"Your variable `{name}` hides the function of the same name, so that the "
                "function can no longer be called. Rename the variable."
            )
        if is_function and not callable(code.globals_read.get(name, len)):
            return overwritten(name, is_exercise=not is_builtin)
    return None


def missing_name(exercise: Exercise, code: AnswerCode, raised: Raised) -> Cause | None:
    found = re.search(r"'(\w+)'", raised.text)
    if raised.kind not in ("NameError", "UnboundLocalError") or not found:
        return None
    name = found[1]
    if raised.kind == "UnboundLocalError":
        return "no_starting_value", (
            f"`{name}` is used before it has a value. Give it one first: above the loop, if the "
            "loop builds on it."
        )
    if name in exercise.lesson or name == "np":
        cell = "the lesson's first cell" if name == "np" else f"the cell that defines `{name}`"
        return "cell_not_run", (
            f"Run {cell}, then this check again. A kernel knows only the cells that have been "
            "run since it started."
        )
    known = {n.lower(): n for n in (*code.parameters, *code.assigned, *exercise.lesson, "np")}
    near = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.75)
    if name == "numpy":
        advice = "The lesson's first cell loads NumPy under the name `np`."
    elif name in sys.stdlib_module_names and f"{name}." in raised.line and not near:
        advice = f"To use that module, `import {name}` first."
    elif near:
        advice = f"Did you mean `{known[near[0]]}`?"
    elif len(name) > 2 and hasattr(np, name):
        advice = f"NumPy's is `np.{name}`."
    else:
        advice = (
            f"The function has its arguments, `{', '.join(exercise.parameters)}`, and what you "
            "define in it. Names from the text or from other lessons are not known here."
        )
    return "undefined_name", f"Nothing is called `{name}` here. {advice}"


def _global_data(code: AnswerCode) -> dict[str, Any]:
    data = (np.ndarray, np.number, list, int, float)
    return {name: value for name, value in code.globals_read.items() if isinstance(value, data)}


def notebook_global(
    exercise: Exercise, code: AnswerCode, replaces_argument: Callable[[str], bool]
) -> Cause | None:
    """A global may be a harmless constant, so something must show that it stands in for data."""
    takes_arrays = any(isinstance(arg, np.ndarray) for arg in exercise.examples[0].args)
    for name, value in _global_data(code).items():
        is_data = takes_arrays and isinstance(value, np.ndarray | list)
        if is_data or unused_argument(exercise, code) or replaces_argument(name):
            return "notebook_global", (
                f"Your function reads `{name}` from the notebook around it, so it does not "
                f"follow the data it is given. Use only its arguments: "
                f"`{', '.join(exercise.parameters)}`."
            )
    return None


def remark_on_global(code: AnswerCode) -> str:
    """Mention a global that the answer reads. This is for when no cause is known."""
    for name in _global_data(code):
        return (
            f"`{name}` comes from the notebook around your function, which is fine only if it "
            "should be the same for all data."
        )
    return ""


def broken_loop(code: AnswerCode) -> Cause | None:
    loops = code.all(ast.For | ast.While)
    for loop in loops:
        # A loop over an array has to collect its results, which is other advice.
        counts = not isinstance(getattr(loop, "iter", None), ast.Name)
        if counts and any(isinstance(line, ast.If) and _always_returns(line) for line in loop.body):
            return "return_in_loop", (
                "Every branch of the `if` in your loop has a `return`, so the function ends in "
                "the first round. A result that needs every round must be returned after the loop."
            )
        if cause := isinstance(loop, ast.For) and _misused_loop_variable(code, loop):
            return cause
    if any(isinstance(statement, ast.Return) for loop in loops for statement in loop.body):
        return "return_in_loop", (
            "`return` is inside your loop, so the function ends in the first round. Let the loop "
            "build the whole result, and move `return` left, level with the loop's first line."
        )
    returned = {ast.unparse(node.value) for node in code.all(ast.Return) if node.value}
    for name in returned if loops else ():
        starts_at_0 = re.search(
            rf"(?m)^({re.escape(name)} = 0|\w+, {re.escape(name)} = .*, 0\)?)$", code.text
        )
        if starts_at_0 and Counter(code.assigned)[name] == 1:
            return "count_never_moves", (
                f"`{name}` starts at 0 and nothing changes it. Add to it inside the loop."
            )
    return None


def _always_returns(node: ast.stmt) -> bool:
    if isinstance(node, ast.If):
        return all(any(map(_always_returns, branch)) for branch in (node.body, node.orelse))
    return isinstance(node, ast.Return)


def _misused_loop_variable(code: AnswerCode, loop: ast.For) -> Cause | None:
    name, walked, line = ast.unparse(loop.target), ast.unparse(loop.iter), loop.body[0]
    later = [n for n in code.all(ast.Name) if n.id == name and n.lineno > (loop.end_lineno or 0)]
    is_read_later = later and all(isinstance(use.ctx, ast.Load) for use in later)
    if name in code.parameters and is_read_later and name not in re.findall(r"\w+", walked):
        return "argument_overwritten", (
            f"Your loop `for {name} in ...` overwrites the argument `{name}`, which you still "
            "need afterwards. Give the loop's variable another name."
        )
    # `+=` would change a row of a matrix in place.
    only_assigns = len(loop.body) == 1 and ast.unparse(line).startswith(f"{name} = ")
    if only_assigns and not later:
        return "loop_variable_assigned", (
            f"`{ast.unparse(line)}` changes only the loop's variable, and the next round replaces "
            "that. Collect the results in a new list or array."
        )
    return None


def overwritten_argument(exercise: Exercise, code: AnswerCode) -> Cause | None:
    """An argument that is given a new value before anything has read it."""
    unread = set(code.parameters) - set(exercise.may_ignore)
    for line in code.body:
        names = [node for node in ast.walk(line) if isinstance(node, ast.Name)]
        unread -= {name.id for name in names if isinstance(name.ctx, ast.Load)}
        if isinstance(line, ast.Assign) and (name := ast.unparse(line.targets[0])) in unread:
            return "argument_overwritten", (
                f"Your line `{ast.unparse(line)}` throws away the `{name}` that the function is "
                "given, before it has been used."
            )
    return None


def floor_division(code: AnswerCode) -> Cause | None:
    if not code.all(ast.FloorDiv):
        return None
    return "floor_division", "`//` rounds down to a whole number. Divide with `/`."


def unused_argument(exercise: Exercise, code: AnswerCode) -> Cause | None:
    for name, own_name in zip(exercise.parameters, code.parameters, strict=False):
        if own_name not in code.loaded and name not in exercise.may_ignore:
            return "unused_argument", f"The result depends on `{name}`, which you never use."
    return None
