"""The verdict in plain sentences. It claims only what the tables' tests and intervals show."""

import polars as pl

from emodrift.report.blocks import Finding, Table, crossed, groups
from emodrift.report.results import Results
from emodrift.report.round_trip_verdict import round_trip_finding
from emodrift.report.sections.benchmark import SETTINGS, TASKS, leaders, scores_in_order
from emodrift.report.sections.failures import remarks
from emodrift.report.wording import coefficient, count, joined, points, with_interval

MOST_DATASETS = 6


def findings_of(results: Results) -> list[Finding]:
    return [
        *([round_trip_finding(results)] if "drop" in results else []),
        *([_benchmark(scores_in_order(results))] if "benchmark" in results else []),
        *(_annotations(results, name) for name in results.names_under("annotations")),
    ]


def caveats_of(results: Results) -> list[str]:
    if "caveats" not in results:
        return []
    return [*results["caveats"]["caveat"], *remarks(results["systems"].filter("ranked"))]


def _benchmark(scores: pl.DataFrame) -> Finding:
    sentences, winners, shown = [], [], []
    for task, of_task in groups(scores.drop_nulls("score"), "task").items():
        setting, rows = next(iter(groups(of_task, "setting").items()))
        if (best := leaders(rows)).is_empty():
            continue
        name, measure = TASKS[task]
        winners += best["classifier"].to_list()
        shown.append(rows.with_columns(measure=pl.lit(name)))
        places = [
            f"{points(row['score'])} on {row['dataset']}{with_interval(points, row)} by "
            f"{row['classifier']}"
            for row in best.head(MOST_DATASETS).iter_rows(named=True)
        ]
        how = "" if setting == "monolingual" else f", {SETTINGS[setting]}"
        sentences.append(f"{name}{how}: the best {measure}, out of 100, is {joined(places)}.")
        baselines = rows.filter("baseline").join(best, on="dataset", suffix="_best")
        if (level := baselines.filter(pl.col("score") >= pl.col("score_best"))).height:
            datasets = joined(sorted(set(level["dataset"])))
            sentences[-1] += f" On {datasets}, a baseline that ignores the text does as well."
    if not winners:
        reason = "Its test texts have no labels, or no score is defined on them."
        return Finding("The benchmark has predictions, but no scores.", [reason])
    headline = "No one classifier has the best score everywhere in the benchmark."
    if len(set(winners)) == 1:
        alone = scores.filter(~pl.col("baseline"))["classifier"].n_unique() == 1
        beaten = any("a baseline" in sentence for sentence in sentences)
        headline = f"{winners[0]} has the highest benchmark scores."
        if alone or beaten:
            headline = (
                f"{winners[0]} {'does not always beat' if beaten else 'beats'} the baselines."
            )
    rows = pl.concat(shown).filter(~pl.col("baseline"))
    index = {"Task": "measure", "Classifier": "classifier"}
    table = Table("", "", "", *crossed(rows, index, "dataset", points.of("score")))
    return Finding(headline, sentences, table)


def _annotations(results: Results, name: str) -> Finding:
    summary = results.json(f"annotations/{name}/summary")
    size = f"{count(summary['annotators'])} annotators rated {count(summary['texts'])} texts."
    if summary["kappa"] is None:
        return Finding(f"Agreement on {name} cannot be measured.", [size])
    sentences = [
        f"{size} Their mean Cohen's kappa on intensity is {coefficient(summary['kappa'])}, where 0 "
        "is chance and 1 is full agreement."
    ]
    by_emotion = results[f"annotations/{name}/agreement"].head(-1).drop_nulls("kappa").sort("kappa")
    if by_emotion["kappa"].n_unique() > 1:
        most, least = (
            f"{by_emotion['emotion'][at]} ({coefficient(by_emotion['kappa'][at])})"
            for at in (-1, 0)
        )
        sentences.append(f"They agree most on {most} and least on {least}.")
    return Finding(f"Agreement on the {name} ratings is {summary['band']}.", sentences)
