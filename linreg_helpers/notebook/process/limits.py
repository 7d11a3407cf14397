"""What running one notebook may cost."""

from dataclasses import dataclass

MEGABYTE = 1_000_000
OUT_OF_MEMORY = 86  # an exit status, since no message can be built by then


@dataclass(frozen=True)
class RunLimits:
    timeout: float = 5.0  # seconds, for one cell, one test or one diagnosis
    memory_mb: int = 1_000
    output_mb: int = 20  # one reply, and all that the scratch folder holds
