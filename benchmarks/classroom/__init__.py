"""Classroom traffic on Feedloop and on oTree, one after the other: `python -m benchmarks.classroom`."""
