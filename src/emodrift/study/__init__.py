"""The study file: what a user may write, and its validation."""
