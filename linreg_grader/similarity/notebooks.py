"""Group the notebooks that share enough clues for a person to look at them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from hashlib import blake2s

from linreg_grader.similarity.matching import WEIGHT_MASK, Hashes, Match, find_groups

MIN_POINTS = 4
_MAX_POINTS_OF_A_KIND = 2  # so that no one kind is enough
_MAX_FILE_HOLDERS = 5


class Clue(IntEnum):
    CELL_ID = 0  # an editor gives each new cell a random one
    RUN = 1  # a live figure has a new random id in each run
    WRITTEN = 2
    CELL = 3
    COMMENT = 4
    CODE = 5
    MISTAKE = 6

    @classmethod
    def of(cls, clue: int) -> "Clue":
        return cls(clue >> 4 & 7)

    def hash(self, text: str) -> int:
        """Bits 0 to 3 of the hash hold the clue's points, and bits 4 to 6 its kind."""
        digest = blake2s(text.encode(errors="replace"), digest_size=4).digest()
        return int.from_bytes(digest) & ~127 | self << 4 | (2 if self <= Clue.WRITTEN else 1)


_OF_THE_FILE = (Clue.CELL_ID, Clue.RUN, Clue.CELL)


def notebook_groups(notebooks: Sequence[Hashes]) -> list[list[Match]]:
    # Cells and outputs that many have came with a file that was handed out.
    limit = max(2, min(_MAX_FILE_HOLDERS, len(notebooks) // 2))
    counts = Counter(clue for own in notebooks for clue in own if Clue.of(clue) in _OF_THE_FILE)
    kept = [sorted(clue for clue in own if counts[clue] <= limit) for own in notebooks]
    return find_groups(kept, lambda shared, unusual, _: _points(unusual) >= MIN_POINTS)


def _points(clues: Iterable[int]) -> int:
    by_kind: Counter[Clue] = Counter()
    for clue in clues:
        by_kind[Clue.of(clue)] += clue & WEIGHT_MASK
    return sum(min(points, _MAX_POINTS_OF_A_KIND) for points in by_kind.values())
