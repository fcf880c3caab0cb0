"""Bring grades.csv, the feedback pages and the class report up to date with the gradebook."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from filelock import FileLock

from hwkit.errors import HwkitError
from hwkit.files import DRAFT_SUFFIX, write_atomically
from hwkit.gradebook import Grade, Gradebook, grades_csv
from hwkit.reports.feedback import feedback_page
from hwkit.reports.pages import is_stamped, stamp
from hwkit.reports.report import class_report

PAUSE, LONGEST_PAUSE = 0.2, 5.0  # seconds between looks for changes


def publish(book: Gradebook) -> None:
    """Write what is missing or out of date in the gradebook's folder."""
    with _turn(book):
        _publish(book)


def publish_feedback(book: Gradebook, students: Iterable[str]) -> None:
    """Write these students' pages alone, so that less is left for the end of a run."""
    with _turn(book):
        _write_feedback(book, [book.grade(student) for student in students])


@contextmanager
def _turn(book: Gradebook) -> Iterator[None]:
    try:
        # Grading and review may both publish. Taking turns, the last to write has read the latest.
        with FileLock(book.folder / ".publish.lock"):
            yield
    except OSError as error:
        raise HwkitError(
            f"{book.folder} could not be brought up to date: {error}. The gradebook is safe. "
            "Check that you may write there and that the disk has room, then try again."
        ) from error


def _publish(book: Gradebook) -> None:
    feedback, report = book.folder / "feedback", book.folder / "report.html"
    for folder in (book.folder, feedback):
        for draft in folder.glob(f".*{DRAFT_SUFFIX}"):  # left by a run that was killed
            draft.unlink(missing_ok=True)

    grades = list(book.grades())
    write_atomically(book.folder / "grades.csv", grades_csv(book.outline, grades))
    first_line = stamp(book.outline, _write_feedback(book, grades))
    if not is_stamped(report, first_line):
        write_atomically(report, first_line + class_report(book, grades))


def _write_feedback(book: Gradebook, grades: list[Grade]) -> list[str]:
    """Returns each page's stamp."""
    homework = stamp(book.outline)
    stamps = [stamp(homework, grade) for grade in grades]
    for grade, first_line in zip(grades, stamps, strict=True):
        if not is_stamped(page := book.folder / "feedback" / grade.page, first_line):
            write_atomically(page, feedback_page(book, grade, first_line))
    return stamps


class Publisher:
    """Publishes in the background after each change, so that marking never waits for it."""

    def __init__(self, folder: Path) -> None:
        self.problem = ""  # why the last try failed
        self._folder = folder
        self._changed = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self.note_change()  # an earlier session may have been killed before it published
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        self._catch_up()

    def note_change(self) -> None:
        self._changed.set()

    def _run(self) -> None:
        pause = PAUSE
        while not self._stopping.wait(pause):
            began = time.monotonic()
            try:
                self._catch_up()
                self.problem = ""
            except HwkitError as error:
                self.problem = str(error)
                self.note_change()
            # In a large class, leave most of the time to the person who is marking.
            pause = min(max(PAUSE, 4 * (time.monotonic() - began)), LONGEST_PAUSE)

    def _catch_up(self) -> None:
        if self._changed.is_set():
            self._changed.clear()
            with Gradebook.open(self._folder) as book:
                publish(book)
