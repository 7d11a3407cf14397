"""A real Chromium, for tests and benchmarks."""

import os
import shutil
from contextlib import contextmanager

import pytest

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    # No name resolves, so a page that asks for a CDN fails at once instead of reaching it.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


class BrowserMissing(RuntimeError):
    pass


@contextmanager
def chromium_page(internet=False, **options):
    """Yield a Playwright page. Options, such as `viewport` or `offline`, go to its context."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        raise BrowserMissing(f"none of {', '.join(PROGRAMS)} is on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError as error:
        raise BrowserMissing("Playwright is not installed: pip install -e '.[dev]'") from error

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=program, args=[] if internet else QUIET
        ) as browser,
    ):
        yield browser.new_context(**options).new_page()


@pytest.fixture
def page():
    """A page in a new Chromium. Without one the test is skipped, except in CI, where it fails."""
    try:
        with chromium_page() as opened:
            yield opened
    except BrowserMissing as error:
        if os.environ.get("CI"):
            pytest.fail(str(error), pytrace=False)
        pytest.skip(str(error))
