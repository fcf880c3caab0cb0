"""Keeping a process from one question to the next, since a fork costs more than most checks."""

from contextlib import ExitStack

from hwkit.sandbox.loading import reload
from hwkit.sandbox.notebook import Notebook, Step
from hwkit.sandbox.pools import pool_for
from hwkit.sandbox.process import Process
from hwkit.sandbox.sandbox import Sandbox


class Seat(ExitStack):
    """Holds one process at most. Never give it a second student's notebook."""

    def __init__(self, sandbox: Sandbox, notebook: Notebook, lane: str = "student") -> None:
        super().__init__()
        self._sandbox, self.notebook, self._lane = sandbox, notebook, lane
        self._process: Process | None = None
        self._pool = 0
        self._traces: set[Step] = set()

    @property
    def living(self) -> Process | None:
        return self._process if self._process and not self._process.ending else None

    def close(self) -> None:
        self._process = None
        super().close()

    def fresh(self, steps: list[Step]) -> Process:
        """A new process that has run these steps."""
        self.close()
        self._pool = pool_for(self.notebook.imported(steps))
        self._traces = self.notebook.leaving_traces(steps)
        self._process = self.enter_context(
            self._sandbox.open(self.notebook, steps, self._pool, self._lane)
        )
        return self._process

    def used(self, steps: list[Step]) -> Process | None:
        """The last process, once it has run these steps in an empty namespace.

        None if a new one might do otherwise, or if any step fails.
        """
        process, notebook = self.living, self.notebook
        if (
            not process
            or notebook.modules
            or not self._traces.issubset(steps)
            or not notebook.failed.keys().isdisjoint(steps)
            or pool_for(notebook.imported(steps)) > self._pool
        ):
            return None
        self._traces = notebook.leaving_traces(steps)
        if not reload(process, notebook, steps):
            self.close()
        return self._process
