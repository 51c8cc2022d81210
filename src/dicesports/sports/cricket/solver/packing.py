"""Chances over a stretch of leads, and the few bytes that they are kept in."""

import zlib
from typing import NamedTuple

import numpy as np

from dicesports.sports.cricket.solver.balls import Chances

# Chances are kept to the nearest 2 ** -19. Nothing is solved from rounded ones but a single over.
_STEPS = 1 << 19
# Not quite 0, so that no chance dwindles into the subnormal floats that some processors crawl on.
_LOST = 1e-24


class Stretch(NamedTuple):
    """Rows of chances from the lead `low` upwards. Below them it is lost, and above them won."""

    low: int
    chances: Chances

    def spread(self, low: int, into: Chances) -> None:
        """Copy into rows that begin at another lead."""
        width = into.shape[-1]
        start = min(max(self.low - low, 0), width)
        stop = min(max(self.low + self.chances.shape[-1] - low, 0), width)
        into[..., :start] = _LOST
        into[..., stop:] = 1
        if start < stop:
            into[..., start:stop] = self.chances[
                ..., start + low - self.low : stop + low - self.low
            ]


class Packed(NamedTuple):
    low: int
    data: bytes


def pack(stretch: Stretch) -> Packed:
    """A row is smooth, so its second differences are small, and are coded in a few bits each."""
    steps = np.rint(stretch.chances * np.float32(_STEPS)).astype(np.int32)
    for _ in range(2):
        steps[:, 1:] = steps[:, 1:] - steps[:, :-1]
    small = steps.astype(np.int8).ravel()
    big = np.flatnonzero(np.abs(steps) > 127)
    small[big] = -128
    shape = np.array([*steps.shape], "<i4")
    coder = zlib.compressobj(1, strategy=zlib.Z_RLE)
    parts = (shape, small, steps.ravel()[big].astype("<i4"))
    data = b"".join(coder.compress(part.tobytes()) for part in parts)
    return Packed(stretch.low, data + coder.flush())


def unpack(packed: Packed) -> Stretch:
    data = zlib.decompress(packed.data)
    rows, width = np.frombuffer(data, "<i4", 2).tolist()
    small = np.frombuffer(data, np.int8, rows * width, 8)
    steps = small.astype(np.int32)
    steps[small == -128] = np.frombuffer(data, "<i4", offset=8 + small.size)
    grid = steps.reshape(rows, width)
    for _ in range(2):
        grid.cumsum(axis=1, out=grid)
    return Stretch(packed.low, grid.astype(np.float32) / np.float32(_STEPS))
