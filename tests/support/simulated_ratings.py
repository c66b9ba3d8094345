"""Makes resources/simulated_ratings.csv: `python tests/support/simulated_ratings.py`."""

import random
from pathlib import Path

import polars as pl

RESOURCES = Path(__file__).parents[2] / "resources"
TEXTS = 120
# How often each simulated annotator moves a label by one level.
SLIPS = {f"simulated_{n}": rate for n, rate in enumerate([0.2, 0.25, 0.3, 0.35, 0.55], start=1)}
# An absent emotion is easier to judge than an intensity.
SLIPS_WHEN_ABSENT = 0.12
SKIPS = 0.04


def simulated_ratings():
    draw = random.Random(0).random

    def rating(level, slip):
        if draw() < SKIPS:
            return None
        if level == 0:
            return int(draw() < slip * SLIPS_WHEN_ABSENT)
        return min(level + (1 if draw() < 0.5 else -1), 3) if draw() < slip else level

    sample = pl.read_csv(RESOURCES / "sample.csv").head(TEXTS)
    return pl.DataFrame(
        {"id": row["id"], "text": row["text"], "emotion": emotion}
        | {name: rating(row[emotion], slip) for name, slip in SLIPS.items()}
        for row in sample.iter_rows(named=True)
        for emotion in sample.columns[2:]
    )


if __name__ == "__main__":
    simulated_ratings().write_csv(RESOURCES / "simulated_ratings.csv")
