"""A time as an LMS writes it into a file's name, in the instructor's language."""

import re
from collections import defaultdict
from datetime import datetime
from functools import cache
from typing import Any

_ENGLISH = ("en",)
_OTHER_LANGUAGES = (
    *("ar", "ca", "cs", "cy", "da", "de", "es", "fi", "fr", "fr_CA", "ga", "hi", "hu", "is", "it"),
    *("ja", "ko", "mi", "nb", "nl", "pl", "pt", "ro", "ru", "sv", "tr", "uk", "zh", "zh_Hant"),
)
# A colon cannot stand in a file's name, so it is dropped or replaced.
_TIME = re.compile(
    r"(?P<date>.*(?<!\d)20\d\d(?!\d).*?)(?P<before>[^\W\d]*)\s*"
    r"(?<!\d)(?P<hour>\d\d?)\s?[:_.h]?\s?(?P<minute>\d\d)(?:[:_.]\d\d)?(?P<after>\D*)"
)
_CLOCK_WORDS = ("", "h", "uhr", "uur")


def read_local_time(text: str) -> datetime | None:
    """None unless there is exactly one way to read it."""
    if found := _TIME.fullmatch(text.strip()):
        for languages in (_ENGLISH, _OTHER_LANGUAGES):
            try:
                return _read(found, languages)
            except ValueError:
                continue
    return None


def _read(found: re.Match[str], languages: tuple[str, ...]) -> datetime:
    months, periods = _vocabulary(languages)
    numbers = [int(digits) for digits in re.findall(r"\d+", found["date"])]
    words = [_plain(word) for word in re.findall(r"[^\s\d,._-]+", found["date"])]
    if named := {month for word in words for month in months.get(word, ())}:
        (month,), (day, year) = named, sorted(numbers)
    else:
        year, month, day = numbers  # with the day first, the year is no year and this fails
    hour, after = int(found["hour"]), _plain(found["after"])
    if halves := periods.get(after) or periods.get(_plain(found["before"])):
        (half,) = halves
        hour = hour % 12 + half
    elif after not in _CLOCK_WORDS or (found["before"] and languages == _ENGLISH):
        raise ValueError("an unknown word may mean the afternoon")
    if year < 2000:
        raise ValueError("the day and the month could be either way round")
    return datetime(year, month, day, hour, int(found["minute"]))


def _plain(word: str) -> str:
    return re.sub(r"[\s.]", "", word).casefold()


@cache
def _vocabulary(languages: tuple[str, ...]) -> tuple[dict[str, set[int]], dict[str, set[int]]]:
    """The months that each word can mean, and the hours that each word for a half day adds."""
    from babel import Locale

    months: dict[str, set[int]] = defaultdict(set)
    shortened: dict[str, set[int]] = defaultdict(set)
    periods: dict[str, set[int]] = defaultdict(set)
    for language in languages:
        locale: Any = Locale.parse(language)
        for width in ("wide", "abbreviated"):
            for number, name in locale.months["format"][width].items():
                months[_plain(name)].add(number)
                for length in (3, 4):
                    shortened[_plain(name)[:length]].add(number)
            for period, hours in (("am", 0), ("pm", 12)):
                periods[_plain(locale.day_periods["format"][width].get(period, period))].add(hours)
    return shortened | months, periods
