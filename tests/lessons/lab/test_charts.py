from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lessons.lab.charts.figures import round_ticks
from lessons.lab.charts.gaps import draw_beliefs
from lessons.lab.charts.heat import shade_cells
from lessons.lab.charts.periods import draw_running
from lessons.lab.charts.plots import LABEL_GAP, spread
from lessons.lab.labels import percent, short, signed
from simulation import engine


@given(st.floats(-1e6, 1e6), st.floats(0, 1e6))
def test_ticks_are_few_and_enclose_the_range(low, span):
    ticks = round_ticks(low, low + span)
    assert 2 <= len(ticks) <= 8
    assert ticks[0] - 1e-3 <= low <= low + span <= ticks[-1] + 1e-3


@given(st.lists(st.floats(0, 100), max_size=10))
def test_labels_neither_overlap_nor_leave_the_plot(heights):
    placed = spread(sorted(heights))
    assert all(0 <= height <= 100 for height in placed)
    assert all(lower - upper >= LABEL_GAP - 1e-9 for upper, lower in pairwise(placed))


def test_numbers_as_they_are_written():
    assert [signed(value, 2) for value in (1.5, -0.001, -1234.5)] == ["+1.50", "0.00", "−1,234.50"]
    assert [percent(share) for share in (0, 0.0005, 0.31, 0.999, 1)] == ["0%", "0.1%", "31%", "99.9%", "100%"]
    assert [short(value) for value in (1000, 0.25, 0.00001)] == ["1,000", "0.25", "0.00001"]


def test_only_a_cell_that_nobody_saw_stays_white():
    assert shade_cells(np.array([[0, 0.001, 0.001, 1]])) == [
        ("shade-1", "M1 0.06h2v.88h-2z"),
        ("shade-6", "M3 0.06h1v.88h-1z"),
    ]


def test_the_reference_world_marks_its_break_even_and_its_stale_octopus():
    result = engine.run(engine.Request.from_data({}))
    plot = draw_running(result)[0].drawing
    assert [(point.text, point.x) for point in plot.points] == [("break-even: 27", "55.32")]
    assert [label.text for label in plot.end_labels] == ["+1.2250"]
    (tab,) = (tab for tab in draw_beliefs(result) if tab.chosen)
    octopus = tab.figures[0].drawing.gaps[9]
    assert (tab.label, octopus.text, octopus.css) == ("Cooking", "1% → 83%", "stale")
