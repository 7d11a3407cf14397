"""What a person needs in order to judge one match: the two texts, side by side."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from linreg_grader.model import Record
from linreg_grader.similarity.listings import NOTEBOOK, WRITTEN, LessonListings, Listing
from linreg_grader.similarity.matching import Match
from linreg_grader.similarity.notebooks import Clue
from linreg_grader.similarity.phrases import MAX_LENGTH, highlighted, phrases
from linreg_grader.similarity.traces import Traces

_Stored = tuple[Record, Traces]
_CAPTIONS = {
    Clue.CELL_ID: "the same random ids of added cells",
    Clue.RUN: "a figure saved from the same run",
    Clue.CELL: "the same added cell",
    Clue.COMMENT: "the same comment",
    Clue.CODE: "the same code, with the same names of their own",
    Clue.MISTAKE: "the same wrong code",
}


class Exhibit(NamedTuple):
    caption: str
    texts: tuple[str, str]
    is_code: bool = False
    highlight: Callable[[str], list[tuple[str, bool]]] = lambda text: [(text, False)]


def exhibits(found: LessonListings, listing: Listing, match: Match) -> list[Exhibit]:
    if listing.kind == NOTEBOOK:
        return _of_notebooks(found, match)
    record, traces = own = found.record(match.one)
    caption = f"{match.share:.0%} of the shorter text, not counting formulas or the lesson"
    if listing.kind == WRITTEN:
        return [_of_answers(caption, listing.task, own, found.record(match.other))]
    copied = next(s for s in traces.sources if (s.kind, s.task) == (listing.kind, listing.task))
    lines, source = copied.lines, copied.source
    if lines:
        caption = "lines that the students' copy does not have"
        return [Exhibit(caption, (lines, source), True, _lines(lines.split("\n")))]
    answer = _answer(record, listing.task)

    def highlight(text: str) -> list[tuple[str, bool]]:
        return highlighted(text, phrases(answer) & phrases(source))

    return [Exhibit(caption, (answer, source), highlight=highlight)]


def _of_answers(caption: str, task: str, one: _Stored, other: _Stored) -> Exhibit:
    shared = set(one[1].phrases_of(task)).intersection(other[1].phrases_of(task))
    texts = _answer(one[0], task), _answer(other[0], task)
    return Exhibit(caption, texts, highlight=partial(highlighted, wanted=shared))


def _of_notebooks(found: LessonListings, match: Match) -> list[Exhibit]:
    own, other = found.record(match.one), found.record(match.other)
    (record, traces), (other_record, other_traces) = own, other
    theirs = {clue: (task, text) for clue, task, text in other_traces.clues}
    ids, shown = [], []
    in_answers = defaultdict(list)
    for clue, task, text in traces.clues:
        if clue not in theirs:
            continue
        if task:
            in_answers[task, theirs[clue][0]].append((Clue.of(clue), text, theirs[clue][1]))
        elif Clue.of(clue) is Clue.CELL_ID:
            ids.append(text)
        else:
            shown.append(Exhibit(_CAPTIONS[Clue.of(clue)], (text, theirs[clue][1]), True))
    if ids:
        shown.insert(0, Exhibit(_CAPTIONS[Clue.CELL_ID], ("\n".join(ids),) * 2, True))
    for (task, other_task), clues in in_answers.items():
        caption = "; ".join(dict.fromkeys(_CAPTIONS[kind] for kind, _, _ in clues))
        texts = _answer(record, task), _answer(other_record, other_task)
        comments = [text for _, *both in clues for text in both if text]
        shown.append(Exhibit(f"{caption}, in {task}", texts, True, _lines(comments)))
    for task in traces.phrases:
        if found.is_written_alike(task, match):
            shown.append(_of_answers(f"similar wording, in {task}", task, own, other))
    if found.hand_ins[match.one].key.sha == found.hand_ins[match.other].key.sha:
        shown.insert(0, Exhibit("the whole file, byte for byte", ("", "")))
    return shown


def _answer(record: Record, task: str) -> str:
    return record.verdicts[task].answer[:MAX_LENGTH]


def _lines(wanted: Collection[str]) -> Callable[[str], list[tuple[str, bool]]]:
    return lambda text: [
        (line, any(one in line for one in wanted)) for line in text.splitlines(keepends=True)
    ]
