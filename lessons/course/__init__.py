"""The guided path.

The *path* is a row of *steps*, grouped into class *periods*. A step has a few *parts*, shown one at a time:
predict, try, explain, check. A student's *place* is a step and a part. A *figure* is a number or a row of
cards that the rulebook computes for a *text*.
"""
