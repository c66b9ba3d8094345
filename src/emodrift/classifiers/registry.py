"""The field type that accepts any classifier back end."""

from typing import TYPE_CHECKING

from emodrift.classifiers import backends
from emodrift.classifiers.base import ClassifierConfig
from emodrift.section import find_backends, one_of

if TYPE_CHECKING:
    AnyClassifier = ClassifierConfig
else:
    AnyClassifier = one_of(find_backends(backends, ClassifierConfig))
