"""A transformer encoder, fine-tuned here."""

from typing import Literal

from emodrift.classifiers.base import ClassifierConfig
from emodrift.hub import Model


class Encoder(ClassifierConfig):
    backend: Literal["encoder"]
    model: Model
