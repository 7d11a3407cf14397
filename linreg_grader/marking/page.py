"""The marking page and its data, for the server and for a marker's own file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from linreg_grader.marking.guide import guide
from linreg_grader.marking.items import WHOLE_LESSON, Item, digest, piles
from linreg_grader.marking.sheets import CHECKSUM, PAGE_COLUMNS, SheetAnswer
from linreg_grader.marking.shown import item_html
from linreg_grader.model import LessonInfo, Person
from linreg_grader.publish.pages.render import policy_hash
from linreg_grader.store.results import Results
from linreg_grader.tables import as_text
from linreg_helpers.notebook.lesson import Lesson

Json = dict[str, Any]


def page_html(data: Json) -> str:
    """With `sheet` in its data, the page needs no server and may reach none."""
    static = files(__package__) / "static"
    shared = files("linreg_grader.publish.pages") / "templates" / "page.css"
    style = "".join(one.read_text("utf-8") for one in (shared, static / "page.css"))
    backend = "sheet" if "sheet" in data else "server"
    scripts = ("storage", backend, "state", "moving", "marks", "drawing", "lists", "keys")
    script = "".join((static / f"{name}.js").read_text("utf-8") for name in scripts)
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'" + ("" if "sheet" in data else "; connect-src 'self'")
    )
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    template = environment.from_string((static / "page.html.j2").read_text("utf-8"))
    return template.render(policy=policy, style=Markup(style), script=Markup(script), data=data)


def markers_file(
    results: Results, course: Mapping[str, Lesson], name: str, answers: Sequence[SheetAnswer]
) -> str:
    """The page with one sheet's answers in it, and the rows of the CSV that it saves."""
    found = piles(answer.with_mark for answer in answers)
    rows: dict[str, Json] = defaultdict(dict)
    for answer in answers:
        rows["/".join(answer.question)][answer.student.id] = {
            "student": as_text(answer.student.label),
            CHECKSUM: answer.checksum,
        }
    bodies = {
        item.id: {"html": item_html(results.folder.path, item, course.get(lesson)), "files": []}
        for (lesson, _), items in found.items()
        for item in items
    }
    columns = ["student", "lesson", "exercise", "max_score", "score", "comment", *PAGE_COLUMNS]
    sheet = {"name": name, "columns": [*columns, CHECKSUM], "rows": rows, "bodies": bodies}
    listing = listing_json(found, results.lessons, course)
    identity = digest(results.folder.path, name, *sorted(bodies))
    return page_html({"id": identity, "marker": name, "sheet": sheet | {"listing": listing}})


def listing_json(
    found: Mapping[tuple[str, str], Sequence[Item]],
    lessons: Mapping[str, LessonInfo],
    course: Mapping[str, Lesson],
) -> Json:
    """The piles, and the guide to each. The page asks for an item's HTML as it nears it."""
    guides = {}
    for lesson, name in found:
        task = next((one for one in lessons[lesson].tasks if one.name == name), None)
        guides[f"{lesson}/{name}"] = guide(lessons[lesson], task, course.get(lesson))
    return {
        "guides": guides,
        "piles": [
            {"id": key, "title": _title(items[0], guides[key]), "items": _items_json(items, key)}
            for key, items in zip(guides, found.values(), strict=True)
        ],
    }


def person_json(person: Person) -> Json:
    return {"id": person.id, "name": person.name or person.label, "aliases": person.aliases}


def _items_json(items: Iterable[Item], guide: str) -> list[Json]:
    return [
        {
            "id": item.id,
            "guide": guide,
            "stamp": item.stamp,
            "people": [{"id": one.id, "name": one.name or one.label} for one in item.people],
            "given": item.given._asdict(),
            "auto": _auto_score(item),
            "history": _history(item),
        }
        for item in items
    ]


def _auto_score(item: Item) -> float | None:
    scores = [mark.auto_score for mark in item.marks]
    return None if None in scores else sum(filter(None, scores))


def _history(item: Item) -> list[Json]:
    first = item.marks[0]
    scale = item.points / (first.task.points or 1)
    return [
        {
            "score": None if one.score is None else one.score * scale,
            "comment": one.comment,
            "marker": one.marker,
            "time": one.time and one.time.isoformat(),
            "isForEarlierAnswer": not first.manual or one.answer != first.manual.answer,
        }
        for one in first.history
    ]


def _title(item: Item, guide: Json) -> str:
    if item.task == WHOLE_LESSON:
        return "Files that could not be read"
    return str(guide["title"]) + ("" if item.marks[0].task.written else ", not autograded")


def _hash(text: str) -> str:
    return f"'sha256-{policy_hash(text)}'"
