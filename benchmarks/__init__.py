"""emodrift beside the code that a competent user would write: `python -m benchmarks`."""
