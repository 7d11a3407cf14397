"""Points stock nbgrader at solutions/, notebooks/ and grading/. See docs/nbgrader.md."""

from pathlib import Path

from linreg_grader.nbgrader_plugin import configure

course = Path(__file__).resolve().parent
configure(get_config(), course, course / "grading")  # noqa: F821
