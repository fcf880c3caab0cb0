"""Putting another function in the place of one of the student's."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from types import CodeType, FunctionType
from typing import Any

Function = Callable[..., Any]
# Gets the arguments that the contract names, any others that were passed, and a way to make the
# same call to the function that was replaced.
StandIn = Callable[[dict[str, Any], list[Any], Callable[[], Any]], Any]


@contextmanager
def standing_in(
    namespace: dict[str, Any], name: str, parameters: Sequence[str], stand_in: StandIn
) -> Iterator[None]:
    """Send every call of `name` to the stand-in, also by an alias or a default argument."""
    held = namespace.get(name)
    target = inspect.unwrap(held) if callable(held) else None
    original = _copy(target) if isinstance(target, FunctionType) else held
    sort = _sorter(original, parameters)

    def replacement(*args: Any, **kwargs: Any) -> Any:
        return stand_in(*sort(args, kwargs), lambda: original(*args, **kwargs))  # type: ignore[misc]

    if isinstance(target, FunctionType):
        # Aliases hold the function object, so it is the object's insides that must change.
        saved = target.__code__, target.__kwdefaults__
        target.__code__ = _trampoline(len(target.__code__.co_freevars))
        target.__kwdefaults__ = {"_replacement": replacement}
    namespace[name] = replacement
    try:
        yield
    finally:
        if isinstance(target, FunctionType):
            target.__code__, target.__kwdefaults__ = saved
        if held is None:
            del namespace[name]
        else:
            namespace[name] = held


def defaults_of(function: Any) -> dict[str, Any]:
    """Each of a function's parameters, with its default."""
    with suppress(TypeError, ValueError):
        return {name: held.default for name, held in inspect.signature(function).parameters.items()}
    return {}


def _copy(function: FunctionType) -> FunctionType:
    twin = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    twin.__kwdefaults__ = function.__kwdefaults__
    return twin


@cache
def _trampoline(free_variables: int) -> CodeType:
    """Code that forwards a call. Python insists that it close over as much as what it replaces."""
    names = "".join(f"v{i}, " for i in range(free_variables))
    source = f"""
def outer({names}):
    def trampoline(*args, _replacement, **kwargs):
        ({names})
        return _replacement(*args, **kwargs)
    return trampoline.__code__
"""
    scope: dict[str, Any] = {}
    exec(compile(source, "<stand-in>", "exec"), scope)
    code: CodeType = scope["outer"](*range(free_variables))
    return code


def _sorter(
    original: Any, parameters: Sequence[str]
) -> Callable[[tuple[Any, ...], dict[str, Any]], tuple[dict[str, Any], list[Any]]]:
    """Sorts a call's arguments into the contract's and the student's own additions.

    Students may rename required parameters and add optional ones, so keywords are read by their
    signature as well as by the contract's.
    """
    own_defaults = cache(lambda: defaults_of(original))

    def sort(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[dict[str, Any], list[Any]]:
        named = dict(zip(parameters, args, strict=False))
        if not kwargs and len(args) <= len(parameters):
            return named, []
        own = own_defaults()
        renamed = dict(zip(own, parameters, strict=False)) | {p: p for p in parameters}
        surplus = dict(list(zip(own, args, strict=False))[len(parameters) :])
        extras = []
        for key, value in (surplus | kwargs).items():
            if key in renamed:
                named[renamed[key]] = value
            elif repr(value) != repr(own.get(key, inspect.Parameter.empty)):
                extras.append(value)
        return named, extras

    return sort
