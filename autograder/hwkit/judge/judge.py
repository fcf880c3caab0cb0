"""Marking a submission, question by question."""

import hashlib
from collections.abc import Iterator
from contextlib import closing
from typing import Literal, Self

from hwkit.checking.failures import Stage
from hwkit.checking.feedback import SHRINK_BUDGET, Counterexample, counterexample, explain, success
from hwkit.checking.replay import Examiner, Findings
from hwkit.checking.scoring import recognise, symptoms
from hwkit.checking.suite import KnownMistake
from hwkit.course import Assignment
from hwkit.judge import diagnosis
from hwkit.judge.attempts import Attempts
from hwkit.judge.examiners import examiners
from hwkit.judge.follow_through import Attempt
from hwkit.judge.settings import Settings
from hwkit.judge.sitting import Sitting
from hwkit.records import CheckResult, Mark, Result, Submission
from hwkit.sandbox.notebook import Notebook, Release, squeezed
from hwkit.sandbox.sandbox import Sandbox
from hwkit.sandbox.seat import Seat


class Judge:
    def __init__(self, assignment: Assignment, settings: Settings) -> None:
        self._assignment, self._settings = assignment, settings
        secrets = [*assignment.course.secrets, *settings.secrets]
        limits = assignment.master.limits
        self._sandbox = Sandbox(assignment.given, limits, secrets, isolate=settings.isolate)
        self._signatures = {n: q.definition.parameters for n, q in assignment.questions.items()}
        self._proven: set[bytes] = set()
        self._released = {cell.source for cell in assignment.cells}
        self._release = Release(
            functions=tuple(n for n, params in self._signatures.items() if params is not None),
            variables=tuple(n for n, params in self._signatures.items() if params is None),
            imports=assignment.imports,
            demonstrations=frozenset(
                squeezed(cell.source)
                for cell in assignment.cells
                if cell.role in ("demonstration", "given")
            ),
            modules=assignment.modules,
        )
        solution = Notebook(assignment.submission().cells, {}, self._release)
        self._reference = Seat(self._sandbox, solution, "reference")
        try:
            self._sandbox.prove()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with closing(self._sandbox):
            self._reference.close()

    def sitting(self, submission: Submission) -> Sitting:
        notebook = Notebook(submission.cells, submission.modules, self._release)
        return Sitting(self._sandbox, notebook, self._reference, self._signatures, self._settings)

    def grade(self, submission: Submission, only: str | None = None) -> Result:
        """Mark every question, or `only` one. A fault of ours leaves its question unmarked."""
        marks: dict[str, Mark] = {}
        concerns: list[str] = []
        suites = examiners(self._assignment)
        names = [only] if only else list(suites)
        with self.sitting(submission) as sitting:
            attempts = Attempts(sitting, self._proven)
            for name in names:
                try:
                    attempt = attempts.best(suites[name])
                    marks[name] = self._mark(sitting, suites[name], attempt)
                    concerns += self._concerns(submission, sitting, name, attempt)
                except Exception as error:
                    concerns.append(fault(f"grading {name}", error))
        return Result(marks, tuple(concerns), fault=len(marks) < len(names))

    def _mark(self, sitting: Sitting, examiner: Examiner, attempt: Attempt | None) -> Mark:
        suite, notebook = examiner.suite, sitting.notebook
        name = suite.name
        code = diagnosis.code_of(notebook, sitting.definition(name), name)
        if attempt is None:
            absent = (
                "not written yet."
                if name in notebook.stubs
                else diagnosis.undefined(notebook, name)
            )
            feedback = diagnosis.why_lacking(notebook, name) or f"{name}: {absent}"
            checks = _check_results(examiner, Findings())
            return Mark(0, feedback, checks, code, public_feedback=feedback)

        findings, mistake = attempt.findings, attempt.mistake
        public = findings.of(examiner.checks(hidden=False))
        public_mistake = recognise(suite, public)
        answer = sitting.on_demand(name, attempt.stand_ins, attempt.steps)
        budget = SHRINK_BUDGET if self._settings.shrink else 0
        if (first := findings.first()) and suite.checks[first[0][0]].hidden:
            # In this order, or the answer could show hidden inputs in its public feedback.
            public_found = counterexample(examiner, public, public_mistake, answer, budget)
            found = counterexample(examiner, findings, mistake, answer, budget)
        else:
            found = public_found = counterexample(examiner, findings, mistake, answer, budget)
        follow_through = ""
        if attempt.stand_ins:
            follow_through = (
                f"\n\nFollow-through credit: this was marked with a correct "
                f"{' and '.join(attempt.stand_ins)} in place of yours, so no mistake costs twice."
            )
        feedback = self._explain(notebook, examiner, found, mistake) or f"{name}: all checks pass."
        public_feedback = self._explain(notebook, examiner, public_found, public_mistake)
        attempted = found and found.failure.stage is not Stage.DEFINED
        return Mark(
            score=attempt.score,
            feedback=feedback + follow_through,
            checks=_check_results(examiner, findings),
            code=code,
            mistake=mistake.title if mistake else "",
            behaviour=_behaviour(findings) if attempted else "",
            stand_ins=attempt.stand_ins,
            public_feedback=public_feedback or f"{name}: {success(suite)}",
        )

    @staticmethod
    def _explain(
        notebook: Notebook,
        examiner: Examiner,
        found: Counterexample | None,
        mistake: KnownMistake | None,
    ) -> str:
        if not found:
            return ""
        message, failure = explain(examiner, found, mistake), found.failure
        if failure.stage is Stage.DEFINED:
            return diagnosis.why_lacking(notebook, examiner.suite.name) or message
        lacking = failure.problem.name if failure.problem else ""
        cause = diagnosis.why_lacking(notebook, lacking) if lacking.isidentifier() else ""
        return f"{message}\n\n{cause}" if cause else message

    def _concerns(
        self, submission: Submission, sitting: Sitting, name: str, attempt: Attempt | None
    ) -> Iterator[str]:
        notebook, suite = sitting.notebook, self._assignment.questions[name].suite
        for shortcut in diagnosis.shortcuts_used(
            notebook, sitting.definition(name), suite.shortcuts
        ):
            yield f"{name} uses {shortcut}, which does its whole job"
        if attempt and attempt.findings.excused:
            yield f"{name} ran out of time or memory on large inputs, so it is untested on them"
        if attempt and attempt.score == suite.points:
            return
        for number in diagnosis.misplaced(submission.cells, self._released, name):
            yield f"an answer to {name} sits in cell {number}, a Markdown or raw cell"
        if attempt:
            problems, steps = attempt.findings.problems(), notebook.needed_by(name)
            if problems or attempt.findings.stopped:
                for package in sorted(diagnosis.missing_packages(notebook, steps, problems)):
                    yield f"{name} needs the package or module {package}, which the grader lacks"
            if any(problem.error.startswith("PermissionError") for problem in problems):
                yield f"{name} tries something that the sandbox forbids"
            if notebook.cut_short or any(
                notebook.failed[s].trouble.fatal for s in steps if s in notebook.failed
            ):
                yield f"{name} may depend on a top-level statement that was stopped at a limit"


def fault(doing: str, error: BaseException) -> str:
    return f"a fault of hwkit's, not the student's, while {doing}: {type(error).__name__}: {error}"


def _check_results(examiner: Examiner, findings: Findings) -> tuple[CheckResult, ...]:
    def outcome(name: str) -> Literal["passed", "failed", "skipped"]:
        if name not in findings.failures or (name in findings.excused and findings.passed(name)):
            return "skipped"
        return "passed" if findings.passed(name) else "failed"

    checks = examiner.suite.checks
    results = [
        CheckResult(checks[name].title, checks[name].hidden, outcome(name))
        for name in examiner.checks()
    ]
    if findings.side_effects:
        results.append(
            CheckResult("It changes nothing that belongs to its caller.", True, "failed")
        )
    return tuple(results)


def _behaviour(findings: Findings) -> str:
    seen = [
        (check, at, symptom[0], " ".join(f"{n:.3g}" for n in symptom[1]))
        if symptom
        else (check, at)
        for check, found in symptoms(findings).items()
        for at, symptom in found.items()
    ]
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]
