"""Nothing that draws a figure can be handed in as an answer.

The searches try each function and each expression of `plots/` and `datasets/` on the arguments of
every exercise, in every order, and ask the check about those that give the model's result.
"""

import ast
import inspect
import warnings
from contextlib import suppress
from copy import deepcopy
from functools import cache
from importlib import import_module
from itertools import permutations
from types import ModuleType

import numpy as np
import pytest

from linreg_helpers import plots
from linreg_helpers.checking.diagnose import passes
from linreg_helpers.checking.values import plain, same
from linreg_helpers.exercises import all_exercises
from tests.course import LESSON_OF, ROOT, solved

FILES = sorted(
    path for part in ("plots", "datasets") for path in (ROOT / "linreg_helpers" / part).glob("*.py")
)
# Each of these is an argument itself or one operator, which no numerical code can do without.
ONE_OPERATOR = {"to_kilograms", "predict", "residuals", "outer_derivative", "inner_derivative"}
BUILT_IN = {f.__name__: f for f in (abs, float, int, len, max, min, range, sum, zip)} | {"np": np}
EXPRESSIONS = (ast.BinOp, ast.UnaryOp, ast.Call, ast.Subscript, ast.Tuple, ast.List)
MOST_INPUTS = 6


@cache
def samples():
    """For each exercise, the first three calls that its check makes, with the model's results."""
    found = {}
    for name, exercise in all_exercises().items():
        model, calls = solved(LESSON_OF[name])[name], []

        def record(*args, model=model, calls=calls):
            calls.append((args, model(*args)))
            return calls[-1][1]

        assert passes(exercise, record)
        if name not in ONE_OPERATOR:
            found[name] = calls[:3]
    return found


def exercises_solved_by(function, inputs):
    """Those that `function` passes, given their `inputs` arguments in some order."""
    solved_ones = set()
    for name, calls in samples().items():
        if len(calls[0][0]) != inputs:
            continue
        for order in permutations(range(inputs)):

            def answer(*args, order=order):
                return function(*(args[place] for place in order))

            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                agrees = all(same(plain(answer(*deepcopy(args))), got) for args, got in calls)
                if agrees and passes(all_exercises()[name], answer):
                    solved_ones.add(name)
    return solved_ones


def leaking_functions(module):
    """Its functions, its methods that need no object, and the fields of what its classes make."""
    candidates = {}
    for name, member in vars(module).items():
        if getattr(member, "__module__", "") == module.__name__ and name not in dir(plots):
            candidates[name] = member
            for key, method in inspect.getmembers(member, inspect.isfunction):
                candidates[f"{name}.{key}"] = lambda *args, method=method: method(None, *args)
            if inspect.isclass(member):
                for key in set(member.__init__.__code__.co_names if has_init(member) else ()):
                    candidates[f"{name}().{key}"] = lambda *a, c=member, k=key: getattr(c(*a), k)
    return {
        (name, exercise)
        for name, function in candidates.items()
        for inputs in range(1, MOST_INPUTS + 1)
        for exercise in exercises_solved_by(function, inputs)
    }


def has_init(cls):
    return inspect.isfunction(cls.__init__)


class Pasted(ast.NodeTransformer):
    """An expression as a function of its inputs, with the variables in `known` written out."""

    def __init__(self, expression, known):
        self.inputs, self.known = {}, known
        body = ast.unparse(self.visit(deepcopy(expression)))
        self.source = f"lambda {', '.join(self.inputs.values())}: {body}"

    def input(self, node):
        return ast.Name(self.inputs.setdefault(ast.unparse(node), f"a{len(self.inputs)}"))

    def visit_Name(self, node):
        if node.id in self.known:
            outer, self.known = self.known, {k: v for k, v in self.known.items() if k != node.id}
            written_out, self.known = self.visit(deepcopy(outer[node.id])), outer
            return written_out
        return node if node.id in BUILT_IN else self.input(node)

    def visit_Attribute(self, node):
        # A field such as `self.X` is an input, but `X.T` is an operation on one.
        is_operation = hasattr(np.ndarray, node.attr) or ast.unparse(node).startswith("np.")
        return self.generic_visit(node) if is_operation else self.input(node)


def leaking_expressions(source):
    pasted = {}
    for scope in ast.parse(source).body:
        steps = {
            node.targets[0].id: node.value
            for node in ast.walk(scope)
            if isinstance(node, ast.Assign)
            and isinstance(node.targets[0], ast.Name)
            and isinstance(node.value, ast.BinOp)
        }
        for node in ast.walk(scope):
            if isinstance(node, EXPRESSIONS):
                for known in ({}, steps):
                    candidate = Pasted(node, known)
                    pasted[candidate.source] = (ast.unparse(node), len(candidate.inputs))
    found = set()
    for text, (original, inputs) in pasted.items():
        with suppress(SyntaxError):  # a slice, or a comprehension's own variable
            function = eval(text, dict(BUILT_IN))
            found |= {(original, name) for name in exercises_solved_by(function, inputs)}
    return found


each_file = pytest.mark.parametrize("path", FILES, ids=lambda p: f"{p.parent.name}/{p.stem}")


@each_file
def test_no_function_is_an_answer(path):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    assert not leaking_functions(import_module(name))


@each_file
def test_no_expression_is_an_answer(path):
    assert not leaking_expressions(path.read_text(encoding="utf-8"))


def test_the_searches_find_answers_that_are_planted():
    source = """
class Fit:
    def __init__(self, targets, table):
        self.best = np.linalg.solve(table.T @ table, table.T @ targets)

    def floor(self, y):
        return y.var() / 2

def draw(self, weights):
    misses = self.table @ weights - self.mass
    return show(np.mean(misses**2) / 2)
"""
    module = ModuleType("planted")
    module.np = np
    exec(source, vars(module))
    assert leaking_functions(module) >= {
        ("Fit().best", "normal_equation"),
        ("Fit.floor", "baseline_loss"),
    }
    assert leaking_expressions(source) >= {
        ("np.mean(misses ** 2) / 2", "loss"),
        ("y.var() / 2", "baseline_loss"),
    }
