"""Data sets, read and split."""
