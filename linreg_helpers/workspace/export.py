"""The sanitiser behind JupyterLab's export to HTML.

nbconvert's own allows no paragraph, heading or image, and prints their tags as text.
"""

import nh3


def clean_html(html: str) -> str:
    """Keep the text, its layout and its pictures. Drop scripts, handlers, frames and forms."""
    return nh3.clean(
        str(html),
        attributes={**nh3.ALLOWED_ATTRIBUTES, "*": {"class", "id", "style", "role", "aria-label"}},
        url_schemes={"http", "https", "mailto", "data"},
        attribute_filter=_without_data_links,
    )


def _without_data_links(tag: str, attribute: str, value: str) -> str | None:
    # A picture may be embedded, but a link to an embedded page could run a script.
    is_embedded = "data:" in "".join(value.lower().split())
    return None if attribute == "href" and is_embedded else value
