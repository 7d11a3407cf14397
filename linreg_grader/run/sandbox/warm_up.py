"""Do in the template what each fork would otherwise do for itself the first time."""

import sys
from inspect import getmembers, isfunction

import numpy as np

from linreg_grader.run.sandbox.server import CallServer
from linreg_helpers import datasets
from linreg_helpers.checking.calls import quietly
from linreg_helpers.exercises import all_exercises
from linreg_helpers.notebook.protocol import Request

# Python rewrites a function's bytecode once it has run a few times, and a fork copies those pages.
_ROUNDS = 10


def warm_up() -> None:
    for name, load in getmembers(datasets, isfunction):
        if load.__module__ == datasets.__name__ and not name.startswith("_"):
            load()
    examples = {name: exercise.examples for name, exercise in all_exercises().items()}
    name = next(iter(examples))
    for result in ("np.median(args[0]) + 0.123", "1 / 0") * (_ROUNDS // 2):
        # The docstring makes the tokenizer compile a pattern that each answer's source needs.
        cell = f'import numpy as np\ndef {name}(*args):\n """Doc."""\n return {result}\n%magic'
        requests: list[Request] = [
            ["begin", [name]],
            ["run", [], "from linreg_helpers import check, hint, plots", True, 0],
            ["run", [], cell, False, 0],
            ["end", [name]],
            ["call_each", name, name, [list(case.args) for case in examples[name]]],
            ["diagnose", name, name, False],
        ]
        server = CallServer({"__name__": "__main__"})
        with quietly(), np.errstate():
            for request in server.wire.feed(server.wire.encode(requests))[0]:
                server.wire.encode(server.handle(request))


def warm_up_figures() -> None:
    """The first figure loads fonts and a backend, and costs several times as much as the next."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.plot([0, 1])
        pyplot.scatter([0], [1])
        pyplot.title("warm")
        pyplot.close()
