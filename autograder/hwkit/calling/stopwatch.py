"""Interrupting code that runs, or sleeps, for too long."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from hwkit.calling.messages import Limits, Trouble

TICK = 0.1


class Overtime(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Stopwatch:
    """Charges CPU time and time asleep, never time spent waiting for a busy machine."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.expired: Trouble | None = None
        self.excused = False  # set while the code waits for the judge, which is not its fault
        self._running = False
        self._total = self._lap = self._asleep = 0.0
        self._cpu, self._naps = time.process_time(), _naps()

    def time(self, work: Callable[[], Any]) -> Any:
        # The clock is too dear to read for each call, so the first tick may include earlier work.
        self.expired, self._lap, self._asleep = None, -TICK, 0.0
        self._running = True
        try:
            return work()
        finally:
            self._running = False

    def reset(self) -> None:
        self._total = 0.0

    def _tick(self, _signal: int, frame: FrameType | None) -> None:
        now, naps = time.process_time(), _naps()
        spent = now - self._cpu
        asleep = spent < TICK / 2 and naps > self._naps and not self.excused
        self._cpu, self._naps, self.excused = now, naps, False
        if not self._running:
            return
        cost = TICK if asleep else spent
        self._total += cost
        if not _importing(frame):  # a first import of scikit-learn alone can take seconds
            self._lap += cost
            self._asleep += asleep * TICK
        if self._lap > self.limits.call_seconds or self._total > self.limits.question_seconds:
            self.expired = Trouble.ASLEEP if self._asleep > self._lap / 2 else Trouble.SLOW
            raise Overtime

    @contextmanager
    def ticking(self) -> Iterator[None]:
        if threading.current_thread() is not threading.main_thread():
            yield  # only the main thread can be interrupted
            return
        with _ticks(self._tick):
            yield


def _importing(frame: FrameType | None) -> bool:
    """Whether a library is being imported. The student's own modules get no such grace."""
    while frame:
        if frame.f_code.co_name == "<module>":
            return "-packages" in frame.f_code.co_filename
        frame = frame.f_back
    return False


if sys.platform == "win32":

    def _naps() -> int:
        return 0

    @contextmanager
    def _ticks(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
        done = threading.Event()

        def tick() -> None:
            while not done.wait(TICK):
                _thread.interrupt_main(signal.SIGTERM)

        previous = signal.signal(signal.SIGTERM, handler)
        ticker = threading.Thread(target=tick, daemon=True)
        ticker.start()
        try:
            yield
        finally:
            done.set()
            ticker.join()
            signal.signal(signal.SIGTERM, previous)

else:
    import resource

    def _naps() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw

    @contextmanager
    def _ticks(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
        previous = signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)
