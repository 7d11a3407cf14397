"""One answer from a checks.py, as a different student would have written it. Model-written."""

import ast
import textwrap
from random import Random

from linreg_helpers.notebook.lesson import Task
from tests.students import definition

_STEMS = "res out val tmp ans acc part term diff piece first my final cur new calc".split()  # noqa: SIM905
_ENDINGS = ("", "1", "2", "_", "_v", "_val", "_arr", "_out", "_tmp", "_now")
_COMMENTS = (
    "from the formula above",
    "see my notes, page {}",
    "attempt {}",
    "checked on paper with {} rows",
    "TODO tidy this up",
    "the shapes took me {} minutes",
    "not sure about this line",
    "same idea as slide {}",
    "print(np.shape(result))",
)
_SENTENCES = (
    "I tried it with $m = {}$ examples and the pattern was the same.",
    r"The loss is $J(w) = \frac{{1}}{{2m}} \sum_i r_i^2$, so a miss of {} counts a lot.",
    "At first I expected the opposite, until I moved the slider to about {}.",
    r"With $\gamma = 0.{}$ the effect is easy to see in the figure.",
    "Misses of opposite sign cancel, for example $+{0}$ and $-{0}$.",
    r"Since $\nabla J = \frac{{1}}{{m}} X^\top (Xw - y)$, scaling a column by {} changes it too.",
    "This is **not** true in general, but it holds in all {} cases that I checked.",
    "In code this is `X @ w - y`, which has one entry for each of the {} rows.",
    "\n\n$$ (w - {0})^2 \\ge 0 $$\n\nwith equality only at $w = {0}$.",
    "So a lower number on the {} rows that were fitted does not settle the question.",
)


def code_answer(task: Task, body: str, random: Random) -> str:
    """The answer cell, with its docstring kept, its own names, and comments."""
    function = ast.parse(definition(task.name, body)).body[0]
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own = sorted({name.id for name in names if isinstance(name.ctx, ast.Store)} - arguments)
    taken = arguments | {name.id for name in names}
    free = [stem + end for stem in _STEMS for end in _ENDINGS if stem + end not in taken]
    result, *chosen = random.sample(free, len(own) + 1)
    renamed = dict(zip(own, chosen, strict=True))
    for name in names:
        name.id = renamed.get(name.id, name.id)

    lines = [line for statement in function.body for line in ast.unparse(statement).splitlines()]
    if lines[-1].startswith("return ") and random.random() < 0.7:
        lines[-1:] = [f"{result} = {lines[-1].removeprefix('return ')}", f"return {result}"]
    for index in range(len(lines)):
        if random.random() < 0.3:
            lines[index] += f"  # {_filled(random.choice(_COMMENTS), random)}"
    head = task.answer.source.partition("    # YOUR CODE HERE")[0]
    return head + textwrap.indent("\n".join(lines), "    ")


def written_answer(random: Random) -> str:
    sentences = random.sample(_SENTENCES, random.randint(2, 6))
    return " ".join(_filled(sentence, random) for sentence in sentences)


def scratch_cell(random: Random) -> str:
    numbers = [round(random.uniform(-9, 9), 1) for _ in range(random.randint(3, 6))]
    name = f"{random.choice(_STEMS)}_test"
    experiment = random.choice(
        (
            f"print({name}.shape, {name}.mean())",
            f"{name} @ {name}",
            f"np.outer({name}, {name}).T",
            f"for entry in {name}:\n    print(entry, entry**2)",
            f"np.linalg.lstsq(np.vander({name}, 2), {name}**2)[0]",
            f"{name} @ np.ones(9)  # why does this fail?",
        )
    )
    return f"{name} = np.array({numbers})\n{experiment}"


def plotting_cell(random: Random) -> str:
    return (
        "import matplotlib.pyplot as plt\n\n"
        f"grid = np.linspace(0, {random.randint(2, 9)}, {random.randint(20, 200)})\n"
        f"plt.{random.choice(('plot', 'scatter'))}(grid, (grid - {random.random():.2f}) ** 2)\n"
        f'plt.xlabel("w")\nplt.title("try {random.randint(1, 9)}")\nplt.show()'
    )


def _filled(template: str, random: Random) -> str:
    return template.format(random.randint(2, 99))
