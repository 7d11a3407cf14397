"""Group the written answers that share enough words for a person to look at them."""

from collections.abc import Sequence

from linreg_grader.similarity.matching import Hashes, Match, find_groups, is_large_overlap, weight

MIN_LETTERS = 80  # with the rest of the last phrase, a run of about 22 English words


def written_groups(answers: Sequence[Hashes]) -> list[list[Match]]:
    return find_groups(answers, _is_evidence)


def share_of_source(answer: set[int], source: set[int]) -> float:
    """How much of the shorter text they share, or 0 if that is too little to list."""
    shared, shorter = weight(answer & source), min(weight(answer), weight(source))
    return shared / shorter if shared >= MIN_LETTERS and is_large_overlap(shared, shorter) else 0


def _is_evidence(shared: set[int], unusual: set[int], is_near_identical: bool) -> bool:
    # A text that goes round a class makes its own phrases common, so a long one counts anyway.
    return weight(unusual) >= MIN_LETTERS or (
        is_near_identical and weight(shared) >= 2 * MIN_LETTERS
    )
