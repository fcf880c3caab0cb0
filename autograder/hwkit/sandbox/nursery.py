"""The nursery: one clean interpreter that imports the libraries, and forks every fork server.

No check, reference or submission ever passes through it. Workers that are forked after it starts
share it, so a library is imported once however many there are.
"""

import atexit
import json
import os
import site
import socket
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

import hwkit

ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # or the order of a set would change from run to run
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the memory limit
    "MALLOC_MMAP_THRESHOLD_": "16777216",  # reuse the pages of temporary arrays
    "MALLOC_TRIM_THRESHOLD_": "33554432",
    "GLIBC_TUNABLES": "glibc.malloc.mxfast=0",  # or each child would tidy, and so copy, the heap
}
# Needed to import the libraries and find their caches. A server drops them before it forks.
_FOR_IMPORTS = ("HOME", "XDG_CACHE_HOME", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
_BOOT = """
import socket, sys
descriptor, root, *libraries = sys.argv[1:]
del sys.argv[1:]
sys.path.insert(0, root)  # the judge's own copy, whichever is installed
import hwkit
del sys.path[0]
sys.path += [path for path in libraries if path not in sys.path]
from hwkit.sandbox.pools import breed
breed(socket.socket(fileno=int(descriptor)))
"""


def library_folders() -> list[str]:
    return site.getsitepackages() + [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)


def warm_up() -> None:
    """Start importing now, on another core."""
    if sys.platform == "linux":
        _requests()


def order_server(control: socket.socket, settings: dict[str, Any]) -> None:
    """Have a server started, which will report on `control`."""
    if sys.platform == "linux":
        settings = settings | {"cores": list(os.sched_getaffinity(0))}
    message = [json.dumps(settings).encode()], [control.fileno()]
    try:
        socket.send_fds(_requests(), *message)
    except ConnectionError:  # it was killed
        _requests.cache_clear()
        socket.send_fds(_requests(), *message)


@cache
def _requests() -> socket.socket:
    """It ends once every process that holds this socket has."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    arguments = str(theirs.fileno()), str(Path(hwkit.__file__).parent.parent), *library_folders()
    with theirs:
        nursery = subprocess.Popen(
            [sys.executable, "-P", "-s", "-c", _BOOT, *arguments],
            cwd="/",
            env=ENVIRONMENT | {n: os.environ[n] for n in _FOR_IMPORTS if n in os.environ},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )
    for step in (ours.close, nursery.wait, nursery.kill):  # the last comes first
        atexit.register(step)
    return ours
