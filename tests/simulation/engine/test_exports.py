import json

import pytest

from simulation.engine import Chunk, Table, build_result, build_table, run_chunk, tables, to_csv, to_text
from tests.simulation.engine.runs import SMALL, request, simulate


@pytest.mark.parametrize(
    ("fields", "rows"),
    [
        ({}, {"periods": 28, "rules": 2, "impressions": 28, "groups": 10, "beliefs": 240, "offline": 2}),
        (
            {"worlds": 3},
            {"rules": 2, "worlds": 3, "periods": 28, "impressions": 28, "groups": 12, "offline": 2},
        ),
        (
            {"sweep": [{"knob": "slots", "values": [2, 3]}, {"knob": "items", "values": [12, 24]}]},
            {"cells": 4},
        ),
    ],
)
def test_tables_are_whole_and_ignore_the_order_of_stored_keys(fields, rows):
    result = simulate(**SMALL, **fields)
    assert {name: len(table.rows) for name, table in tables(result).items()} == rows
    assert tables(json.loads(json.dumps(result, sort_keys=True))) == tables(result)


def test_a_row_of_the_reference_world():
    table = build_table(simulate(), "periods")
    row = dict(zip(table.columns, table.rows[-1], strict=True))
    expected = {"period": 48, "rule": "wide", "per_viewer": 500 / 360, "running_difference": 1.225}
    assert row.items() >= expected.items()


def test_a_partial_ensemble_lists_no_worlds():
    asked = request(**SMALL, worlds=5)
    assert build_table(build_result(asked, run_chunk(asked, Chunk(2, 4))), "worlds").rows == []


def test_csv_keeps_every_digit_and_text_is_aligned():
    table = Table("", ["rule", "gap"], [["narrow", None], ["wide", -1 / 3]])
    assert to_csv(table) == "rule,gap\nnarrow,\nwide,-0.3333333333333333\n"
    assert to_text(table) == "  rule      gap\nnarrow\n  wide  -0.3333"
