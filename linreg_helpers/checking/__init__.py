"""The engine behind `check`: run a case, compare, diagnose, show a verdict."""
