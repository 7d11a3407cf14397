"""The export to HTML keeps what is on screen, and nothing that runs."""

import pytest

from linreg_helpers.workspace.export import clean_html


def test_text_and_embedded_pictures_stay():
    html = '<h2>A</h2><p style="margin:0">B</p><img alt="C" src="data:image/jpeg;base64,AA==">'
    assert clean_html(html) == html


@pytest.mark.parametrize(
    "html",
    [
        "<script>run()</script>",
        '<img src="x" onerror="run()">',
        '<a href="javascript:run()">link</a>',
        '<a href=" DATA:text/html,run()">link</a>',
        '<iframe srcdoc="run()"></iframe>',
    ],
)
def test_what_could_run_goes(html):
    assert "run()" not in clean_html(html)


def test_a_malformed_link_does_not_stop_the_export():
    assert "link" in clean_html('<a href="http://[x">link</a>')
