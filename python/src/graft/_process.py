"""The Java process that belongs to this Python process. It starts at the first call."""

import atexit
import os
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from graft import _java
from graft._errors import JavaError

_LENGTH = struct.Struct(">i")
_SECRET_LENGTH = 32
_SECONDS_TO_END = 5


class Connection:
    """Carries one call at a time, in the messages that `dev.graft.bridge.Connection` describes."""

    def __init__(self, port: int, secret: bytes) -> None:
        self._socket = socket.socket()
        self._socket.settimeout(None)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._reader = self._socket.makefile("rb", 1 << 16)
        try:
            self._socket.connect(("127.0.0.1", port))
            self._socket.sendall(secret)
        except OSError as error:
            self.close()
            raise _Lost from error

    def send(self, fields: Sequence[bytes]) -> None:
        message = [_LENGTH.pack(len(fields))]
        for field in fields:
            message += _LENGTH.pack(len(field)), field
        try:
            self._socket.sendall(b"".join(message))
        except ConnectionError as error:
            raise _Lost from error

    def receive(self) -> list[bytes]:
        return [self._read(self._length()) for _ in range(self._length())]

    def _length(self) -> int:
        return int.from_bytes(self._read(_LENGTH.size), "big")

    def _read(self, count: int) -> bytes:
        try:
            data = self._reader.read(count)
        except ConnectionError as error:
            raise _Lost from error
        if len(data) < count:
            raise _Lost
        return data

    def close(self) -> None:
        self._reader.close()
        self._socket.close()

    def disown(self) -> None:
        """Closes without taking the reader's lock, which another thread may hold."""
        if (descriptor := self._socket.detach()) >= 0:
            socket.close(descriptor)


class _Lost(Exception):
    """Java's end of a connection is gone."""


class _Process:
    def __init__(self) -> None:
        line, environment = _java.command("--bridge")
        self.folder = os.getcwd()
        self._secret = os.urandom(_SECRET_LENGTH)
        self._idle: list[Connection] = []
        self._open: set[Connection] = set()
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        # A session of its own keeps Ctrl-C from Java, which must outlive the job that it stops.
        self._child = subprocess.Popen(
            line,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=environment,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        try:
            self._port = self._greet()
        except BaseException:
            self.stop()
            raise

    def _greet(self) -> int:
        assert self._child.stdin
        assert self._child.stdout
        printed = b""
        with self._child.stdout, suppress(BrokenPipeError):
            self._child.stdin.write(self._secret)
            for line in self._child.stdout:
                if line.startswith(b"port "):
                    return int(line.split()[1])
                printed += line
        raise self._failure("Java did not start", printed)

    def _failure(self, what: str, printed: bytes = b"") -> JavaError:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(_SECONDS_TO_END)
        if not self._log.closed:
            self._log.seek(0)
            printed += self._log.read()
        lines = printed.decode(errors="replace").splitlines()
        told = [line for line in lines if "incubator modules" not in line][-20:]
        return JavaError("\n".join([f"{what} (exit code {self._child.returncode})", *told]))

    def is_running(self) -> bool:
        return self._child.poll() is None

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """Any exception closes the connection, and that cancels the job in Java."""
        connection = None
        try:
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = Connection(self._port, self._secret)
                self._open.add(connection)
            yield connection
        except BaseException as error:
            if connection:
                self._open.discard(connection)
                connection.close()
            if isinstance(error, _Lost):
                raise self._failure("Java ended, perhaps for lack of memory") from None
            raise
        self._idle.append(connection)

    def disown(self) -> None:
        """Lets go of Java, which ends once no process holds its standard input."""
        assert self._child.stdin
        for connection in list(self._open):
            connection.disown()
        self._child.stdin.close()
        self._log.close()

    def stop(self) -> None:
        self.disown()
        try:
            self._child.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()


_lock = threading.RLock()
_current: _Process | None = None


def current() -> _Process:
    """The process, which is started again if it has died."""
    global _current
    with _lock:
        if _current is None or not _current.is_running():
            _stop()
            _current = _Process()
        return _current


@atexit.register
def _stop() -> None:
    global _current
    ending, _current = _current, None
    if ending:
        ending.stop()


def _after_fork() -> None:
    """A child starts a Java of its own, as it may outlive its parent."""
    global _current, _lock
    inherited, _current, _lock = _current, None, threading.RLock()
    if inherited:
        inherited.disown()
        # This tells Popen that the process is not this one's to wait for.
        inherited.is_running()


if sys.platform != "win32":
    os.register_at_fork(
        before=lambda: _lock.acquire(),
        after_in_parent=lambda: _lock.release(),
        after_in_child=_after_fork,
    )
