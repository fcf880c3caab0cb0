"""The process that runs a submission: it executes statements and calls as the judge sends them."""

import builtins
import linecache
import marshal
import os
import socket
import sys
import threading
import time
from contextlib import ExitStack, suppress
from functools import partial
from types import ModuleType
from typing import Any

from hwkit.calling.caller import LOADING_SEED, QUESTION_SEED, Caller
from hwkit.calling.chance import make_repeatable
from hwkit.calling.messages import Limits, Outcome, Problem
from hwkit.calling.plain import pack, to_line
from hwkit.calling.stand_ins import standing_in
from hwkit.calling.stopwatch import TICK
from hwkit.sandbox.canary import breaches
from hwkit.sandbox.traces import observe

READY, RELAY = b"ready", b"?"
LENGTH_BYTES = 4
_LONG_REPLY = 2**16


class _Shell:
    """Stands for IPython where a magic sits inside a function or a loop. It does nothing."""

    def __getattr__(self, _name: str) -> Any:
        return lambda *_args, **_kwargs: None


class Child:
    """Each public method is a request that the judge can make."""

    def __init__(self, channel: socket.socket, limits: Limits) -> None:
        self._channel = channel
        self._incoming = channel.makefile("rb")
        self._namespace: dict[str, Any] = {}
        self._caller = Caller(self._namespace, limits)
        self._functions: dict[str, Any] = {}  # the last function bound to each graded name
        self._stand_ins = ExitStack()
        self._relaying = threading.Lock()
        self._given: list[str] = []
        self._patience = 0.0  # how long replies may wait for company, in seconds

    def serve(self) -> None:
        self._send(READY)
        with self._caller.stopwatch.ticking():
            while request := self._receive():
                for method, *arguments in request:
                    getattr(self, method)(*arguments)

    def open(
        self, functions: list[str], folders: list[str], given: list[str], imports: list[str]
    ) -> None:
        sys.path += folders
        self._given = [name for name in given if name not in sys.modules]
        self._start(functions, imports)

    def reopen(self, imports: list[str]) -> None:
        """Forget all that the notebook and the given modules hold, or die if that is not enough."""
        self._stand_ins.close()
        if observe(self._watched) != self._pristine:
            sys.exit()
        self._namespace.clear()
        for name in self._given:
            sys.modules.pop(name, None)
        self._start(list(self._functions), imports)
        # A crash would lose the waiting replies, but no crash of a used process decides a mark.
        self._patience = TICK

    def run(self, steps: list[tuple[bytes, str, str]]) -> None:
        for code, cell, source in steps:
            linecache.cache[cell] = len(source), None, source.splitlines(True), cell
            self._caller.stopwatch.reset()
            self._send(reply := self._caller.attempt(partial(self._execute, code)))
            for name in self._functions:
                if callable(held := self._namespace.get(name)) and not isinstance(held, type):
                    self._functions[name] = self._namespace[name] = _replaceable(held)
            if Problem.ends_question(reply):
                return  # the judge decides whether the rest is worth running

    def begin(self, stand_ins: dict[str, list[str]]) -> None:
        """Start a question, with the judge standing in for some functions."""
        self._stand_ins.close()
        self._namespace.update(self._functions)
        for name, parameters in stand_ins.items():
            relay = partial(self._relay, name)
            self._stand_ins.enter_context(standing_in(self._namespace, name, parameters, relay))
        self._caller.stopwatch.reset()
        make_repeatable(QUESTION_SEED)

    def call(self, calls: list[bytes]) -> None:
        waiting, due = [], time.monotonic() + self._patience
        for reply in self._caller.replies(calls):
            waiting.append(reply)
            if (now := time.monotonic()) >= due or len(reply) > _LONG_REPLY:
                self._send(b"\n".join(waiting))
                waiting, due = [], now + self._patience
        if waiting:
            self._send(b"\n".join(waiting))

    def canary(self, *targets: Any) -> None:
        self._send(self._caller.attempt(lambda: {"value": breaches(*targets)}))

    def _execute(self, code: bytes) -> dict[str, Any]:
        exec(marshal.loads(code), self._namespace)
        return {"value": None}

    def _start(self, functions: list[str], imports: list[str]) -> None:
        """Make this process look like a fresh kernel."""
        notebook = sys.modules["__main__"] = ModuleType("__main__")
        self._namespace = vars(notebook)
        self._caller.move_to(self._namespace)
        shell = _Shell()
        vars(builtins).update(get_ipython=lambda: shell, display=shell.display)
        vars(builtins).update(exit=sys.exit, quit=sys.exit)
        make_repeatable(LOADING_SEED)  # only now, for a fork reseeds `random`
        for name in functions:
            self._functions[name] = self._namespace[name] = self._placeholder(name)
        self._watched = [name for name in imports if name in sys.modules]
        self._pristine = observe(self._watched)

    def _placeholder(self, name: str) -> Any:
        """Holds a graded name from the start, so that an alias made too early still works."""

        def placeholder(*args: Any, **kwargs: Any) -> Any:
            if self._functions[name] is placeholder:
                raise NotImplementedError
            return self._functions[name](*args, **kwargs)

        placeholder.__code__ = placeholder.__code__.replace(co_name=name)
        return placeholder

    def _relay(self, name: str, named: dict[str, Any], extras: list[Any], original: Any) -> Any:
        if extras:
            return original()  # a correct version knows nothing of the student's own options
        arguments = to_line({key: pack(value) for key, value in named.items()})
        with self._relaying:
            self._caller.stopwatch.excused = True
            self._send(b"%s%s %s" % (RELAY, name.encode(), arguments))
            outcome = Outcome.from_line(self._receive())
            self._caller.stopwatch.excused = True
        if outcome.problem:
            raise ValueError(f"a correct {name} does not accept these arguments")
        return outcome.value

    def _send(self, line: bytes) -> None:
        self._channel.sendall(line + b"\n")

    def _receive(self) -> Any:
        length = int.from_bytes(self._incoming.read(LENGTH_BYTES))
        return marshal.loads(self._incoming.read(length)) if length else None


def _replaceable(held: Any) -> Any:
    """A stand-in reaches aliases only through a function object, so a partial gets one."""
    return (lambda *args, **kwargs: held(*args, **kwargs)) if type(held) is partial else held


def serve(channel: socket.socket, limits: Limits) -> None:
    with suppress(BaseException):
        Child(channel, limits).serve()
    os._exit(0)
