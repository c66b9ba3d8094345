"""All of a study's round trips in one frame."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

SET = ["translator", "prompt", "pivot"]


def read_leg(paths: Sequence[Path], column: str) -> pl.DataFrame:
    """Stack `<translator>/<prompt>/<pivot>.<leg>.parquet` files, with their text in `column`."""
    return pl.concat(
        pl.read_parquet(path, columns=["id", "text"], glob=False).select(
            pl.lit(path.parent.parent.name).alias("translator"),
            pl.lit(path.parent.name).alias("prompt"),
            pl.lit(path.name.partition(".")[0]).alias("pivot"),
            "id",
            pl.col("text").alias(column),
        )
        for path in paths
    )


def read_round_trips(test: Path, backs: Sequence[Path]) -> pl.DataFrame:
    """Return translator, prompt, pivot, id, back and original."""
    originals = pl.read_parquet(test, columns=["id", "text"], glob=False)
    return read_leg(backs, "back").join(
        originals.rename({"text": "original"}), on="id", maintain_order="left"
    )
