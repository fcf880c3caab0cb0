"""Splitting a cell into top-level statements, whatever its magics and syntax errors."""

import ast
import copy
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from textwrap import dedent

from hwkit.source.names import Names, names_in

_WRAPPING_MAGICS = {"time", "capture", "prun"}
_CONTINUES = re.compile(r"(else|elif|except|finally)\b|[\s#)\]}]|$")
_TIMED = re.compile(r"^([ \t]+|\w+ *= *)%time +", re.MULTILINE)  # within a block, or assigned
_LONGEST_STATEMENT = 40  # in lines that start at the margin, such as those of a long string
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    cell: str  # the whole cell's source, in which the node's line numbers count
    names: Names

    @property
    def line(self) -> int:
        decorators = getattr(self.node, "decorator_list", [])
        return min(node.lineno for node in [self.node, *decorators])

    @cached_property
    def text(self) -> str:
        return "\n".join(self.cell.split("\n")[self.line - 1 : self.node.end_lineno])

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    def as_import(self) -> str:
        """The import of this one name, where its line may list several."""
        return ast.unparse(self.node)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)


@dataclass(frozen=True)
class Unreadable:
    """A stretch of a cell that is not Python."""

    text: str
    line: int
    error: str


@dataclass(frozen=True)
class ParsedCell:
    statements: tuple[Statement, ...]
    unreadable: tuple[Unreadable, ...]
    files: dict[str, str]  # written by %%writefile


@lru_cache(maxsize=512)
def parse_cell(source: str) -> ParsedCell:
    source = re.sub(r"\r\n?", "\n", source)
    unreadable: list[Unreadable] = []
    files: dict[str, str] = {}
    statements = []
    with warnings.catch_warnings(action="ignore"):
        for node, text in _nodes(source, source, 0, unreadable, files):
            try:
                statements.append(Statement(node, text, names_in(node)))
            except RecursionError:
                unreadable.append(Unreadable("", node.lineno, "it is nested too deeply"))
    return ParsedCell(tuple(statements), tuple(unreadable), files)


def reached(statements: Iterable[Statement], roots: Iterable[Statement]) -> list[Statement]:
    """The roots, and each statement that binds a name they read, directly or not, in order."""
    statements, kept = list(statements), set(roots)
    while True:
        wanted = {name for statement in kept for name in statement.names.reads} | {"*"}
        more = {s for s in statements if s not in kept and s.names.binds & wanted}
        if not more:
            return [statement for statement in statements if statement in kept]
        kept |= more


def _nodes(
    text: str, cell: str, offset: int, unreadable: list[Unreadable], files: dict[str, str]
) -> Iterator[tuple[ast.stmt, str]]:
    """The statements of a text that starts `offset` lines into a cell, each with that cell."""
    for node in _parse(text, offset, unreadable):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:  # one at a time, so that a missing package costs only itself
                single = copy.copy(node)
                single.names = [alias]
                yield single, cell
            continue
        match _magic(node):
            case None:
                yield node, cell
            case ["writefile" | "file", name, body]:
                files[name.strip()] = body
            case [name, _, body] if name in _WRAPPING_MAGICS:
                # In a notebook downloaded as .py, the body is a string within one line.
                within = (cell, node.lineno) if body.strip() in cell else (body, 0)
                yield from _nodes(body, *within, unreadable, files)
            case ["pylab", _]:
                pylab = "from pylab import *; import numpy as np, matplotlib.pyplot as plt"
                yield from _nodes(pylab, cell, node.lineno - 1, unreadable, files)
            case ["time", body]:
                yield from _nodes(body, cell, node.lineno - 1, unreadable, files)
            case ["run", script] if module := re.search(r"(\w+)\.py\b", script):
                yield from _nodes(
                    f"from {module[1]} import *", cell, node.lineno - 1, unreadable, files
                )


def _magic(node: ast.stmt) -> list[str] | None:
    """The arguments of a statement that IPython wrote in place of a magic or a shell command."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython"))), args)):
            return [str(arg.value) for arg in args if isinstance(arg, ast.Constant)]
    return None


def _parse(text: str, offset: int, unreadable: list[Unreadable]) -> list[ast.stmt]:
    try:
        return _as_ipython(text, offset)
    except _UNPARSABLE:
        pass
    # Salvage what can be read, so that one slip does not cost the whole cell.
    lines = dedent(text).split("\n")
    starts = [0] + [
        i
        for i, line in enumerate(lines)
        if i and not _CONTINUES.match(line) and not lines[i - 1].startswith("@")
    ]
    starts.append(len(lines))
    nodes: list[ast.stmt] = []
    at = 0
    while at < len(starts) - 1:
        first, errors = starts[at], []
        for end in range(at + 1, min(at + _LONGEST_STATEMENT, len(starts))):
            try:
                nodes += _as_ipython("\n".join(lines[first : starts[end]]), offset + first)
            except _UNPARSABLE as error:
                errors.append(error)
                if re.search("never closed|unterminated triple|EOF", str(error)):
                    continue
            else:
                at, errors = end, []
            break
        if errors:
            line = offset + first + (getattr(errors[0], "lineno", None) or 1)
            message = getattr(errors[0], "msg", "it cannot be read")
            unreadable.append(Unreadable("\n".join(lines[first : starts[at + 1]]), line, message))
            at += 1
    return nodes


def _as_ipython(text: str, offset: int) -> list[ast.stmt]:
    try:
        tree = ast.parse(text)
    except SyntaxError as error:
        if not re.search(r"[%!?]|^[ \t]*(>>>|In \[)|\A\s", text, re.MULTILINE):
            raise
        from IPython.core.inputtransformer2 import TransformerManager

        # IPython drops blank lines at the top, and wants a cell magic on the very first line.
        preamble = re.match(r"([ \t]*(#.*)?\n)*", text)[0]  # type: ignore[index]
        try:
            python = TransformerManager().transform_cell(
                _TIMED.sub(r"\1", text.removeprefix(preamble))
            )
        except Exception:
            raise error from None
        tree = ast.parse(preamble + python)
    return ast.increment_lineno(tree, offset).body if offset else tree.body
