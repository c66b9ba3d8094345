"""What a generator back end provides."""

from emodrift.section import Section


class GeneratorConfig(Section):
    backend: str

    @property
    def gpus(self) -> int:
        """How many GPUs a job with this generator can use."""
        return 0
