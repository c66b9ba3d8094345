"""From a study to jobs: which there are, and the settings of each."""
