"""The pools of libraries that fork servers hold, and the nursery's loop that loads them.

A fork costs more the more is loaded, so answers that need only NumPy have servers of their own.
"""

import gc
import importlib
import json
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from hwkit.sandbox import server

# Each pool has these modules, and those of the pools before it.
_POOLS = (
    "collections decimal fractions functools heapq itertools math operator statistics typing"
    " hwkit.sandbox.confinement",
    "scipy.linalg scipy.spatial.distance scipy.special",
    "scipy.stats matplotlib.pyplot matplotlib.backends.backend_agg pandas sklearn.neighbors"
    " sklearn.linear_model sklearn.metrics sklearn.model_selection sklearn.preprocessing",
)
_NEEDS_ALL = {"scipy.stats", "matplotlib", "pandas", "sklearn"}
_LONGEST_REQUEST = 2**18


def pool_for(imported: set[str]) -> int:
    """The first pool that has these packages and subpackages."""
    return 2 if imported & _NEEDS_ALL else int("scipy" in imported)


def breed(requests: socket.socket, pool: int = 0) -> None:
    """Fork a server for each request. Those for a later pool go to a fork that imports more."""
    if sys.platform != "linux":
        raise OSError("only Linux has fork servers")
    _load(pool)
    let_others_finish()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # nobody waits for them
    onward = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    while (request := socket.recv_fds(requests, _LONGEST_REQUEST, 1))[1]:
        message, descriptors = request[:2]
        settings = json.loads(message)
        with socket.socket(fileno=descriptors[0]) as control:
            if settings["pool"] == pool:
                _fork(partial(server.main, control, settings), closing=[requests, onward])
                continue
            try:
                socket.send_fds(onward, [message], descriptors)
            except OSError:  # there is no such fork yet, or it was killed
                onward.close()
                onward, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
                with theirs:
                    _fork(partial(breed, theirs, pool + 1), closing=[requests, control, onward])
                socket.send_fds(onward, [message], descriptors)


def let_others_finish() -> None:
    """Or each reply would wake the judge in the middle of a student's batch of calls."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _fork(work: Callable[[], None], closing: list[socket.socket]) -> None:
    if os.fork():
        return
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for inherited in closing:  # a submission must never be able to order a server
            inherited.close()
        work()
    finally:
        os._exit(0)


def _load(pool: int) -> None:
    gc.disable()
    for module in _POOLS[pool].split():
        with suppress(Exception):  # whoever needs it will import it again, and hear why not
            importlib.import_module(module)
    # BLAS sets its buffers aside at first use, and they should not count against a student.
    np.ones((200, 200)) @ np.ones((200, 200))
    np.unique(np.median([0.0]))  # each imports more of NumPy
    if neighbors := sys.modules.get("sklearn.neighbors"):
        # At first use it looks for its thread pools in /proc, which will be closed by then.
        neighbors.NearestNeighbors(algorithm="brute").fit(np.eye(6)).kneighbors()
    gc.freeze()  # or a child's collector would touch, and so copy, every page
    gc.enable()
