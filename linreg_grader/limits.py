"""What one submission may cost. docs/grading.md lists these, and a test keeps it true."""

from dataclasses import dataclass

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Limits:
    timeout: float = 5.0  # seconds, for one cell or one exercise's checks
    memory_mb: int = 1_000
    output_mb: int = 20  # one reply, and all that the scratch folder holds
    file_mb: int = 200
    archive_mb: int = 500  # a student's own zip, packed or unpacked
