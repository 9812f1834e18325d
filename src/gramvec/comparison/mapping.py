"""The linear map from mean contexts to a model's vectors (Khodak et al. 2018), which all groups share."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gramvec.comparison.algebra import Doubles, column_means, cross_products, inverse_root
from gramvec.kernels.lanes import Floats
from gramvec.kernels.product import product

_RIDGE = 0.1  # of the contexts' mean variance; directions much weaker than that hold mostly noise


class Mapping(NamedTuple):
    matrix: Floats
    offsets: Floats  # a row for each group

    @classmethod
    def fitted(cls, contexts: Floats, vectors: Floats, weights: Doubles, drifts: Floats) -> Self:
        """By weighted ridge regression. Spoils `contexts`.

        `drifts` is what each group adds to the contexts of all terms. Left in, it would make its terms all alike.
        """
        centre = column_means(contexts, weights)
        contexts -= centre
        root = inverse_root(cross_products(contexts, contexts, weights), _RIDGE)
        matrix = product(root.T, product(root, cross_products(contexts, vectors, weights).astype(np.float32)))
        return cls(np.ascontiguousarray(matrix), column_means(vectors, weights) - product(centre + drifts, matrix))

    def __call__(self, contexts: Floats, groups: NDArray[np.integer] | int) -> Floats:
        return product(contexts, self.matrix) + self.offsets[groups]
