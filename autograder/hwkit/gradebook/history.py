"""Telling a resubmission from an older download graded again, where downloads carry no dates."""

History = list[list[str]]  # each attempt that has counted, in order: its digest, and its download

CAME_BACK = (
    "this work had been replaced by another attempt, and came back in a different download. "
    "If that one is later, grade its download again"
)


def is_outdated(history: History, digest: str, download: str) -> bool:
    """Whether this download offered this work before, and another has replaced it since."""
    return (
        [digest, download] in history
        and digest != history[-1][0]
        and download != history[-1][1]
        and not is_doubtful(history)
    )


def is_doubtful(history: History) -> bool:
    """Whether the current work could as well be a student's return to it as a copied download."""
    if len(history) < 2:
        return False
    *earlier, (digest, download) = history
    downloads = [where for work, where in earlier if work == digest]
    return bool(downloads) and download not in [*downloads, earlier[-1][1]]
