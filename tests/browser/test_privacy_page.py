from tests.browser.pages import PHONE, check_accessible


def test_the_footer_leads_to_an_accessible_privacy_page(new_page):
    page = new_page(PHONE)
    page.goto("/")
    page.get_by_role("contentinfo").get_by_role("link", name="Privacy").click()
    page.get_by_text("every field in the database").click()
    check_accessible(page)
