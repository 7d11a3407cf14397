"""Comparing 4,000 written answers; with --corpus, how many labelled copies are listed."""

import re
import time
import tracemalloc
from array import array
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path
from random import Random

from benchmarks.bench import Bench
from benchmarks.tables import TARGET_COLUMNS, Target, table, untargeted
from linreg_grader.similarity.order import similar_together
from linreg_grader.similarity.phrases import phrases, words
from linreg_grader.similarity.written import share_of_source, written_groups
from tests.course import LESSONS
from tests.students import read_csv

_LABELS = {
    "cut": "Near copy",
    "elsewhere": "Near copy of another text: no 12 words in a row are in the source",
    "light": "Light revision",
    "heavy": "Heavy revision",
    "non": "Independent",
}


def run(bench: Bench) -> Iterator[str]:
    size = bench.sizes.large_class
    answers = _answers(size, Random(bench.seed))
    start = time.process_time()
    hashes = [_hashes(answer) for answer in answers]
    hashed = time.process_time()
    groups = written_groups(hashes)
    compared = time.process_time()
    similar_together(answers)
    ordered = time.process_time()
    assert [len(group) for group in groups] == [size // 8]
    tracemalloc.start()
    written_groups(hashes)
    memory = tracemalloc.get_traced_memory()[1] + sum(4 * len(own) for own in hashes)
    tracemalloc.stop()
    rows = [
        Target(5, None, "s").row(f"Listing {size:,} answers", compared - start),
        untargeted("Of that, in the main process", compared - hashed, "s"),
        untargeted("Its memory", memory / 1e6, "MB"),
        untargeted("Ordering them for marking", ordered - compared, "s"),
    ]
    note = "CPU time. Answers have 40 to 120 words, and one in eight is a copy of the same text."
    yield table("Similar answers", TARGET_COLUMNS, rows, note)
    if bench.corpus:
        yield _accuracy(bench.corpus)


def _hashes(text: str) -> "array[int]":
    return array("I", sorted(phrases(text)))


def _answers(size: int, random: Random) -> list[str]:
    """Words drawn as often as the lessons use them. Each copy has one word of its own."""
    counts = Counter(
        w for one in LESSONS.values() for cell in one.cells for w in words(cell.source)
    )
    vocabulary, weights = list(counts), list(accumulate(counts.values()))
    drawn = [
        random.choices(vocabulary, cum_weights=weights, k=random.randint(40, 120))
        for _ in range(size)
    ]
    for number in range(8, size, 8):
        drawn[number] = drawn[0].copy()
        drawn[number][random.randrange(40)] = random.choice(vocabulary)
    return [" ".join(answer) for answer in drawn]


def _longest_run(*texts: str) -> int:
    one, other = (re.findall(r"\w+", text.lower()) for text in texts)
    return SequenceMatcher(None, one, other, autojunk=False).find_longest_match().size


def _accuracy(corpus: Path) -> str:
    """Each task's source stands once as the model answer, and once as a classmate's answer."""
    index = read_csv(corpus / "file_information.csv")
    total, by_model, by_class = Counter(), Counter(), Counter()
    for task in {row["Task"] for row in index}:
        rows = [row for row in index if row["Task"] == task]
        labels = [row["Category"] for row in rows]
        texts = [(corpus / row["File"]).read_text("utf-8", "replace") for row in rows]
        hashes, original = list(map(_hashes, texts)), labels.index("orig")
        source = set(hashes[original])
        for number, text in enumerate(texts):
            if labels[number] == "cut" and _longest_run(text, texts[original]) < 12:
                labels[number] = "elsewhere"
        total.update(labels)
        by_model.update(
            label
            for label, own in zip(labels, hashes, strict=True)
            if share_of_source(set(own), source)
        )
        by_class.update(labels[match.one] for group in written_groups(hashes) for match in group)
    columns = ("Label", "Answers", "Listed, source as model answer", "Listed, source as classmate")
    counts = (total, by_model, by_class)
    lines = [[name, *(str(one[label]) for one in counts)] for label, name in _LABELS.items()]
    return table("Labelled copies", columns, lines)
