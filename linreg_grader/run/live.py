"""Grade the tests that need a student's live objects, and prove them on the model answers first."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from linreg_grader.run.sandbox.output import MAX_CHARACTERS, MAX_PICTURES, PICTURE, TEXT
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.in_order import InOrder, Outcome
from linreg_helpers.notebook.lesson import Lesson, Role, Task, without_magics
from linreg_helpers.notebook.matching import statements
from linreg_helpers.notebook.rebuild import Rebuilt
from linreg_helpers.notebook.session import Connect
from linreg_helpers.verdict import Status, Verdict

_SHELL = re.compile(r"(?m)^\s*(?:\w+\s*=\s*)?!\s*\S.*|^%%(?:bash|sh|script)\b.*")
_NEEDS = {
    "network": "needs the network",
    "subprocess": "starts a subprocess",
    "file": "needs a file outside its assignment's folder",
}
_MAX_LOADED = 500  # modules that are preloaded because running the model loaded them
# The option that raises each limit, by a phrase in the message of a process that hit it.
_OPTIONS = {
    "running after": "--timeout",
    "memory": "--max-memory-mb",
    "large": "--max-output-mb",
    "MB of files": "--max-output-mb",
}


@dataclass(frozen=True)
class ModelRun:
    """What a run of the model answers showed."""

    preload: Sequence[str] = ()
    replaced: Sequence[str] = ()  # builtins and library functions that an answer is to replace
    writes_stderr: frozenset[str] = frozenset()  # tests that do so even for a right answer
    errors: dict[str, str] = field(default_factory=dict)  # for each test that it fails, why
    hit_limit: bool = False


class LiveJudge(InOrder):
    """Adds the hidden tests, the output for markers, and notes for the instructor."""

    def __init__(self, lesson: Lesson, rebuilt: Rebuilt, connect: Connect, model: ModelRun | None):
        """With no `model`, this is the run of the model answers."""
        super().__init__(lesson, rebuilt, connect)
        self._model = model
        self.options = [model is None, list(model.replaced) if model else []]
        by_hand = (rebuilt.work.get(task.name, ()) for task in lesson.tasks if task.written)
        self.shown = {at for work in by_hand for at in work if self._is_code(at)}
        self.preload = model.preload if model else imported_modules(lesson)

    def source(self, at: int) -> str:
        course, own = self.rebuilt.cells[at].course, self.rebuilt.cells[at].own
        return course.graded_source if course and not own else super().source(at)

    def verdict(self, task: Task, at: int) -> Verdict:
        outcome, model = self.outcomes[at], self._model
        complains = outcome.reply.get("stderr") and outcome.number is None and not outcome.error
        if complains and model and task.name not in model.writes_stderr:
            outcome.complaint = "The test reported a failure."
        return super().verdict(task, at)

    def output(self, task: Task) -> list[list[str]]:
        """What the student's cells for a task that is marked by hand show when they run afresh."""
        items = []
        for at in self.rebuilt.work.get(task.name, ()):
            outcome = self.outcomes.get(at, Outcome())
            items += _checked_output(outcome.reply.get("output"))
            if outcome.loss or outcome.error:
                ending = outcome.loss or f"raised {self.raised(outcome).with_line()}"
                items.append([TEXT, f"The cell {ending}"])
        return items

    def notes(self) -> Iterator[str]:
        if replaced := ", ".join(f"`{name}`" for name in self.replaced()[:10]):
            yield f"The notebook replaces {replaced}. The tests used the original."
        for at, task in self.tests.items():
            outcome = self.outcomes[at]
            if outcome.is_false or not (outcome.number or 0) >= 0:
                yield (
                    f"{task.name} ended on `False`, a negative number or `nan`, so it scores 0. "
                    "Stock nbgrader gives that full marks: end the test with `assert`."
                )

    def replaced(self) -> list[str]:
        lists = (outcome.reply.get("replaced") for outcome in self.outcomes.values())
        return sorted({str(name)[:80] for one in lists if isinstance(one, list) for name in one})

    def _is_code(self, at: int) -> bool:
        return self.rebuilt.cells[at].cell.cell_type == "code"


def _checked_output(items: object) -> list[list[str]]:
    def is_inert(kind: object, data: object) -> bool:
        if not isinstance(data, str):
            return False
        if kind == PICTURE:
            return bool(re.fullmatch(r"iVBORw0KGgo[A-Za-z0-9+/=]*", data))
        return kind == TEXT and len(data) < 2 * MAX_CHARACTERS

    pairs = items[: 2 * MAX_PICTURES + 1] if isinstance(items, list) else []
    return [one for one in pairs if isinstance(one, list) and len(one) == 2 and is_inert(*one)]


def imported_modules(lesson: Lesson) -> list[str]:
    """The libraries that the model notebook imports. A name that is no module does no harm."""
    found = {"linreg_grader.run.sandbox.originals": None}
    for cell in lesson.cells:
        code = without_magics(cell.full_source)
        body = statements(code) if cell.cell_type == "code" and "import" in code else None
        for node in (node for statement in body or () for node in ast.walk(statement)):
            if isinstance(node, ast.Import):
                found |= dict.fromkeys(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                found[node.module] = None
    return _libraries(list(found), lesson)


def _libraries(modules: list[str], lesson: Lesson) -> list[str]:
    helpers = {re.split(r"[./]", name)[0] for name in lesson.files if name.endswith(".py")}
    return [name for name in modules if name.partition(".")[0] not in helpers]


def prove(run: LiveJudge, verdicts: dict[str, Verdict]) -> ModelRun:
    """Raises LinregError if the grader cannot give the model notebook what it needs."""
    errors = {}
    for at, outcome in sorted(run.outcomes.items()):
        if obstacle := _obstacle(run, at, outcome):
            raise _refusal(run, at, obstacle)
    for at, task in run.tests.items():
        if verdicts[task.name].status is Status.PASSED or verdicts[task.name].share:
            continue
        for above in sorted(run.outcomes)[: sorted(run.outcomes).index(at) + 1]:
            if (command := _SHELL.search(run.source(above))) and "install" not in command[0]:
                obstacle = f"starts a subprocess (`{command[0].strip()}`), and then fails a test"
                raise _refusal(run, above, obstacle)
        error = run.outcomes[at].error
        errors[task.name] = f"It raises `{error}`." if error else run.tested(task, at).message
    loaded = [name for one in run.outcomes.values() for name in one.reply.get("loaded", ())]
    tests = run.tests.items()
    stderr = frozenset(task.name for at, task in tests if run.outcomes[at].reply.get("stderr"))
    return ModelRun(
        [*run.preload, *_libraries(loaded, run.lesson)[:_MAX_LOADED]],
        run.replaced(),
        stderr,
        errors,
    )


def _obstacle(run: LiveJudge, at: int, outcome: Outcome) -> str:
    if outcome.loss:
        option = next((o for sign, o in _OPTIONS.items() if sign in str(outcome.loss)), "")
        return f"{outcome.loss}" + (f". Raise {option}" if option else "")
    course, error = run.rebuilt.cells[at].course, outcome.error
    if error is None or (course and "raises-exception" in course.metadata.get("tags", ())):
        return ""
    if error.kind == "ModuleNotFoundError":
        return f"needs a missing package ({error.text}). Install it in the grader's environment"
    if "File too large" in error.text:
        return "writes too large a file. Raise --max-output-mb"
    if need := _NEEDS.get(outcome.reply.get("needs", "")):
        return f"{need} ({error}), which confined code is denied"
    return ""


def _refusal(run: LiveJudge, at: int, obstacle: str) -> LinregError:
    course = run.rebuilt.cells[at].course
    first_line = next((line for line in run.source(at).split("\n") if line.strip()), "")
    cell = course.grade_id if course and course.role is Role.TEST else f"`{first_line[:60]}`"
    return LinregError(
        f"The model notebook {run.lesson.place or run.lesson.name} cannot be graded here. Its cell "
        f"{cell} {obstacle}. To grade other assignments meanwhile, --withdraw its download."
    )
