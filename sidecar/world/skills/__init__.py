"""Authors' code, run in a worker process."""
