"""The batting side's chances for a range of leads, and how they are packed into few bytes.

The lead is the batting side's total less the other side's, so it is negative while they trail.
"""

import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float32]

# Packing rounds to 2 ** -19. That error never builds up, as the solve itself uses unrounded values.
_STEPS = 1 << 19
# A lost match is not quite 0, since some processors are very slow with floats that are nearly 0.
_LOST = 1e-24


class LeadChances(NamedTuple):
    """Rows whose first column is the lead `low`. Any lower lead loses, and any beyond them wins."""

    low: int
    chances: Chances

    def copy_into(self, low: int, into: Chances) -> None:
        """Fill rows whose first column is another lead."""
        width = into.shape[-1]
        start = min(max(self.low - low, 0), width)
        stop = min(max(self.low + self.chances.shape[-1] - low, 0), width)
        into[..., :start] = _LOST
        into[..., stop:] = 1
        if start < stop:
            shift = low - self.low
            into[..., start:stop] = self.chances[..., start + shift : stop + shift]


class Packed(NamedTuple):
    low: int
    data: bytes


def pack(rows: LeadChances) -> Packed:
    """A row is smooth, so the differences between its differences are small and compress well."""
    steps = np.rint(rows.chances * np.float32(_STEPS)).astype(np.int32)
    for _ in range(2):
        steps[:, 1:] = steps[:, 1:] - steps[:, :-1]
    # Each takes one byte. One that is too big is marked -128, and is listed in full at the end.
    small = steps.astype(np.int8).ravel()
    big = np.flatnonzero(np.abs(steps) > 127)
    small[big] = -128
    shape = np.array([*steps.shape], "<i4")
    coder = zlib.compressobj(1, strategy=zlib.Z_RLE)
    parts = (shape, small, steps.ravel()[big].astype("<i4"))
    data = b"".join(coder.compress(part.tobytes()) for part in parts)
    return Packed(rows.low, data + coder.flush())


def unpack(packed: Packed) -> LeadChances:
    data = zlib.decompress(packed.data)
    rows, width = np.frombuffer(data, "<i4", 2).tolist()
    small = np.frombuffer(data, np.int8, rows * width, 8)
    steps = small.astype(np.int32)
    steps[small == -128] = np.frombuffer(data, "<i4", offset=8 + small.size)
    grid = steps.reshape(rows, width)
    for _ in range(2):
        grid.cumsum(axis=1, out=grid)
    return LeadChances(packed.low, grid.astype(np.float32) / np.float32(_STEPS))
