import pytest
from hypothesis import settings

from tests.browser import page

__all__ = ["page"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# These start browsers, kernels, installers or many commands, or draw every figure.
SLOW = (
    *("notebooks/", "solutions/", "tests/browser/", "tests/end_to_end/"),
    *("tests/test_benchmarks", "tests/test_docs", "tests/test_jupyterlab"),
    *("tests/authoring/test_build", "tests/authoring/test_handout", "tests/authoring/test_single"),
    *("tests/marking/test_desk", "tests/marking/test_server", "tests/publish/test_in_chromium"),
    *("tests/plots/test_figures", "tests/plots/test_no_answers", "tests/store/test_formats"),
    *("tests/run/test_boundary", "tests/run/test_confinement", "tests/run/test_interruptions"),
    *("tests/run/test_live", "tests/run/test_misbehaving", "tests/similarity/test_listings"),
    *("tests/workspace/test_check", "tests/workspace/test_distributions"),
    *("tests/workspace/test_in_jupyterlab", "tests/workspace/test_lab", "tests/workspace/test_old"),
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker("slow")
