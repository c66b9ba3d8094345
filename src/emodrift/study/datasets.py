"""The `datasets` section."""

from emodrift.data.sources import DataFile
from emodrift.languages import Language
from emodrift.section import Section


class Dataset(Section):
    language: Language
    """The language of the texts."""
    file: DataFile | None = None
    train: DataFile | None = None
    dev: DataFile | None = None
    test: DataFile | None = None
