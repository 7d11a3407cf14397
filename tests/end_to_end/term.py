"""A grading folder and the commands of a term, for tests of whole weeks."""

from datetime import datetime

import pytest

from tests.instructor import grades
from tests.lms.downloads import HandIn, Person, read_grades, write_download, write_sheet
from tests.students import as_bytes, copy_course, linreg, worked, write_files, wrong, zipped

ANN, BOB, CAT = Person("Ann", "Ash", 11), Person("Bob", "Birch", 12), Person("Cat", "Cedar", 13)
POLICY = "--due", "2026-09-14", "--late-penalty", 10
# The written answers are blank, so that nothing waits for a marker. Right is 7 of 10.
RIGHT = as_bytes(worked(why_squares=None))
SIX = as_bytes(worked(why_squares=None, mse=wrong("mse")))
START = as_bytes(worked("00_start"))  # 2 of 2


def at(day, hour=12, minute=0):
    return datetime(2026, 9, day, hour, minute)


def hand_in(person, content=RIGHT, day=14, name="01_mse.ipynb"):
    return HandIn(person, content if isinstance(content, dict) else {name: content}, at(day))


class Term:
    def __init__(self, course):
        self.course, self.folder, self._count = course, course / "grading", 0

    def run(self, *args, **options):
        return linreg(*args, cwd=self.course, **options)

    def download(self, lms, hand_ins, week=1):
        return write_download(self._new("submissions.zip"), lms, hand_ins, week)

    def zip(self, files):
        (path := self._new("submissions.zip")).write_bytes(zipped(files))
        return path

    def files(self, files):
        return write_files(self._new("class"), files)

    def sheet(self, lms, people, week=1, **options):
        return write_sheet(self._new("sheet.csv"), lms, people, week, **options)

    def grade(self, *args, **options):
        return self.run("grade", *args, **options)

    def export(self, lms, people, *options, maximum=10):
        """The first week's cells, and what was printed."""
        sheet, filled = self.sheet(lms, people, maximum=maximum), self.course / "filled.csv"
        printed = self.run("export", sheet, "-o", filled, *options)
        return list(read_grades(filled, lms, people).values()), printed

    def column(self, name="total"):
        return [row[name] for row in grades(self.folder).values()]

    def page(self, student, lesson="01_mse"):
        return (self.folder / "feedback" / student / lesson / f"{lesson}.html").read_text("utf-8")

    @property
    def report(self):
        return (self.folder / "report.html").read_text("utf-8")

    def _new(self, name):
        """Every week's file has the same name."""
        self._count += 1
        (self.course / str(self._count)).mkdir()
        return self.course / str(self._count) / name


@pytest.fixture
def term(tmp_path):
    return Term(copy_course(tmp_path / "course"))
