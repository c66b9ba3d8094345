"""Intervals for 90 cells and 1,000 resamples, against a loop over scikit-learn's `f1_score`."""

import time

import numpy as np
from sklearn.metrics import f1_score

from emodrift.classifiers.predictions import Predictions
from emodrift.metrics.bootstrap import Bootstrap
from emodrift.metrics.drop import Baseline
from emodrift.metrics.estimate import estimate
from emodrift.metrics.paired import Paired

TEXTS, EMOTIONS, RESAMPLES = 7386, 22, 1000
CLASSIFIERS, SYSTEMS, PIVOTS = 3, 6, 5
TIMED_RESAMPLES = 100


def predictions(logits: np.ndarray) -> Predictions:
    names = [str(emotion) for emotion in range(EMOTIONS)]
    return Predictions([], names, [0], 1 / (1 + np.exp(-logits)), logits > 0)


def compare() -> tuple[float, float]:
    """Return the CPU seconds of the baseline, scaled up from a part, and of emodrift."""
    rng = np.random.default_rng(0)
    gold = rng.random((TEXTS, EMOTIONS)) < np.geomspace(0.14, 0.015, EMOTIONS)
    logits = (4.5 * gold - 4 + rng.normal(0, 2, (1, *gold.shape))).astype(np.float32)
    original = predictions(logits)
    # Nearly half of the texts change, so that sparseness does not flatter emodrift.
    noise = 0.9 * rng.standard_normal((PIVOTS, *logits.shape), np.float32)
    returned = [predictions(logits + of_pivot) for of_pivot in noise]

    start = time.process_time()
    bootstrap, intervals = Bootstrap(TEXTS, RESAMPLES), []
    for _ in range(CLASSIFIERS):
        baseline = Baseline(gold.astype(float), original, bootstrap)
        for _ in range(SYSTEMS):
            drops = baseline.against([Paired(original, after) for after in returned]).drop
            intervals += [estimate(drop).interval for drop in drops]
    ours = time.process_time() - start

    start, draws = time.process_time(), np.random.default_rng(0)
    looped = []
    for _ in range(TIMED_RESAMPLES):
        rows = draws.integers(TEXTS, size=TEXTS)
        before, after = (
            f1_score(gold[rows], side.present[0, rows], average="macro")
            for side in (original, returned[0])
        )
        looped.append(before - after)
    per_call = (time.process_time() - start) / (2 * TIMED_RESAMPLES)
    np.testing.assert_allclose(drops[0, 0, 1 : 1 + TIMED_RESAMPLES], looped, atol=1e-12)
    # The loop needs each classifier's originals only once for each resample.
    return per_call * RESAMPLES * (len(intervals) + CLASSIFIERS), ours


if __name__ == "__main__":
    theirs, ours = compare()
    print(f"scikit-learn {theirs:.0f} s, emodrift {ours:.2f} s: {theirs / ours:.0f} times faster")
