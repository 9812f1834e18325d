"""Logarithms and the sigmoid from plain arithmetic, since those of numpy and libm vary with the processor."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import Lanes, fma, frexp, maximum, minimum, where_positive

_LN2 = 0.6931471805599453


def portable_log(values: ArrayLike) -> NDArray[np.float64]:
    """The natural logarithm of positive numbers, by the series of atanh."""
    mantissa, exponent = np.frexp(np.asarray(values, np.float64))
    ratio = (mantissa - 1) / (mantissa + 1)
    series = np.zeros_like(ratio)
    for power in range(25, 0, -2):
        series = series * ratio * ratio + 2 / power
    return np.asarray(series * ratio + exponent * _LN2)


@inline
def _log_from_one_to_two(x: Lanes) -> Lanes:
    ratio = (x - 1) / (x + 1)
    square = ratio * ratio
    series = fma(fma(fma(square, 2 / 11, 2 / 9), square, 2 / 7), square, 2 / 5)
    return ratio * fma(fma(series, square, 2 / 3), square, 2)


@inline
def log(x: Lanes) -> Lanes:
    mantissa, exponent = frexp(x)
    return fma(exponent, _LN2, _log_from_one_to_two(mantissa))


@inline
def logistic(margin: Lanes) -> tuple[Lanes, Lanes]:
    """The loss -log(sigmoid(margin)), and minus its slope."""
    x = minimum(maximum(margin, 0 - margin), 24) * (-1 / 32)
    small = fma(fma(fma(fma(fma(x, 1 / 120, 1 / 24), x, 1 / 6), x, 1 / 2), x, 1), x, 1)
    for _ in range(5):
        small = small * small  # exp(-|margin|) at the end
    loss = maximum(0, 0 - margin) + _log_from_one_to_two(small + 1)
    return loss, where_positive(margin, small, 1) / (small + 1)
