"""Noticing, from inside, what an answer has changed beyond its own namespace."""

import os
import sys
import threading
from typing import Any

import numpy as np

_RESEEDED = "random"  # we change this one ourselves


def observe(modules: list[str]) -> list[Any]:
    """Differs once any of these modules' names is rebound, or the process is otherwise changed."""
    loaded = [sys.modules.get(name) for name in ["builtins", *modules] if name != _RESEEDED]
    return [
        [list(map(id, vars(module).values())) for module in loaded if module],
        np.geterr(),
        sys.getrecursionlimit(),
        threading.active_count(),
        os.listdir(),  # noqa: PTH208
    ]
