"""The loop lab: who asked for which run, what they may ask for, and the pages that draw results."""
