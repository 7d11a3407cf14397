"""Wait for another process. Nothing is timed: the limit only ends a test that hangs."""

import time

PATIENCE = 120  # seconds, for a busy machine


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found
