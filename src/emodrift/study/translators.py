"""The `prompts` and `translators` sections."""

from typing import Any

Prompt = str
AnyTranslator = Any
