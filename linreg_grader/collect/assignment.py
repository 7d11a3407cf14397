"""Decide which lessons a new download is for, or ask."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from linreg_grader.lms import LMSS
from linreg_grader.model import Download, Upload
from linreg_grader.selection.assignments import Turnout, find_assignments
from linreg_helpers.errors import LinregError

_Lessons = frozenset[str]


class _Earlier(NamedTuple):
    """An assignment that came from an LMS before the new download."""

    lessons: _Lessons
    uploads: list[Upload]  # of all its downloads
    is_same: bool | None  # whether the new download is of it too; None if nothing tells


def assign(
    download: Download, chosen: Sequence[str], standing: Sequence[Download]
) -> tuple[Download, list[str]]:
    """The download with its lessons, and lines to print. `chosen` is what --lesson named."""
    earlier = list(_earlier_assignments(download, standing))
    turnout = Turnout.of(download.uploads)
    wanted = frozenset(chosen or turnout.majority)
    overlapping = [one for one in earlier if one.lessons & wanted]
    held = {lesson for upload in download.uploads for lesson in upload.answered}
    holds_only_strays = any(one.is_same is False and held <= one.lessons for one in earlier)
    if chosen and held and not wanted & held and not holds_only_strays:
        raise LinregError(f"Nobody handed in {_listed(chosen)}. Found: {_listed(held)}.")

    if not download.lms:
        # A plain source, such as a repaired file, neither splits nor extends an LMS's assignment.
        is_assignment = bool(chosen) and not overlapping
        graded = {lesson for one in standing for lesson in one.lessons}
        lessons = wanted if chosen else {*turnout.counts, *held & graded} or held
        return replace(download, lessons=tuple(sorted(lessons)), is_assignment=is_assignment), []

    if chosen:
        lessons = _named_lessons(wanted, overlapping)
    else:
        lessons = _likely_lessons(turnout, overlapping, earlier)
    if not lessons:
        raise _unclear(turnout, overlapping, were_named=bool(chosen))
    lines = []
    if chosen and (left_out := wanted - lessons):
        lines.append(
            f"{_listed(left_out)} stays as it is: it belongs to an earlier assignment, and nothing "
            "shows that this download is of that one. If it is, --withdraw the earlier download, "
            "and then grade this one again."
        )
    return replace(download, lessons=tuple(sorted(lessons)), is_assignment=True), lines


def _earlier_assignments(new: Download, standing: Sequence[Download]) -> Iterator[_Earlier]:
    for assignment in find_assignments(standing):
        lessons = frozenset(assignment.lessons)
        own = [one for one in standing if one.lms and not lessons.isdisjoint(one.lessons)]
        if uploads := [upload for download in own for upload in download.uploads]:
            is_same = LMSS[new.lms].is_same_assignment(new.uploads, uploads) if new.lms else None
            yield _Earlier(lessons, uploads, is_same)


def _candidates(earlier: Sequence[_Earlier]) -> list[_Earlier]:
    """Those that the download is of or, if there is none, those that it may be of."""
    same = [one for one in earlier if one.is_same]
    return same or [one for one in earlier if one.is_same is None]


def _unclaimed(lessons: Iterable[str], earlier: Sequence[_Earlier]) -> _Lessons:
    return frozenset(lessons).difference(*(one.lessons for one in earlier))


def _named_lessons(named: _Lessons, overlapping: Sequence[_Earlier]) -> _Lessons:
    """A lesson of another assignment is never taken over."""
    new = _unclaimed(named, overlapping)
    match _candidates(overlapping) or overlapping:
        case [only] if only.is_same or not new:
            return only.lessons | new
    return new


def _likely_lessons(
    turnout: Turnout, overlapping: Sequence[_Earlier], earlier: Sequence[_Earlier]
) -> _Lessons:
    """The lessons that most students handed in, or none if there is any doubt."""
    new = _unclaimed(turnout.majority, overlapping)
    match _candidates(overlapping):
        case [] if not _unclaimed(turnout.ties, earlier):
            return new
        # A lesson that the earlier downloads held too was left out on purpose.
        case [only] if not new or (only.is_same and new <= Turnout.of(only.uploads).majority):
            return only.lessons
    return frozenset()


def _unclear(turnout: Turnout, overlapping: Sequence[_Earlier], were_named: bool) -> LinregError:
    tally = ", ".join(f"{name} by {count}" for name, count in sorted(turnout.counts.items()))
    others = "".join(
        f" {' + '.join(sorted(one.lessons))} is an earlier assignment." for one in overlapping
    )
    return LinregError(
        f"It is not clear which lessons this download is for. Handed in, of {turnout.students} "
        f"students: {tally or 'none'}.{others} Name each one with --lesson"
        + (", but not those of two assignments." if were_named else ".")
    )


def _listed(lessons: Iterable[str]) -> str:
    return ", ".join(sorted(lessons))
