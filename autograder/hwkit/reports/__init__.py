"""The gradebook as people read it: feedback pages, the class report and the review page."""

from pathlib import Path

from hwkit.reports.feedback import feedback_page
from hwkit.reports.outputs import publish, publish_feedback

__all__ = ["feedback_page", "publish", "publish_feedback", "serve"]


def serve(folder: Path, *, port: int = 0, open_browser: bool = True) -> None:
    """Serve the review page until interrupted. Port 0 means any free one."""
    from hwkit.reports.server import run  # Flask is slow to import, and grading has no use for it

    run(folder, port, open_browser)
