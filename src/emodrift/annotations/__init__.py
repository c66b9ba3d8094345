"""From annotators' ratings to gold labels and agreement figures."""
