"""Find which of many sets of hashes are alike, without comparing every pair."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

WEIGHT_MASK = 15  # a hash's low bits hold its weight
MIN_SHARE = 0.5  # of the smaller set
LARGE_OVERLAP = 240  # enough whatever the share: in prose, about 55 English words
NEAR_IDENTICAL = 0.7  # of the larger set, in any hashes
MAX_HOLDERS = 10  # a hash in more sets is common; near-identical sets count as one
_SKETCH = 8
_SHORTLIST = 4
_SLICES = 16

Hashes = Sequence[int]  # sorted, and of 32 bits
# Takes what two sets share, the part of it that is not common, and if they are near-identical.
IsEvidence = Callable[[set[int], set[int], bool], bool]


class Match(NamedTuple):
    one: int
    other: int  # the closest that was found
    share: float  # of the smaller set


def weight(hashes: Iterable[int]) -> int:
    return sum(one & WEIGHT_MASK for one in hashes)


def is_large_overlap(overlap: int, *weights: int) -> bool:
    return overlap >= min(LARGE_OVERLAP, MIN_SHARE * min(weights))


def find_groups(sets: Sequence[Hashes], is_evidence: IsEvidence) -> list[list[Match]]:
    """Each member of a group has one match, so a group of 500 has 500. The largest comes first."""
    weights = list(map(weight, sets))
    leaders, followed = _collapse(sets, weights)
    holders, common = _index(sets, leaders)
    best: dict[int, Match] = {}
    links: list[tuple[int, int]] = []

    def consider(one: int, other: int, is_near_identical: bool) -> None:
        shared = set(sets[one]).intersection(sets[other])
        if is_evidence(shared, shared - common, is_near_identical):
            share = weight(shared) / min(weights[one], weights[other])
            links.append((one, other))
            for match in (Match(one, other, share), Match(other, one, share)):
                if match.one not in best or share > best[match.one].share:
                    best[match.one] = match

    for follower, leader in followed.items():
        consider(follower, leader, True)
    for one in leaders:
        overlaps: dict[int, int] = defaultdict(int)
        for own in holders.keys() & sets[one]:
            for other in holders[own]:
                overlaps[other] += own & WEIGHT_MASK
        for other, overlap in sorted(overlaps.items()):
            if one < other and is_large_overlap(overlap, weights[one], weights[other]):
                consider(one, other, False)
    groups = [[best[member] for member in sorted(members)] for members in _components(links)]
    return sorted(groups, key=lambda group: (-len(group), -max(m.share for m in group), group))


def _collapse(sets: Sequence[Hashes], weights: list[int]) -> tuple[list[int], dict[int, int]]:
    """The leaders, and the leader of each set that is near-identical to one.

    Candidates share one of their smallest hashes, as in MinHash.
    """
    leaders, followed = [], {}
    sketches: dict[int, list[int]] = {}
    exact: dict[int, int] = {}
    for one, own in enumerate(sets):
        if not own:
            continue
        mine, whole = set(own), hash(tuple(own))
        votes = Counter(chain.from_iterable(sketches.get(h, [])[-50:] for h in own[:_SKETCH]))
        candidates = [exact[whole]] if whole in exact else dict(votes.most_common(_SHORTLIST))
        for other in candidates:
            larger = max(weights[one], weights[other])
            if weight(mine.intersection(sets[other])) >= NEAR_IDENTICAL * larger:
                followed[one] = other
                break
        else:
            leaders.append(one)
            for smallest in own[:_SKETCH]:
                sketches.setdefault(smallest, []).append(one)
        exact.setdefault(whole, one)
    return leaders, followed


def _index(sets: Sequence[Hashes], leaders: list[int]) -> tuple[dict[int, list[int]], set[int]]:
    """An inverted index of the rare shared hashes, and the set of the common ones."""
    holders: dict[int, list[int]] = {}
    common = set()
    # Most hashes occur once. Counting one slice at a time keeps them out of memory.
    step = 2**32 // _SLICES
    for low in range(0, 2**32, step):
        slices = (_between(sets[one], low, low + step) for one in leaders)
        for own, count in Counter(chain.from_iterable(slices)).items():
            if count > MAX_HOLDERS:
                common.add(own)
            elif count > 1:
                holders[own] = []
    for one in leaders:
        for own in holders.keys() & sets[one]:
            holders[own].append(one)
    return holders, common


def _between(hashes: Hashes, low: int, high: int) -> Hashes:
    return hashes[bisect_left(hashes, low) : bisect_left(hashes, high)]


def _components(links: list[tuple[int, int]]) -> Iterator[set[int]]:
    neighbours = defaultdict(list)
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    while neighbours:
        members, waiting = set(), [next(iter(neighbours))]
        while waiting:
            members.add(one := waiting.pop())
            waiting += neighbours.pop(one, [])
        yield members
