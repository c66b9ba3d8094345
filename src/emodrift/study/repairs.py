"""The `repairs` section."""

from pydantic import Field, PositiveFloat

from emodrift.hub import Model
from emodrift.section import Name, Section


class Repair(Section):
    """Draw several translations of each text, and keep the one whose emotions lie closest."""

    translator: Name
    """The round trip's translator that draws the candidates. Its plain output is one of them."""
    selector: Name
    """The classifier that chooses. It must share no base model with a classifier that judges."""
    trial_translator: Name | None = None
    """Translates each candidate back for the selector to read. Without it, the selector reads the
    candidates themselves and must be `multilingual`."""
    candidates: int = Field(4, ge=2, le=64)
    """How many to draw for each text."""
    temperature: PositiveFloat | None = None
    """Sample the candidates at this temperature. By default they are the best of a beam search,
    or samples at 0.7 from a back end that has none."""
    similarity: Model | None = None
    """The Sentence-BERT model that guards meaning. By default chrF guards trial back-translations,
    and `paraphrase-multilingual-MiniLM-L12-v2` the candidates themselves."""
    meaning_margin: float = Field(0, ge=0, le=1)
    """How far a candidate's meaning score may lie below that of the plain translation."""
    control: Name | None = None
    """Another of the round trip's translators to compare with, such as plain beam search."""
