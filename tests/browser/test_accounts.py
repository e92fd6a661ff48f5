import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, check_accessible, sign_in
from tests.servers import PASSWORD

pytestmark = pytest.mark.production_pass


def test_an_invited_teacher_makes_an_account_and_a_token(site, new_page):
    admin = sign_in(new_page())
    admin.get_by_role("link", name="Account").click()
    admin.get_by_role("link", name="People and invitations").click()
    admin.get_by_role("button", name="Make an invitation link").click()
    link = admin.locator("#secret").inner_text()
    check_accessible(admin)

    page = new_page(PHONE)
    page.goto(link)
    check_accessible(page)
    page.get_by_label("Sign-in name").fill("invited")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("link", name="Account", exact=True).click()
    page.get_by_role("button", name="Make a token").click()
    token = page.locator("#secret").inner_text()
    check_accessible(page)
    assert site.api("GET", "rooms/", token).json() == []
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("The token is revoked")).to_be_visible()
    assert site.api("GET", "rooms/", token).status_code == 401
