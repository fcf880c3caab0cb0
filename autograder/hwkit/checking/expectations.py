"""Comparing a result with what it should be: its type, then its shape, then its values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hwkit.calling.messages import Outcome
from hwkit.calling.plain import table_size
from hwkit.checking.display import show
from hwkit.checking.failures import Failure, Stage
from hwkit.checking.functions import Function, Trial

# A share of the size of the terms summed. It leaves room for float32, and for any order of sums.
TOLERANCE = 1e-4
_NEAR = 0.01  # wrong, but plainly the right formula
_NUMBERS_KEPT = 12


def expect(function: Function, /, *args: Any, **kwargs: Any) -> "Expectation":
    """Call the student's function, or read their variable, to say what the result should be."""
    outcome = function.outcome(*args, **kwargs)
    return Expectation(outcome.value, outcome, function.trial)


def require(condition: Any, claim: str, **facts: Any) -> None:
    """Fail unless a property holds. `claim` says what is wrong; `facts` hold any numbers."""
    if not condition:
        shown = [(label.replace("_", " "), show(value)) for label, value in facts.items()]
        raise Failure(Stage.VALUES, claim, shown)


@dataclass(frozen=True, eq=False)
class Expectation:
    value: Any
    outcome: Outcome
    trial: Trial
    noun: str = "the result"

    def __eq__(self, other: object) -> bool:
        raise TypeError("`==` would check nothing here. Use .close_to(...) or .equals(...)")

    def calls(self, name: str) -> list[tuple[Any, ...]]:
        """The arguments of each call of a scripted function. A watched one's result follows."""
        return self.outcome.calls.get(name, [])

    def parts(self, *names: str) -> list["Expectation"]:
        """Split a result such as `(X, y)`."""
        if not isinstance(self.value, tuple | list) or len(self.value) != len(names):
            headline = f"{self.noun} should be {len(names)} things: ({', '.join(names)})."
            raise Failure(Stage.TYPE, headline, [("yours", show(self.value))])
        return [
            replace(self, value=v, noun=name) for v, name in zip(self.value, names, strict=True)
        ]

    def array(self, shape: Sequence[int]) -> np.ndarray:
        """The result as an array of floats, which must have this shape. A number's is `()`."""
        array = _as_numbers(self.value)
        if array is None:
            kind = "an array of numbers" if shape else "a number"
            facts = [("your type", type(self.value).__name__), ("yours", show(self.value))]
            raise Failure(Stage.TYPE, f"{self.noun} should be {kind}.", facts)
        if array.shape != tuple(shape):
            facts = [("expected shape", _shape(tuple(shape))), ("your shape", _shape(array.shape))]
            numbers = [*array.shape, *_sample(array)]
            raise Failure(Stage.SHAPE, f"{self.noun} has the wrong shape.", facts, numbers=numbers)
        return array

    def number(self) -> float:
        return float(self.array(()))

    def close_to(self, expected: Any, *, scale: Any = None) -> None:
        """Allow for rounding, in proportion to `scale`: the size of the terms that were summed.

        By default that is the largest number among `expected` and the array arguments. Tuples and
        dicts are compared part by part.
        """
        target = None if isinstance(expected, tuple) else _as_numbers(expected)
        if target is None:
            self._piecewise(expected, scale)
            return
        if scale is None:
            whole = np.asarray(expected).dtype.kind != "f"  # counts and labels do not round
            args = self.trial.calls[-1].args or ()
            arrays = [target, *(arg for arg in args if isinstance(arg, np.ndarray))]
            scale = 1 if whole else max(_largest(array) for array in arrays)
        slack = TOLERANCE * np.asarray(scale)
        self._within(target - slack, target + slack, target, (expected,))

    def equals(self, expected: Any) -> None:
        """For labels, counts and truth values. 1.0 and True serve for 1."""
        self.close_to(expected, scale=1e-3)

    def between(self, low: Any, high: Any) -> None:
        """For results with several right values."""
        low, high = np.asarray(low), np.asarray(high)
        self._within(low, high, low, (low,) if (low == high).all() else (low, high))

    def _piecewise(self, expected: Any, scale: Any) -> None:
        differs, facts = f"{self.noun} differs.", {"expected": expected, "yours": self.value}
        if isinstance(expected, tuple | list):
            names = [f"part {i + 1}" for i in range(len(expected))]
            failures = []
            for part, wanted in zip(self.parts(*names), expected, strict=True):
                try:
                    part.close_to(wanted, scale=scale)
                except Failure as failure:
                    failures.append(failure)
            if failures:
                failures[0].is_slip |= 2 * len(failures) < len(expected)
                raise failures[0]
        elif isinstance(expected, dict):
            same_keys = isinstance(self.value, dict) and self.value.keys() == expected.keys()
            require(same_keys, differs, **facts)
            for key, wanted in expected.items():
                entry = replace(self, value=self.value[key], noun=f"entry {key!r}")
                entry.close_to(wanted, scale=scale)
        else:
            require(type(self.value) is type(expected) and self.value == expected, differs, **facts)

    def _within(
        self, low: np.ndarray, high: np.ndarray, target: np.ndarray, stated: tuple[Any, ...]
    ) -> None:
        def fits(array: np.ndarray) -> np.ndarray:
            # Written so that NaN, which fails every comparison, is wrong unless it is expected.
            return ((low <= array) & (array <= high)) | (np.isnan(array) & np.isnan(target))

        try:
            array = self.array(low.shape)
        except Failure as failure:
            given = _as_numbers(self.value)
            if given is not None and given.squeeze().shape == low.squeeze().shape:
                failure.is_slip = bool(fits(given.reshape(low.shape)).all())
            raise
        if (right := fits(array)).all():
            self.trial.settled = len(self.trial.calls)
            return
        *ends, yours = (show(np.asarray(value)[()]) for value in (*stated, self.value))
        wanted = ends[0] if len(ends) == 1 else f"from {ends[0]} to {ends[1]}"
        facts = [("expected", wanted), ("yours", yours)]
        if array.size > 12:
            at = tuple(int(i) for i in np.argwhere(~right)[0])
            facts.append((f"at {list(at)}", f"expected {target[at]:.7g}, yours {array[at]:.7g}"))
        if np.isnan(array[~right]).any():
            headline = f"{self.noun} holds NaN, which is not a number."
        elif array.ndim:
            headline = f"{self.noun} has the right shape, but its values differ."
        else:
            headline = f"{self.noun} has the wrong value."
        is_near = np.allclose(array, target, rtol=_NEAR, atol=_NEAR * _largest(target))
        raise Failure(Stage.VALUES, headline, facts, numbers=_sample(array), is_slip=is_near)


def _as_numbers(value: Any) -> np.ndarray | None:
    if not _is_numeric(value):  # NumPy would pad every entry to the length of the longest text
        return None
    try:
        array = np.asarray(value)
    except ValueError:  # ragged
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def _is_numeric(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return bool(table_size(value)) or all(map(_is_numeric, value))
    return type(value) is not str


def _largest(array: np.ndarray) -> float:
    numbers = np.abs(array.astype(float))
    return float(numbers[np.isfinite(numbers)].max(initial=0))


def _shape(shape: tuple[int, ...]) -> str:
    return str(shape) if shape else "(), a single number"


def _sample(array: np.ndarray) -> list[float]:
    return [float(f"{number:.6g}") for number in array.ravel()[:_NUMBERS_KEPT]]
