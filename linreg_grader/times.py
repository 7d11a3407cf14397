"""Times as people type them and as nbgrader stores them. Ours are on the LMS's own clock."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any

from linreg_helpers.errors import LinregError

EXAMPLE = "2026-09-14 23:59"
# What the text leaves out is filled in from these, and so shows as a difference. Both are leap
# years, and both months have 31 days.
_DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 15, 1))
# dateutil takes 11.59 for a number of hours, and drops the minutes.
_DOTTED_CLOCK = re.compile(r"(?<![\d.:/-])(\d\d?)[.,](\d\d)(?![\d/-]|\.\d)")
_FRACTION = re.compile(r"(?<![\d.:/-])\d+[.,]\d{1,3}(?![\d/-]|\.\d)")


def parse_time(text: str) -> datetime:
    """A time with no zone. A date alone means the end of that day."""
    from dateutil import parser

    spelt = _DOTTED_CLOCK.sub(r"\1:\2", text)

    def refusal(cause: str) -> LinregError:
        return LinregError(f'"{text}" {cause}. Write it like {EXAMPLE}.')

    def refuse_zone(name: str | None, offset: int | None) -> None:
        if name or offset is not None:
            raise refusal("has a time zone, but downloads give only the time on the LMS's clock")

    def read(default: datetime = _DEFAULTS[0], **order: bool) -> datetime:
        try:
            time: datetime = parser.parse(spelt, default=default, tzinfos=refuse_zone, **order)
        except (ValueError, OverflowError):
            raise refusal("is not a date") from None
        return time

    if _FRACTION.search(spelt):
        raise refusal("has a time of day that is not clear")
    time, other = read(), read(_DEFAULTS[1])
    for part in ("year", "month", "day"):
        if getattr(time, part) != getattr(other, part):
            raise refusal(f"has no {part}")
    if not 2000 <= time.year < 2100:
        raise refusal(f"is in the year {time.year}")
    if re.search(r"^\s*(\d{4}\D|\d{8})|\d{4}-\d\d-\d\d", text):
        readings = {time}  # nobody writes year, day, month
    else:
        readings = {time, read(dayfirst=True)}
        if re.match(r"\s*\d\d[-/.]?\d\d?[-/.]?\d\d?\b", text):
            readings.add(read(yearfirst=True))
    if len(readings) > 1:
        days = " or ".join(f"{day.day} {day:%B %Y}" for day in sorted(readings))
        raise refusal(f"could be {days}")
    return time if time.hour == other.hour else time.replace(hour=23, minute=59, second=59)


def days_late(time: datetime, due: datetime) -> int:
    """The days begun since `due`."""
    return max(0, -((due - time) // timedelta(days=1)))


def from_nbgrader(text: str) -> datetime:
    """nbgrader's time, which is UTC unless it names a zone, in this machine's zone."""
    from dateutil import parser, tz

    def zone(name: str | None, offset: int | None) -> Any:
        if name and offset is None and not tz.gettz(name):
            raise ValueError(f"unknown time zone {name}")
        return offset if offset is not None else tz.gettz(name) if name else UTC

    # dateutil reads an abbreviation such as PST, but not a name such as America/Los_Angeles.
    clock, *region = re.split(r" (?=[A-Za-z]+/[\w/+-]+$)", text)
    time: datetime = parser.parse(clock, tzinfos=zone)
    if region:
        time = time.replace(tzinfo=zone(region[0], None))
    return time.astimezone().replace(tzinfo=None)


def to_nbgrader(time: datetime) -> str:
    return time.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")
