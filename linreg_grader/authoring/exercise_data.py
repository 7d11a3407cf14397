"""From a lesson's `checks.py` to the data that students get: outputs and advice, but no answer."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from linreg_grader.authoring import exercise as authored
from linreg_grader.authoring import mistakes
from linreg_grader.authoring.running import Answers, Namespace, installed, run_lesson
from linreg_helpers.checking import draw
from linreg_helpers.checking.calls import call, quietly
from linreg_helpers.checking.diagnose import diagnose
from linreg_helpers.checking.exercise import (
    Case,
    Exercise,
    Function,
    Line,
    Mistake,
    parse_exercises,
)
from linreg_helpers.checking.values import as_numbers
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.timeout import TookTooLong, time_limit
from linreg_helpers.verdict import Status

_RESULT_DIGITS, _OUTPUT_DIGITS = 11, 8
_COPIED = ("hints", "takeaway", "line", "may_ignore", "forbids", "floats", "rtol", "wanted")
# A change to one of these changes the data too.
_BUILDERS = (__file__, authored.__file__, mistakes.__file__, draw.__file__)


def is_current(lesson: Lesson, checks: Path, text: str) -> bool:
    """By checksum, since the last digits of a result differ from one machine to another."""
    body = text.partition("\n")[2]
    return text == _with_checksum(lesson, checks, body)


def _with_checksum(lesson: Lesson, checks: Path, body: str) -> str:
    files = [Path(path) for path in (checks, *_BUILDERS)]
    sources = [path.read_text("utf-8", errors="replace") for path in files if path.is_file()]
    sources += [
        cell.full_source for task in lesson.exercises for cell in (task.answer, task.graded)
    ]
    checksum = hashlib.sha256(json.dumps([*sources, body]).encode()).hexdigest()[:16]
    return f'{{"note": "Written by linreg build.", "checksum": "{checksum}",\n{body}'


def lesson_answers(lesson: Lesson, checks: Path) -> dict[str, Answers]:
    specs = authored.load_checks(checks)
    tasks = {task.name: task for task in lesson.exercises}
    for name in sorted(specs.keys() - tasks.keys()):
        text = "the notebook has no answer cell with this ID."
        raise authored.problem(checks, specs[name].line_number, name, text)
    for name, task in tasks.items():
        if name not in specs and f"check.{name}(" in task.graded.source:
            raise authored.problem(checks, 1, name, f"it has no `{name} = Exercise(...)`.")
    return {name: Answers(task, specs[name]) for name, task in tasks.items() if name in specs}


def exercise_data(lesson: Lesson, checks: Path) -> str:
    """The text of the lesson's file, once every right and wrong answer has been tried on it."""
    builders = [_Builder(one, checks) for one in lesson_answers(lesson, checks).values()]
    solved = run_lesson(lesson, solved=True, checks=False)
    with quietly():
        entries = ",\n".join(_formatted(builder.fields(solved)) for builder in builders)
    text = _with_checksum(lesson, checks, f'"exercises": [\n{entries}\n]}}\n')
    with installed(exercises := parse_exercises(text)):
        run_lesson(lesson, solved=True)
        blank = run_lesson(lesson, solved=False)
        for builder in builders:
            builder.verify(exercises[builder.name], blank, solved)
    return text


class _Builder:
    def __init__(self, answers: Answers, checks: Path) -> None:
        self.answers, self.spec, self.name = answers, answers.spec, answers.task.name
        self._checks = checks

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            with time_limit():
                yield
        except (Exception, TookTooLong) as error:
            text = "it never ends." if isinstance(error, TookTooLong) else str(error)
            if not isinstance(error, ValueError | TookTooLong):
                text = f"{type(error).__name__}: {text}"
            raise authored.problem(self._checks, line, self.name, text) from None

    def fields(self, solved: Namespace) -> dict[str, Any]:
        spec, parameters = self.spec, self.answers.parameters
        with self._at(spec.line_number):
            if not spec.examples or any(
                not isinstance(args, tuple) or len(args) != len(parameters)
                for args in spec.examples
            ):
                raise ValueError(f"each example must be a tuple of {', '.join(parameters)}.")
            if isinstance(spec.hints, str) or len(spec.hints) != 3:
                raise ValueError("it needs three hints: a nudge, the idea and the outline.")
            fields = {
                "name": self.name,
                "parameters": parameters,
                "example_args": [list(args) for args in spec.examples],
                "inputs": authored.source_of(spec.inputs),
                "accepts": authored.source_of(spec.accepts),
                **{name: getattr(spec, name) for name in _COPIED},
            }
            draft = Exercise(**fields, results=(), mistakes=())
            results = [
                self._result(solved, args, regime) for args, regime in draft.visible_inputs()
            ]
        # Where many results are right, only their shape is shipped.
        results = [np.zeros(np.shape(one)).tolist() for one in results] if spec.accepts else results
        known = [self._mistake(wrong, solved) for wrong in spec.wrong if wrong.advice]
        return {**fields, "results": results, "mistakes": known}

    def _result(self, solved: Namespace, args: Any, regime: draw.Regime | None) -> Any:
        value, raised, changed = call(solved[self.name], Case(*args, expected=0).args)
        result = _rounded(value, _RESULT_DIGITS)
        if result is None or changed is not None or re.search("NaN|Infinity", _json(result)):
            fault = raised or "it changes an argument, or its result is not finite numbers"
            raise ValueError(
                f"the model answer fails on {regime.description if regime else args}: {fault}"
            )
        return result

    def _mistake(self, wrong: authored.Wrong, solved: Namespace) -> Mistake:
        with self._at(wrong.line_number):
            mistake = Mistake(
                wrong.id,
                wrong.advice,
                (),
                authored.source_of(wrong.when),
                wrong.error,
                wrong.line,
                wrong.code,
            )
            if wrong.error and not (
                wrong.line or wrong.code or wrong.error.startswith("NameError")
            ):
                raise ValueError(
                    "an error's wording is no evidence of its cause: give `line` or `code`."
                )
            if wrong.error or wrong.when:
                return mistake
            functions = [self._define(answer, solved)[self.name] for answer in wrong.answers]
            examples = [Case(*args, expected=0).args for args in self.spec.examples]
            outputs = [
                [_rounded(call(f, args).value, _OUTPUT_DIGITS) for args in examples]
                for f in functions
            ]
            if any(all(output is None for output in form) for form in outputs):
                raise ValueError(
                    f"{wrong.id} gives no numbers to know it by: give `error` and `code`."
                )
            return replace(mistake, outputs=outputs)

    def _define(self, answer: authored.Answer, names: Namespace) -> Namespace:
        return self.answers.define(self.answers.body(answer), names)

    def verify(self, exercise: Exercise, blank: Namespace, solved: Namespace) -> None:
        # Among blanks, since no exercise may need another's answer.
        for answer in (self.answers.model, *self.spec.right):
            with self._at(getattr(answer, "line_number", self.spec.line_number)):
                namespace, body = self._define(answer, blank), self.answers.body(answer)
                verdict = diagnose(exercise, namespace[self.name])
                if verdict.status is not Status.PASSED or not self.answers.passes_hidden(namespace):
                    seen = (
                        verdict.message
                        if verdict.status is not Status.PASSED
                        else "It fails a hidden test."
                    )
                    raise ValueError(f"this right answer fails:\n{body}\n{seen}")
        for wrong in self.spec.wrong:
            with self._at(wrong.line_number):
                for answer in wrong.answers:
                    self._verify_wrong(exercise, wrong, answer, solved)

    def _verify_wrong(
        self, exercise: Exercise, wrong: authored.Wrong, answer: authored.Answer, solved: Namespace
    ) -> None:
        verdict = diagnose(exercise, self._define(answer, solved)[self.name])
        body = self.answers.body(answer)
        if verdict.status is Status.PASSED:
            raise ValueError(f"this answer for {wrong.id} passes:\n{body}")
        if verdict.mistake != wrong.id or wrong.advice not in verdict.advice:
            taken = f"is taken for {verdict.mistake}" if verdict.mistake else "is not recognised"
            raise ValueError(
                f"this answer for {wrong.id} {taken}. Add an example that tells it apart.\n"
                f"{body}\n{verdict.advice}\n{verdict.message}"
            )


def _rounded(value: Any, digits: int) -> Any:
    """Plain data as numbers in lists and tuples, or None if it is anything else."""
    if isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        number = float(f"{value:.{digits}g}")
        return int(number) if number.is_integer() and abs(number) < 1e9 else number
    if isinstance(value, np.ndarray):
        return (
            None if (numbers := as_numbers(value)) is None else _rounded(numbers.tolist(), digits)
        )
    if not isinstance(value, list | tuple):
        return None
    parts = [_rounded(part, digits) for part in value]
    return None if None in parts else type(value)(parts)


def _tagged(value: Any) -> Any:
    if isinstance(value, Function | Line):
        return {type(value).__name__: asdict(value)}
    if isinstance(value, Mistake):
        return {"Mistake": {key: _tagged(item) for key, item in vars(value).items() if item}}
    if isinstance(value, np.ndarray | np.generic):
        return (
            {"integers": value.tolist()}
            if value.ndim and value.dtype.kind == "i"
            else value.tolist()
        )
    if isinstance(value, tuple):
        return {"tuple": [*map(_tagged, value)]}
    return [*map(_tagged, value)] if isinstance(value, list) else value


def _json(value: Any) -> str:
    return json.dumps(_tagged(value), ensure_ascii=False, separators=(",", ":"))


def _formatted(fields: dict[str, Any]) -> str:
    """One line for each field and each mistake, so that a change is easy to review."""
    known = ",\n".join(map(_json, fields.pop("mistakes")))
    lines = [
        f'"{key}":{_json(value)},\n' for key, value in fields.items() if value or key == "takeaway"
    ]
    return f'{{{"".join(lines)}"mistakes":[\n{known}]}}'
