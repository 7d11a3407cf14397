"""Decide which lessons a new download is for, or ask."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from linreg_grader.lms import LMSS
from linreg_grader.model import Download, Upload
from linreg_grader.selection.assignments import Turnout, find_assignments
from linreg_helpers.errors import LinregError

_Lessons = frozenset[str]


def assign(
    download: Download, chosen: Sequence[str], standing: Sequence[Download]
) -> tuple[Download, list[str]]:
    """The download with its lessons, and lines to print. `chosen` is what --lesson named."""
    earlier = _lms_assignments(standing)
    turnout = Turnout.of(download.uploads)
    wanted = frozenset(chosen or turnout.majority)
    is_same = {
        lessons: LMSS[download.lms].is_same_assignment(download.uploads, uploads)
        for lessons, uploads in (earlier.items() if download.lms else ())
    }
    held = {lesson for upload in download.uploads for lesson in upload.answered}
    holds_only_strays = any(same is False and held <= old for old, same in is_same.items())
    if chosen and held and not wanted & held and not holds_only_strays:
        raise LinregError(f"Nobody handed in {_listed(chosen)}. Found: {_listed(held)}.")

    if not download.lms:
        # A plain source, such as a repaired file, neither splits nor extends an LMS's assignment.
        is_assignment = bool(chosen) and not any(wanted & lessons for lessons in earlier)
        graded = {lesson for one in standing for lesson in one.lessons}
        lessons = wanted if chosen else {*turnout.counts, *held & graded} or held
        return replace(download, lessons=tuple(sorted(lessons)), is_assignment=is_assignment), []

    overlaps = {old: same for old, same in is_same.items() if old & wanted}
    if chosen:
        lessons = _named_lessons(wanted, overlaps)
    else:
        lessons = _likely_lessons(turnout, overlaps, earlier)
    if not lessons:
        tally = ", ".join(f"{name} by {count}" for name, count in sorted(turnout.counts.items()))
        others = "".join(
            f" {' + '.join(sorted(old))} is an earlier assignment." for old in overlaps
        )
        raise LinregError(
            f"It is not clear which lessons this download is for. Handed in, of {turnout.students} "
            f"students: {tally or 'none'}.{others} Name each one with --lesson"
            + (", but not those of two assignments." if chosen else ".")
        )
    lines = []
    if chosen and (left_out := wanted - lessons):
        lines.append(
            f"{_listed(left_out)} stays as it is: it belongs to an earlier assignment, and nothing "
            "shows that this download is of that one. If it is, --withdraw the earlier download, "
            "and then grade this one again."
        )
    return replace(download, lessons=tuple(sorted(lessons)), is_assignment=True), lines


def _lms_assignments(standing: Sequence[Download]) -> dict[_Lessons, list[Upload]]:
    """Each assignment that came from an LMS, with all that was downloaded for it."""
    found = {
        frozenset(assignment.lessons): [
            upload
            for download in standing
            if download.lms and not set(download.lessons).isdisjoint(assignment.lessons)
            for upload in download.uploads
        ]
        for assignment in find_assignments(standing)
    }
    return {lessons: uploads for lessons, uploads in found.items() if uploads}


def _named_lessons(wanted: _Lessons, overlaps: dict[_Lessons, bool | None]) -> _Lessons:
    """A lesson of another assignment is never taken over."""
    new = wanted.difference(*overlaps)
    same = [old for old, is_same in overlaps.items() if is_same]
    if len(same) == 1:
        return same[0] | new
    if new:
        return new
    possible = same or [old for old, is_same in overlaps.items() if is_same is None] or [*overlaps]
    return possible[0] if len(possible) == 1 else frozenset()


def _likely_lessons(
    turnout: Turnout, overlaps: dict[_Lessons, bool | None], earlier: dict[_Lessons, list[Upload]]
) -> _Lessons:
    """The lessons that most students handed in, or none if there is any doubt."""
    new = frozenset(turnout.majority).difference(*overlaps)
    possible = [old for old, is_same in overlaps.items() if is_same]
    possible = possible or [old for old, is_same in overlaps.items() if is_same is None]
    if not possible:
        return frozenset() if turnout.ties.difference(*earlier) else new
    # A lesson that the earlier downloads held too was left out on purpose.
    was_left_out = overlaps[possible[0]] and new <= Turnout.of(earlier[possible[0]]).majority
    return possible[0] if len(possible) == 1 and (was_left_out or not new) else frozenset()


def _listed(lessons: Iterable[str]) -> str:
    return ", ".join(sorted(lessons))
