"""The `meaning` section."""

from emodrift.section import Section


class Meaning(Section):
    pass
