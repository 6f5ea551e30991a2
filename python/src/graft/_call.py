"""A call to Java: its arguments, the input that it asks for, and its progress."""

import logging
import os
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

from graft import _process
from graft._errors import BY_NAME, SkippedError

PathName: TypeAlias = str | os.PathLike[str]

Progress: TypeAlias = bool | Callable[[str, int, int | None], object] | None
"""A bar or none, or a function of the task, its steps done and their total.

The default is a bar in a terminal or a notebook.
"""

_T = TypeVar("_T")

_notes = logging.getLogger("graft")


class Call:
    def __init__(self, operation: str, progress: Progress = False, /, **arguments: object) -> None:
        self._process = _process.current()
        self._progress = progress
        self._fields: list[str] = []
        self._streams: dict[str, Iterator[bytes]] = {}
        self._skipped = ""
        self.files: list[str] = []
        """The absolute paths of the files that it reads."""
        self.ending: list[str] = []
        """What Java said after the last part."""
        self.add(operation=operation, **arguments)

    def add(self, **arguments: object) -> "Call":
        """None leaves an argument at its default, and an iterable gives it several values."""
        for name, given in arguments.items():
            several = isinstance(given, Iterable) and not isinstance(given, str)
            for value in given if several else [given]:  # type: ignore[attr-defined]
                if value is not None:
                    self._fields += name, str(value)
        return self

    def add_path(self, name: str, path: PathName | None, *, read: bool = True) -> "Call":
        if path is not None:
            # Java cannot follow `os.chdir`. Until then, messages name a file as the caller did.
            absolute = os.path.join(os.getcwd(), path)
            moved = os.getcwd() != self._process.folder or os.fspath(path) == "-"
            self._fields += name, absolute if moved else os.fspath(path)
            self.files += [absolute] if read else []
        return self

    def add_stream(self, name: str, pieces: Iterable[bytes]) -> "Call":
        self._streams[name] = iter(pieces)
        return self

    def parts(self) -> Generator[list[bytes], None, None]:
        """Runs the call. Closing the iterator early, or any exception, cancels it."""
        with self._process.connection() as connection, _Bar(self._progress) as bar:
            connection.send([field.encode("utf-16-be", "surrogatepass") for field in self._fields])
            while True:
                kind, *fields = connection.receive()
                if kind == b"part":
                    yield fields
                    continue
                words = [field.decode() for field in fields]
                if kind == b"done":
                    self.ending = words
                    return
                if kind == b"more":
                    connection.send([next(self._streams[words[0]], b"")])
                elif kind == b"step":
                    bar.step(words[0], int(words[1]), int(words[2]))
                elif kind == b"skipped":
                    self._skipped = words[0]
                elif kind == b"note":
                    bar.close()
                    _notes.warning("%s", words[0])
                else:
                    raise BY_NAME[words[0]](*words[1:])

    def result(self) -> bytes:
        return b"".join([part[0] for part in self.parts()])

    def whole(self, result: _T) -> _T:
        """The finished job's result, if no file was left out of it."""
        if self._skipped:
            raise SkippedError(self._skipped, result)
        return result


class _Bar:
    """Shows the task in hand."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._start = time.monotonic()
        self._task = ""
        self._bar: Any = None

    def step(self, task: str, done: int, steps: int) -> None:
        total = steps if steps >= 0 else None
        if callable(self._progress):
            self._progress(task, done, total)
        elif self._progress or (self._progress is None and self._is_awaited()):
            if self._bar is None or task != self._task or done < self._bar.n:
                # Importing takes longer than a short job does.
                from tqdm import tqdm

                self.close()
                self._task = task
                self._bar = tqdm(
                    desc=task, initial=done, total=total, unit="", unit_scale=True, leave=False
                )
            self._bar.update(done - self._bar.n)

    def _is_awaited(self) -> bool:
        """Whether the job has taken a second, with somebody watching."""
        watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        return watched and time.monotonic() > self._start + 1

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def __enter__(self) -> "_Bar":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
