"""The classifiers that judge a round trip, and the settings of their jobs."""

from emodrift.classifiers.base import ClassifierConfig
from emodrift.classifiers.registry import AnyClassifier
from emodrift.errors import UserError
from emodrift.section import Section
from emodrift.study.study import Study, check_names


class TrainSettings(Section):
    classifier: AnyClassifier
    train_on: list[str]
    held_out: list[str]
    with_intensity: bool = True


class PredictSettings(Section):
    """Predictions follow from their input files and the code alone."""


def judges_of(study: Study) -> dict[str, ClassifierConfig]:
    """Return the round trip's classifiers, sorted by name."""
    if study.round_trip is None:
        return {}
    names = study.round_trip.classifiers or list(study.classifiers)
    if not names:
        raise UserError("round_trip: it needs a classifier. Add one under `classifiers`.")
    check_names("round_trip.classifiers", names, study.classifiers, "classifiers")
    return {name: study.classifiers[name] for name in sorted(names)}


def judge_training(study: Study, name: str) -> TrainSettings:
    assert study.round_trip is not None
    config, scored_on = study.classifiers[name], study.round_trip.dataset
    check_names("round_trip.dataset", [scored_on], study.datasets, "datasets")
    check_names(f"classifiers.{name}.train_on", config.train_on or [], study.datasets, "datasets")
    if not config.needs_data:
        return TrainSettings(classifier=config, train_on=[], held_out=[])
    train_on = sorted(config.train_on or [scored_on])
    return TrainSettings(classifier=config, train_on=train_on, held_out=[scored_on])
