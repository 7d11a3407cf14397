"""Keep the sheets, the feedback and the report in step with the marks while the page is served."""

import logging
import threading
import time

from linreg_grader.marking.desk import Desk
from linreg_helpers.errors import LinregError

_POLL_SECONDS = 1.0
_REST = 4  # times as long as publishing took, so that a large class leaves the machine free


class Publisher(threading.Thread):
    def __init__(self, desk: Desk) -> None:
        super().__init__(daemon=True)
        self._desk, self._is_stopping = desk, threading.Event()

    def run(self) -> None:
        published, pause, warning = 0, _POLL_SECONDS, ""
        while not self._is_stopping.wait(pause):
            start = time.monotonic()
            try:
                # The file's time also shows an edit in Formgrader.
                changed = (self._desk.path / "gradebook.db").stat().st_mtime_ns
                if changed != published:
                    self._desk.publish(wait=False)
                    published, warning = changed, ""
            except (LinregError, OSError) as error:
                if warning != (warning := str(error)):
                    message = "Marks are stored, and will reach the sheets and pages later: %s"
                    logging.getLogger(__name__).warning(message, warning)
            pause = max(_POLL_SECONDS, _REST * (time.monotonic() - start))

    def finish(self) -> None:
        self._is_stopping.set()
        self.join()
        self._desk.publish(wait=True)
