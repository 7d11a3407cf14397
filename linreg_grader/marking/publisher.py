"""Keep the sheets, the feedback and the report in step with the marks while the page is served."""

import logging
import threading
import time

from linreg_grader.marking.desk import Desk
from linreg_helpers.errors import LinregError

_POLL_SECONDS = 1.0
# Publishing waits for a lull in the marking, this many times as long as it last took.
_REST = 3


class Publisher(threading.Thread):
    def __init__(self, desk: Desk) -> None:
        super().__init__(daemon=True)
        self._desk, self._is_stopping = desk, threading.Event()

    def run(self) -> None:
        published, seen, pause, warning = 0, 0, _POLL_SECONDS, ""
        while not self._is_stopping.wait(pause):
            start = time.monotonic()
            try:
                # The file's time also shows an edit in Formgrader.
                earlier, seen = seen, (self._desk.path / "gradebook.db").stat().st_mtime_ns
                if seen == earlier != published:
                    self._desk.publish(wait=False)
                    published, warning = seen, ""
                    pause = max(_POLL_SECONDS, _REST * (time.monotonic() - start))
            except (LinregError, OSError) as error:
                if str(error) != warning:
                    warning = str(error)
                    message = "Marks are stored, and will reach the sheets and pages later: %s"
                    logging.getLogger(__name__).warning(message, warning)

    def finish(self) -> None:
        self._is_stopping.set()
        self.join()
        self._desk.publish(wait=True)
