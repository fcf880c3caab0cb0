"""The judge's end of a running submission: the channel to it, and the watchdog over it.

The child interrupts itself when it runs too long, which lets it say where it was. But the child is
the student's, so every limit is enforced again from here.
"""

import marshal
import os
import socket
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from hwkit.calling.messages import Limits, Problem, Trouble
from hwkit.calling.stopwatch import TICK
from hwkit.sandbox.child import LENGTH_BYTES, READY, RELAY

_GRACE_SECONDS = 3  # for the child to interrupt itself, and for imports
_MOMENT_SECONDS = 0.3
_PATIENCE = 30  # the wall-clock backstop, as a multiple of the limit on CPU time
_LONGEST_LINE = 12 * 2**20
_RELAY_DISCOUNT = 8  # calls of a stand-in are not kept, so they may add up to more
_MAX_THREADS, _MAX_FILES = 64, 1000
Relay = Callable[[bytes], bytes]


class Stopped(Exception):
    def __init__(self, trouble: Trouble) -> None:
        self.problem = Problem(trouble)


class Process:
    def __init__(
        self,
        channel: socket.socket,
        pid: int,
        kill: Callable[[], None],
        scratch: Path,
        limits: Limits,
    ) -> None:
        self._kill = kill
        self._channel, self._pid, self._scratch, self._limits = channel, pid, scratch, limits
        self._lines: deque[bytes] = deque()
        self._partial = bytearray()
        self._queued: list[tuple[Any, ...]] = []
        self._looked = time.monotonic()
        self._allowed = limits.question_seconds + _GRACE_SECONDS
        self.seconds = 0.0  # of CPU time, when last looked at
        self.ending: bytes | None = None  # the reply that ended the question, if one has
        self.renew()
        channel.settimeout(60)
        if channel.recv(len(READY) + 1) != READY + b"\n":
            raise OSError("the sandbox failed to start")
        channel.settimeout(TICK)

    def renew(self) -> None:
        """Start the limits afresh."""
        self._received, self._total = 0, 0.0
        self._relay: Relay | None = None
        self._start_lap()

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """Allow only a moment, for work that is done again in a new process if it is stopped."""
        usual, self._allowed = self._allowed, _MOMENT_SECONDS
        try:
            yield
        finally:
            self._allowed = usual

    def begin(self, stand_ins: dict[str, list[str]], relay: Relay | None = None) -> None:
        """Start a question. `relay` answers the calls of these functions, each with parameters."""
        self.renew()
        self._relay = relay
        self.queue("begin", stand_ins)

    def queue(self, *request: Any) -> None:
        """Make a request that has no reply. It travels with the next one that has."""
        self._queued.append(request)

    def request(self, *request: Any) -> None:
        self._send([*self._queued, request])
        self._queued = []
        self._start_lap()

    def reply(self) -> bytes:
        while (line := self._line()).startswith(RELAY):
            if not self._relay:
                self._stop(Trouble.CRASHED)
            self._send(self._relay(line.removeprefix(RELAY)))
        self._start_lap()
        return line

    def ask(self, calls: Sequence[bytes]) -> list[bytes]:
        replies: list[bytes] = []
        if not self.ending:
            try:
                self.request("call", list(calls))
                while len(replies) < len(calls):
                    if Problem.ends_question(reply := self.reply()):
                        self._end(reply)
                        break
                    replies.append(reply)
            except Stopped:
                pass
        return [*replies, self.ending] if self.ending else replies

    def _start_lap(self) -> None:
        self._lap, self._lap_began = 0.0, time.monotonic()

    def _end(self, reply: bytes) -> None:
        self.ending = reply
        self._kill()

    def _stop(self, trouble: Trouble) -> NoReturn:
        self._end(Problem(trouble).to_line())
        raise Stopped(trouble)

    def _send(self, message: Any) -> None:
        body = marshal.dumps(message)
        rest = memoryview(len(body).to_bytes(LENGTH_BYTES) + body)
        while rest:
            try:
                rest = rest[self._channel.send(rest) :]
            except TimeoutError:
                self._watch(waited=True)
            except OSError:
                self._stop(Trouble.CRASHED)

    def _line(self) -> bytes:
        while not self._lines:
            try:
                chunk = self._channel.recv(2**16)
            except TimeoutError:
                self._watch(waited=True)
                continue
            except OSError:
                chunk = b""
            if not chunk:
                self._stop(Trouble.CRASHED)
            self._partial += chunk
            if b"\n" in chunk:
                *lines, rest = bytes(self._partial).split(b"\n")
                self._lines.extend(lines)
                self._partial[:] = rest
            if len(self._partial) > _LONGEST_LINE:
                self._stop(Trouble.HUGE)
            if time.monotonic() - self._looked > TICK:
                self._watch(waited=False)
        line = self._lines.popleft()
        self._received += len(line) // (_RELAY_DISCOUNT if line.startswith(RELAY) else 1)
        if self._received > self._limits.output_mb * 2**20:
            self._stop(Trouble.HUGE)
        return line

    def _watch(self, *, waited: bool) -> None:
        import psutil

        self._looked = time.monotonic()
        try:
            child = psutil.Process(self._pid)
            cpu, threads = sum(child.cpu_times()[:2]), child.num_threads()
            asleep = waited and child.status() == psutil.STATUS_SLEEPING
        except psutil.NoSuchProcess:
            self._stop(Trouble.CRASHED)
        cost, self.seconds = max(cpu - self.seconds, asleep * TICK), cpu
        self._lap += cost
        self._total += cost
        lap_limit = self._limits.call_seconds + _GRACE_SECONDS
        if (
            self._lap > lap_limit
            or self._total > self._allowed
            or self._looked - self._lap_began > _PATIENCE * lap_limit
        ):
            self._stop(Trouble.ASLEEP if asleep else Trouble.SLOW)
        room = self._limits.output_mb * 2**20 - _deleted_but_open(self._pid)
        if threads > _MAX_THREADS or room < 0 or _overflows(self._scratch, room):
            self._stop(Trouble.GREEDY)


def _deleted_but_open(pid: int) -> int:
    """The bytes in files that a process holds and no folder lists, on Linux."""
    sizes = {}
    with suppress(OSError):
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                if not (file := descriptor.stat()).st_nlink:
                    sizes[file.st_ino] = file.st_size
    return sum(sizes.values())


def _overflows(folder: Path, room: int) -> bool:
    files, pending = 0, [str(folder)]
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    files += 1
                    room -= entry.stat(follow_symlinks=False).st_size
                    if files > _MAX_FILES or room < 0:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:  # nested past the longest path
            return True
    return False
