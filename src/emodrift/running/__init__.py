"""What surrounds a job: its files, log, devices and errors."""
