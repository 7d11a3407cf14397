"""From one notebook's bytes to its verdicts: the judge, the sandbox and the worker pool."""
