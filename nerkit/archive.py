"""The model file: one zip of `model.json` and the arrays that it refers to. It holds no code and no path."""

import hashlib
import json
import math
import zipfile
import zlib
from collections.abc import Mapping
from typing import IO, Any

import msgspec
import numpy as np

from nerkit.errors import ModelError
from nerkit.kernels import Array

FORMAT = 1
LARGEST = 16 << 30
"""The most bytes that a model may unpack to."""

_MANIFEST = "model.json"
_ARRAY = "$array"
_SAMPLE = 1 << 16
_DTYPES = {"bool", "float16", "float32", "float64"} | {
    f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64)
}


class _Reference(msgspec.Struct, rename={"member": _ARRAY}):
    member: str
    dtype: str
    shape: list[int]


def manifest(state: Mapping[str, Any], members: dict[str, Array]) -> bytes:
    """The state as JSON. Its arrays go into `members`."""

    def refer(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        array = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else value
        if not isinstance(array, np.ndarray) or array.dtype.name not in _DTYPES:
            raise TypeError(f"a state holds JSON, numeric arrays and bytes, not {value!r:.60}")
        flat = np.ascontiguousarray(array, array.dtype.newbyteorder("<")).reshape(-1)
        # Named by content, so components that share a table store it once.
        member = f"arrays/{hashlib.sha256(flat.data).hexdigest()[:24]}.{flat.itemsize}"
        members[member] = flat
        return {
            _ARRAY: member,
            "dtype": array.dtype.name if array is value else "bytes",
            "shape": array.shape,
        }

    return json.dumps(
        {"format": FORMAT, **state}, default=refer, allow_nan=False, separators=(",", ":")
    ).encode()


def write(state: Mapping[str, Any], file: IO[bytes]) -> None:
    """Write a state. The same state gives the same bytes."""
    members: dict[str, Array] = {}
    described = manifest(state, members)
    with zipfile.ZipFile(file, "w") as archive:
        _add(archive, _MANIFEST, described)
        for member, flat in members.items():
            # The same byte of neighbouring numbers is alike, so each of those planes is packed on its own.
            for index, plane in enumerate(flat.view(np.uint8).reshape(-1, flat.itemsize).T):
                _add(archive, f"{member}.{index}", plane.tobytes())


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    entry = zipfile.ZipInfo(name)  # Its date is fixed.
    entry.create_system, entry.external_attr = 3, 0o644 << 16
    sample = data[len(data) // 2 :][:_SAMPLE]
    # Hashes and the like would not shrink, and open faster as they are.
    worthwhile = len(zlib.compress(sample, 1)) < 0.9 * len(sample)
    archive.writestr(entry, data, zipfile.ZIP_DEFLATED if worthwhile else zipfile.ZIP_STORED, 3)


def read(file: IO[bytes]) -> dict[str, Any]:
    """The state in a model file, as yet unchecked. A `ModelError` says what is wrong with the file."""
    try:
        with zipfile.ZipFile(file) as archive:
            entries = archive.infolist()
            if sum(entry.file_size for entry in entries) > LARGEST:
                raise ModelError(f"it unpacks to over {LARGEST >> 30} GB, the limit for a model")
            if any(
                entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries
            ):
                raise ValueError("unknown compression")
            described = msgspec.json.decode(archive.read(_MANIFEST), type=dict[str, Any])
            if described["format"] != FORMAT:
                raise ModelError(
                    f"it has model format {described['format']!r}, and this nerkit reads up to format {FORMAT}. "
                    "Upgrade nerkit"
                )
            state: dict[str, Any] = _with_arrays(described, archive, {})
            return state
    except (zipfile.BadZipFile, zlib.error, msgspec.MsgspecError, *_DAMAGE) as error:
        cause = f"it is cut short, damaged or not a nerkit model ({error})"
        raise ModelError(f"{cause}. Copy or train it again") from None


# What zipfile and NumPy raise for bytes that make no sense.
_DAMAGE = (EOFError, KeyError, OSError, OverflowError, RuntimeError, ValueError)


def _with_arrays(value: Any, archive: zipfile.ZipFile, loaded: dict[tuple[str, str], Array]) -> Any:
    if isinstance(value, list):
        nested = any(isinstance(item, dict | list) for item in value)
        return [_with_arrays(item, archive, loaded) for item in value] if nested else value
    if not isinstance(value, dict):
        return value
    if _ARRAY not in value:
        return {key: _with_arrays(item, archive, loaded) for key, item in value.items()}
    reference = msgspec.convert(value, _Reference)
    if reference.dtype not in (*_DTYPES, "bytes") or min(reference.shape, default=0) < 0:
        raise ValueError("an array has an impossible type or shape")
    dtype = np.dtype("uint8" if reference.dtype == "bytes" else reference.dtype).newbyteorder("<")
    key = (reference.member, dtype.name)
    if key not in loaded:
        planes = [archive.getinfo(f"{reference.member}.{index}") for index in range(dtype.itemsize)]
        if any(plane.file_size != math.prod(reference.shape) for plane in planes):
            raise ValueError("an array has the wrong size")
        joined = np.stack([np.frombuffer(archive.read(plane), np.uint8) for plane in planes], axis=1)
        loaded[key] = (joined != 0 if dtype.kind == "b" else joined.view(dtype)).astype(
            dtype.name, copy=False
        )
    array = loaded[key].reshape(reference.shape)
    return array.tobytes() if reference.dtype == "bytes" else array
