"""Plain data: numbers, strings, containers and arrays, to JSON and back.

Packing keeps a value and drops its behaviour, so an object that claims to equal everything arrives
as what it holds. Unpacking trusts nothing: it builds no more than the text can justify.
"""

import json
import math
import numbers
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

MAX_ITEMS = 1_000_000
_SPELLED_OUT = 64  # larger arrays travel as bytes, which is faster but unreadable
_DTYPES = {np.dtype(code).name: np.dtype(code) for code in "?bhiqBHIQefd"}
_NAMES = {dtype: name for name, dtype in _DTYPES.items()}
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class TooLarge(Exception):
    """The value holds more than `MAX_ITEMS` items."""


@dataclass(frozen=True)
class Foreign:
    """What is left of an object that is not plain data."""

    type_name: str


def pack(value: Any) -> Any:
    """Turn a value into something that JSON can hold."""
    try:
        return _pack(value, [MAX_ITEMS])
    except RecursionError:
        raise TooLarge from None


def _pack(value: Any, room: list[int]) -> Any:
    room[0] -= 1
    if room[0] < 0:
        raise TooLarge
    kind = type(value)
    if kind is float or kind is bool or value is None:
        return value
    if isinstance(value, np.ndarray):
        return _pack_array(np.asarray(value), room)
    if isinstance(value, int):
        return int(value) if -(2**63) <= value < 2**63 else _as_float(value)
    if kind is list and (count := table_size(value)):
        room[0] -= count
        if room[0] < 0:
            raise TooLarge
        return _table(value)
    if kind is list or kind is range:
        return [_pack(item, room) for item in value]
    if isinstance(value, np.generic) and value.dtype.kind in "biuf":
        return float(value) if isinstance(value, np.floating) else value.item()
    if isinstance(value, str):
        room[0] -= len(value)
        return str(value)
    if isinstance(value, list):
        return _pack(list(value), room)
    if isinstance(value, tuple):
        return {"tuple": [_pack(item, room) for item in value]}
    if isinstance(value, set | frozenset):
        return {"set": [_pack(item, room) for item in value]}
    if isinstance(value, dict):
        return {"dict": [[_pack(k, room), _pack(v, room)] for k, v in value.items()]}
    if isinstance(value, numbers.Number) and not isinstance(value, complex | np.generic):
        return _as_float(value)  # a Fraction, a Decimal or a subclass of float
    if hasattr(value, "__array__") and not isinstance(value, type | np.generic):
        return _pack_array(np.asarray(value), room)  # a pandas Series, say
    return {"foreign": type(value).__name__}


def table_size(items: Sequence[Any]) -> int:
    """The items in a long list of numbers or rows of them, which needs no walk. Otherwise 0."""
    if len(items) <= _SPELLED_OUT:
        return 0
    count = len(items)
    if (kinds := set(map(type, items))) == {list}:
        if (count := count + sum(map(len, items))) > MAX_ITEMS:
            return 0
        items = list(chain.from_iterable(items))
        kinds = set(map(type, items))
    is_whole = kinds == {int} and min(items) >= -(2**63) and max(items) < 2**63
    return count if is_whole or kinds <= {float, bool} else 0


def _table(items: list[Any]) -> list[Any]:
    return list(map(list, items)) if type(items[0]) is list else list(items)


def _as_float(number: Any) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _pack_array(array: np.ndarray, room: list[int]) -> Any:
    if array.size > room[0]:
        raise TooLarge
    if array.dtype not in _NAMES:
        if array.dtype.kind not in "iuf":
            return _pack(array.tolist(), room)
        array = array.astype(float)
    room[0] -= array.size
    packed: dict[str, Any] = {"array": [], "dtype": _NAMES[array.dtype], "shape": list(array.shape)}
    if array.size <= _SPELLED_OUT:
        packed["array"] = array.ravel().tolist()
    else:
        # Labels, pixels and coin tosses fit in a byte, whatever their type.
        with np.errstate(all="ignore"):
            content, narrow = array.tobytes(), array.astype("B")
        fits = narrow.astype(array.dtype).tobytes() == content
        packed["array"] = b64encode(narrow.tobytes() if fits else content).decode()
        packed |= {"bytes": True} if fits else {}
    return packed | {"order": "F"} if array.flags.fnc else packed


def unpack(packed: Any) -> Any:
    """Rebuild a value. Raises ValueError for anything that `pack` could not have made."""
    try:
        return _unpack(packed)
    except (TypeError, KeyError, OverflowError, RecursionError) as error:
        raise ValueError(f"not plain data: {error}") from error


def _unpack(packed: Any) -> Any:
    if type(packed) is list:
        return _table(packed) if table_size(packed) else [_unpack(item) for item in packed]
    if type(packed) is not dict:
        # Larger ones can be chosen to share a hash, which makes a set of them quadratic.
        if type(packed) is int and packed.bit_length() > 64:
            raise ValueError("the integer is too large")
        return packed
    if "array" in packed:
        items, dtype, shape = packed["array"], _DTYPES[packed["dtype"]], packed["shape"]
        if type(items) is str:
            items = np.frombuffer(b64decode(items), "B" if "bytes" in packed else dtype)
        array = np.array(items, dtype).reshape(shape)
        # An empty array can claim any shape, and whoever lists its rows would pay for them.
        if (array.size or math.prod(filter(None, array.shape))) > MAX_ITEMS:
            raise ValueError("the array is too large")
        return np.asfortranarray(array) if "order" in packed else array
    if "tuple" in packed:
        return tuple(_unpack(item) for item in packed["tuple"])
    if "set" in packed:
        return {_unpack(item) for item in packed["set"]}
    if "dict" in packed:
        return {_unpack(k): _unpack(v) for k, v in packed["dict"]}
    return Foreign(str(packed["foreign"])[:80])


def to_line(packed: Any) -> bytes:
    """One line of ASCII, without its line end."""
    return _encode(packed).encode()


def from_line(line: bytes) -> Any:
    try:
        return json.loads(line.decode("ascii"))
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
