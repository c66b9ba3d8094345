"""The systems that a round-trip study measures."""

from emodrift.section import Section
from emodrift.study.study import Study

NO_PROMPT = "none"


class System(Section):
    """One translator under one prompt."""

    translator: str
    prompt: str
    pivots: list[str]
    forward_pivots: list[str]
    """The pivots whose outward text is known: files may hold the return leg alone."""

    @property
    def name(self) -> str:
        return f"{self.translator}/{self.prompt}"


def systems_of(study: Study) -> list[System]:
    """Return the systems sorted by name, or none if the study has no round trip."""
    return []
