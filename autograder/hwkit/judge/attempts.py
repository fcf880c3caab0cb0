"""Follow-through credit: a mistake is paid for once, however many functions build on it."""

from dataclasses import dataclass

from hwkit.checking.replay import Examiner, Findings
from hwkit.checking.scoring import recognise, score
from hwkit.checking.suite import KnownMistake
from hwkit.judge.sitting import Sitting
from hwkit.sandbox.notebook import Step


@dataclass(frozen=True)
class Attempt:
    """One run of a question's checks."""

    findings: Findings
    mistake: KnownMistake | None
    score: float
    stand_ins: tuple[str, ...] = ()  # those that the answer called
    steps: list[Step] | None = None  # if they were not the usual ones


class Attempts:
    """Tries one submission's questions, in their order.

    The two shortcuts can only find an answer flawless. Any other mark comes from a new process.
    """

    def __init__(self, sitting: Sitting, proven: set[bytes]) -> None:
        """`proven` holds the programs that have been flawless in a new process, in this class."""
        self._sitting, self._proven = sitting, proven
        self._wrong: set[str] = set()
        self._stopped: set[str] = set()

    def best(self, examiner: Examiner) -> Attempt | None:
        """The best of the answer with its own earlier functions, and with correct ones.

        None if the notebook has no answer to try.
        """
        name = examiner.suite.name
        self._wrong.add(name)
        if not self._sitting.notebook.may_define(name):
            return None
        best = self._recalled(examiner) or self._reusing(examiner) or self._thorough(examiner)
        # A function that needed a stand-in is no good to its own callers either.
        if best.score == examiner.suite.points and not best.stand_ins:
            self._wrong.remove(name)
        if best.findings.stopped or self._stopped & set(best.stand_ins):
            self._stopped.add(name)
        return best

    def _recalled(self, examiner: Examiner) -> Attempt | None:
        """The same program, with the same seeds, would only pass again."""
        program = self._sitting.program(examiner.suite.name)
        if not program or program not in self._proven:
            return None
        findings = Findings({check: {} for check in examiner.checks()})
        return Attempt(findings, None, examiner.suite.points)

    def _reusing(self, examiner: Examiner) -> Attempt | None:
        """Most answers are right, and can show it in the process that the last one used."""
        _, wrong = self._earlier(examiner)
        for stand_ins in self._choices(wrong):
            if not (answer := self._sitting.used(examiner.suite.name, stand_ins)):
                break
            with answer.hurried():  # an endless loop would be waited for again
                findings = examiner.examine(answer, hidden=False)
            if findings.flawless:
                examiner.replay_hidden(answer, findings)
            if findings.flawless:
                return Attempt(findings, None, examiner.suite.points, self._called(stand_ins))
        return None

    def _thorough(self, examiner: Examiner) -> Attempt:
        name, notebook = examiner.suite.name, self._sitting.notebook
        earlier, wrong = self._earlier(examiner)
        best = self._following_through(examiner, earlier, wrong)
        if best.score < examiner.suite.points:
            usual = notebook.needed_by(name)
            if (steps := notebook.without_reuse(name, usual)) != usual:
                return max(best, self._attempt(examiner, wrong, steps), key=lambda a: a.score)
        elif best.findings.flawless and not best.stand_ins and not notebook.failed:
            self._proven.add(self._sitting.program(name))
        return best

    def _following_through(
        self, examiner: Examiner, earlier: tuple[str, ...], wrong: tuple[str, ...]
    ) -> Attempt:
        best: Attempt | None = None
        for stand_ins in dict.fromkeys([*self._choices(wrong), earlier, ()]):
            if best and stand_ins != wrong and self._fails_anyway(examiner, best, stand_ins):
                continue
            attempt = self._attempt(examiner, stand_ins)
            # On a tie, the attempt without the earlier mistake shows this function's own.
            if not best or (attempt.score, stand_ins == wrong) > (best.score, False):
                best = attempt
            hopeless = attempt.findings.stopped and stand_ins and not attempt.stand_ins
            if best.score == examiner.suite.points or hopeless:
                break
        assert best
        return best

    def _choices(self, wrong: tuple[str, ...]) -> list[tuple[str, ...]]:
        """The stand-ins to try first. Waiting for an endless loop once is enough."""
        return [(), wrong] if wrong and self._stopped.isdisjoint(wrong) else [wrong]

    def _earlier(self, examiner: Examiner) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The earlier functions that the answer might call and no check scripts; the wrong ones."""
        name, order = examiner.suite.name, list(examiner.suite.signatures)
        notebook = self._sitting.notebook
        reachable = notebook.reachable(notebook.needed_by(name)) - examiner.scripted
        earlier = tuple(other for other in order[: order.index(name)] if other in reachable)
        return earlier, tuple(other for other in earlier if other in self._wrong)

    def _attempt(
        self, examiner: Examiner, stand_ins: tuple[str, ...], steps: list[Step] | None = None
    ) -> Attempt:
        findings = examiner.examine(self._sitting.fresh(examiner.suite.name, stand_ins, steps))
        mistake = recognise(examiner.suite, findings)
        earned = score(examiner.suite, findings, mistake)
        return Attempt(findings, mistake, earned, self._called(stand_ins), steps)

    def _called(self, stand_ins: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(other for other in stand_ins if other in self._sitting.relayed)

    def _fails_anyway(self, examiner: Examiner, best: Attempt, stand_ins: tuple[str, ...]) -> bool:
        """Replacing functions that passed their checks seldom helps, so try one example first."""
        first = best.findings.first()
        assert first
        (check, position), _ = first
        example = examiner.suite.examples[check][position]
        answer = self._sitting.fresh(examiner.suite.name, stand_ins)
        verdict = examiner.try_example(check, example, answer)
        return bool(verdict.failure or verdict.side_effect)
