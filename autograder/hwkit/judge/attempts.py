"""Trying a submission's questions in turn, by the quickest way that settles each."""

from contextlib import nullcontext, suppress

from hwkit.checking.replay import Examiner, Findings
from hwkit.judge.follow_through import Attempt, Search
from hwkit.judge.sitting import Sitting
from hwkit.sandbox.notebook import Step
from hwkit.sandbox.process import Process


class Attempts:
    def __init__(self, sitting: Sitting, proven: set[bytes]) -> None:
        """`proven` holds the programs that have been flawless in a new process, in this class."""
        self._sitting, self._proven = sitting, proven
        self._wrong: set[str] = set()
        self._stopped: set[str] = set()

    def best(self, examiner: Examiner) -> Attempt | None:
        """The attempt that gives the mark. None if the notebook has no answer to try."""
        name = examiner.suite.name
        self._wrong.add(name)
        if not self._sitting.notebook.may_define(name):
            return None
        program = self._sitting.program(name)
        best = (
            self._recalled(examiner, program)
            or self._reusing(examiner)
            or self._afresh(examiner, program)
        )
        # A function that needed a stand-in is no good to its own callers either.
        if best.score == examiner.suite.points and not best.stand_ins:
            self._wrong.remove(name)
        if best.findings.stopped or self._stopped & set(best.stand_ins):
            self._stopped.add(name)
        return best

    def _recalled(self, examiner: Examiner, program: bytes) -> Attempt | None:
        """The same program, with the same seeds, would only pass again."""
        if not program or program not in self._proven:
            return None
        findings = Findings({check: {} for check in examiner.checks()})
        return Attempt(findings, None, examiner.suite.points)

    def _reusing(self, examiner: Examiner) -> Attempt | None:
        """Most answers can show what they are in the process that the last one used."""
        with suppress(_NeedsNewProcess):
            best = _SearchInPlace(self._sitting, examiner, self._wrong, self._stopped).best()
            if best.findings.flawless or _is_textbook(best):
                return best
        return None

    def _afresh(self, examiner: Examiner, program: bytes) -> Attempt:
        best = Search(self._sitting, examiner, self._wrong, self._stopped).best()
        unaided = not best.stand_ins and best.steps is None and not self._sitting.notebook.failed
        if best.findings.flawless and unaided:
            self._proven.add(program)
        return best


def _is_textbook(attempt: Attempt) -> bool:
    """Whether the answer returns the very results of a known mistake.

    What an earlier answer left in a process could make a right one raise an error, or give some
    wrong result. It would not give this one by accident.
    """
    findings = attempt.findings
    return bool(attempt.mistake) and not (
        findings.stopped or findings.excused or findings.problems()
    )


class _NeedsNewProcess(Exception):
    pass


class _SearchInPlace(Search):
    """The same search, for as long as the last process can serve."""

    def _process(self, stand_ins: tuple[str, ...], steps: list[Step] | None = None) -> Process:
        if not (process := self._sitting.used(self._name, stand_ins, steps)):
            raise _NeedsNewProcess
        return process

    def _examine(self, answer: Process) -> Findings:
        with answer.hurried():  # an endless loop would be waited for again
            findings = self._examiner.examine(answer, hidden=False)
        with nullcontext() if findings.flawless else answer.hurried():
            self._examiner.replay_hidden(answer, findings)
        return findings
