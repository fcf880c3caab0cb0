"""One submission's processes, with stand-ins where asked."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache

from hwkit.checking.functions import Signatures
from hwkit.checking.replay import Answer
from hwkit.judge.relay import Relay
from hwkit.judge.settings import Settings
from hwkit.sandbox.loading import digest
from hwkit.sandbox.notebook import Notebook, Step
from hwkit.sandbox.process import Process
from hwkit.sandbox.sandbox import Sandbox
from hwkit.sandbox.seat import Seat


class Sitting(ExitStack):
    """An answer from here lasts until the next is asked for.

    It has run what its name needs, unless other `steps` are given.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        notebook: Notebook,
        reference: Seat,
        signatures: Signatures,
        settings: Settings,
    ) -> None:
        super().__init__()
        self.notebook = notebook
        self.definition = cache(notebook.definition)
        self.relayed: set[str] = set()  # the stand-ins that the last answer did call
        self._reference, self._signatures, self._settings = reference, signatures, settings
        self._seat = self.enter_context(Seat(sandbox, notebook))
        self._whole = self.enter_context(Seat(sandbox, notebook, "whole"))

    def program(self, name: str) -> bytes:
        """A digest of all the code that a question runs. Empty if that is the whole notebook."""
        if self._settings.run_all:
            return b""
        return name.encode() + digest(self.notebook, self.notebook.needed_by(name))

    def fresh(
        self, name: str, stand_ins: Sequence[str] = (), steps: list[Step] | None = None
    ) -> Process:
        """The student's `name`, in a new process."""
        if self._settings.run_all and not stand_ins and steps is None:
            # Every cell can take minutes, so one process serves for as long as it lives.
            self._seat.close()
            process = self._whole.living or self._whole.fresh(self.notebook.everything())
        else:
            process = self._seat.fresh(steps or self.notebook.needed_by(name, *stand_ins))
        return self._begun(process, stand_ins)

    def used(
        self, name: str, stand_ins: Sequence[str] = (), steps: list[Step] | None = None
    ) -> Process | None:
        """The student's `name` in the last process, if that can serve again."""
        if self._settings.run_all or not self._settings.reuse_processes:
            return None
        process = self._seat.used(steps or self.notebook.needed_by(name, *stand_ins))
        return process and self._begun(process, stand_ins)

    def on_demand(self, name: str, stand_ins: Sequence[str], steps: list[Step] | None) -> Answer:
        """The student's `name` in either kind of process, loaded only if it is called."""
        asked = name, stand_ins, steps
        return _Lazy(lambda: self.used(*asked) or self.fresh(*asked))

    def _begun(self, process: Process, stand_ins: Sequence[str]) -> Process:
        relay = Relay(self._reference, stand_ins)
        self.relayed = relay.called
        parameters = {n: [p.rstrip("=") for p in self._signatures[n] or []] for n in stand_ins}
        process.begin(parameters, relay if stand_ins else None)
        return process


class _Lazy:
    def __init__(self, start: Callable[[], Process]) -> None:
        self._process = cache(start)

    def ask(self, calls: Sequence[bytes]) -> list[bytes]:
        return self._process().ask(calls)
