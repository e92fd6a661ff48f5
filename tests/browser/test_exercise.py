import re

import pytest
from playwright.sync_api import expect

from tests.browser.lesson import expect_place
from tests.browser.pages import CHROMEBOOK, PHONE, check_accessible, double_tap, join, new_room
from tests.exercise import EXPLORE, IN_DEPTH

pytestmark = pytest.mark.embedded_pass


def press(page, name):
    page.get_by_role("button", name=name).click()


def fill_in(page, values):
    for name, value in values.items():
        if name.startswith("slot-"):
            page.locator(f"#in-tray-{value}").click()
            expect(page.locator(f"#on-mat-{value}")).to_be_visible()
        elif value.isalpha():
            page.locator(f"#blank-{name}-{value}").check()
        else:
            page.locator(f"#blank-{name}").fill(value)


def go_on(page):
    page.locator("#later").click()
    expect(page.locator("#controls")).to_be_attached()


def write_sentence(page, changed, not_proved):
    page.get_by_label("The feed changed because").fill(changed)
    page.get_by_label("That does not prove that").fill(not_proved)


def seat_token(page):
    return next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "seat")


@pytest.fixture
def classroom(site):
    room = new_room(site)

    def as_teacher(method, path, **body):
        answer = site.api(method, f"rooms/{room['id']}/{path}", site.teacher_token, **body)
        answer.raise_for_status()
        return answer.json()

    return room["code"], as_teacher


@pytest.mark.parametrize(
    ("viewport", "depth", "answers"),
    [(CHROMEBOOK, "Explore", EXPLORE), (PHONE, "In depth", IN_DEPTH)],
    ids=["chromebook", "phone"],
)
def test_a_visitor_walks_all_eight_steps(new_page, viewport, depth, answers):
    page = new_page(viewport, reduced_motion="reduce")
    page.goto("/exercise/")
    press(page, depth)
    check_accessible(page)
    page.get_by_role("link", name="Deal the cards").click()
    page.wait_for_url("**/cards/")
    page.go_back()
    expect(page).to_have_url("/exercise/cover/")
    page.get_by_role("link", name="Deal the cards").click()

    for slug, values in answers.items():
        fill_in(page, values)
        # These three repeat a layout.
        if slug not in ("right-slot-3", "predict-left", "predict-right"):
            check_accessible(page)
        page.locator("#hand-in").click()
        expect(page.locator("#later")).to_be_focused()
        if slug in ("predict-right", "reasons"):
            check_accessible(page)
        if viewport == CHROMEBOOK:
            expect(page.locator(".felt")).to_be_in_viewport(ratio=1)
        if slug == "predict-right":
            expect(page.locator(".turned-over .mat-slots .letter")).to_have_text(list("ACJAHC"))
            expect(page.locator(".guesses .hit")).to_have_count(5)
        go_on(page)

    write_sentence(page, "the points grew", "it was liked")
    press(page, "Finish the exercise")
    expect(page.get_by_role("heading", name="You were the feed!")).to_be_visible()
    check_accessible(page)


def test_the_whole_exercise_works_without_javascript(new_page):
    page = new_page(java_script_enabled=False, reduced_motion="reduce")
    page.goto("/exercise/cards/")
    for values in EXPLORE.values():
        fill_in(page, values)
        page.locator("#hand-in").click()
        go_on(page)

    write_sentence(page, "the points grew", "it was liked")
    press(page, "Finish the exercise")

    expect(page.get_by_role("heading", name="You were the feed!")).to_be_visible()


def test_partners_on_two_devices_work_check_and_swap(new_page, classroom):
    amber, coral = (join(new_page(size), classroom[0]) for size in (CHROMEBOOK, PHONE))
    for page in (amber, coral):
        page.goto("/exercise/cards/")
    expect(coral.locator("#news")).to_contain_text("Amber Alpaca is working it out")

    fill_in(amber, EXPLORE["cards"] | {"E-body": "1"})
    expect(coral.locator("#blank-E-body")).to_have_value("1")
    press(amber, "Hand it to Coral Heron")
    expect(coral.get_by_text("Your turn to check.")).to_be_in_viewport()
    press(coral, "I agree: mark it")
    expect(amber.locator("#hints")).to_contain_text("Count the Body tokens on card E")
    check_accessible(coral)

    amber.locator("#blank-E-body").fill("2")
    amber.keyboard.press("Enter")
    press(coral, "I agree: mark it")
    go_on(amber)
    expect(amber.locator("#blank-match-C")).to_be_disabled()

    press(amber, "Carry on without Coral Heron")
    expect(amber.locator("#blank-match-C")).to_be_enabled()
    go_on(coral)
    press(coral, "I am back")
    expect(coral.locator("#blank-match-C")).to_be_enabled()


@pytest.fixture
def at_the_left_offer(site, new_page, classroom):
    page = join(new_page(), classroom[0])
    for slug in ("cards", "matches"):
        site.api("POST", f"exercise/tasks/{slug}/", seat_token(page), do="hand_in", values=EXPLORE[slug])
    page.goto("/exercise/")
    return page


def test_a_double_tap_lays_a_card_and_leaves_it_there(at_the_left_offer):
    double_tap(at_the_left_offer.locator("#in-tray-A"))
    expect(at_the_left_offer.locator("#laid")).to_have_text("On the phone: A")


def test_taps_made_offline_are_kept_and_the_keyboard_lays_cards(at_the_left_offer):
    page = at_the_left_offer
    page.context.set_offline(True)
    for card in "ABC":
        page.locator(f"#in-tray-{card}").press("Space")
    expect(page.locator("#toasts")).to_contain_text("No connection")
    page.context.set_offline(False)

    expect(page.locator("#laid")).to_have_text("On the phone: A B C")
    expect(page.locator("#in-tray-C")).to_be_focused()


@pytest.fixture
def at_the_sentence(site, new_page, classroom):
    """Two partners' pages, and everything that their streams were told on the way there."""
    pages = [join(new_page(), classroom[0]) for _ in range(2)]
    notices = []
    listener = pages[0].context.new_cdp_session(pages[0])
    listener.on("Network.eventSourceMessageReceived", lambda event: notices.append(event["data"]))
    listener.send("Network.enable")
    with pages[0].expect_response("**/live/stream?*"):
        pages[0].goto("/exercise/cards/")

    worker, checker = map(seat_token, pages)
    for slug, values in EXPLORE.items():
        site.api("POST", f"exercise/tasks/{slug}/", worker, do="hand_in", values=values)
        site.api("POST", f"exercise/tasks/{slug}/", checker, do="agree")
        worker, checker = checker, worker
    expect(pages[0].locator("#stage-8")).to_be_visible()
    for page in pages:
        page.goto("/exercise/")
    return *pages, notices


def test_partners_type_at_once_and_the_teachers_comment_arrives(at_the_sentence, classroom):
    amber, coral, notices = at_the_sentence
    as_teacher = classroom[1]
    assert any('"feed"' in notice for notice in notices)
    assert [notice for notice in notices if re.search(r'"html": "[^"]', notice)] == []

    for ambers, corals in zip(["the ", "points ", "grew"], ["one ", "card ", "left"], strict=True):
        amber.locator("#changed").press_sequentially(ambers, delay=40)
        coral.locator("#changed").press_sequentially(corals, delay=40)
    expect(amber.locator(".partners")).to_contain_text("because one card left.")
    expect(coral.locator(".partners")).to_contain_text("because the points grew.")

    as_teacher("PUT", f"sentences/{as_teacher('GET', 'sentences/')[0]['id']}/comment/", comment="<Why> so?")
    for page in (amber, coral):
        expect(page.locator(".remark")).to_contain_text("<Why> so?")
    expect(amber.locator("#changed")).to_have_value("the points grew")
    expect(amber.locator("#changed")).to_be_focused()


def test_neither_a_pause_nor_pacing_loses_what_was_just_typed(at_the_sentence, classroom):
    amber, coral, _ = at_the_sentence
    as_teacher = classroom[1]

    def type_as_the_teacher_steps_in(words, **pacing):
        """The save is held until the teacher has acted, so the server refuses it."""
        amber.route(
            "**/write/", lambda save: (as_teacher("PATCH", "pacing/", **pacing), save.continue_()), times=1
        )
        with amber.expect_response("**/write/") as save:
            amber.locator("#changed").fill(words)
        assert save.value.status == 423

    type_as_the_teacher_steps_in("of a pause", paused=True)
    expect(amber.locator("#changed")).to_be_disabled()
    as_teacher("PATCH", "pacing/", paused=False)
    expect(coral.locator(".partners")).to_contain_text("because of a pause.")

    type_as_the_teacher_steps_in("of pacing", mode="one", first="gate")
    expect_place(amber, "gate")
    as_teacher("PATCH", "pacing/", mode="self")
    amber.goto("/exercise/")
    expect(amber.locator("#changed")).to_have_value("of pacing")
