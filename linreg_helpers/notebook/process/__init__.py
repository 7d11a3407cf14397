"""Run a notebook in a separate process, so that a loop or a crash ends only that process."""
