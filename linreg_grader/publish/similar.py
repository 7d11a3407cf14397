"""`similar.csv`, and the report's section on similar work. Neither goes to a student."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from linreg_grader.similarity.evidence import Exhibit, exhibits
from linreg_grader.similarity.listings import LessonListings, Listing, find_listings
from linreg_grader.similarity.matching import Match
from linreg_grader.store import records
from linreg_grader.store.results import Results
from linreg_grader.tables import write_csv

_COLUMNS = "group lesson exercise kind group_size student compared_with in_common text other_text"
_GROUPS_SHOWN = 8  # of each kind in each lesson
_PAIRS_SHOWN = 2
_NAMES_SHOWN = 12
_CELL_LENGTH = 30_000  # Excel splits a longer cell


class Pair(NamedTuple):
    names: tuple[str, str]
    exhibits: list[Exhibit]


class Group(NamedTuple):
    id: str
    lesson: str
    listing: Listing
    names: list[str]  # the first few
    pairs: list[Pair]


class Similar(NamedTuple):
    shown: list[Group]
    total: int


def publish_similar(results: Results) -> Similar:
    folder, lessons = results.folder, list(find_listings(results))
    path, stamp = folder.path / "similar.csv", " ".join(found.stamp for found in lessons)
    if not path.exists() or records.state(folder.db, "similar.csv") != stamp:
        rows = (row for found in lessons for row in _rows(found))
        write_csv(path, _COLUMNS.split(), rows, bom=True)
        with folder.transaction():
            records.set_state(folder.db, "similar.csv", stamp)
    shown = [group for found in lessons for group in _shown(found)]
    return Similar(shown, sum(len(found.listings) for found in lessons))


def _numbered(found: LessonListings) -> Iterator[tuple[str, Listing]]:
    return ((f"{found.lesson.name}/{n}", one) for n, one in enumerate(found.listings, 1))


def _pair(found: LessonListings, listing: Listing, match: Match) -> Pair:
    other = f"the {listing.kind}" if match.one == match.other else found.hand_ins[match.other].label
    return Pair((found.hand_ins[match.one].label, other), exhibits(found, listing, match))


def _rows(found: LessonListings) -> Iterator[tuple[object, ...]]:
    for group, listing in _numbered(found):
        about = group, found.lesson.name, listing.task, listing.kind, len(listing.matches)
        for match in listing.matches:
            names, shown = _pair(found, listing, match)
            in_common = "; ".join(dict.fromkeys(one.caption for one in shown))
            sides = zip(*(one.texts for one in shown), strict=True)
            texts = ("\n\n".join(filter(None, side))[:_CELL_LENGTH] for side in sides)
            yield *about, *names, in_common, *texts


def _shown(found: LessonListings) -> Iterator[Group]:
    for kind in dict.fromkeys(listing.kind for listing in found.listings):
        of_kind = (one for one in _numbered(found) if one[1].kind == kind)
        for group, listing in islice(of_kind, _GROUPS_SHOWN):
            closest = sorted(listing.matches, key=lambda match: -match.share)[: 2 * _PAIRS_SHOWN]
            distinct = {frozenset((m.one, m.other)): m for m in reversed(closest)}.values()
            matches = sorted(distinct, key=closest.index)[:_PAIRS_SHOWN]
            names = [found.hand_ins[match.one].label for match in listing.matches[:_NAMES_SHOWN]]
            pairs = [_pair(found, listing, match) for match in matches]
            yield Group(group, found.lesson.name, listing, names, pairs)
