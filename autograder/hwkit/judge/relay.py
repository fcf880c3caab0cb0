"""Correct versions of earlier functions, which stand in for a student's own."""

from collections.abc import Sequence

from hwkit.calling.messages import Call, Problem, Trouble
from hwkit.sandbox.process import Process
from hwkit.sandbox.seat import Seat

_REFUSAL = Problem(Trouble.RAISED).to_line()


class Relay:
    """Answers one attempt's calls of the stand-ins.

    Their arguments are the student's to choose, so the solution is confined and limited too.
    """

    def __init__(self, seat: Seat, names: Sequence[str]) -> None:
        self.called: set[str] = set()
        self._seat, self._names = seat, names
        self._process: Process | None = None

    def __call__(self, line: bytes) -> bytes:
        word, _, arguments = line.partition(b" ")
        if (name := word.decode(errors="replace")) not in self._names:
            return _REFUSAL
        self.called.add(name)
        if not self._process:
            steps = self._seat.notebook.needed_by(*self._names)
            self._process = self._seat.used(steps) or self._seat.fresh(steps)
            self._process.begin({})
        (reply,) = self._process.ask([Call.line_for(name, arguments)])
        return _REFUSAL if Problem.is_in(reply) else reply  # a traceback would quote it
