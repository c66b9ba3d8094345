"""Measure whether machine translation keeps emotions, and how well models detect them."""
