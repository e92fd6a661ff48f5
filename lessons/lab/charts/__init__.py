"""A result as figures. Each has a drawing, which a template turns into SVG, and the table behind it.

Positions are percentages of the plot, so a chart fills any width while its text keeps a readable size.
"""
