"""The rules of the two feeds, in exact arithmetic and without Django.

A *phone* has points, a rule and a *pool* of cards that it has neither watched nor skipped. Its *offer*
is up to three *slots*, filled from the *candidates* that pass the *gate*. A *move* changes one phone;
a phone's state is what replaying the moves gives.
"""

# Stored with every action. Raise it when any history would replay differently.
RULEBOOK_VERSION = 1
