"""Running a notebook's statements in a process, so that one that fails costs only what needs it."""

import __future__

import ast
import hashlib
import marshal
import warnings
from functools import lru_cache

from hwkit.calling.messages import Outcome
from hwkit.calling.plain import to_line
from hwkit.sandbox.notebook import Notebook, Step
from hwkit.sandbox.process import Process, Stopped

# Past either of these, over all its questions, only a notebook's answers and imports are run.
_MAX_STOPPED, _MAX_SECONDS = 6, 90
_CANONICAL = 2  # the last format of marshal's that does not vary with reference counts
_SUCCESS = to_line({"value": None})


def load(process: Process, notebook: Notebook, steps: list[Step]) -> bool:
    """Run the steps, noting failures in the notebook. False if one of them ended the process."""
    done: set[Step] = set()
    pending = steps
    while pending:
        succeeded = len(done)
        if not _run(process, notebook, pending, done):
            return False
        if len(done) in (succeeded, len(steps)):
            break
        # Cells get reordered: try again whatever lacked a name that has been bound since.
        bound = {
            name: i for i, s in enumerate(steps) if s in done for name in s.statement.names.binds
        }
        pending = [
            step
            for i, step in enumerate(steps)
            if (problem := notebook.failed.get(step))
            and problem.error.startswith("NameError")
            and problem.name in bound
            and step not in done
            and all(bound.get(name, -1) < i for name in step.statement.names.binds)
        ]
    return True


def reload(process: Process, notebook: Notebook, steps: list[Step]) -> bool:
    """Run the steps in a used process, and note nothing. True if all succeed, and promptly."""
    process.queue("reopen", sorted(notebook.imported(steps)))
    process.renew()
    try:
        with process.hurried():
            process.request("run", [_compiled(step) for step in steps])
            return all(process.reply() == _SUCCESS for _ in steps)
    except Stopped:
        return False


def _run(process: Process, notebook: Notebook, steps: list[Step], done: set[Step]) -> bool:
    steps = _worth_running(notebook, steps)
    while steps:
        step = steps[0]
        try:
            process.request("run", [_compiled(step) for step in steps])
            for step in steps:
                process.renew()
                before, reply = process.seconds, process.reply()
                notebook.seconds += process.seconds - before
                if notebook.seconds > _MAX_SECONDS * (1 + notebook.cut_short):
                    notebook.cut_short = True
                    return False
                if reply == _SUCCESS or not (problem := Outcome.from_line(reply).problem):
                    done.add(step)
                    notebook.failed.pop(step, None)
                    continue
                notebook.failed[step] = problem
                if problem.trouble.fatal:
                    break
        except Stopped as stop:
            notebook.failed[step] = stop.problem
            return False
        steps = _worth_running(notebook, steps[steps.index(step) + 1 :])
    return True


def _worth_running(notebook: Notebook, steps: list[Step]) -> list[Step]:
    stopped = {step for step, problem in notebook.failed.items() if problem.trouble.fatal}
    notebook.cut_short |= len(stopped) >= _MAX_STOPPED
    if len(stopped) >= 2 * _MAX_STOPPED or notebook.seconds > 2 * _MAX_SECONDS:
        return []
    if notebook.cut_short:
        answers = {step for name in notebook.release.graded for step in notebook.definition(name)}
        steps = [step for step in steps if step in answers or step.statement.is_import]
    return [step for step in steps if step not in stopped]


def digest(notebook: Notebook, steps: list[Step]) -> bytes:
    """Equal only where loading would run the same code, on the same lines."""
    program = [_compiled(step)[0] for step in steps], notebook.modules
    return hashlib.sha256(marshal.dumps(program, _CANONICAL)).digest()


@lru_cache(maxsize=1024)
def _compiled(step: Step) -> tuple[bytes, str, str]:
    cell = f"cell {step.cell}"
    # Annotations are left unevaluated: a type that was never imported changes no result.
    flags = __future__.annotations.compiler_flag
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(ast.Module([step.statement.node], []), cell, "exec", flags)
    except (SyntaxError, ValueError, RecursionError) as error:  # such as `return` at the margin
        raising = "\n" * (step.statement.line - 1) + f"raise SyntaxError({str(error)!r})"
        code = compile(raising, cell, "exec")
    return marshal.dumps(code, _CANONICAL), cell, step.statement.cell
