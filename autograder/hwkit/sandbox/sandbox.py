"""Opening a notebook in a confined process."""

import compileall
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import hwkit
from hwkit.calling.messages import Limits, Outcome
from hwkit.errors import HwkitError
from hwkit.sandbox.launchers import ForkServer, Spawner
from hwkit.sandbox.loading import load
from hwkit.sandbox.notebook import Notebook, Step
from hwkit.sandbox.nursery import library_folders
from hwkit.sandbox.process import Process

_WAYS_FORWARD = (
    "Grade on Linux 5.13 or later, in WSL2, or in a container (see docs/sandbox.md). "
    "Or pass --no-isolation, if you trust every submission with your files."
)


class _Place(NamedTuple):
    """Each has a server and a scratch folder of its own, with room for one process at a time."""

    pool: int = 0
    lane: str = "student"


class Sandbox:
    """Holds the fork servers of one worker. `secrets` stay unreadable, even among the libraries."""

    def __init__(
        self, given: dict[str, bytes], limits: Limits, secrets: Sequence[Path], *, isolate: bool
    ) -> None:
        self._limits = limits
        self._home = Path(tempfile.mkdtemp(prefix="hwkit-")).resolve()
        self._home.chmod(0o711)
        self._given = self._home / "given"
        self._given.mkdir()
        _write(self._given, given)
        compileall.compile_dir(self._given, quiet=2)
        for path in [self._given, *self._given.rglob("*")]:
            path.chmod(0o755)
        self._data = {name.partition("/")[0] for name in given if not name.endswith(".py")}
        stems = (name[:-3].removesuffix("/__init__") for name in given if name.endswith(".py"))
        self._modules = [stem.replace("/", ".") for stem in stems]
        # An installed hwkit carries the starter course, solutions and all.
        packages = [Path(hwkit.__file__).parent, *(Path(f, "hwkit") for f in library_folders())]
        starters = [package / "starter" for package in packages]
        self._secrets = [path.resolve() for path in [*secrets, *starters] if path.exists()]
        self._isolate = isolate
        self._launchers: dict[_Place, ForkServer | Spawner] = {}
        self._launcher(_Place())

    def prove(self) -> None:
        """Refuse to go on unless a canary is confined."""
        try:
            method = self._launcher(_Place()).method()
        except OSError as error:
            raise HwkitError(f"Submissions cannot be confined: {error}. {_WAYS_FORWARD}") from None
        if not self._isolate:
            return
        bait = self._home / "bait"
        bait.touch(0o600)
        open_anyway = [self._home, *(Path(folder).resolve() for folder in library_folders())]
        files = [str(file) for path in self._secrets if (file := _some_file(path, open_anyway))]
        # A throw-away user can open whatever anyone can, so each folder must be closed as a whole.
        folders = [str(path) for path in self._secrets if method == "user" and path.is_dir()]
        with self._process(_Place(), {}) as process:
            process.request("canary", str(bait), files, folders)
            outcome = Outcome.from_line(process.reply())
        if breaches := outcome.problem or outcome.value:
            remedy = "Without Landlock, close those with chmod 700. " * (method == "user")
            raise HwkitError(
                f"The sandbox failed its self-test. A submission could: {breaches}. "
                f"{remedy}{_WAYS_FORWARD}"
            )

    @contextmanager
    def open(
        self, notebook: Notebook, steps: list[Step], pool: int, lane: str
    ) -> Iterator[Process]:
        """A fresh process that has run these steps. Each lane has room for one at a time."""
        place = _Place(pool, lane)
        folders = sorted({"", *(path.rpartition("/")[0] for path in notebook.modules)})
        path = [str(self._given), *(str(self._launcher(place).scratch / f) for f in folders)]
        functions, imports = list(notebook.release.functions), sorted(notebook.imported(steps))
        while True:
            with self._process(place, notebook.modules) as process:
                process.queue("open", functions, path, self._modules, imports)
                if load(process, notebook, steps):
                    yield process
                    return

    def close(self) -> None:
        for launcher in self._launchers.values():
            launcher.close()
        _remove(self._home)

    def _launcher(self, place: _Place) -> ForkServer | Spawner:
        if place not in self._launchers:
            scratch = self._home / f"{place.lane}{place.pool}"
            scratch.mkdir(exist_ok=True)
            scratch.chmod(0o755)
            settings = {
                "pool": place.pool,
                "scratch": str(scratch),
                "limits": asdict(self._limits),
                "isolate": self._isolate,
                "readable": [*library_folders(), str(self._given)],
                "secrets": [str(path) for path in self._secrets],
            }
            kind = ForkServer if sys.platform == "linux" else Spawner
            self._launchers[place] = kind(scratch, settings)
        return self._launchers[place]

    @contextmanager
    def _process(self, place: _Place, modules: dict[str, str]) -> Iterator[Process]:
        scratch = self._launcher(place).scratch
        with ExitStack() as stack:
            stack.callback(lambda: _remove(*scratch.iterdir()))  # the next student gets this folder
            _write(scratch, {path: text.encode() for path, text in modules.items()})
            for name in self._data:
                if not (scratch / name).exists():
                    provide = os.symlink if os.name == "posix" else shutil.copy
                    provide(self._given / name, scratch / name)
            ours, theirs = socket.socketpair()
            stack.enter_context(ours)
            with theirs:
                try:
                    pid = self._launcher(place).start(theirs)
                except OSError:  # the server was killed
                    self._launchers.pop(place).close()
                    pid = self._launcher(place).start(theirs)
            life = stack.enter_context(ExitStack())
            life.callback(self._launcher(place).stop)
            yield Process(ours, pid, life.close, scratch, self._limits)


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        path = (folder / name).resolve()
        if path.is_relative_to(folder):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _some_file(path: Path, outside: list[Path]) -> Path | None:
    files = (found.resolve() for found in chain([path], path.rglob("*")) if found.is_file())
    return next((file for file in files if not any(map(file.is_relative_to, outside))), None)


def _remove(*paths: Path) -> None:
    for path in paths:
        if path.is_symlink() or not path.is_dir():
            path.unlink()
        elif os.name == "posix":  # rmtree gives up on folders nested as deep as a student can
            subprocess.run(["/bin/rm", "-rf", "--", path], check=True)
        else:
            shutil.rmtree(path)
