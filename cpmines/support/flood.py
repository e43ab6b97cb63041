"""The flood fill by which a click on a zero opens the cells around it."""

import numpy as np
from numpy.typing import NDArray


def flood(zeros: NDArray[np.bool_], click: tuple[int, int]) -> NDArray[np.bool_]:
    """The cells that a click opens: itself, the `zeros` joined to it, and their neighbours.

    It fills a run of a row at a time, so that the searching is done by the methods of `bytearray`.
    """
    rows, cols = zeros.shape
    stride = cols + 2
    padded = np.zeros((rows + 2, stride), np.bool_)
    padded[1:-1, 1:-1] = zeros
    unseen = bytearray(padded.tobytes())
    seeds = [(click[0] + 1) * stride + click[1] + 1]
    while seeds:
        seed = seeds.pop()
        if not unseen[seed]:
            continue
        left, right = unseen.rfind(0, 0, seed) + 1, unseen.find(0, seed)
        unseen[left:right] = bytes(right - left)
        for shift in (-stride, stride):
            place, end = left + shift - 1, right + shift + 1
            while (place := unseen.find(1, place, end)) >= 0:
                seeds.append(place)
                place = unseen.find(0, place)

    filled = padded ^ np.frombuffer(unseen, np.bool_).reshape(padded.shape)
    across = filled[:, :-2] | filled[:, 1:-1] | filled[:, 2:]
    opened: NDArray[np.bool_] = across[:-2] | across[1:-1] | across[2:]
    opened[click] = True
    return opened
