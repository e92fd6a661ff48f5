from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.browser.pages import PHONE, check_accessible, sign_in

pytestmark = pytest.mark.embedded_pass

PACK = [
    "Cards",
    "Feed mats",
    "Be the feed: worksheet 1",
    "Be the feed: worksheet 2",
    "Receipts",
    "Replay table",
]
FOR_TEACHERS = [
    "The 45-minute plan",
    "Answer key: the exercise",
    "Answer key: the core questions",
    "Answer key: the later periods",
]


@pytest.mark.parametrize(("path", "titles"), [("/print/", PACK), ("/teach/print/", FOR_TEACHERS)])
def test_each_sheet_is_one_page_of_a4_and_of_letter(new_page, path, titles):
    page = sign_in(new_page(PHONE))
    page.goto(path)
    check_accessible(page)

    for depth in ("Explore", "In depth"):
        page.get_by_role("button", name=depth).click()
        page.get_by_role("button", name=depth, pressed=True).wait_for()
        for paper in ("A4", "Letter"):
            pages = PdfReader(BytesIO(page.pdf(format=paper))).pages
            texts = [" ".join(printed.extract_text().split()) for printed in pages]

            assert len(texts) == len(titles), (depth, paper)
            assert [title for title, text in zip(titles, texts, strict=True) if title not in text] == []
