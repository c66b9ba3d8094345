"""The `annotations` section."""

from emodrift.section import Section


class Annotation(Section):
    pass
