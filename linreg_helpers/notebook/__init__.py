"""Read a lesson, repair a saved notebook, and run its checks."""
