"""Read cells from a notebook's JSON, trusting no id, tag, metadata or type."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from hwkit.intake import limits
from hwkit.intake.files import decode, storable
from hwkit.intake.limits import UnreadableError
from hwkit.records import Cell, Output

_FIGURES = ("image/png", "image/jpeg")
_PASTED = (*_FIGURES, "image/gif", "image/webp")
_DATA_URI = re.compile(rf"data:({'|'.join(_PASTED)});base64,([A-Za-z0-9+/=]+)")
_BASE64 = re.compile(r"[A-Za-z0-9+/]+={0,2}")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


@dataclass
class _Room:
    """How much more stored output a notebook may keep."""

    text: int = limits.OUTPUT_CHARACTERS
    figures: int = limits.FIGURE_BYTES


def parse_notebook(data: bytes) -> tuple[Cell, ...]:
    if len(data) > limits.JSON_ITEMS:
        limits.require(sum(map(data.count, b",[{")), limits.JSON_ITEMS, "JSON items")
    text = decode(data)
    if not text or text.isspace():
        raise UnreadableError("is empty")
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        damaged = text[:1000].lstrip().startswith("{")
        raise UnreadableError(
            "is cut short or damaged" if damaged else "is not a notebook"
        ) from error
    records = _mapping(document).get("cells")
    if not isinstance(records, list):
        raise UnreadableError("is not a notebook")
    limits.require(len(records), limits.CELLS, "cells")
    room = _Room()
    return within_limits(tuple(_cell(_mapping(record), room) for record in records))


def within_limits(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    code = sum(len(cell.source) for cell in cells if cell.kind == "code")
    prose = sum(len(cell.source) for cell in cells) - code
    pasted = sum(len(image.content) for cell in cells for image in cell.attachments.values())
    limits.require(len(cells), limits.CELLS, "cells")
    limits.require(code, limits.CODE_CHARACTERS, "characters of code")
    limits.require(prose, limits.PROSE_CHARACTERS, "characters of text")
    limits.require(
        sum(len(cell.attachments) for cell in cells), limits.PASTED_IMAGES, "pasted images"
    )
    limits.require(pasted, limits.PASTED_BYTES, "bytes of pasted images")
    return cells


def _cell(record: dict[str, Any], room: _Room) -> Cell:
    kind, source = (
        _text(record.get("cell_type")).strip().lower(),
        storable(_text(record.get("source"))),
    )
    if kind == "code":
        outputs = record.get("outputs")
        return Cell(
            "code", source, tuple(_outputs(outputs if isinstance(outputs, list) else [], room))
        )
    attachments = {
        storable(name): image
        for name, bundle in _mapping(record.get("attachments")).items()
        if (image := _image(_mapping(bundle), _PASTED))
    }
    return with_images_attached(
        Cell("markdown" if kind == "markdown" else "raw", source, (), attachments)
    )


def with_images_attached(cell: Cell) -> Cell:
    """Colab pastes an image into the text. This attaches it, as Jupyter would."""
    if "data:" not in cell.source:
        return cell
    attachments = dict(cell.attachments)

    def attach(match: re.Match[str]) -> str:
        name = f"pasted-{len(attachments) + 1}"
        attachments[name] = Output(match[1], match[2])
        return f"attachment:{name}"

    return Cell(cell.kind, _DATA_URI.sub(attach, cell.source), (), attachments)


def _outputs(records: list[Any], room: _Room) -> Iterator[Output]:
    left = limits.CELL_OUTPUT_CHARACTERS
    for record in map(_mapping, records):
        bundle = _mapping(record.get("data"))
        if figure := _image(bundle, _FIGURES):
            if len(figure.content) <= room.figures:
                room.figures -= len(figure.content)
                yield figure
        elif (most := min(left, room.text)) > 0:
            text = _text(record.get("text") or bundle.get("text/plain"))
            if "ename" in record:
                text = f"{_text(record['ename'])}: {_text(record.get('evalue'))}"
            if text:
                shown = _COLOUR.sub("", storable(text[:most]))
                yield Output("text/plain", shown + "\n[clipped]" * (len(text) > most))
                left -= len(text)
                room.text -= min(len(text), most)


def _image(bundle: dict[str, Any], mimes: tuple[str, ...]) -> Output | None:
    for mime in mimes:
        if mime in bundle and _BASE64.fullmatch(content := "".join(_text(bundle[mime]).split())):
            return Output(mime, content)
    return None


def _text(value: object) -> str:
    if isinstance(value, list):
        return "".join([line for line in value if isinstance(line, str)])
    return value if isinstance(value, str) else ""


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
