"""How far annotators agree. An undefined figure is NaN."""

import numpy as np
import polars as pl
from scipy import sparse

from emodrift.annotations.ratings import LEVELS, Ratings

# Landis and Koch (1977), as the paper's Table 2 uses them: the highest kappa of each band.
_BANDS = {0.2: "slight", 0.4: "fair", 0.6: "moderate", 0.8: "substantial", 1.0: "almost perfect"}
_ENOUGH_SHARED_TEXTS = 10
_SAME_LEVEL = np.eye(len(LEVELS))
_SAME_PRESENCE = np.equal.outer(LEVELS > 0, LEVELS > 0)


def band(kappa: float | None) -> str | None:
    if kappa is None or np.isnan(kappa):
        return None
    shown = round(kappa, 2)
    return "poor" if shown < 0 else next(name for top, name in _BANDS.items() if shown <= top)


def pairwise_kappas(ratings: Ratings) -> pl.DataFrame:
    """Return `emotion, first, second, kappa, kappa_presence` for each pair of annotators.

    A pair with only a few texts in common is left out, for its kappa is mostly 0 or undefined.
    """
    frames = []
    for emotion in range(len(ratings.emotions)):
        pairs, confusions = _confusions(ratings, emotion)
        shared = confusions.sum(axis=(1, 2))
        enough = shared >= min(_ENOUGH_SHARED_TEXTS, shared.max(initial=0) / 2)
        first, second = np.divmod(pairs, len(ratings.annotators))
        columns = {
            "emotion": np.full(len(pairs), emotion),
            "first": first,
            "second": second,
            "kappa": _kappa(confusions, _SAME_LEVEL),
            "kappa_presence": _kappa(confusions, _SAME_PRESENCE),
        }
        frames.append(pl.DataFrame(columns).filter(enough))
    return pl.concat(frames).fill_nan(None)


def _confusions(ratings: Ratings, emotion: int) -> tuple[np.ndarray, np.ndarray]:
    """Count the levels of all pairs at once, sparsely, since a crowd has thousands of members."""
    given = ratings.given.filter(emotion=emotion)
    text, annotator, level = given.select("text", "annotator", "level").to_numpy().T
    size, people = len(LEVELS), len(ratings.annotators)
    chose = sparse.csr_array((np.ones(len(text)), (text, annotator * size + level)))
    both = (chose.T @ chose).tocoo()
    (first, first_level), (second, second_level) = (
        np.divmod(places.astype(np.int64), size) for places in (both.row, both.col)
    )
    once = first < second
    pairs, pair = np.unique((first * people + second)[once], return_inverse=True)
    confusions = np.zeros((len(pairs), size, size))
    confusions[pair, first_level[once], second_level[once]] = both.data[once]
    return pairs, confusions


def _kappa(confusions: np.ndarray, agree: np.ndarray) -> np.ndarray:
    """Cohen (1960), with `agree` marking the pairs of levels that count as agreement."""
    total = confusions.sum(axis=(1, 2))
    observed = total * (confusions * agree).sum(axis=(1, 2))
    chance = np.einsum("pi,ij,pj->p", confusions.sum(axis=2), agree, confusions.sum(axis=1))
    with np.errstate(invalid="ignore"):
        return (observed - chance) / (total**2 - chance)


def ordinal_alpha(counts: np.ndarray) -> float:
    """Krippendorff's alpha from cells by levels, over the cells with two ratings or more."""
    counts = counts[counts.sum(axis=1) > 1]
    totals = counts.sum(axis=0)
    middle_ranks = totals.cumsum() - totals / 2
    distance = np.subtract.outer(middle_ranks, middle_ranks) ** 2
    expected = totals @ distance @ totals
    if not expected:
        return np.nan
    observed = (_pair_sums(counts, distance) / (counts.sum(axis=1) - 1)).sum()
    return float(1 - (totals.sum() - 1) * observed / expected)


def disagreement(counts: np.ndarray) -> np.ndarray:
    """Return each cell's mean distance between two ratings: 0 to 3, and 0 for a lone rating."""
    raters = counts.sum(axis=-1)
    distance = np.abs(np.subtract.outer(LEVELS, LEVELS))
    return _pair_sums(counts, distance) / np.maximum(raters * (raters - 1), 1)


def _pair_sums(counts: np.ndarray, distance: np.ndarray) -> np.ndarray:
    return ((counts @ distance) * counts).sum(axis=-1)


def against_the_rest(ratings: Ratings, kappas: pl.DataFrame) -> pl.DataFrame:
    """Set each annotator against the other ratings of the same cells."""
    level, cell = pl.col("level"), ("text", "emotion")
    rest = ((level.sum().over(cell) - level) / (pl.len().over(cell) - 1)).fill_nan(None)
    compared = pl.col("rest").is_not_null()
    figures = (
        ratings.given.with_columns(rest=rest)
        .group_by("annotator")
        .agg(
            ratings=pl.len(),
            mean_rating=level.mean(),
            correlation=pl.corr(level.filter(compared), pl.col("rest").filter(compared)),
            bias=(level - pl.col("rest")).mean(),
        )
    )
    own = pl.concat(kappas.select("kappa", annotator=side) for side in ("first", "second"))
    mean_kappa = own.group_by("annotator").agg(pl.col("kappa").mean())
    joined = figures.join(mean_kappa, on="annotator", how="left").sort("annotator")
    return joined.select(
        pl.Series("annotator", ratings.annotators),
        *("ratings", "mean_rating", "kappa"),
        bands(joined["kappa"]),
        *("correlation", "bias"),
    ).fill_nan(None)


def bands(kappas: pl.Series) -> pl.Series:
    return pl.Series("band", [band(kappa) for kappa in kappas], dtype=pl.String)
