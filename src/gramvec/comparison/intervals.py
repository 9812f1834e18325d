"""95% intervals for a squared distance, which cannot be negative: the true values that the estimate does not rule out.

An estimate is skewed, and varies more as the true value grows. Near zero only a large estimate can rule a value out, so
the whole 5% goes to that side, as in the test. The interval thus never lies below zero, and covers 95% there too.
"""

from collections.abc import Callable

import numpy as np

from gramvec.comparison.algebra import Doubles

_BOTH_SIDES, _ONE_SIDE = 1.959964, 1.644854
_HALVINGS = 40


def intervals(estimate: Doubles, spread: Doubles, skew: Doubles, growth: Doubles) -> tuple[Doubles, Doubles]:
    """`spread` and `skew` are the estimate's where the true value is 0; its variance grows by `growth` times that."""

    def quantile(true: Doubles, z: float) -> Doubles:
        """By Wilson and Hilferty's cube, with the cumulants of a noncentral chi-square."""
        variance = spread * spread + growth * true + 1e-30
        deviation = np.sqrt(variance)
        third = np.maximum(skew, 0) * spread * spread * spread + 1.5 * growth * growth * true
        bend = np.clip(third / (variance * deviation), 1e-3, 2.83) / 6
        root = np.maximum(1 + bend * z - bend * bend, 0)
        return true + deviation * (root * root * root - 1) / (3 * bend)

    shown = np.maximum(estimate, 0)
    far = 4 * shown + 10 * spread + 20 * growth
    high = _crossing(lambda true: quantile(true, -_BOTH_SIDES), shown, far)
    near_zero = _crossing(lambda true: quantile(true, -_BOTH_SIDES), np.zeros_like(shown), far)
    one_sided = _crossing(lambda true: quantile(true, _ONE_SIDE), shown, shown)
    two_sided = _crossing(lambda true: quantile(true, _BOTH_SIDES), shown, shown)
    return np.minimum(one_sided, np.maximum(near_zero, two_sided)), high


def _crossing(rising: Callable[[Doubles], Doubles], target: Doubles, high: Doubles) -> Doubles:
    """Where a function passes the target, between 0 and `high`; 0 if it starts above it."""
    low = np.zeros_like(high)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        short = rising(middle) < target
        low, high = np.where(short, middle, low), np.where(short, high, middle)
    return low
