"""Compare the hand-ins of each lesson, and keep the result until one of them changes."""

import hashlib
import json
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from linreg_grader.fingerprint import code_digest
from linreg_grader.model import Account, LessonInfo, Person, Record, RosterEntry, Upload
from linreg_grader.names import name_key
from linreg_grader.similarity.matching import Hashes, Match
from linreg_grader.similarity.notebooks import Clue, notebook_groups
from linreg_grader.similarity.traces import Traces
from linreg_grader.similarity.written import written_groups
from linreg_grader.store import records
from linreg_grader.store.records import RecordKey
from linreg_grader.store.results import Results

NOTEBOOK, WRITTEN = "notebook", "written answer"


class HandIn(NamedTuple):
    """One file, with everyone that it counts for, such as a team's members."""

    key: RecordKey
    people: list[Person]

    @property
    def label(self) -> str:
        return " + ".join(person.label for person in self.people)


class Listing(NamedTuple):
    kind: str  # NOTEBOOK, WRITTEN, or the course's text that they share
    task: str  # a written question, or empty
    matches: Sequence[Match]  # of positions among the hand-ins; with the course, `other` is `one`


class LessonListings:
    def __init__(self, results: Results, lesson: LessonInfo, hand_ins: list[HandIn]) -> None:
        self._folder, self.lesson, self.hand_ins = results.folder, lesson, hand_ins
        digest = hashlib.sha256(f"{code_digest()}{lesson.fingerprint}".encode())
        # A notebook that is graded again with other limits may get other verdicts.
        stamps = records.record_stamps(self._folder.db, lesson.name)
        for one in hand_ins:
            digest.update(ascii((*one.key, one.label, stamps.get(one.key))).encode())
        self.stamp = digest.hexdigest()
        self.listings = self._cached()

    def record(self, position: int) -> tuple[Record, Traces]:
        record = records.load_record(self._folder.db, self.hand_ins[position].key) or Record({})
        return record, Traces.load(record.traces)

    def is_written_alike(self, task: str, match: Match) -> bool:
        groups = self._written_groups
        return groups.get((task, match.one), -1) == groups.get((task, match.other))

    @cached_property
    def _written_groups(self) -> dict[tuple[str, int], int]:
        written = [listing for listing in self.listings if listing.kind == WRITTEN]
        return {(one.task, m.one): n for n, one in enumerate(written) for m in one.matches}

    def _cached(self) -> list[Listing]:
        key = f"similar {self.lesson.name}"
        stamp, _, stored = (records.state(self._folder.db, key) or "").partition(" ")
        if stamp == self.stamp:
            rows = json.loads(stored)
            return [Listing(kind, task, [Match(*m) for m in some]) for kind, task, some in rows]
        listings = self._compare()
        with self._folder.transaction():
            records.set_state(self._folder.db, key, f"{self.stamp} {json.dumps(listings)}")
        return listings

    def _compare(self) -> list[Listing]:
        answers: dict[str, list[Hashes]] = {t.name: [] for t in self.lesson.tasks if t.written}
        clues = []
        sources = defaultdict(list)
        for position in range(len(self.hand_ins)):
            _, traces = self.record(position)
            clues.append(array("I", {clue.hash for clue in traces.clues}))
            for task, own in answers.items():
                own.append(traces.phrases_of(task))
            for source in traces.sources:
                sources[source.kind, source.task].append(Match(position, position, source.share))
        written = [
            Listing(WRITTEN, task, group)
            for task, own in answers.items()
            for group in written_groups(own)
        ]
        for number, listing in enumerate(written):
            for match in listing.matches:
                clues[match.one].append(Clue.WRITTEN.hash(str(number)))
        return [
            *(Listing(NOTEBOOK, "", group) for group in notebook_groups(clues)),
            *written,
            *(Listing(*key, matches) for key, matches in sources.items()),
        ]


def find_listings(results: Results) -> Iterator[LessonListings]:
    selection = results.selection
    counted: dict[str, list[tuple[Person, Upload]]] = defaultdict(list)
    for choice in selection.handed_in():
        if choice.upload and not choice.upload.problem:
            counted[choice.lesson].append((choice.person, choice.upload))
    for name, lesson in results.lessons.items():
        yield LessonListings(results, lesson, _hand_ins(name, counted[name], selection.term.roster))


def _hand_ins(
    lesson: str, counted: list[tuple[Person, Upload]], roster: Sequence[RosterEntry]
) -> list[HandIn]:
    """A team's file is one hand-in, and so is one that came twice under one name."""
    teams = {(entry.lms, entry.id): entry.group for entry in roster}
    files = defaultdict(set)
    for _, upload in counted:
        files[_moodle_team(upload.account)].add(upload.sha)
    hand_ins: list[HandIn] = []
    by_owner: dict[tuple[str, str], HandIn] = {}
    for person, upload in counted:
        account = upload.account
        owners = [account.key, name_key(person.name), teams.get((account.lms, account.lms_id))]
        if len(files[_moodle_team(account)]) == 1:
            owners.append(_moodle_team(account))
        keys = [(upload.sha, owner) for owner in owners if owner]
        hand_in = next((by_owner[key] for key in keys if key in by_owner), None)
        if hand_in is None:
            hand_ins.append(hand_in := HandIn(RecordKey.of(upload, lesson), []))
        hand_in.people.append(person)
        by_owner.update(dict.fromkeys(keys, hand_in))
    return hand_ins


def _moodle_team(account: Account) -> str:
    """Moodle may give each member a folder, "Team-Jane Doe", with the team's file."""
    return account.name.partition("-")[0] if account.lms == "moodle" and "-" in account.name else ""
