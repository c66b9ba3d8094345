"""The settings of the report job."""

from collections.abc import Iterable
from pathlib import Path

from emodrift.plan.systems import System
from emodrift.section import Section
from emodrift.study.study import Study


class ReportSettings(Section):
    name: str
    note: str | None
    prompts: dict[str, str]
    files: list[Path]


def report_settings(study: Study, systems: list[System], files: Iterable[Path]) -> ReportSettings:
    used = {system.prompt for system in systems}
    prompts = {name: text for name, text in study.prompts.items() if name in used}
    return ReportSettings(name=study.name, note=study.note, prompts=prompts, files=sorted(files))


def credited_datasets(study: Study) -> list[str]:
    """Return the data sets that are scored, and those that their classifiers learn from."""
    names: set[str] = set()
    for section in (study.round_trip, study.benchmark):
        for classifier in (section.classifiers or study.classifiers) if section else []:
            names.update(study.classifiers[classifier].train_on or [])
    names.update(name for of in study.selectors for name in study.classifiers[of].train_on or [])
    names.update([study.round_trip.dataset] if study.round_trip else [])
    names.update(study.benchmark.datasets if study.benchmark else [])
    return sorted(names)
