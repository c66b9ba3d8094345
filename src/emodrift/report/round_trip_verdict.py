"""The round trip's verdict, for a reader who knows translation but not statistics."""

import polars as pl

from emodrift.metrics.tables import ALL
from emodrift.report.blocks import Finding, Row, Table, listed
from emodrift.report.leads import lead_judge, standings
from emodrift.report.results import Results
from emodrift.report.sections.intensity import telling
from emodrift.report.sections.systems import rank
from emodrift.report.wording import (
    count,
    joined,
    language,
    levels,
    percent,
    points,
    with_interval,
)

MOST_COMPARISONS = 3
# Below this, a share of an emotion's texts is mostly chance.
FEWEST_TEXTS = 20


def round_trip_finding(results: Results) -> Finding:
    judge = lead_judge(results)
    table = standings(results, judge)
    best = table.row(0, named=True)
    tests = results["comparisons"].filter(classifier=judge)
    unranked = results["systems"].filter(~pl.col("ranked"))
    reasons = [
        f"{row['system']} is not ranked. {row['reason']}" for row in unranked.rows(named=True)
    ]
    if best["rank"] is None:
        return Finding("No system can be ranked.", reasons, _table(table))
    sentences = [
        _loss(best, rivals=table["rank"].count() > 1),
        *_comparisons(tests, best),
        *reasons,
        *_other_judges(results, best),
        *_fragile_emotions(results, best),
        *_intensity(results, best),
        *_failures(results["texts"]),
    ]
    return Finding(_headline(table.drop_nulls("rank"), tests), sentences, _table(table))


def _involving(tests: pl.DataFrame, best: Row) -> pl.DataFrame:
    names = [best["system"], f"{best['translator']}/{best['prompt']}"]
    return tests.filter(pl.col("a").is_in(names) | pl.col("b").is_in(names)).with_columns(
        won=pl.col("better").is_in(names).fill_null(False) & (pl.col("outcome") == "different")
    )


def _headline(ranked: pl.DataFrame, tests: pl.DataFrame) -> str:
    best = ranked.row(0, named=True)
    name = best["translator"]
    rivals = sorted(set(ranked["translator"]) - {name})
    if not rivals:
        share = percent(best["changed"])
        return f"A round trip with {name} changes the emotions read in {share} of texts."
    duels = _involving(tests.filter(kind="translator"), best)
    if duels.height >= len(rivals) and duels["won"].all():
        beaten = joined(rivals) if len(rivals) <= 3 else f"the other {len(rivals)} translators"
        return f"{name} keeps emotions better than {beaten}."
    outcomes = set(tests.filter(kind="translator")["outcome"])
    if outcomes == {"equivalent"}:
        return "The translators keep emotions about equally well."
    return "No translator is clearly the best at keeping emotions."


def _loss(best: Row, rivals: bool) -> str:
    pivots = [language(pivot) for pivot in best["pivots"].split()]
    through = joined(pivots, "or") if len(pivots) <= 5 else f"one of {len(pivots)} languages"
    who = f"{best['system']} ranks first. After its" if rivals else f"After {best['system']}'s"
    sentence = (
        f"{who} translation into {through} and back, the classifier {best['classifier']} reads "
        f"other emotions in {percent(best['changed'])} of {count(best['texts'])} texts"
        f"{with_interval(percent, best, 'changed_')}."
    )
    if best["drop"] is None:
        return sentence
    return (
        f"{sentence} Its match with the gold labels (macro-F1, out of 100) goes from "
        f"{points(best['f1_original'])} to {points(best['f1_round_trip'])}, a drop of "
        f"{points(best['drop'])} points{with_interval(points, best)}."
    )


def _comparisons(tests: pl.DataFrame, best: Row) -> list[str]:
    rows = _involving(tests.filter(pl.col("kind") != "pivot"), best)
    closest = rows.sort(pl.col("kind") != "translator", pl.col("difference").abs())
    return closest["verdict"].head(MOST_COMPARISONS).to_list()


def _other_judges(results: Results, best: Row) -> list[str]:
    ranked = results["drop"].drop_nulls("rank")
    firsts = ranked.filter(rank=1).group_by("classifier", maintain_order=True).agg("system")
    if firsts.height < 2 or ranked["system"].n_unique() < 2:
        return []
    others = [
        f"{judge} puts {systems[0]} first"
        for judge, systems in firsts.iter_rows()
        if best["system"] not in systems
    ]
    if others:
        return [f"The ranking depends on the classifier: {joined(others)}."]
    return [f"Each of the {firsts.height} classifiers puts {best['system']} first."]


def _fragile_emotions(results: Results, best: Row) -> list[str]:
    rows = results["changes_by_emotion"].filter(
        pl.col("texts_before") >= FEWEST_TEXTS,
        pl.col("lost") > 0,
        system=best["system"],
        classifier=best["classifier"],
    )
    worst = rows.sort("lost", descending=True).head(3).select("emotion", "lost").rows()
    if not worst:
        return []
    (emotion, share), *others = worst
    rest = ", then " + joined(f"{e} ({percent(lost)})" for e, lost in others) if others else ""
    return [
        f"{best['system']} most often loses {emotion} (in {percent(share)} of the texts that "
        f"showed it){rest}."
    ]


def _intensity(results: Results, best: Row) -> list[str]:
    drift = results["intensity_drift"].filter(
        system=best["system"], classifier=best["classifier"], pivot=ALL, emotion=ALL
    )
    if (drift := drift.drop_nulls(["drift", "ci_low", "ci_high"])).is_empty():
        return []
    rows, over = telling(drift)
    row = rows.row(0, named=True)
    verdict = "There is no detectable change in the strength of emotions"
    if row["ci_high"] < 0 or row["ci_low"] > 0:
        verdict = f"Emotions come back {'weaker' if row['drift'] < 0 else 'stronger'}"
    return [
        f"{verdict}: {levels(row['drift'])} on a scale of 0 to 3{with_interval(levels, row)}, "
        f"over {over}."
    ]


def _failures(texts: pl.DataFrame) -> list[str]:
    counts = texts.group_by("system").agg(pl.col("failed").sum(), pl.len())
    counts = counts.filter(pl.col("failed") > 0).sort(-(pl.col("failed") / pl.col("len")), "system")
    kinds = "empty, refused, cut off, looping or in the wrong language"
    if counts.is_empty():
        return [f"No translation was found to be {kinds}."]
    system, failed, total = counts.row(0)
    most = ", the highest share of any system" if texts["system"].n_unique() > 1 else ""
    return [
        f"{count(failed)} of {system}'s {count(total)} round trips failed outright ({kinds}){most}."
    ]


def _table(standing: pl.DataFrame) -> Table:
    columns: dict = {
        "Rank": rank,
        "System": "system",
        "F1 before": points.of("f1_original"),
        "F1 after": points.of("f1_round_trip"),
        "Drop (95% interval)": points.of("drop", ""),
        "Texts changed": percent.of("changed", "changed_"),
    }
    return Table("", "", "", *listed(standing, columns))
