"""Fill a template in: escaped, styled, and under a policy that lets it load and run nothing."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from linreg_grader.markdown.safe import MAX_LENGTH, safe_html
from linreg_grader.publish.pages import wording
from linreg_helpers.markup import message_html


def policy_hash(text: str) -> str:
    """The SHA-256 by which a Content Security Policy allows an inline style or script."""
    return b64encode(sha256(text.encode()).digest()).decode()


def render(page: str, **values: object) -> str:
    html = _template(page).render(values)
    # A notebook's JSON can hold half a surrogate pair, which no file can.
    return html.encode(errors="replace").decode()


@cache
def _template(page: str) -> Template:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number=wording.number,
        percent=wording.percent,
        counted=wording.counted,
        as_words=wording.as_words,
        prose=_prose,
        listing=_listing,
        markdown=lambda text, pictures=None: Markup(safe_html(text, pictures)),
    )
    folder = files(__package__) / "templates"
    sheets = "".join((folder / f"{name}.css").read_text("utf-8") for name in ("page", page))
    style = re.sub(r"\s*([{};,])\s*", r"\1", re.sub(r"/\*.*?\*/", "", sheets)).strip()
    environment.globals.update(style=Markup(style), style_hash=policy_hash(style))
    return environment.get_template(f"{page}.html.j2")


def _prose(text: str) -> Markup:
    """Plain text with `code` in backticks, line breaks and printed arrays."""
    return Markup(message_html(wording.shortened(text, MAX_LENGTH).strip()))


def _listing(code: str) -> str:
    if len(code) > MAX_LENGTH:
        return f"{code[:MAX_LENGTH]}\n… cut here, after {MAX_LENGTH:,} of {len(code):,} characters"
    return code.strip("\n")
