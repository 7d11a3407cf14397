"""The course's messages are plain text with `code` in backticks. This turns them into HTML."""

import re
from html import escape

# A printed array only lines up in a fixed-width font, in backticks or not.
_CODE_OR_ARRAY = re.compile(r"`([^`]+)`|((?:array\()?\[\[[^\n`]{0,200}(?:\n+ +\[[^\n`]*)+)\n?")


def message_html(text: str) -> str:
    """Line breaks stay as they are. Code that spans lines becomes `<samp>`."""
    return _CODE_OR_ARRAY.sub(_fixed_width, escape(text, quote=False))


def _fixed_width(match: re.Match[str]) -> str:
    code = match[1] or match[2]
    return f"<samp>{code}</samp>" if "\n" in code else f"<code>{code}</code>"
