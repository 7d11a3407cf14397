"""Prove the tests: spoil each model answer in many ways, and see which still earn the mark."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from linreg_grader.authoring.exercise_data import lesson_answers
from linreg_grader.authoring.running import Answers, Namespace, run, run_lesson
from linreg_helpers.checking.calls import call, quietly, solves_all
from linreg_helpers.checking.draw import Regime
from linreg_helpers.checking.edits import small_edits, spliced
from linreg_helpers.checking.exercise import Case, Exercise
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.timeout import TookTooLong, line_limit

_WRONG_BY = 0.01
_LINES = 200_000
# What is done to a value: clipping, rounding, dropping a sign, cutting short and dropping ties.
_SPOILERS = (
    "np.clip({}, -100, 100)",
    "np.clip({}, -1000, 1000)",
    "np.minimum({}, 100)",
    "np.maximum({}, 0)",
    "np.round({}, 2)",
    "np.round({}, 4)",
    "np.trunc({})",
    "abs({})",
    "({})[:10]",
    "({})[:100]",
    "np.unique({})",
    "np.array([*dict.fromkeys({})])",
)
# Far more inputs than a check can afford. They decide whether a mutant is wrong.
_PROBES = [
    Regime(f"probe {m} {n} {power} {sign} {ties}", m, n, steps, power, sign, ties)
    for (m, n, steps), (power, ties), sign in product(
        [(1, 3, 0), (4, 1, 3), (6, 3, 150), (15, 12, 12), (342, 2, 2), (3, 2, 1100)],
        [(0, False), (0, True), (3, False), (-4, False)],
        [0, 1, -1],
    )
]


@dataclass
class Proof:
    wrong: int = 0
    earn_the_mark: list[str] = field(default_factory=list)
    green_then_fail: list[str] = field(default_factory=list)

    @property
    def holds(self) -> bool:
        return not self.green_then_fail and len(self.earn_the_mark) <= self.wrong / 100

    def lines(self) -> list[str]:
        return [
            *(f"Wrong, and earns the mark: {mutant}" for mutant in self.earn_the_mark),
            *(f"Green, then loses the mark: {mutant}" for mutant in self.green_then_fail),
            f"Of {self.wrong} wrong mutants, {len(self.earn_the_mark)} earn the mark. "
            f"{len(self.green_then_fail)} are green and then lose it.",
        ]


def prove(lesson: Lesson, checks: Path, exercises: dict[str, Exercise], proof: Proof) -> None:
    solved = run_lesson(lesson, solved=True, checks=False)
    for name, answers in lesson_answers(lesson, checks).items():
        with quietly():
            _prove_exercise(exercises[name], answers, solved, proof)


def _prove_exercise(exercise: Exercise, answers: Answers, solved: Namespace, proof: Proof) -> None:
    probes = list(_probes(exercise, solved[exercise.name]))
    model = answers.cell(answers.model)
    for source in dict.fromkeys(_mutants(model)):
        run(source, namespace := dict(solved))
        is_green = _solves(namespace, exercise.name, exercise.cases)
        is_wrong = not _solves(namespace, exercise.name, probes)
        proof.wrong += is_wrong
        changed = [line.strip() for line in source.split("\n") if line not in model.split("\n")]
        mutant = f"{exercise.name}: {'; '.join(changed)}"
        if is_green and not answers.passes_hidden(namespace):
            proof.green_then_fail.append(mutant)
        elif is_green and is_wrong:
            proof.earn_the_mark.append(mutant)


def _solves(namespace: Namespace, name: str, cases: list[Case]) -> bool:
    with suppress(TookTooLong), line_limit(namespace, _LINES):
        return solves_all(namespace[name], cases)
    return False


def _probes(exercise: Exercise, model: Any) -> Iterator[Case]:
    drawn = [(args, regime) for regime in _PROBES for args in exercise.draw(regime)]
    for args, regime in [*exercise.visible_inputs(), *drawn]:
        value, raised, _ = call(model, Case(*args, expected=0).args)
        if not raised:
            test = exercise.cases[0].test
            case = Case(*args, expected=value, rtol=_WRONG_BY, test=test, regime=regime)
            yield from [case] if case.accepts(value) else []


def _mutants(model: str) -> Iterator[str]:
    (function,) = ast.parse(model).body
    assert isinstance(function, ast.FunctionDef)
    yield from (spliced(model, *edit[:2]) for edit in small_edits(function))
    variables = {arg.arg for arg in function.args.args}
    variables |= {
        n.id for n in ast.walk(function) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }
    for node in (part for statement in function.body for part in ast.walk(statement)):
        is_variable = (
            isinstance(node, ast.Name) and node.id in variables and isinstance(node.ctx, ast.Load)
        )
        if isinstance(node, ast.expr) and (is_variable or isinstance(node, ast.BinOp | ast.Call)):
            for spoiler in _SPOILERS:
                yield spliced(model, node, ast.Name(spoiler.format(ast.unparse(node))))
    # A loop stops as soon as a variable that it sets hardly moves.
    for loop in (node for node in ast.walk(function) if isinstance(node, ast.For)):
        for step in (node for node in loop.body if isinstance(node, ast.Assign)):
            target, value = ast.unparse(step.targets[0]), ast.unparse(step.value)
            indent = " " * step.col_offset
            early = f"if np.allclose({target}, {value}): break\n{indent}{ast.unparse(step)}"
            yield spliced(model, step, ast.Name(early))
