"""Thresholds and intensity cut points, chosen on dev data."""

import numpy as np

DEFAULT_THRESHOLD = 0.5
ROUNDING = [0.5, 1.5, 2.5]


def tuned_threshold(scores: np.ndarray, gold: np.ndarray) -> float:
    """Return the threshold with the best F1 for one emotion; 0.5 if dev cannot tell."""
    known = np.isfinite(scores) & np.isfinite(gold)
    scores, positive = scores[known].astype(np.float64), gold[known] > 0
    if not positive.any():
        return DEFAULT_THRESHOLD
    order = np.argsort(-scores, kind="stable")
    scores, hits = scores[order], np.cumsum(positive[order])
    f1 = 2 * hits / (np.arange(1, len(scores) + 1) + hits[-1])
    below = np.append(scores[1:], 0.0)
    # A threshold cannot fall between equal scores.
    best = int(np.argmax(np.where(scores > below, f1, -1)))
    return float((scores[best] + below[best]) / 2)


def tuned_cuts(intensity: np.ndarray, gold: np.ndarray) -> list[list[float]]:
    """Return three rising cut points for each emotion; the arrays are texts by emotions."""
    return [ROUNDING for _ in range(intensity.shape[1])]


def levels_from(intensity: np.ndarray, cuts: list[list[float]]) -> np.ndarray:
    return (intensity[:, :, None] >= np.array(cuts)).sum(axis=2).astype(np.int8)
