"""How a run of the judge differs from another."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    isolate: bool = True
    run_all: bool = False
    secrets: tuple[Path, ...] = ()  # besides the course's own: the submissions and their grades
    # Off where students see public feedback early: a used process has seen hidden inputs.
    reuse_processes: bool = True
    shrink: bool = True  # whether to search for a smaller example of an unknown mistake
