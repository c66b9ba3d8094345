"""Equations 1 and 2 of Wiśniewski and Czudy (2026), and their tables, from per-class F1 alone.

`scores` has translator, prompt, classifier, pivot, emotion, f1_original and f1_round_trip.
A drop is positive for a loss. An emotion whose F1 is null is left out of every mean.
"""

import polars as pl

CONFIGURATION = ["translator", "prompt", "classifier"]
_F1 = ["f1_original", "f1_round_trip"]


def with_drop(scores: pl.DataFrame) -> pl.DataFrame:
    return scores.with_columns(drop=pl.col("f1_original") - pl.col("f1_round_trip"))


def _mean(scores: pl.DataFrame, *by: str) -> pl.DataFrame:
    return scores.group_by(*CONFIGURATION, *by, maintain_order=True).agg(pl.mean(*_F1, "drop"))


def drop_by_pivot(scores: pl.DataFrame) -> pl.DataFrame:
    """Macro-F1 before and after each pivot."""
    return _mean(with_drop(scores), "pivot")


def affective_drop(scores: pl.DataFrame) -> pl.DataFrame:
    """Equation 1 and Table 1: the macro-F1 lost, averaged over pivots."""
    return _mean(drop_by_pivot(scores))


def emotion_drop(scores: pl.DataFrame) -> pl.DataFrame:
    """Equation 2 and Figure 3: each emotion's F1 lost, averaged over pivots."""
    return _mean(with_drop(scores), "emotion")


def worst_by_emotion(scores: pl.DataFrame) -> pl.DataFrame:
    """Figure 2: the configuration and pivot that cost each emotion most, largest first."""
    ordered = with_drop(scores).drop_nulls("drop").sort(-pl.col("drop"), maintain_order=True)
    worst = ordered.unique("emotion", keep="first", maintain_order=True)
    return worst.select("emotion", *CONFIGURATION, "pivot", *_F1, "drop")


def f1_by_emotion_and_pivot(
    scores: pl.DataFrame, *, translator: str, prompt: str, classifier: str
) -> pl.DataFrame:
    """Table 2: one configuration's F1 with a column for each pivot, then its mean and spread."""
    own = scores.filter(translator=translator, prompt=prompt, classifier=classifier)
    keys = [*CONFIGURATION, "emotion"]
    original = emotion_drop(own).select(*keys, original="f1_original")
    pivots = own.pivot("pivot", index="emotion", values="f1_round_trip")
    wide = original.join(pivots, on="emotion", maintain_order="left")
    numbers, names = pl.exclude(keys), pl.first(*CONFIGURATION)
    mean = wide.select(names, pl.lit("(mean)").alias("emotion"), numbers.mean())
    spread = wide.select(names, pl.lit("(std)").alias("emotion"), numbers.std())
    return pl.concat([wide, mean, spread])
