"""The Open Bandit log: reading any copy of it, the aggregate that we ship, and the panel that draws it.

A *row* is one impression: an *item* at a *position*, clicked or not. Its *propensity* is the probability with
which the shop's logger chose that item. The *pinned* file is the one that the shipped *aggregate* counts.
"""
