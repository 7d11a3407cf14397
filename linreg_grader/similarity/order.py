"""An order for marking, in which each answer is followed by the one most like it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise

from linreg_grader.similarity.phrases import MAX_LENGTH, words

_LOOKUPS = 400  # for each answer, so that time grows only in step with the class
_SHORTLIST = 5


def similar_together(answers: Sequence[str]) -> list[int]:
    """The positions of `answers`, reordered. Identical ones are neighbours, in the order given."""
    positions: dict[str, list[int]] = defaultdict(list)
    for position, answer in enumerate(answers):
        positions[answer].append(position)
    texts = sorted(positions)
    return [
        position for n in _chain([_terms(t) for t in texts]) for position in positions[texts[n]]
    ]


def _terms(text: str) -> list[int]:
    """Its words, its pairs of words and, since an answer may be all maths, its symbols."""
    own = words(text)
    symbols = re.findall(r"\\[a-zA-Z]+|\d+|[=^]\s*\S{1,8}", text[:MAX_LENGTH])
    return list(map(hash, dict.fromkeys([*own, *pairwise(own), *symbols])))


def _chain(terms: list[list[int]]) -> list[int]:
    """A nearest-neighbour walk. Candidates come from an answer's rarest terms."""
    holders: dict[int, dict[int, None]] = defaultdict(dict)  # of the answers still to place
    for number, own in enumerate(terms):
        for term in own:
            holders[term][number] = None
    order: dict[int, None] = {}
    for start in range(len(terms)):
        current = None if start in order else start
        while current is not None:
            order[current] = None
            for term in terms[current]:
                del holders[term][current]
            current = _nearest(terms[current], terms, holders)
    return list(order)


def _nearest(
    own: list[int], terms: list[list[int]], holders: dict[int, dict[int, None]]
) -> int | None:
    rarest_first = sorted((holders[term] for term in own), key=len)
    votes = Counter(islice((number for some in rarest_first for number in some), _LOOKUPS))
    mine = set(own)

    def jaccard(number: int) -> float:
        shared = len(mine.intersection(terms[number]))
        return shared / (len(mine) + len(terms[number]) - shared)

    return max((number for number, _ in votes.most_common(_SHORTLIST)), key=jaccard, default=None)
