"""Find the written answers in a notebook by what was released around them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from hwkit.records import ANSWER_PLACEHOLDER, Cell, Outline, Output

_BEGIN = re.compile(r"<!-- ?BEGIN QUESTION ?-->")
_END = re.compile(r"<!-- ?END QUESTION ?-->")
_BOUNDARY = re.compile(f"(?={_BEGIN.pattern}|{_END.pattern})")
_HEADING = re.compile(r"Question: *([\w.-]*\w)")
_DEFINED = re.compile(r"\bdef +(\w+)")
_PLACEHOLDER_WORDS = ANSWER_PLACEHOLDER.strip("_")
_PLACEHOLDER = re.compile(rf"([_*]?){re.escape(_PLACEHOLDER_WORDS)}\1")
_DISTINCTIVE = 20  # a line this long is not written twice by chance
_MOST_MARKERS = 20  # in one cell
_LONGEST_KEPT = 20_000
_STRAY_WORDS = 12  # shorter notes are names, headings and reminders


@dataclass(frozen=True)
class Answers:
    found: dict[str, Cell]
    concerns: tuple[str, ...]


@dataclass(frozen=True)
class _Piece:
    """A cell, or the part of one between markers: merging cells, as Colab does, loses nothing."""

    number: int
    cell: Cell
    lines: frozenset[str]  # those by which it can be recognised

    @property
    def ends(self) -> bool:
        return bool(_END.match(self.cell.source))


def find_answers(cells: tuple[Cell, ...], outline: Outline) -> Answers:
    if not outline.written:
        return Answers({}, ())
    release = _release(
        tuple((cell.kind, cell.source) for cell in outline.cells),
        frozenset(question.id for question in outline.written),
        frozenset(outline.points),
    )
    pieces, prompts = list(_pieces(cells)), release.prompts
    origins = list(map(release.origin, pieces))

    found, used = {}, set()
    for name, prompt in prompts.items():
        parts: dict[str, Cell] = {}
        for index in _region(pieces, origins, prompt, set(prompts.values())):
            piece, source = pieces[index], origins[index]
            released = "" if source is None else release.pieces[source].cell.source
            # Code under a prompt may be a demonstration that the student copied and changed.
            changed = piece.cell.kind == "code" and piece.cell.source != released
            part = _own(piece.cell, "" if changed else released)
            used.add(index)
            if part:
                parts.setdefault(repr((part.source, part.attachments)), part)  # once, if duplicated
        if parts:
            found[name] = _joined(list(parts.values()))

    missing = [name for name in prompts if name not in found]
    stray = [
        piece.number
        for index, piece in enumerate(pieces)
        if missing and index not in used and origins[index] is None and _may_answer(piece, missing)
    ]
    if not stray:
        return Answers(found, ())
    where = f"cell {stray[0]} holds text that may be one"
    return Answers(found, (f"no answer was found under {', '.join(missing)}, but {where}",))


def _pieces(cells: tuple[Cell, ...]) -> Iterator[_Piece]:
    for number, cell in enumerate(cells, 1):
        # A class repeats the released cells, so short ones are split only once.
        split = _split if len(cell.source) < _LONGEST_KEPT else _split.__wrapped__
        for text, known in split(cell.source):
            images = cell.attachments and {
                name: image
                for name, image in cell.attachments.items()
                if name in text or quote(name) in text
            }
            yield _Piece(number, Cell(cell.kind, text, cell.outputs, images), known)


@lru_cache(maxsize=512)
def _split(source: str) -> list[tuple[str, frozenset[str]]]:
    parts = []
    for text in _BOUNDARY.split(source, _MOST_MARKERS) if "<!--" in source else [source]:
        if text.strip():
            lines = (line.strip() for line in _unmarked(text).split("\n"))
            long = frozenset(line for line in lines if len(line) >= _DISTINCTIVE)
            # A cell with no long line, such as a heading or a check, is known by all its text.
            known = long or frozenset(filter(None, [_unmarked(text).strip()]))
            parts.append((text.strip("\n"), known))
    return parts


def _unmarked(text: str) -> str:
    text = _END.sub("", _BEGIN.sub("", text))
    return _PLACEHOLDER.sub("", text) if _PLACEHOLDER_WORDS in text else text


def _heading(piece: _Piece) -> str | None:
    match = _HEADING.search(piece.cell.source)
    return match[1] if match else None


class _Release:
    """The notebook as it was handed out."""

    def __init__(
        self, cells: tuple[tuple[Any, str], ...], written: frozenset[str], graded: frozenset[str]
    ) -> None:
        self._graded = graded
        self.pieces = list(_pieces(tuple(Cell(*cell) for cell in cells)))
        headings = enumerate(map(_heading, self.pieces))
        self.prompts = {name: index for index, name in headings if name and name in written}
        signs = [(s, index) for index, piece in enumerate(self.pieces) for s in self._signs(piece)]
        counts = Counter(sign for sign, _ in signs)
        self._origins = {sign: index for sign, index in signs if counts[sign] == 1}
        self._untouched = {(p.cell.kind, p.cell.source): self._trace(p) for p in self.pieces}

    def origin(self, piece: _Piece) -> int | None:
        """Which piece of the release this one was, if any."""
        key = piece.cell.kind, piece.cell.source
        return self._untouched[key] if key in self._untouched else self._trace(piece)

    def _trace(self, piece: _Piece) -> int | None:
        if (name := _heading(piece)) in self.prompts:
            return self.prompts[name]
        votes = Counter(self._origins[s] for s in self._signs(piece) if s in self._origins)
        return min(votes, key=lambda index: (-votes[index], index), default=None)

    def _signs(self, piece: _Piece) -> set[str]:
        # A solution is known by its name, however little of the stub is left.
        defined = _DEFINED.findall(piece.cell.source) if piece.cell.kind == "code" else []
        return {*piece.lines, *(f"def {name}" for name in defined if name in self._graded)}


_release = lru_cache(maxsize=4)(_Release)


def _region(
    pieces: list[_Piece], origins: list[int | None], prompt: int, prompts: set[int]
) -> Iterator[int]:
    """The pieces that lie under a prompt, wherever it appears, and the prompt itself."""
    starts = [index for index, source in enumerate(origins) if source == prompt]
    prompted = bool(starts)
    if not prompted:
        # The prompt was deleted or typed over: its place is after what came before it.
        before = [(s, i) for i, s in enumerate(origins) if s is not None and s < prompt]
        if not before:
            return
        previous, index = max(before)
        ends = [i for i in range(index + 1, len(pieces)) if pieces[i].ends]
        starts = [(ends[0] if previous in prompts and ends else index) + 1]
    for start in starts:
        stop = next(
            (i for i in range(start + 1, len(pieces)) if origins[i] in prompts), len(pieces)
        )
        if start == len(pieces) or origins[start] in prompts - {prompt}:
            continue
        # Up to the end marker, all is answer. The marker is invisible, so new cells after it count.
        end = next((i for i in range(start, stop) if pieces[i].ends), start)
        for index in range(start, stop):
            piece, source = pieces[index], origins[index]
            if index >= end and source not in (None, prompt):
                if piece.cell.kind != "code":
                    yield index
                break
            if index > end and _BEGIN.match(piece.cell.source):
                break
            if prompted or piece.cell.kind != "code":
                yield index


def _own(cell: Cell, released: str) -> Cell | None:
    """What the student added to a cell, if anything."""
    if cell.source == released:
        return None
    remaining = Counter(filter(None, map(str.strip, _unmarked(released).split("\n"))))
    flowing = " ".join(released.split())
    kept = []
    for line in _unmarked(cell.source).split("\n"):
        text = line.strip()
        if remaining[text] > 0:
            remaining[text] -= 1
        elif len(text) < _DISTINCTIVE or text not in flowing:  # else only wrapped anew
            begun = (old for old in +remaining if len(old) >= _DISTINCTIVE and text.startswith(old))
            old = next(begun, "")
            kept.append(text.removeprefix(old).lstrip() if old else line)
    source = "\n".join(kept).strip("\n").rstrip()
    return replace(cell, source=source) if source.strip("_* \n") else None


def _joined(parts: list[Cell]) -> Cell:
    """One Markdown cell that shows them all. Jupyter calls every pasted image `image.png`."""
    texts = []
    outputs: list[Output] = []
    attachments: dict[str, Output] = {}
    for number, part in enumerate(parts, 1):
        text = part.source
        if part.kind == "code":
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            text = f"{fence}python\n{text}\n{fence}"
            outputs += part.outputs
        for name, image in part.attachments.items():
            if attachments.get(name, image) != image:
                for spelling in {name, quote(name)}:
                    text = text.replace(f"attachment:{spelling}", f"attachment:{number}-{spelling}")
                name = f"{number}-{name}"
            attachments[name] = image
        texts.append(text)
    return Cell("markdown", "\n\n".join(texts), tuple(outputs), attachments)


def _may_answer(piece: _Piece, questions: list[str]) -> bool:
    text = re.sub(r"<[^<>]*>", "", _unmarked(piece.cell.source))  # Colab's badge is all tags
    return piece.cell.kind != "code" and (
        len(text.split()) >= _STRAY_WORDS
        or "attachment:" in piece.cell.source
        or any(re.search(rf"\b{re.escape(name)}\b", text) for name in questions)
    )
