"""The `benchmark` section."""

from emodrift.section import Name, Section


class Benchmark(Section):
    datasets: list[Name]
