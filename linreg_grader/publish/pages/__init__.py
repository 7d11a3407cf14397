"""The feedback page and the report, made from marks alone."""
