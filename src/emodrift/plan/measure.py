"""The settings of the job that measures a round trip."""

from emodrift.plan.judges import judges_of
from emodrift.plan.systems import System
from emodrift.section import Section
from emodrift.study.statistics import Statistics
from emodrift.study.study import Study


class MeasureSettings(Section):
    language: str
    systems: list[System]
    classifiers: list[str]
    statistics: Statistics


def measure_settings(study: Study, systems: list[System]) -> MeasureSettings:
    assert study.round_trip is not None
    return MeasureSettings(
        language=study.datasets[study.round_trip.dataset].language,
        systems=systems,
        classifiers=list(judges_of(study)),
        statistics=study.statistics,
    )
