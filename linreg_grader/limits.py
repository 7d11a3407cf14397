"""What one submission may cost. docs/grading.md lists these, and a test keeps it true."""

from dataclasses import dataclass

from linreg_helpers.notebook.process.limits import MEGABYTE, RunLimits

__all__ = ["MEGABYTE", "Limits"]


@dataclass(frozen=True)
class Limits(RunLimits):
    file_mb: int = 200
    archive_mb: int = 500  # a student's own zip, packed or unpacked
