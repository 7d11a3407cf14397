"""Join accounts and roster rows into people, only where the evidence is certain."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from linreg_grader.lms import LMSS
from linreg_grader.lms.base import RosterIndex
from linreg_grader.model import Account, Download, Person, RosterEntry
from linreg_grader.names import Directory, either, fold, name_key, unique_id
from linreg_grader.selection.assignments import find_assignments


@dataclass(eq=False)
class _Group:
    """Accounts and roster rows that are known to be one person: a node of a union-find."""

    accounts: list[Account] = field(default_factory=list)
    entries: list[RosterEntry] = field(default_factory=list)
    teams: list[Account] = field(default_factory=list)
    # A source names a person once, so two groups that share a source are two people.
    sources: set[Hashable] = field(default_factory=set)
    merged_into: "_Group | None" = None

    @property
    def root(self) -> "_Group":
        return self.merged_into.root if self.merged_into else self


def find_people(
    downloads: Sequence[Download], roster: Sequence[RosterEntry]
) -> tuple[list[Person], dict[str, str]]:
    """The class in order of label, and a line for each doubtful account, by its key."""
    linker = _Linker(downloads)
    linker.link_anonymous()
    linker.link_roster(roster)
    linker.link_renumbered()
    linker.link_plain()
    people = sorted(linker.people(), key=lambda person: (person.label, person.id))
    return people, linker.doubts


def is_renumbered(person: Person) -> bool:
    """Whether the person has several of an LMS's numbers, which a name or a worksheet joined."""
    numbers = {one.lms_id for one in person.accounts if one.lms and LMSS[one.lms].renumbers}
    return len(numbers) > 1


def _join(groups: Iterable[_Group]) -> None:
    first, *others = dict.fromkeys(group.root for group in groups)
    for other in others:
        other.merged_into = first
        first.accounts += other.accounts
        first.entries += other.entries
        first.teams += other.teams
        first.sources |= other.sources


def _share_a_source(groups: Iterable[_Group]) -> bool:
    sources = Counter(source for root in {g.root for g in groups} for source in root.sources)
    return any(count > 1 for count in sources.values())


def _is_plain(account: Account) -> bool:
    """Whether the account is only the name of a file or a folder."""
    return account.key.startswith("name:")


class _Linker:
    def __init__(self, downloads: Sequence[Download]) -> None:
        self.doubts: dict[str, str] = {}
        self._downloads = downloads
        self._accounts = {u.account.key: u.account for d in downloads for u in d.uploads}
        self._by_key = {key: _Group([account]) for key, account in self._accounts.items()}
        self._groups = list(self._by_key.values())
        self._anonymous: set[str] = set()
        self._assignment = {n: a.lessons for a in find_assignments(downloads) for n in a.lessons}
        for download in downloads:
            source = self._source(download)
            for upload in download.uploads:
                self._by_key[upload.account.key].sources.add(source)

    def _source(self, download: Download) -> Hashable:
        is_numbered = download.lms and download.lessons
        return self._assignment[download.lessons[0]] if is_numbered else download.number

    def link_anonymous(self) -> None:
        """Join the accounts of one hand-in, downloaded before and after the names were shown."""
        hand_ins: dict[Hashable, dict[str, None]] = defaultdict(dict)
        for download in self._downloads:
            if lms := LMSS.get(download.lms):
                self._anonymous |= lms.anonymous([upload.account for upload in download.uploads])
                for upload in download.uploads:
                    if number := lms.hand_in_number(upload):
                        hand_ins[self._source(download), number][upload.account.key] = None
        for keys in hand_ins.values():
            if len(keys) == 2 and len(keys.keys() & self._anonymous) == 1:
                _join(self._by_key[key] for key in keys)

    def link_roster(self, roster: Sequence[RosterEntry]) -> None:
        rows = {
            entry: _Group(entries=[entry], sources={("sheet", entry.sheet)}) for entry in roster
        }
        self._groups += rows.values()
        same_person: dict[Hashable, list[_Group]] = defaultdict(list)
        for entry, group in rows.items():
            for id_ in LMSS[entry.lms].lasting_ids(entry):
                same_person[entry.lms, fold(id_)].append(group)
        for groups in same_person.values():
            if not _share_a_source(groups):
                _join(groups)

        for lms in {LMSS[entry.lms] for entry in roster}:
            entries = RosterIndex(entry for entry in roster if entry.lms == lms.name)
            claims: dict[_Group, list[_Group]] = defaultdict(list)
            for account in [one for one in self._accounts.values() if one.lms == lms.name]:
                own = self._by_key[account.key]
                found = {rows[entry].root for entry in lms.match(account, entries)}
                if len(found) == 1:
                    claims[found.pop()].append(own)
                elif found:
                    self.doubts[account.key] = "The roster has several students of this name."
                elif members := lms.members(account, entries):
                    self._link_team(account, {entry: rows[entry].root for entry in members})
            for row, claimants in claims.items():
                if not _share_a_source(claimants):
                    _join([*claimants, row])

    def _link_team(self, team: Account, members: Mapping[RosterEntry, _Group]) -> None:
        by_sheet: dict[int, set[_Group]] = defaultdict(set)
        for entry, group in members.items():
            by_sheet[entry.sheet].add(group)
        if any(groups != set(members.values()) for groups in by_sheet.values()):
            self.doubts[team.key] = "The worksheets differ on who is in this team, so it has a row."
            return
        self._groups.remove(self._by_key[team.key])
        for group in set(members.values()):
            group.teams.append(team)

    def link_renumbered(self) -> None:
        """Moodle numbers a person afresh in each assignment, so only the name carries over."""
        named: dict[str, list[_Group]] = defaultdict(list)
        for group in self._roots():
            known: list[Account | RosterEntry] = [*group.entries]
            known += [one for one in group.accounts if one.key not in self._anonymous]
            names = [one.name for one in known if one.lms and LMSS[one.lms].renumbers and one.name]
            if names:
                named[name_key(names[0])].append(group)
        for groups in named.values():
            emails = {
                frozenset(ids)
                for group in groups
                if (ids := [i for e in group.entries for i in LMSS[e.lms].lasting_ids(e)])
            }
            if not _share_a_source(groups) and len(emails) < 2:
                _join(groups)
            elif not set.intersection(*(group.sources for group in groups)):
                self.doubts |= {
                    group.accounts[0].key: "Another student has this name, so their weeks stand in "
                    "separate rows. To join them, give each week's worksheet with --roster."
                    for group in groups
                    if not group.entries
                }

    def link_plain(self) -> None:
        """A file or folder that is named by a known id or name is that person's."""
        plain = [one for one in self._accounts.values() if _is_plain(one)]
        others = [g for g in self._roots() if not (g.accounts and _is_plain(g.accounts[0]))]
        known = dict(zip(self._describe(others), others, strict=True))
        directory = Directory(known)
        has_class = any(g.entries or g.accounts[0].lms for g in others)
        by_id = {account.id: self._by_key[account.key] for account in plain}
        spellings: dict[str, list[_Group]] = defaultdict(list)
        for account in plain:
            own, found = self._by_key[account.key], directory.find(account.label)
            match = known[found[0]] if len(found) == 1 else by_id.get(account.label, own)
            if match.root is not own.root and not _share_a_source([match, own]):
                _join([match, own])
                continue
            spellings[fold(account.label)].append(own)
            if found or has_class:
                cause = f"could be {either(found)}" if found else "is nobody's in the LMS"
                self.doubts[account.key] = (
                    f"This name {cause}, so it has a row of its own. To change that, --withdraw "
                    "its download, and name the file as in the `student` column of grades.csv."
                )
        for groups in spellings.values():
            if not _share_a_source(groups):
                _join(groups)

    def people(self) -> list[Person]:
        enrolled = [
            group
            for group in self._roots()
            if group.accounts or group.teams or any(entry.is_current for entry in group.entries)
        ]
        return self._describe(enrolled)

    def _roots(self) -> list[_Group]:
        return [group for group in self._groups if not group.merged_into]

    def _describe(self, groups: Sequence[_Group]) -> list[Person]:
        position = {key: number for number, key in enumerate(self._accounts)}
        taken = {account.id.casefold() for account in self._accounts.values()}
        people = []
        for group in groups:
            # The earliest named account gives the id, so that later downloads move no folder.
            own = sorted(group.accounts, key=lambda a: (a.key in self._anonymous, position[a.key]))
            listed = [LMSS[entry.lms].account_of(entry) for entry in group.entries]
            first = [*own, *listed][0]
            id_ = first.id or unique_id(first.label, first.key, taken)
            taken.add(id_.casefold())
            everything = [*own, *listed]
            aliases = [
                a for one in everything for a in (one.id, one.label, one.lms_id, one.username)
            ]
            aliases += [other for entry in group.entries for other in entry.other_ids]
            name = next((one.name for one in [*listed, *own] if one.name), "")
            lms_id = next((one.lms_id for one in everything if one.lms_id), "")
            accounts, known_as = (*own, *group.teams), tuple(dict.fromkeys(filter(None, aliases)))
            people.append(Person(id_, first.label, name, lms_id, accounts, known_as))
        seen: set[str] = set()
        for number, person in enumerate(people):
            if person.label in seen:
                people[number] = replace(person, label=person.id)
            seen.add(person.label)
        return people
