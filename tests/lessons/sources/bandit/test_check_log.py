import gzip
import hashlib
import io
import json
import re
import tracemalloc
import zlib

import pytest
from django.core.management import CommandError, call_command

from lessons.sources.bandit import pinned
from lessons.sources.bandit.aggregate import shipped_aggregate
from tests.lessons.sources.bandit.logs import log_lines, random_impressions

DAY = 86_400
LOG = "".join(log_lines([(0, 7, 1, 0, 0.5), (DAY, 7, 2, 1, 4.5e-05), (6 * DAY, 12, 2, 0, 0.25)]))
FIGURES = {
    "rows": 3,
    "clicks": 1,
    "items": 2,
    "first_day": "2019-11-24",
    "last_day": "2019-11-30",
    "lowest_propensity": 4.5e-05,
    "highest_propensity": 0.5,
    "by_position": {"1": {"rows": 1, "clicks": 0}, "2": {"rows": 2, "clicks": 1}},
    "by_item": {"7": {"rows": 2, "clicks": 1}, "12": {"rows": 1, "clicks": 0}},
}
TIMESTAMP = r"2019-11-(\d\d) [^,]*"


@pytest.fixture
def check(tmp_path):
    def run(content, *options):
        path, output = tmp_path / "log", io.StringIO()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("check_log", str(path), *options, stdout=output)
        return output.getvalue()

    return run


@pytest.fixture
def count(check):
    return lambda content, *options: json.loads(check(content, "--format", "json", *options))


def per_line(change):
    return "".join(",".join(change(line.split(","))) + "\n" for line in LOG.splitlines())


def like_the_shipped_aggregate():
    """Made-up rows whose totals are the shipped ones."""
    shipped = shipped_aggregate()["count"]

    def spread(shares):
        clicked = [key for key, share in shares.items() for _ in range(share["clicks"])]
        return clicked + [
            key for key, share in shares.items() for _ in range(share["rows"] - share["clicks"])
        ]

    pairs = enumerate(zip(spread(shipped["by_item"]), spread(shipped["by_position"]), strict=True))
    return [(row * 60, item, at, int(row < shipped["clicks"]), 0.0125) for row, (item, at) in pairs]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_hash_is_of_the_unzipped_bytes(count, pack):
    found = count(pack(LOG.encode()))
    del found["differences"]
    sha256 = hashlib.sha256(LOG.encode()).hexdigest()
    assert found == {**FIGURES, "sha256": sha256, "bytes": len(LOG), "pinned": False}


RESAVED = {
    "windows": LOG.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": LOG.replace("\n", "\r"),
    "unicode text": LOG.replace(",", "\t").encode("utf-16"),
    "german": re.sub(r"(?<=;\d)\.", ",", re.sub(TIMESTAMP, r"\1.11.2019 00:00", LOG).replace(",", ";")),
    "title and gaps": f"Größe der Läden\n\n{LOG}\n{',' * 89}\n".encode("cp1252"),
    "an empty last row": LOG + "," * 89,
    "quoted": per_line(lambda cells: [f'"{cell}"' for cell in cells]),
    "reversed": per_line(reversed),
    "padded": per_line(lambda cells: [f" {cell} " for cell in cells]),
    "only what is needed": per_line(lambda cells: cells[1:6]).rstrip(),
    "other names": LOG.replace("propensity_score", "action_prob").replace("item_id", "Item ID"),
    "decimals and words": LOG.replace(",7,2,1,", ",7.0,2.00,TRUE,"),
    "a note on two lines": LOG.replace(",0.0\n", ',"a,\nb"\n', 1),
    "american dates": re.sub(TIMESTAMP, r"11/\1/19 1:05 PM", LOG),
    "british dates": re.sub(TIMESTAMP, r"\1/11/2019 00:00", LOG),
    "named months": re.sub(TIMESTAMP, r"\1-Nov-2019", LOG),
    "serial dates": re.sub(TIMESTAMP, lambda found: f"{43_769 + int(found[1])}.5", LOG),
    "tokyo time": re.sub(TIMESTAMP, r"2019-11-\1T09:00+09:00", LOG).replace("11-30T09", "12-01T08"),
}


@pytest.mark.parametrize("name", RESAVED)
def test_a_copy_saved_another_way_gives_the_same_figures(count, name):
    found = count(RESAVED[name])
    assert {figure: found[figure] for figure in FIGURES} == FIGURES


def test_an_ambiguous_date_is_never_guessed(count):
    log = re.sub(TIMESTAMP, "01/02/2019", LOG)
    with pytest.raises(CommandError, match="Line 2: “01/02/2019” could have the day or the month first"):
        count(log)
    assert count(log, "--dates", "day-first")["first_day"] == "2019-02-01"
    assert count(log, "--dates", "month-first")["first_day"] == "2019-01-02"


FAULTS = {
    "Line 1: the header has no column named click.": LOG.replace("click", "tap"),
    "Line 1: the header has two columns named click.": LOG.replace("user_feature_0", "click"),
    "Line 1: no header with the columns": "",
    "Line 3: click is '2', but must be 0 or 1.": LOG.replace(",7,2,1,", ",7,2,2,"),
    "Line 4: item_id is '1.5', but must be a whole number.": LOG.replace(",12,", ",1.5,"),
    "Line 4: position is '', but must be a whole number.": LOG.replace(",12,2,", ",12,,"),
    "Line 2: propensity_score is 'NaN', but must be a number from 0 to 1.": LOG.replace(",0.5,", ",NaN,"),
    "Line 2: timestamp is “00:34.8”, which is no date": re.sub(TIMESTAMP, "00:34.8", LOG),
    "Line 4: the row ends after 80 of 90 columns. Was the file cut off?": LOG[:-41],
    "Line 4: the file ends in “0.”, where the row above has “0.0”, so it seems to be cut off.": LOG[:-2],
    "Line 4: the file ends in “”, where": LOG[:-4],
    "Line 2: the row has 91 columns, but the header has 90.": LOG.replace(",0.5,", ",0,5,"),
    "Line 2: a quotation mark is out of place, or never closed.": LOG.replace(",0.0\n", ',"0.0\n', 1),
    "Line 5: the line is longer than": LOG + "0" * 200_000,
    "Line 5: the zipped file is damaged": gzip.compress(LOG.encode())[:-8] + bytes(8),
    "The file has a header but no rows.": LOG.splitlines()[0],
    "This is not a CSV file.": b"PK" + bytes(range(256)) * 9,
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_named_with_its_line(check, message):
    with pytest.raises(CommandError, match=f"^{re.escape(message)}"):
        check(FAULTS[message])


def test_a_cut_zip_is_named_with_the_line_where_it_ends(check):
    cut = gzip.compress("".join(log_lines(random_impressions(2000))).encode())[:20_000]
    line = zlib.decompressobj(31).decompress(cut).count(b"\n") + 1
    with pytest.raises(CommandError, match=f"^Line {line}: the zipped file is cut off"):
        check(cut)


def test_a_last_cell_that_may_be_cut_is_pointed_out(count, capsys):
    assert (count(LOG.rstrip())["rows"], capsys.readouterr().err) == (3, "")
    assert count(per_line(lambda cells: cells[1:6])[:-2])["rows"] == 3
    assert capsys.readouterr().err == "Line 4: the file ends in “0.2” without a line break. Was it cut off?\n"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("check_log", str(tmp_path / "none.csv"))


def test_it_says_where_a_log_differs_from_the_shipped_aggregate(check, count):
    rows = like_the_shipped_aggregate()
    assert check("".join(log_lines(rows))).splitlines()[-2:] == [
        "This is not the pinned file: its SHA-256 differs.",
        "Every figure equals the shipped aggregate.",
    ]
    rows[-1] = (*rows[-1][:3], 1, 0.0125)
    assert count("".join(log_lines(rows)))["differences"] == [
        {"figure": "clicks", "found": 39, "shipped": 38},
        {"figure": "by_position.3.clicks", "found": 12, "shipped": 11},
        {"figure": "by_item.79.clicks", "found": 1, "shipped": 0},
    ]


def test_only_the_pinned_file_gives_an_aggregate(check, monkeypatch):
    with pytest.raises(CommandError, match="not the pinned file"):
        check(LOG, "--format", "aggregate")
    monkeypatch.setattr(pinned, "SHA256", hashlib.sha256(LOG.encode()).hexdigest())
    assert "This is the pinned file." in check(LOG)
    count = FIGURES | {"sha256": pinned.SHA256, "bytes": len(LOG)}
    assert json.loads(check(LOG, "--format", "aggregate")) == {
        "provenance": pinned.PROVENANCE,
        "count": count,
    }


def test_memory_does_not_grow_with_the_rows(count):
    def peak(rows):
        log = "".join(log_lines(random_impressions(rows))).encode()
        tracemalloc.start()
        assert count(log)["rows"] == rows
        _now, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(2_000) + 100_000 > peak(20_000)
