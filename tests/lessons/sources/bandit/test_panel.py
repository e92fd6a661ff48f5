import re
from fractions import Fraction

import pytest
from django.template import Context, Template

from lessons.sources.bandit import pinned
from lessons.sources.bandit.aggregate import AGGREGATE_FILE, shipped_aggregate, write_aggregate
from lessons.sources.bandit.figures import shipped_figures
from lessons.sources.bandit.sorting import numbers_to_sort


def panel(parts=""):
    return Template(f"{{% load sources %}}{{% open_bandit_panel {parts} %}}").render(Context())


def test_the_shipped_file_is_what_the_command_writes_for_the_pinned_log():
    count = shipped_aggregate()["count"]
    assert AGGREGATE_FILE.read_text() == write_aggregate(count)
    assert (count["sha256"], count["bytes"]) == (pinned.SHA256, 5_039_451)
    assert [share["rows"] for share in count["by_position"].values()] == [3322, 3412, 3266]


def test_the_figures():
    figures = shipped_figures()
    assert (figures.rows, figures.clicks, figures.items, figures.rows_per_item) == (10_000, 38, 80, 125)
    assert figures.interval == pytest.approx((0.00277, 0.00521), abs=5e-6)
    assert (figures.unclicked_items, figures.unclicked_by_luck) == (51, 50)


def test_each_number_has_one_right_kind():
    assert [
        (number.value, [option.label for option in number.options if option.right])
        for number in numbers_to_sort(shipped_figures())
    ] == [
        (Fraction("0.0038"), ["A measured fraction"]),
        (Fraction(3, 4), ["A score"]),
        (Fraction("0.0125"), ["A chance, set beforehand"]),
    ]


def test_each_field_has_a_dot_for_every_row_and_a_lit_one_for_every_click():
    fields = re.findall(r'd="M0 0H(\d+)V(\d+)H(\d+).*?<g class="lit">(.*?)</g>', panel('"dots"'), re.S)
    assert [
        (int(across) * int(down) + int(rest), len(set(re.findall("<circle.*?>", lit))))
        for across, down, rest, lit in fields
    ] == [(10_000, 38)] * 2


def test_one_part_comes_without_tabs():
    html = panel('"items"')
    assert (html.count("<span></span>"), html.count("<i></i>"), html.count("<input")) == (51, 38, 0)
