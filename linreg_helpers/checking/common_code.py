"""Causes that the student's code and the kernel's state show, in any exercise."""

import ast
import builtins
import difflib
import re
from collections import Counter

import numpy as np

from linreg_helpers.checking.attempt import Raised
from linreg_helpers.checking.exercise import Exercise
from linreg_helpers.checking.reading import Reading

Cause = tuple[str, str]  # a mistake's id and its advice


def overwritten(name: str, is_exercise: bool) -> Cause:
    mend = "run its `def` cell again" if is_exercise else "restart the kernel"
    return "name_overwritten", (
        f"The name `{name}` was overwritten: a line such as `{name} = ...` has put a value in "
        f"place of the function. Rename that variable, then {mend}."
    )


def hidden_function(exercise: Exercise, code: Reading, raised: Raised) -> Cause | None:
    """The failing line calls a name that a variable has taken over."""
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
        if is_function and not callable(code.outside.get(name, len)):
            return overwritten(name, is_exercise=not is_builtin)
    return None


def missing_name(exercise: Exercise, code: Reading, raised: Raised) -> Cause | None:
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
    if near:
        advice = f"Did you mean `{known[near[0]]}`?"
    elif len(name) > 2 and hasattr(np, name):
        advice = f"NumPy's is `np.{name}`."
    else:
        advice = (
            f"The function has its arguments, `{', '.join(exercise.parameters)}`, and what you "
            "define in it. Names from the text or from other lessons are not known here."
        )
    return "undefined_name", f"Nothing is called `{name}` here. {advice}"


def notebook_global(exercise: Exercise, code: Reading) -> Cause | None:
    for name, value in code.outside.items():
        is_constant = name.isupper() and isinstance(value, int | float)
        if not is_constant and isinstance(value, np.ndarray | np.number | list | int | float):
            return "notebook_global", (
                f"Your function reads `{name}` from the notebook around it, so it does not "
                f"follow the data it is given. Use only its arguments: "
                f"`{', '.join(exercise.parameters)}`."
            )
    return None


def broken_loop(code: Reading) -> Cause | None:
    loops = code.all(ast.For | ast.While)
    if any(isinstance(statement, ast.Return) for loop in loops for statement in loop.body):
        return "return_in_loop", (
            "`return` is inside your loop, so the function ends in the first round. Move it "
            "left, to line up with the loop's first line."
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


def floor_division(code: Reading) -> Cause | None:
    if not code.all(ast.FloorDiv):
        return None
    return "floor_division", "`//` rounds down to a whole number. Divide with `/`."


def unused_argument(exercise: Exercise, code: Reading) -> Cause | None:
    for name, own_name in zip(exercise.parameters, code.parameters, strict=False):
        if own_name not in code.loaded and name not in exercise.may_ignore:
            return "unused_argument", f"The result depends on `{name}`, which you never use."
    return None
