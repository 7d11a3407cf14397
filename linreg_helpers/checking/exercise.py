"""An exercise as students have it: the data that `linreg build` computes from a `checks.py`."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

import numpy as np

from linreg_helpers.checking.draw import REGIMES, Draw, Regime
from linreg_helpers.checking.values import RTOL, as_numbers, matcher, same

_LISTS = (list, tuple)


@lru_cache(maxsize=1024)
def compiled(source: str) -> Callable[..., Any]:
    """The function that a `lambda` or a `def` makes. It sees `np`, `same` and `Function`."""
    names = {"np": np, "same": same, "Function": Function}
    defined: dict[str, Callable[..., Any]] = {}
    exec(source if source.startswith("def ") else f"function = {source}", names, defined)
    return defined.popitem()[1]


@dataclass(frozen=True, repr=False)
class Function:
    """A function passed to an answer. It is text, so that it can be shipped and sent."""

    source: str  # a lambda
    formula: str = ""  # what the student is shown, if not the source

    def __call__(self, *args: Any) -> Any:
        return self.as_plain_function()(*args)

    def as_plain_function(self) -> Callable[..., Any]:
        """Errors about it then read as they do for a function of the student's own."""
        formula = compiled(self.source)

        def function(*args: Any) -> Any:
            for arg in args:
                # An answer may well pass a list where the formula expects an array.
                if isinstance(arg, _LISTS):
                    return formula(*[np.array(a) if isinstance(a, _LISTS) else a for a in args])
            return formula(*args)

        function.__qualname__ = formula.__qualname__  # as an error message names it
        return function

    def __repr__(self) -> str:
        return self.formula or self.source


class Case:
    """One call of an answer. Lists among the arguments become arrays of floats."""

    def __init__(
        self,
        *args: Any,
        expected: Any,
        rtol: float = RTOL,
        test: Callable[..., Any] | None = None,
        regime: Regime | None = None,
    ) -> None:
        """Where many results are right, `test(result, *args)` decides, given `expected`'s shape."""
        self.args = tuple(np.array(a, dtype=float) if isinstance(a, list) else a for a in args)
        self.expected = np.array(expected, dtype=float) if isinstance(expected, list) else expected
        self.test, self.regime = test, regime
        self._matches = matcher(expected, rtol)
        # A task that promises integers has an example with them. Elsewhere an answer may refuse
        # them with NumPy's casting error, but may not return a wrong value in silence.
        self.may_refuse_integers = bool(regime and regime.ties)

    @cached_property
    def m(self) -> int:
        """The length of the first array among the arguments, or 1 if there is none."""
        return next((len(a) for a in self.args if isinstance(a, np.ndarray)), 1)

    @cached_property
    def n(self) -> int:
        """The width of the first matrix among the arguments, or 1 if there is none."""
        return next((a.shape[1] for a in self.args if np.ndim(a) == 2), 1)

    def accepts(self, value: Any) -> bool:
        if self.test is None:
            return self._matches(value)
        numbers = as_numbers(value)
        if numbers is None or numbers.shape != np.shape(self.expected):
            return False
        return bool(np.isfinite(numbers).all() and self.test(numbers, *self.args))


@dataclass(frozen=True)
class Mistake:
    """A cause, and the evidence for it. Each kind of evidence that is given must hold."""

    id: str
    advice: str
    outputs: Sequence[Sequence[Any]] = ()  # for each form of it, on each example; None is any
    when: str = ""  # `lambda got, case`, true of every wrong result
    error: str = ""  # a pattern for the exception, as "Kind: text"
    line: str = ""  # a pattern for the line that raised it
    code: str = ""  # a pattern for the student's code


@dataclass(frozen=True)
class Line:
    """Marks an exercise as a line of a derivation, to be shown back as typeset maths."""

    left_side: str  # LaTeX
    symbols: Sequence[str | Sequence[str]]  # LaTeX for each argument; several for a vector


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    parameters: Sequence[str]
    example_args: Sequence[Sequence[Any]]  # the first is small enough to redo on paper
    inputs: str  # `lambda draw`, giving the arguments of one call, or a list of several
    results: Sequence[Any]  # for the examples, then for the drawn inputs
    mistakes: Sequence[Mistake]  # the first that matches is named
    hints: Sequence[str]  # a nudge, the idea, the outline
    takeaway: str  # one sentence, shown on a pass
    line: Line | None = None
    may_ignore: Sequence[str] = ()  # parameters that a right answer has no use for
    forbids: Sequence[str] = ()  # functions that would skip the method being taught
    floats: bool = False  # whether the task promises arrays of floats
    rtol: float = RTOL
    accepts: str = ""  # `lambda got, *args`, where many results are right
    wanted: str = ""  # those results, in words
    lesson: Mapping[str, "Exercise"] = field(default_factory=dict, repr=False)

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def draw(self, regime: Regime, seed: str = "", variant: str = "") -> list[tuple[Any, ...]]:
        drawn = compiled(self.inputs)(Draw(regime, self.name + seed, variant, self.floats))
        return drawn if isinstance(drawn, list) else [drawn]

    def visible_inputs(self) -> Iterator[tuple[Sequence[Any], Regime | None]]:
        yield from ((args, None) for args in self.example_args)
        yield from ((args, regime) for regime in REGIMES for args in self.draw(regime))

    @cached_property
    def cases(self) -> list[Case]:
        return list(self._each_case())

    @cached_property
    def examples(self) -> list[Case]:
        """Most wrong answers fail on these, and then nothing needs to be drawn."""
        return list(islice(self._each_case(), len(self.example_args)))

    def _each_case(self) -> Iterator[Case]:
        test = compiled(self.accepts) if self.accepts else None
        for (args, regime), result in zip(self.visible_inputs(), self.results, strict=True):
            yield Case(*args, expected=result, rtol=self.rtol, test=test, regime=regime)


_TAGS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "integers": np.array,
    "Function": lambda fields: Function(**fields),
    "Line": lambda fields: Line(**fields),
    "Mistake": lambda fields: Mistake(**fields),
}


def parse_exercises(text: str) -> dict[str, Exercise]:
    """One lesson's file. An object whose one key is a tag stands for a value of that type."""

    def untagged(fields: dict[str, Any]) -> Any:
        tag = next(iter(fields))
        return _TAGS[tag](fields[tag]) if tag in _TAGS else fields

    lesson: dict[str, Exercise] = {}
    for fields in json.loads(text, object_hook=untagged)["exercises"]:
        lesson[fields["name"]] = Exercise(**fields, lesson=lesson)
    return lesson
