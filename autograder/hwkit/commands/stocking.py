"""Loading a homework for any command that runs its checks."""

from hwkit.commands.terminal import say
from hwkit.course import Assignment, Course
from hwkit.judge import Settings
from hwkit.release.restock import restock


def stocked(course: Course, homework: str, settings: Settings) -> Assignment:
    assignment = Assignment(course, homework)
    if redrawn := restock(assignment, settings):
        say(
            f"{homework}: updated examples.json for {', '.join(redrawn)}. Commit it with the suite."
        )
    return assignment
