"""Apply an assignment's extensions to the people that they name."""

from collections.abc import Collection
from datetime import datetime

from linreg_grader.model import Person
from linreg_grader.names import Directory, either
from linreg_grader.selection.assignments import Assignment


def extended_dues(
    assignment: Assignment, directory: Directory, present: Collection[Person]
) -> tuple[dict[Person, datetime], list[str]]:
    """The extensions in force, and a line for each one that applies to no hand-in yet.

    Of several for one person, however spelt, the last one given counts.
    """
    dues: dict[Person, datetime] = {}
    lines: list[str] = []
    typed: set[str] = set()
    if (due := assignment.due) is None:
        return dues, lines
    for who, own_due in reversed(assignment.extensions):
        found = directory.find(who)
        if who in typed or any(person in dues for person in found):
            continue
        typed.add(who)
        if len(found) == 1:
            dues[found[0]] = max(own_due, due)
        if len(found) > 1:
            cause = f"could be for {either(found)}. Give it again for one of those"
        elif not found:
            cause = "is kept, but nobody by that name or id has handed in yet. Check the spelling"
        else:
            cause = "" if found[0] in present else "is kept until they hand in"
        if cause and own_due > due:
            lines.append(f'The extension for "{who}" ({assignment.name}) {cause}.')
    return dues, sorted(lines)
