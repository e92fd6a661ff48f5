"""Rooms and who sits in them.

A *room* is one class. A *seat* is one student: a generated name and a token, nothing personal. A *pair*
is the seats that work together (one to three); it owns the work. A visitor who works alone gets a seat
and a pair with no room. A *guest* is a second student on a *host's* device. A *label* is a teacher's own
name for a seat, and a *reservation* a label whose student has not come yet. A *notice* tells open pages
that something changed.
"""
