"""What the tests share."""

import math
import os
from typing import Any

import galois
import numpy as np
from hypothesis import strategies as st

import gf2n

SEED = int(os.environ.get("GF2N_TEST_SEED", "0"))

# A degree or a modulus for each way that an element is stored: an integer that it fills, or fills
# in part; and opaque bytes that fit in 32 bits, in 64 bits, or in neither.
MODULI: list[int | str] = [3, 8, "0x11B", 13, 16, 21, 32, 48, 64, 128, 131]


def random_bytes(*shape: int) -> Any:
    return np.random.default_rng([SEED, *shape]).integers(0, 256, shape, np.uint8)


class Pair:
    """One field, as ours and as galois's."""

    def __init__(self, name: int | str) -> None:
        self.ours = gf2n.Field(name) if isinstance(name, int) else gf2n.Field(modulus=name)
        # Without Numba's compiler, which would take minutes. Nothing here uses the generator.
        self.theirs = galois.GF(
            2,
            self.ours.degree,
            irreducible_poly=self.ours.irreducible_poly,
            primitive_element=3 if name == "0x11B" else 2,
            verify=False,
            compile="python-calculate",
        )

    def elements(self, low: int = 0) -> st.SearchStrategy[int]:
        top = self.ours.order - 1
        return st.integers(low, top) | st.integers(low, top).map(lambda v: top + low - v)

    def draw(self, data: st.DataObject, shape: tuple[int, ...], low: int = 0) -> tuple[Any, Any]:
        """The same array twice."""
        count = math.prod(shape)
        values = data.draw(st.lists(self.elements(low), min_size=count, max_size=count))
        ours = self.ours(values).reshape(shape)
        return ours, self.of(ours)

    def of(self, ours: gf2n.FieldArray) -> Any:
        if ours.size == 0:
            return self.theirs.Zeros(ours.shape)
        return self.theirs(ours.tolist(), dtype=self.theirs.dtypes[-1])

    def check(self, ours: Any, theirs: Any) -> None:
        assert isinstance(ours, gf2n.FieldArray)
        assert ours.field == self.ours
        assert ours.shape == np.shape(theirs)
        assert ours.tolist() == np.asarray(theirs).tolist()
