"""The `statistics` section."""

from emodrift.section import Section


class Statistics(Section):
    seed: int = 0
