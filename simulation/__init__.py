"""The repeated loop: an engine, and the jobs that run it on workers."""
