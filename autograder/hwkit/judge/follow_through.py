"""Follow-through credit: a mistake is paid for once, however many functions build on it."""

from dataclasses import dataclass

from hwkit.checking.replay import Examiner, Findings
from hwkit.checking.scoring import recognise, score
from hwkit.checking.suite import KnownMistake
from hwkit.judge.sitting import Sitting
from hwkit.sandbox.notebook import Step
from hwkit.sandbox.process import Process


@dataclass(frozen=True)
class Attempt:
    """One run of a question's checks."""

    findings: Findings
    mistake: KnownMistake | None
    score: float
    stand_ins: tuple[str, ...] = ()  # those that the answer called
    steps: list[Step] | None = None  # if they were not the usual ones


class Search:
    """Tries an answer with its own earlier functions and with correct ones, in new processes."""

    def __init__(
        self, sitting: Sitting, examiner: Examiner, wrong: set[str], stopped: set[str]
    ) -> None:
        """`wrong` and `stopped` name the earlier answers that lost marks, and that hit a limit."""
        self._sitting, self._examiner, self._stopped = sitting, examiner, stopped
        self._name, order = examiner.suite.name, list(examiner.suite.signatures)
        self._usual = sitting.notebook.needed_by(self._name)
        reachable = sitting.notebook.reachable(self._usual) - examiner.scripted
        self._earlier = tuple(n for n in order[: order.index(self._name)] if n in reachable)
        self._wrong = tuple(other for other in self._earlier if other in wrong)

    def best(self) -> Attempt:
        best = self._following_through()
        if best.score < self._examiner.suite.points:
            steps = self._sitting.notebook.without_reuse(self._name, self._usual)
            if steps != self._usual:
                return max(best, self._attempt(self._wrong, steps), key=lambda a: a.score)
        return best

    def _following_through(self) -> Attempt:
        best: Attempt | None = None
        wrong = self._wrong
        # Waiting for an endless loop once is enough.
        first = () if self._stopped.isdisjoint(wrong) else wrong
        for stand_ins in dict.fromkeys([first, wrong, self._earlier, ()]):
            if best and stand_ins != wrong and self._fails_anyway(best, stand_ins):
                continue
            attempt = self._attempt(stand_ins)
            # On a tie, the attempt without the earlier mistake shows this function's own.
            if not best or (attempt.score, stand_ins == wrong) > (best.score, False):
                best = attempt
            hopeless = attempt.findings.stopped and stand_ins and not attempt.stand_ins
            if best.score == self._examiner.suite.points or hopeless:
                break
        assert best
        return best

    def _attempt(self, stand_ins: tuple[str, ...], steps: list[Step] | None = None) -> Attempt:
        suite, findings = self._examiner.suite, self._examine(self._process(stand_ins, steps))
        mistake = recognise(suite, findings)
        called = tuple(other for other in stand_ins if other in self._sitting.relayed)
        return Attempt(findings, mistake, score(suite, findings, mistake), called, steps)

    def _fails_anyway(self, best: Attempt, stand_ins: tuple[str, ...]) -> bool:
        """Replacing functions that passed their checks seldom helps, so try one example first."""
        first = best.findings.first()
        assert first
        (check, position), _ = first
        example = self._examiner.suite.examples[check][position]
        verdict = self._examiner.try_example(check, example, self._process(stand_ins))
        return bool(verdict.failure or verdict.side_effect)

    def _process(self, stand_ins: tuple[str, ...], steps: list[Step] | None = None) -> Process:
        return self._sitting.fresh(self._name, stand_ins, steps)

    def _examine(self, answer: Process) -> Findings:
        return self._examiner.examine(answer)
