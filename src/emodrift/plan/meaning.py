"""The settings of the meaning job."""

from emodrift.plan.systems import System
from emodrift.section import Section
from emodrift.study.meaning import Meaning


class MeaningSettings(Section):
    meaning: Meaning
    systems: list[System]


def meaning_settings(meaning: Meaning, systems: list[System]) -> MeaningSettings:
    """Leave out the similarity model where no translator has two prompts to compare."""
    if len({system.translator for system in systems}) == len(systems):
        meaning = meaning.model_copy(update={"similarity": None})
    return MeaningSettings(meaning=meaning, systems=systems)
