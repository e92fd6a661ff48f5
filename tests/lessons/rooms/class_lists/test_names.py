import io
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.base.refusals import Refusal
from lessons.rooms.class_lists.names import read_class_list
from tests.seating import refused

NAMES = ["Zoë O’Neil", "Sam Lee", "Sam Lee", "José Müller"]
APART = [name.split() for name in NAMES]


def lines(pattern, before="", after=""):
    return before + "".join(pattern.format(*parts, n=n) + "\n" for n, parts in enumerate(APART, 1)) + after


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def read(content):
    return read_class_list(file=io.BytesIO(content)).labels


LAYOUTS = {
    "plain": lines("{0} {1}"),
    "header": lines("{0} {1}", "Name\n"),
    "numbered": lines("{n}. {0} {1}"),
    "blank rows": lines("\n {0}  {1} \n,"),
    "title": lines("{0} {1}", "Period 3\n\n"),
    "title and header": lines("{0} {1}", "Students\nName\n"),
    "apart": lines("{0},{1}"),
    "apart under a title": lines("{0};{1}", "Biology, 7b\n"),
    "last name first": lines("{1};{0};7b", "Class list, autumn;;\n;;\nSurname;First Name;Class\n"),
    "apart under one word": lines("{0},{1}", "Students,\n"),
    "spaced commas": lines("{1}, {0}", "Last name, First name\n"),
    "apart under any word": lines("{0},{1}", "Biology,\n"),
    "hint without a header": lines("{0} {1}", "sep=,\n"),
    "remarks without a heading": lines("{0} {1},late", "Name,\n"),
    "German": lines("{n};{1};{0}", "Nr.;Name;Vorname\n"),
    "French": lines("{1}\t{0}", "NOM\tPrénom\n"),
    "Excel's hint": lines("{0};{1}", "sep=;\nfirst_name;last_name\n"),
    "other columns": lines("{n},{0},{1},s{n}@example.org,7b,f,Student"),
    "whole and apart": lines('"{1}, {0}",{0},{1}', "Full name,Student first name,Student last name\n"),
    "gradebook": lines("{0} {1},{n}", "Student,ID\n    Points Possible,\n", "Total: 4,\n"),
    "header on each page": lines("Name,Group\n{0} {1},{n}"),
    "quoted": lines('"{0} {1}";"a, b, c"', '"Name";"Notes"\n'),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_list_reads_the_same_in_any_layout(layout):
    assert read_class_list(text=LAYOUTS[layout]).labels == NAMES


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("layout", ["plain", "last name first"])
def test_and_in_any_encoding(layout, encoding, ending):
    assert read(LAYOUTS[layout].replace("\n", ending).encode(encoding)) == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["李明", "محمد علي", "Nguyễn An"],
        ["Student 1", "Student 2"],
        ["Ann Total", "Cher", "=1+1 x"],
        ["Lee, Sam", "Ng, Al"],
    ],
)
def test_names_are_kept_as_they_are_written(names):
    assert read("\n".join(names).encode()) == read("\n".join(["Name", *names]).encode()) == names


def test_a_student_called_last_is_no_header():
    assert read_class_list(text="Ann,Lee\nJames,Last\nBo,Ng").labels == ["Ann Lee", "James Last", "Bo Ng"]


def test_rows_without_a_name_are_reported():
    found = read_class_list(text="Period 3\n\nID,Name\n1,Ann\n2,\n")
    assert (found.labels, [row.line for row in found.left_out]) == (["Ann"], [1, 3, 5])


def test_the_list_is_found_in_a_workbook():
    rows = [
        [None, "Class 7b"],
        [],
        [None, "ID", "Last name", "First name"],
        *([None, 7, b, a] for a, b in APART),
    ]
    assert read(workbook(About=[["Made on Monday"]], Empty=[], Roll=rows)) == NAMES


def zipped(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", content)
    return file.getvalue()


REFUSED = {
    "nothing": (b"", "empty_list"),
    "only a header": (b"Name\n", "empty_list"),
    "three columns of words": (b"Ann,Lee,Red\nBo,Ng,Blue", "ambiguous"),
    "words beside whole names": (b"Ann Lee,Red\nBo Ng,Blue", "ambiguous"),
    "two classes": (workbook(A=[["Name"], ["Ann"]], B=[["Name"], ["Bo"]]), "ambiguous"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100), "unreadable"),
    "another zip": (zipped("<x/>"), "unreadable"),
    "cut short": (workbook(A=[["Ann"]])[:900], "unreadable"),
    "long name": (b"x" * 101, "label_too_long"),
    "many bytes": (b"Ann\n" * 250_001, "too_large"),
    "many rows": (b"Ann\n" * 2001, "too_large"),
    "many rows in a sheet": (workbook(A=[["Ann"]] * 2001), "too_large"),
    "much when unpacked": (zipped(bytes(10_000_001)), "too_large"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(case):
    content, why = REFUSED[case]
    with refused(why):
        read(content)


@given(st.binary() | st.text(',;"\t\r\n\x00 1aé').map(str.encode))
def test_any_file_gives_printable_names_or_a_refusal(content):
    with suppress(Refusal):
        assert [label for label in read(content) if not label or min(label) < " "] == []
