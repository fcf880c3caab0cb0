"""From an `Assignment` and a `Submission` to a `Result`, never in the submission's process."""

from hwkit.judge.judge import Judge
from hwkit.judge.pool import Task, grade_all
from hwkit.judge.settings import Settings

__all__ = ["Judge", "Settings", "Task", "grade_all"]
