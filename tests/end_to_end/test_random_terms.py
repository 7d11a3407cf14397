"""Random terms on each LMS, against a small model of the rules that shares no code with ours.

The course is tiny and a stand-in judges the answers, so that hundreds of commands take seconds.
"""

import math
import pickle
import random
import shutil
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import pytest
from click.testing import CliRunner

from linreg_grader.cli import main
from linreg_grader.model import Record
from linreg_grader.pool import Pool
from linreg_grader.run import batch
from linreg_grader.run.copies import notebook_copies
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells
from linreg_helpers.verdict import Status, Verdict
from tests.instructor import write_rows
from tests.lms.downloads import LMS_NAMES, HandIn, download_files, people, read_grades, write_sheet
from tests.made_up import words
from tests.students import as_bytes, read_csv, write_files, zipped

CLASS = people(4)
WEEKS = {1: ["a"], 2: ["b", "c"]}
START = datetime(2026, 9, 1)


def notebook(name, code, prose, least=1, points=(2, 3)):
    """Lesson `name`. Its test passes an answer that returns at least `least`."""

    def cell(id_, kind, source, worth=None, **flags):
        stamp = {"grade_id": id_, "grade": worth is not None, "points": worth, **flags}
        return {"id": id_, "cell_type": kind, "source": source, "metadata": {"nbgrader": stamp}}

    cells = [
        cell(f"f{name}", "code", f"def f{name}():\n{code}", solution=True),
        cell(f"f{name}_test", "code", f"assert f{name}() >= {least}", points[0]),
        cell(f"why{name}", "markdown", prose, points[1], solution=True),
    ]
    return as_bytes({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def judge_in_process(lesson, content, files, settings, stamp):
    lesson = pickle.loads(lesson)
    name, rebuilt = lesson.name, rebuild(lesson, read_cells(content))
    (code, test), prose = (rebuilt.answers[f"f{name}"], lesson.cells[1].source), f"why{name}"
    status = Status.PASSED if code[-1] >= test[-1] else Status.FAILED
    record = Record(
        {
            f"f{name}": Verdict(status, answer=code),
            prose: Verdict(Status.NEEDS_REVIEW, answer=rebuilt.answers[prose]),
        }
    )
    return record, notebook_copies(lesson, rebuilt, record, stamp)


@dataclass(frozen=True)
class Attempt:
    number: int  # also its time, in hours
    person: object
    work: tuple  # of a lesson, what its function returns, and its prose


@dataclass
class Model:
    lms: str
    least: dict = field(default_factory=lambda: dict.fromkeys("abc", 1))
    points: dict = field(default_factory=lambda: dict.fromkeys("abc", (2, 3)))
    downloads: dict = field(default_factory=dict)  # (week, attempts): whether it stands
    due: dict = field(default_factory=dict)  # by week: the hour, and the percentage
    marks: dict = field(default_factory=dict)  # (person, lesson, prose): its share of the points

    @property
    def weeks(self):
        return sorted({week for (week, _), stands in self.downloads.items() if stands})

    def counted(self, person, week, lesson):
        found = [
            (attempt.number, value, prose)
            for (its_week, attempts), stands in self.downloads.items()
            for attempt in attempts
            for name, value, prose in attempt.work
            if stands and (its_week, attempt.person, name) == (week, person, lesson)
        ]
        # Nothing dates Moodle's files, so there the download that was taken last counts.
        return (found[-1] if self.lms == "moodle" else max(found)) if found else None

    def score(self, person, week, lesson):
        """The score, and whether it waits for a marker."""
        if not (counted := self.counted(person, week, lesson)):
            return 0, False
        hour, value, prose = counted
        share, (code, written) = self.marks.get((person, lesson, prose)), self.points[lesson]
        due, percent = self.due.get(week, (hour, 0))
        days = max(0, math.ceil((hour - due) / 24)) * (self.lms in ("blackboard", "brightspace"))
        earned = code * (value >= self.least[lesson]) + written * (share or 0)
        return earned * max(0, 1 - days * percent / 100), share is None and written > 0


class Player:
    def __init__(self, folder, lms, rng):
        self.folder, self.lms, self.rng, self.model = folder, lms, rng, Model(lms)
        self.attempts = {week: [] for week in WEEKS}
        self.snapshots, self.clock = [], 0
        self.write_course()

    def run(self, *args):
        done = CliRunner().invoke(
            main, [*map(str, args), "--course", self.folder], catch_exceptions=False
        )
        assert done.exit_code == 0, done.output
        return done.output

    def write_course(self):
        code = "    ### BEGIN SOLUTION\n    return 9\n    ### END SOLUTION"
        prose = "=== BEGIN SOLUTION ===\nRubric\n=== END SOLUTION ==="
        for name in "abc":
            content = notebook(name, code, prose, self.model.least[name], self.model.points[name])
            write_files(self.folder, {f"solutions/{name}/{name}.ipynb": content})

    def zip_of(self, snapshot):
        week, files = snapshot[0], {}
        for attempt in snapshot[1]:
            own = {
                f"{n}.ipynb": notebook(n, f"    return {v}", text) for n, v, text in attempt.work
            }
            hand_in = HandIn(attempt.person, own, START + timedelta(hours=attempt.number))
            for path, content in download_files(self.lms, [hand_in], week).items():
                # Canvas numbers every attachment of the term in turn.
                number = f"_{attempt.number + 10_000}" if self.lms == "canvas" else ""
                files[path.replace(f"_{week}0000", number) if number else path] = content
        return write_files(self.folder, {"download.zip": zipped(files)}) / "download.zip"

    def download(self):
        """Some students hand in, at times with a stray, and the LMS sends all that it has."""
        week = self.rng.choice([*WEEKS])
        for person in self.rng.sample(CLASS, self.rng.randint(1, 3)):
            self.clock += self.rng.randint(1, 20)
            names = self.rng.sample(WEEKS[week], self.rng.randint(1, len(WEEKS[week])))
            names += ["a"] * (week == 2 and self.rng.random() < 0.5)
            # The prose repeats, so that marks carry over.
            work = [(n, self.rng.randint(0, 2), self.rng.choice(["Yes.", "No."])) for n in names]
            self.attempts[week].append(Attempt(self.clock, person, tuple(work)))
        attempts = self.attempts[week]
        if self.lms in ("canvas", "moodle"):
            attempts = {attempt.person: attempt for attempt in attempts}.values()
        if self.lms == "moodle":  # which shows no time, so equal files make equal downloads
            attempts = [Attempt(0, one.person, tuple(sorted(one.work))) for one in attempts]
            attempts.sort(key=lambda one: one.person.number)
        self.snapshots.append((week, tuple(attempts)))
        if self.rng.random() < 0.7 or not self.model.downloads:
            self.grade(self.snapshots[-1])

    def grade(self, snapshot=None):
        snapshot = snapshot or self.rng.choice(self.snapshots)
        lessons = [word for name in WEEKS[snapshot[0]] for word in ("--lesson", name)]
        self.run("grade", self.zip_of(snapshot), *lessons)
        self.model.downloads[snapshot] = True

    def withdraw(self):
        number, snapshot = self.rng.choice([*enumerate(self.model.downloads, 1)])
        self.run("grade", "--withdraw", self.rng.choice([number, self.zip_of(snapshot)]))
        self.model.downloads[snapshot] = False

    def edit_lesson(self):
        name = self.rng.choice("abc")
        self.model.least[name] = self.rng.randint(1, 2)
        self.model.points[name] = self.rng.randint(1, 4), self.rng.randint(0, 4)
        self.write_course()
        self.run("grade")

    def set_policy(self):
        if self.model.weeks:
            week, hour = self.rng.choice(self.model.weeks), self.rng.randint(0, self.clock)
            self.model.due[week] = hour, self.rng.choice([10, 25])
            policy = (
                "--due",
                START + timedelta(hours=hour),
                "--late-penalty",
                self.model.due[week][1],
            )
            self.run("grade", "--lesson", self.rng.choice(WEEKS[week]), *policy)

    def mark(self):
        sheet = self.folder / "sheets/marker_1.csv"
        self.run("review", "--sheets", sheet.parent)
        if sheet.exists():
            rows = read_csv(sheet)
            for row in self.rng.sample(rows, (len(rows) + 1) // 2):
                share = self.rng.choice([0, 0.5, 1])
                row["score"] = share * float(row["max_score"])
                self.model.marks[self.who(row["student"]), row["lesson"], row["answer"]] = share
            assert "refused 0" in self.run("review", "--import", write_rows(sheet, rows))
            shutil.rmtree(sheet.parent)

    def who(self, label):
        (person,) = [one for one in CLASS if str(one.number) in label]
        return person

    def compare(self):
        model, folder = self.model, self.folder / "grading"
        rows = read_csv(folder / "grades.csv")
        standing = [attempts for (_, attempts), stands in model.downloads.items() if stands]
        present = {attempt.person for attempts in standing for attempt in attempts}
        assert sorted(self.who(row["student"]).number for row in rows) == sorted(
            p.number for p in present
        )
        lessons = [(week, name) for week in model.weeks for name in WEEKS[week]]
        for row in rows:
            person = self.who(row["student"])
            expected = {name: model.score(person, week, name)[0] for week, name in lessons}
            assert {name: float(row[name] or 0) for name in expected} == pytest.approx(expected)
            assert float(row["total"]) == pytest.approx(sum(expected.values()))
            assert float(row["max_total"]) == sum(sum(model.points[name]) for _, name in lessons)
        return rows

    def compare_every_output(self):
        folder, scores = self.folder / "grading", read_csv(self.folder / "grading/scores.csv")
        rows = {row["student"]: row for row in self.compare()}
        shown = words((folder / "report.html").read_text("utf-8"), "#term .roster")
        for student, row in rows.items():
            assert (
                abs(float(shown.partition(f"{student} ")[2].split()[0]) - float(row["total"]))
                < 0.006
            )
            for lesson in (name for name in "abc" if row.get(name)):
                own = [
                    one for one in scores if (one["student"], one["lesson"]) == (student, lesson)
                ]
                earned = sum(float(one["score"] or 0) for one in own)
                penalty = float(row.get(f"{lesson}_penalty") or 0)
                assert earned - penalty == pytest.approx(float(row[lesson]))
                page = (folder / "feedback" / student / lesson / f"{lesson}.html").read_text(
                    "utf-8"
                )
                assert abs(float(words(page, ".score b")) - float(row[lesson])) < 0.006
        assert len([*folder.glob("feedback/*/*")]) == len(
            {(r["student"], r["lesson"]) for r in scores}
        )
        for week in self.model.weeks:
            self.compare_export(week)

    def compare_export(self, week):
        maximum = sum(sum(self.model.points[name]) for name in WEEKS[week])
        sheet = write_sheet(self.folder / "sheet.csv", self.lms, CLASS, week, maximum)
        column = [] if self.lms == "moodle" else ["--column", f"Lab {week}"]
        self.run(
            "export", sheet, "-o", self.folder / "out.csv", "--lesson", WEEKS[week][0], *column
        )
        for person, grade in read_grades(self.folder / "out.csv", self.lms, CLASS, week).items():
            scores, waits = zip(
                *(self.model.score(person, week, n) for n in WEEKS[week]), strict=True
            )
            is_there = any(self.model.counted(person, week, name) for name in WEEKS[week])
            assert bool(grade) == (is_there and not any(waits))
            assert not grade or abs(float(grade) - sum(scores)) < 0.006


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("lms", LMS_NAMES)
def test_the_marks_are_those_of_the_model(tmp_path, monkeypatch, lms, seed):
    monkeypatch.setattr(batch, "grade_notebook", judge_in_process)
    monkeypatch.setattr(Pool, "run", lambda _, grade, jobs: ((job, grade(job)) for job in jobs))
    player = Player(tmp_path, lms, rng := random.Random(f"{lms} {seed}"))
    player.download()
    moves = [player.download] * 3 + [player.grade, player.mark] * 2
    moves += [player.withdraw, player.edit_lesson, player.set_policy]
    for number in range(1, 25):
        rng.choice(moves)()
        player.compare_every_output() if number % 8 == 0 else player.compare()
