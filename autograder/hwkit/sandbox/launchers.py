"""Starting and ending the processes that run submissions."""

import json
import multiprocessing
import os
import site
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

import hwkit

_ENVIRONMENT = {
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
}
# Needed to import the libraries and find their caches. The server drops them before it forks.
_FOR_IMPORTS = ("HOME", "XDG_CACHE_HOME", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
_BOOT = """
import json, sys
settings = json.loads(sys.argv.pop())
sys.path.insert(0, settings["hwkit"])  # the judge's own copy, whichever is installed
import hwkit
del sys.path[0]
sys.path += [path for path in settings["libraries"] if path not in sys.path]
from hwkit.sandbox.server import main
main(settings)
"""


def library_folders() -> list[str]:
    return site.getsitepackages() + [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)


class ForkServer:
    """Runs one child at a time, in its own scratch folder."""

    def __init__(self, scratch: Path, settings: dict[str, Any]) -> None:
        self.scratch = scratch
        self._method = ""
        self._control, theirs = socket.socketpair()
        settings = settings | {
            "control": theirs.fileno(),
            "environment": _ENVIRONMENT,
            "hwkit": str(Path(hwkit.__file__).parent.parent),
            "libraries": library_folders(),
        }
        with theirs:
            self._server = subprocess.Popen(
                [sys.executable, "-P", "-s", "-c", _BOOT, json.dumps(settings)],
                cwd=scratch,
                env=_ENVIRONMENT | {n: os.environ[n] for n in _FOR_IMPORTS if n in os.environ},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def method(self) -> str:
        """Wait until the server is ready. Returns how it is confined."""
        if not self._method:
            greeting = json.loads(self._hear())
            if "error" in greeting:
                raise OSError(greeting["error"])
            self._method = greeting["method"]
        return self._method

    def start(self, channel: socket.socket) -> int:
        self.method()
        socket.send_fds(self._control, [b"."], [channel.fileno()])
        return int(self._hear())

    def stop(self) -> None:
        self._control.sendall(b".")
        self._hear()

    def close(self) -> None:
        self._control.close()
        self._server.kill()
        self._server.wait()

    def _hear(self) -> bytes:
        if not (message := self._control.recv(4096)):
            raise OSError("the fork server has stopped")
        return message


class Spawner:
    """What macOS and Windows have in place of a fork server."""

    def __init__(self, scratch: Path, settings: dict[str, Any]) -> None:
        self.scratch = scratch
        self._settings = settings | {"scratch": str(scratch), "environment": _ENVIRONMENT}

    def method(self) -> str:
        if self._settings["isolate"]:
            raise OSError("confinement needs Linux")
        return "none"

    def start(self, channel: socket.socket) -> int:
        from hwkit.sandbox.server import main_without_fork

        os.environ["PYTHONHASHSEED"] = _ENVIRONMENT["PYTHONHASHSEED"]
        context = multiprocessing.get_context("spawn")
        self._child = context.Process(target=main_without_fork, args=(channel, self._settings))
        self._child.start()
        assert self._child.pid
        return self._child.pid

    def stop(self) -> None:
        self._child.kill()
        self._child.join()

    def close(self) -> None:
        """Nothing outlives a child."""
