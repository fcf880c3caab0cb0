"""A submission's code, and the part of it that each graded name depends on.

Students are asked to experiment, and their cells can run for minutes. So a question runs only the
statements that may bind or change something that its name reaches. When in doubt, one is kept.
"""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from hwkit.calling.messages import Problem
from hwkit.calling.stubs import is_stub
from hwkit.records import Cell
from hwkit.source.names import FILES, last_word
from hwkit.source.statements import Statement, Unreadable, parse_cell

_DYNAMIC = {"globals", "vars", "exec", "eval", "__main__"}  # these can reach any name
_EVERYONES_SETTINGS = {f"<{package}>" for package in ("sys", "os", "builtins", "warnings")}
_GENERATORS = {"default_rng", "RandomState", "Random"}
_MOST_TRACED = 1500
_CACHES = {"cache", "lru_cache"}


class Step(NamedTuple):
    statement: Statement
    cell: int  # counted from 1. 0 for an import that the release promises
    demonstration: bool  # in a released cell, unchanged, that no answer has to rely on


@dataclass(frozen=True)
class Release:
    """What the sandbox knows of the notebook that was handed out."""

    functions: tuple[str, ...]
    variables: tuple[str, ...]
    imports: str
    demonstrations: frozenset[str]  # each without its white space
    modules: dict[str, str]

    @property
    def graded(self) -> set[str]:
        return {*self.functions, *self.variables}


@lru_cache(maxsize=512)
def squeezed(source: str) -> str:
    return "".join(source.split())


class Notebook:
    def __init__(self, cells: Sequence[Cell], modules: dict[str, str], release: Release) -> None:
        self.release = release
        self.modules = dict(modules)
        self.steps = [Step(s, 0, False) for s in parse_cell(release.imports).statements]
        self.stubs: set[str] = set()
        self.unreadable: list[tuple[int, Unreadable]] = []
        self.failed: dict[Step, Problem] = {}  # filled in as steps are run
        self.seconds = 0.0  # that running steps has taken
        self.cut_short = False  # whether some were left out for that
        self._needs: dict[str, set[Step]] = {}
        graded = release.graded
        for number, cell in enumerate(cells, 1):
            if cell.kind != "code":
                continue
            parsed = parse_cell(cell.source)
            shown = squeezed(cell.source) in release.demonstrations
            for line, text in parsed.files.items():
                if file := re.fullmatch(r"(-a\s+|--append\s+)?(\w{1,100}\.py)", line, re.ASCII):
                    self.modules[file[2]] = (
                        self.modules.get(file[2], "") * bool(file[1]) + f"{text}\n"
                    )
            self.unreadable += [(number, stretch) for stretch in parsed.unreadable]
            for statement in parsed.statements:
                if statement.names.binds & graded and is_stub(statement.node):
                    self.stubs |= statement.names.binds
                else:
                    self.steps.append(Step(statement, number, shown))

        bound: defaultdict[str, list[Step]] = defaultdict(list)
        for step in self.steps:
            for name in step.statement.names.binds:
                bound[name].append(step)
        self._bound = dict(bound)

    def binders(self, name: str) -> list[Step]:
        """A demonstration may supply a name, but never takes one from the student."""
        steps = self._bound.get(name, [])
        return [step for step in steps if not step.demonstration] or steps

    def may_define(self, name: str) -> bool:
        return any(
            name in names.binds | names.assigns or "*" in names.binds or names.reads & _DYNAMIC
            for names in (step.statement.names for step in self.steps if not step.demonstration)
        )

    def needed_by(self, *names: str) -> list[Step]:
        """The steps to run for some graded names, in the notebook's order."""
        for name in set(names) - self._needs.keys():
            self._needs[name] = self._trace(name)
        kept = {step for name in names for step in self._needs[name]}
        return [step for step in self.steps if step in kept]

    def leaving_traces(self, steps: list[Step]) -> set[Step]:
        """Those that may change more than the notebook's own names: a library, or a file."""
        return {
            step
            for step in steps
            if self._settings((names := step.statement.names).configures)
            or not names.reads.isdisjoint((FILES, *_DYNAMIC))
        }

    def _trace(self, name: str) -> set[Step]:
        needed = {"*", *_EVERYONES_SETTINGS}
        kept: set[Step] = set()
        pending, has_all = [name, "*"], False
        while pending:
            fresh = [step for wanted in pending for step in self.binders(wanted)]
            needed.update(pending, self._settings(pending))
            if (needed & _DYNAMIC or self._changes is None) and not has_all:
                has_all = True
                fresh += [step for step in self.steps if not step.demonstration]
            fresh += [
                step for step, at_risk in self._changes or () if at_risk & (needed | _DYNAMIC)
            ]
            fresh = [step for step in fresh if step not in kept]
            kept.update(fresh)
            pending = list({n for step in fresh for n in step.statement.names.reads} - needed)
        return kept

    def without_reuse(self, name: str, steps: list[Step]) -> list[Step]:
        """The steps, less those below the answer that put one of its names to another use.

        After `sum = 0` or `for kernel in ...`, the answer is no less right than it was.
        """
        own = [step for step in self.binders(name) if step.statement.is_definition]
        if not own or own[-1] not in steps:
            return steps
        above = steps[: steps.index(own[-1]) + 1]
        taken = {n for step in above for n in step.statement.names.binds} | {"*", *vars(builtins)}
        return above + [
            step
            for step in steps[len(above) :]
            if not step.statement.names.binds & taken or _is_redefinition(step.statement, name)
        ]

    def reachable(self, steps: list[Step]) -> set[str]:
        """The graded functions that these steps might call."""
        reads = {name for step in steps for name in step.statement.names.reads}
        functions = set(self.release.functions)
        # One of the student's own modules may hold several of them.
        return functions if reads & _DYNAMIC or self.modules else functions & reads

    def everything(self) -> list[Step]:
        """Every step, but for a demonstration's rebinding of a name that an answer relies on."""
        needed = set(self.needed_by(*self.release.graded))
        relied_on = {n for s in needed if not s.demonstration for n in s.statement.names.binds}
        return [
            step
            for step in self.steps
            if step in needed or not (step.demonstration and step.statement.names.binds & relied_on)
        ]

    def definition(self, name: str) -> list[Step]:
        """What a person would call the answer: its last definition, and the helpers it uses."""
        kept: set[Step] = set()
        seen, pending = self.release.graded, [name]
        while pending:
            steps = self.binders(pending.pop())
            for step in ([s for s in steps if s.statement.is_definition] or steps)[-1:]:
                kept.add(step)
                pending += step.statement.names.reads - seen
                seen |= step.statement.names.reads
        return [step for step in self.steps if step in kept]

    def imported(self, steps: Iterable[Step]) -> set[str]:
        """The packages and subpackages that these steps import, also through local modules."""
        sources = {
            path.rpartition("/")[2].removesuffix(".py"): text
            for path, text in (self.modules | self.release.modules).items()
        }
        found: set[str] = set()
        pending = [step.statement for step in steps]
        while pending:
            for dotted in pending.pop().names.imports.values():
                parts = dotted.split(".")
                if parts[0] in sources and parts[0] not in found:
                    pending += parse_cell(sources[parts[0]]).statements
                found |= {parts[0], ".".join(parts[:2])}
        return found

    def _settings(self, names: Iterable[str]) -> set[str]:
        """A made-up name for the state of each library that one of these names comes from."""
        return {f"<{self._libraries[name]}>" for name in names if name in self._libraries}

    @cached_property
    def _libraries(self) -> dict[str, str]:
        own = {path.rpartition("/")[2].removesuffix(".py") for path in self.modules}
        own |= {path.partition("/")[0] for path in self.modules} | {"__main__"}
        return {
            name: package
            for step in self.steps
            for name, dotted in step.statement.names.imports.items()
            if (package := dotted.partition(".")[0]) not in own
        }

    @cached_property
    def _changes(self) -> list[tuple[Step, set[str]]] | None:
        """Each of the student's steps that does something, with all that it might change."""
        steps = [step for step in self.steps if not step.demonstration]
        acting = [step for step in steps if not _binds_for_good(step.statement)]
        if not acting:
            return []
        if len(acting) > _MOST_TRACED:
            return None  # tracing is quadratic, and keeping them all is never wrong
        mutable = self._mutable()
        exposes = {
            step: step.statement.names.exposes | self._settings(step.statement.names.configures)
            for step in self.steps
        }
        # Through a name one can reach whatever was used to make it, or was put into it.
        leads_to: defaultdict[str, set[str]] = defaultdict(set)
        for step in self.steps:
            for name in step.statement.names.binds:
                leads_to[name] |= exposes[step]
        for step in acting:
            for name in exposes[step] & mutable:
                leads_to[name] |= exposes[step]

        changes = []
        for step in acting:
            touched, pending = set(), set(exposes[step])
            while pending:
                touched |= pending
                pending = {
                    onward for name in pending for onward in leads_to.get(name, ())
                } - touched
            settings = {name for name in touched if name.startswith("<")}
            changes.append((step, touched & (mutable | _DYNAMIC) | settings))
        return changes

    def _mutable(self) -> set[str]:
        mutable = {FILES}
        for step in self.steps:
            names = step.statement.names
            mutable |= names.assigns
            if not _binds_for_good(step.statement):
                mutable |= names.binds - set(self.release.functions)
            # A function is an object too: `kernel.degree = 2`.
            mutable |= {
                name
                for name in names.pokes
                if name in self.release.functions
                or any(binder.statement.is_definition for binder in self.binders(name))
            }
        imported = {n for s in self.steps for n in s.statement.names.imports}
        return (mutable | imported) - self._libraries.keys()


@lru_cache(maxsize=4096)
def _binds_for_good(statement: Statement) -> bool:
    """Whether what a statement binds has no state, or none that a mark could depend on."""
    match statement.node:
        case ast.FunctionDef(args=args, decorator_list=decorators):
            defaults = [*args.defaults, *filter(None, args.kw_defaults)]
            cached = all(last_word(decorator) in _CACHES for decorator in decorators)
            return cached and all(isinstance(d, ast.Name) or _is_constant(d) for d in defaults)
        case ast.Assign(targets=[ast.Name()], value=value):
            generator = isinstance(value, ast.Call) and last_word(value) in _GENERATORS
            return generator or _is_constant(value)
    return statement.is_import


def _is_redefinition(statement: Statement, answer: str) -> bool:
    """Whether a statement means to replace a function, rather than to borrow its name."""
    match statement.node:
        case ast.Assign(value=ast.Lambda()):
            return True
        case ast.Assign(value=value) if answer in statement.names.binds:
            return not (isinstance(value, ast.Call) and last_word(value)[:1].isupper())  # a model
    return statement.is_definition or (statement.is_import and answer in statement.names.binds)


def _is_constant(node: ast.expr) -> bool:
    plain = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.operator, ast.unaryop, ast.Load)
    return all(isinstance(part, plain) for part in ast.walk(node))
