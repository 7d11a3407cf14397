"""How messages between two processes become bytes."""

import json
from typing import Any, Protocol


class Wire(Protocol):
    def encode(self, message: Any) -> bytes: ...

    def feed(self, data: bytes) -> list[Any]:
        """The messages that `data` completes. Raises ValueError if it is no message."""


class JsonLines:
    """Enough for cells and verdicts. The grader has a wire of its own, which carries arrays."""

    def __init__(self) -> None:
        self._pending = b""

    def encode(self, message: Any) -> bytes:
        return json.dumps(message).encode() + b"\n"

    def feed(self, data: bytes) -> list[Any]:
        *lines, self._pending = (self._pending + data).split(b"\n")
        return [json.loads(line) for line in lines]
