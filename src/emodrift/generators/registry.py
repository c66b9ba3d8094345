"""The field type that accepts any generator back end."""

from typing import TYPE_CHECKING

from emodrift.generators import backends
from emodrift.generators.base import GeneratorConfig
from emodrift.section import find_backends, one_of

BACKENDS = find_backends(backends, GeneratorConfig)

if TYPE_CHECKING:
    AnyGenerator = GeneratorConfig
else:
    AnyGenerator = one_of(BACKENDS)
