"""For tests that need the confined grader: `pytestmark = needs_confinement`."""

import os
from contextlib import closing

import pytest

from linreg_grader.limits import Limits
from linreg_grader.run.judge import connect
from linreg_grader.run.sandbox.launcher import ConfinedLauncher
from linreg_helpers.errors import LinregError


def _reason_to_skip():
    # CI skips nothing: there the tests run, and fail with the grader's own refusal.
    if os.environ.get("CI"):
        return ""
    try:
        with closing(ConfinedLauncher(Limits())) as launcher:
            connect(launcher, Limits()).stop()
    except LinregError as refusal:
        return str(refusal)
    return ""


_REASON = _reason_to_skip()
needs_confinement = pytest.mark.skipif(bool(_REASON), reason=_REASON)
