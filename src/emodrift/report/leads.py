"""Which classifier and system the report shows first."""

from collections.abc import Callable, Sequence

import polars as pl

from emodrift.report.blocks import Block, Choice, Row, groups
from emodrift.report.results import Results


def lead_judge(results: Results) -> str:
    """The most accurate on the originals. A weak judge has little to lose."""
    judges = results["drop"].sort(
        "f1_original", "classifier", descending=[True, False], nulls_last=True
    )
    return judges["classifier"][0]


def standings(results: Results, judge: str) -> pl.DataFrame:
    """Return a judge's rows of the drop table: best first, unranked last."""
    return results["drop"].filter(classifier=judge).sort("rank", "system", nulls_last=True)


def lead_row(results: Results, judge: str | None = None) -> Row:
    return standings(results, judge or lead_judge(results)).row(0, named=True)


def for_each_judge(
    results: Results, frame: pl.DataFrame, build: Callable[[str, pl.DataFrame], Sequence[Block]]
) -> list[Block]:
    """Offer what `build` makes of each classifier's rows, if there are any."""
    parts = groups(frame, "classifier", first=lead_judge(results))
    panels = {judge: build(judge, rows) for judge, rows in parts.items()}
    return [Choice("Classifier", panels)] if panels else []
