"""Extract what a student wrote in one notebook, as hashes to compare. This runs in a worker."""

import json
import re
from array import array
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from linreg_grader.similarity.matching import Hashes
from linreg_grader.similarity.notebooks import Clue
from linreg_grader.similarity.phrases import MAX_LENGTH, phrases, words
from linreg_grader.similarity.written import share_of_source
from linreg_helpers.notebook.lesson import Lesson, Task
from linreg_helpers.notebook.rebuild import Rebuilt
from linreg_helpers.notebook.saved import SavedCell
from linreg_helpers.verdict import Status, Verdict

MODEL_ANSWER, RUBRIC, HIDDEN_TESTS = "model answer", "rubric", "hidden tests"

_MIN_COMMENT_LETTERS = 30
_MIN_CELL_CHARACTERS = 40
_MIN_CODE_TOKENS, _MIN_OWN_NAMES = 30, 2
_MIN_MISTAKE_TOKENS = 20
_MAX_CLUES = 60
_EXCERPT = 300

# Hexadecimal from Jupyter and VS Code, or Colab's twelve characters. Not "cell-12" or "a1b2c3d4".
_RANDOM_ID = re.compile(
    r"(?!a1b2|abcd)(?=.*\d)(?=.*[a-f])[0-9a-f-]{8,36}|(?=.+[A-Z].*[A-Z])(?=.*[a-z])[\w-]{12}"
)
_WIDGET = "application/vnd.jupyter.widget-view+json"
_NAME = re.compile(r"(?<![.\w])[^\W\d]\w*")
_TOKEN = re.compile(r"\w+|\S")
_TEST_LINE = re.compile(r"with check\.hidden\(|test\.\w+\(.{10}")
_RUBRIC_START = re.compile(r"(?mi)^\W*rubric\b|^[-*] [\d.]+:")


class FoundClue(NamedTuple):
    hash: int
    task: str  # empty unless the clue is in an answer
    excerpt: str  # empty if the clue is the whole answer


class SourceMatch(NamedTuple):
    """Text of the student's that matches a secret part of the course."""

    kind: str  # MODEL_ANSWER, RUBRIC or HIDDEN_TESTS
    task: str  # a written question, or empty for code
    share: float
    lines: str  # the student's matching lines of code
    source: str


@dataclass
class Traces:
    """Stored with the notebook's record. No student's page is made from it."""

    phrases: dict[str, str] = field(default_factory=dict)  # packed, by written question
    clues: list[FoundClue] = field(default_factory=list)
    sources: list[SourceMatch] = field(default_factory=list)

    @classmethod
    def load(cls, stored: str) -> "Traces":
        fields = json.loads(stored or "{}")
        return cls(
            fields.get("phrases", {}),
            [FoundClue(*one) for one in fields.get("clues", ())],
            [SourceMatch(*one) for one in fields.get("sources", ())],
        )

    def dump(self) -> str:
        return json.dumps({name: value for name, value in vars(self).items() if value})

    def phrases_of(self, task: str) -> Hashes:
        return array("I", b64decode(self.phrases.get(task, "")))


def find_traces(
    lesson: Lesson, saved: Sequence[SavedCell], rebuilt: Rebuilt, verdicts: Mapping[str, Verdict]
) -> Traces:
    course, traces = _course(lesson), Traces()
    typed = {_squeezed(line) for c in saved if not c.as_released for line in c.source.split("\n")}
    for task in lesson.tasks:
        answer = rebuilt.answers[task.name][:MAX_LENGTH]
        if task.written:
            _add_written(traces, course, task, answer)
            continue
        clues = course.clues_in_code(answer, verdicts[task.name])
        traces.clues += [FoundClue(kind.hash(key), task.name, text) for kind, key, text in clues]
    for kind, cells in course.secret_code.items():
        found = [(text, [s for s in lines if _squeezed(s) in typed]) for text, lines in cells]
        # A line may stand in every test, so the source shown is the cell with the most.
        source, lines = max(found, key=lambda one: len(one[1]), default=("", []))
        if lines:
            traces.sources.append(SourceMatch(kind, "", 1, "\n".join(lines), source))
    added = [placed.own for placed in rebuilt.cells if placed.own and not placed.course]
    clues = course.clues_in_file(saved, added, rebuilt.answers.values())
    traces.clues += [FoundClue(kind.hash(key), "", text[:_EXCERPT]) for kind, key, text in clues]
    del traces.clues[_MAX_CLUES:]
    return traces


def _add_written(traces: Traces, course: "_Course", task: Task, answer: str) -> None:
    own = phrases(answer) - course.phrases
    taken: set[int] = set()
    for kind, text, theirs in course.secret_prose[task.name]:
        if share := share_of_source(own, theirs):
            traces.sources.append(SourceMatch(kind, task.name, share, "", text))
            taken |= theirs
    # Two who have the model answer's words need not have them from one another.
    if own := own - taken:
        traces.phrases[task.name] = b64encode(array("I", sorted(own))).decode()


class _Course:
    """A lesson's released text, which is no evidence, and its secret text."""

    def __init__(self, lesson: Lesson) -> None:
        given = [cell.source for cell in lesson.cells]
        self.phrases = {phrase for source in given for phrase in phrases(source)}
        self._ids = {cell.id for cell in lesson.cells}
        self._lines = {_squeezed(line) for source in given for line in source.split("\n")}
        self._text = _squeezed("".join(given))
        self._names = set(_NAME.findall("\n".join(cell.full_source for cell in lesson.cells)))
        self.secret_prose = {t.name: list(self._prose(t)) for t in lesson.tasks if t.written}
        self.secret_code = {
            MODEL_ANSWER: [self._code(task.answer.secret) for task in lesson.exercises],
            HIDDEN_TESTS: [self._code(task.graded.secret) for task in lesson.exercises],
        }

    def _prose(self, task: Task) -> Iterator[tuple[str, str, set[int]]]:
        secret = task.answer.secret
        cut = found.start() if (found := _RUBRIC_START.search(secret)) else len(secret)
        for kind, text in ((MODEL_ANSWER, secret[:cut]), (RUBRIC, secret[cut:])):
            yield kind, text.strip(), phrases(text) - self.phrases

    def _code(self, secret: str) -> tuple[str, list[str]]:
        """The secret, and its lines that no one would write by chance: comments and test calls."""
        lines = [line.strip() for line in secret.split("\n") if _squeezed(line) not in self._lines]
        return secret, [line for line in lines if _TEST_LINE.match(line) or self._comment(line)]

    def _comment(self, line: str) -> str:
        """The words of the line's comment, if they are many and not the lesson's."""
        comment = line.partition("#")[2]
        key = "".join(words(comment)) if comment else ""
        is_own = len(key) >= _MIN_COMMENT_LETTERS and not phrases(comment) & self.phrases
        return key if is_own and _squeezed(comment) not in self._text else ""

    def clues_in_code(self, answer: str, verdict: Verdict) -> Iterator[tuple[Clue, str, str]]:
        lines = [line for line in answer.split("\n") if _squeezed(line) not in self._lines]
        for line in lines:
            if key := self._comment(line):
                yield Clue.COMMENT, key, line[line.index("#") :][:_EXCERPT]
        code = "\n".join(line.partition("#")[0] for line in lines)
        size = len(_TOKEN.findall(code))
        # A mistake that the course knows by name is one that many make by themselves.
        if verdict.status is Status.FAILED and not verdict.mistake and size >= _MIN_MISTAKE_TOKENS:
            yield Clue.MISTAKE, _squeezed(code), ""
        elif size >= _MIN_CODE_TOKENS:
            assigned = set(re.findall(r"(?m)^\s*(\w+) *=", code)) - self._names
            if len(assigned) >= _MIN_OWN_NAMES:
                yield Clue.CODE, _squeezed(code), ""

    def clues_in_file(
        self, saved: Sequence[SavedCell], added: Sequence[SavedCell], answers: Iterable[str]
    ) -> Iterator[tuple[Clue, str, str]]:
        if run := next(_widget_ids(saved), ""):
            yield Clue.RUN, run, run
        answered = _squeezed("".join(answers))
        for cell in added[:_MAX_CLUES]:
            if cell.id in self._ids or cell.grade_id:
                continue  # the lesson's own, edited or from another release
            if _RANDOM_ID.fullmatch(cell.id):
                yield Clue.CELL_ID, cell.id, cell.id
            lines = [_squeezed(line) for line in cell.source[:MAX_LENGTH].split("\n")]
            key = "".join(line for line in lines if not self._is_routine(line))
            if len(key) >= _MIN_CELL_CHARACTERS and key not in answered:
                yield Clue.CELL, key, cell.source

    def _is_routine(self, line: str) -> bool:
        """A squeezed line of the lesson, or one that sets an editor up."""
        is_setup = line.startswith(("import", "from", "%", "!", "drive.", "sys.path", "<", "[!["))
        return is_setup or line in self._text


@lru_cache(maxsize=64)
def _course(lesson: Lesson) -> _Course:
    return _Course(lesson)


def _widget_ids(cells: Sequence[SavedCell]) -> Iterator[str]:
    for cell in cells:
        for output in cell.extras.get("outputs", ()):
            match output:
                case {"data": {**data}} if _WIDGET in data:
                    match data[_WIDGET]:
                        case {"model_id": str(model_id)}:
                            yield model_id


def _squeezed(text: str) -> str:
    return "".join(text.split())
