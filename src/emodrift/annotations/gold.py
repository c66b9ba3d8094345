"""Gold labels from the ratings of each cell, after section 3 of the EthioEmo intensity paper.

`counts` has, on its last axis, how many annotators chose each level. A cell that nobody rated
gives NaN.
"""

import numpy as np

from emodrift.annotations.ratings import LEVELS

_LEAST_ABOVE_ZERO = 2


def gold_intensity(counts: np.ndarray, rule: str) -> np.ndarray:
    """Apply equation 1 (`ethioemo-3`) or 2 (`ethioemo-5`), in whole numbers to be exact."""
    raters, tenths = counts.sum(axis=-1), 10 * (counts @ LEVELS)
    if rule == "ethioemo-3":
        steps = [tenths >= 10 * raters, tenths > 15 * raters, tenths > 25 * raters]
    else:
        steps = [tenths >= 6 * raters, tenths >= 15 * raters, tenths >= 25 * raters]
    level = np.sum(steps, axis=0) * (counts[..., 1:].sum(axis=-1) >= _LEAST_ABOVE_ZERO)
    return np.where(raters > 0, level, np.nan)


def majority_presence(counts: np.ndarray) -> np.ndarray:
    """Return 1 where more than half of those who rated chose a level above 0."""
    raters = counts.sum(axis=-1)
    return np.where(raters > 0, 2 * counts[..., 1:].sum(axis=-1) > raters, np.nan)
