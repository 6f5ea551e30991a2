"""Graft's failures, with the messages that the command line prints."""

from typing import Any


class GraftError(Exception):
    """Any failure, such as a missing file."""

    # Subclasses keep their details in `args` too, which is what pickle restores them from.
    def __str__(self) -> str:
        return str(self.args[0])


class DataError(GraftError, ValueError):
    """Malformed input."""

    def __init__(self, message: str, file: str, line: int | str) -> None:
        super().__init__(message, file, line)
        self.file = file
        self.line = int(line)


class ModelError(GraftError):
    """A model that does not open. `reason` is NOT_A_MODEL, TRUNCATED, CORRUPT or TOO_NEW."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message, reason)
        self.reason = reason


class UsageError(GraftError, ValueError):
    """A call that no data could satisfy, such as one with an unknown stage."""


class SkippedError(GraftError):
    """Some of a folder's files could not be read. `result` is what the job made of the others."""

    def __init__(self, message: str, result: Any = None) -> None:
        super().__init__(message, result)
        self.result = result


class JavaError(GraftError):
    """There is no suitable Java, or its process ended."""


BY_NAME: dict[str, type[GraftError]] = {
    kind.__name__: kind for kind in (GraftError, DataError, ModelError, UsageError)
}
