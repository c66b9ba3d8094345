"""Translations."""

from emodrift.plan.systems import systems_of

SYSTEMS = systems_of(STUDY)
