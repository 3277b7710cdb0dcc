"""Normalised names, numbered. They are kept as hashes, so a model holds none of a dictionary's text."""

import numpy as np

import nerkit

_STIR = np.uint64(0xD6E8FEB86659FD93)
# With 40 bits a million names match one phrase in a million by chance; the rest would only swell the model.
_KEPT_BYTES = 5
_KEPT_BITS = np.uint64(0xFFFFFFFFFF000000)


def _keys_of(hashes: nerkit.Array) -> nerkit.Array:
    keys: nerkit.Array = (hashes * _STIR) & _KEPT_BITS
    return keys


class NameSet:
    """The distinct hashes among some of `Spelled`. That of the empty string is never a member."""

    def __init__(self, keys: nerkit.KeySet | None = None) -> None:
        self._keys = keys or nerkit.KeySet(np.zeros(0, np.uint64))

    @classmethod
    def of(cls, hashes: nerkit.Array) -> "NameSet":
        return cls(nerkit.KeySet.of(_keys_of(hashes)))

    def __len__(self) -> int:
        return len(self._keys)

    def numbers(self, hashes: nerkit.Array) -> nerkit.Array:
        """The number of each hash, or -1 where it is no member."""
        return self._keys.find(_keys_of(hashes))

    def packed(self) -> nerkit.Array:
        """The gaps between the keys, with a row for each byte: that way they compress by almost half."""
        gaps = np.diff(self._keys.keys, prepend=np.uint64(0)).astype("<u8")
        return np.ascontiguousarray(gaps.view(np.uint8).reshape(-1, 8)[:, -_KEPT_BYTES:].T)

    @classmethod
    def restored(cls, saved: nerkit.Saved, name: str) -> "NameSet":
        """The set that was saved `packed`."""
        rows = saved.array(name, np.uint8, (_KEPT_BYTES, None))
        gaps = np.zeros((rows.shape[1], 8), np.uint8)
        for place, row in enumerate(rows, -_KEPT_BYTES):
            gaps[:, place] = row
        keys = gaps.view("<u8").ravel()
        return cls(nerkit.Saved({name: np.cumsum(keys, out=keys)}).key_set(name))
