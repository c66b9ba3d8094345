"""The `meaning` section."""

from emodrift.hub import Model
from emodrift.meaning.checkpoint import CometModel
from emodrift.section import Section


class Meaning(Section):
    """Measures of meaning to set beside the emotion measures. chrF is always computed."""

    comet: CometModel | None = None
    """A reference-based COMET model, such as `Unbabel/wmt22-comet-da`. It runs in an environment
    of its own, installed on first use."""
    similarity: Model | None = None
    """A Sentence-BERT model, such as `sentence-transformers/all-MiniLM-L6-v2`, to compare the
    back-translations of each two prompts."""
