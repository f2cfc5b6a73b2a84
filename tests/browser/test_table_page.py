"""Playing at one screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, weight
from tests.support.playing import FormTable, Table, centre, click, open_menu, settled, shown_version, tap, visit
from tests.support.servers import wait_for

FOOD = {"red": "b3", "green": "e7", "blue": "c2", "yellow": "b6"}
DUEL = {
    "food": {"red": "b6", "green": "b3", "blue": "e2", "yellow": "f6"},
    "animals": [
        {"red": "d4", "green": "g6", "blue": "c2", "yellow": "g7"},
        {"red": "d5", "green": "h3", "blue": "e4", "yellow": "d1"},
    ],
}


def pond(site, start=None, seats=("human", "human")):
    return Table(site, "entengruetze", list(seats), start=start or {"food": {**FOOD, "red": "d4"}})


@pytest.mark.parametrize(
    ("game", "lang", "headline"), [("entengruetze", "en", "rules the pond"), ("meeresart", "de", "Ahoi")]
)
@pytest.mark.both_hosts
def test_a_game_is_played_to_its_end_by_clicks_and_then_again(site, device, game, lang, headline):
    table = Table(site, game, ["human", "easy"])
    page = table.seat(device(lang=lang))
    assert weight(page) < 300_000
    table.play_out(page)
    assert table.view["status"] == "over"
    expect(page.locator("#panel h2")).to_contain_text(headline)
    assert page.locator("#panel .figures li").count() >= 3
    assert barriers(page) == []
    page.locator('#panel [data-go="rematch"]').click()
    page.wait_for_url(lambda url: table.id not in url)
    assert page.url.endswith(page.request.post(f"/ui/tables/{table.id}/rematch", data={}).json()["path"])
    assert settled(page) == "deciding"


def test_a_piece_is_picked_on_the_board_and_its_step_is_previewed_before_it_is_made(site, device):
    table = pond(site)
    page = table.seat(device())
    frog = page.locator(".controls [data-piece]").first.get_attribute("data-piece")
    page.mouse.click(*centre(page.locator(f"#{frog}")))
    discs = page.locator(".gauge").first
    before = discs.text_content()
    page.mouse.move(*centre(page.locator('[data-action="a3-b3"]')))
    expect(page.locator(".caption")).to_contain_text("14 → 15")
    expect(discs).to_contain_text("15")
    page.mouse.move(0, 0)
    expect(discs).to_have_text(before)
    assert table.record["actions"] == []


def test_a_step_onto_an_equal_says_why_not_and_is_not_sent(site, device):
    table = pond(site, DUEL)
    page = table.seat(device())
    click(page, "d4-d5")
    expect(page.locator(".caption")).to_contain_text("equally strong")
    assert settled(page) == "deciding"
    assert table.record["actions"] == []


@pytest.mark.both_hosts
def test_on_touch_a_first_tap_previews_and_a_second_confirms(site, device):
    table = pond(site)
    page = table.seat(device(**PHONE))
    tap(page, "a3-b3")
    expect(page.locator(".caption")).to_contain_text("14 → 15")
    tap(page, "a3-a4")
    expect(page.locator("[data-confirm]")).to_be_visible()
    assert table.record["actions"] == []
    table.move(page, "a3-a4", tap)
    assert table.record["actions"] == ["a3-a4"]


@pytest.mark.both_hosts
def test_a_double_click_is_one_action(site, device):
    table = Table(site, "meeresart", ["human"])
    page = table.seat(device())
    page.mouse.dblclick(*centre(page.locator('[data-action="alone"]')), delay=400)
    expect(page.locator(".target").first).to_be_attached()
    assert [action.partition(":")[0] for action in table.record["actions"]] == ["alone", "roll"]


def test_a_click_on_an_outdated_board_changes_nothing(site, device):
    table = pond(site)
    page = device(tolerate="Failed to load resource")
    page.route_web_socket(re.compile("/live"), lambda socket: None)
    table.seat(page)
    table.act("a3-b3")
    table.act()
    table.act("b3-a3")
    table.act()
    played = table.record["actions"]
    assert shown_version(page) == 0
    click(page, "a3-b3")
    expect(page.locator(".stage")).to_have_attribute("data-version", str(table.view["version"]))
    assert table.record["actions"] == played


@pytest.mark.both_hosts
def test_a_turn_without_a_choice_plays_itself(site, device):
    start = {"options": {"figures": 1, "launch": 6}, "turn": 0}
    table = Table(site, "meeresart", ["human", "human"], start=start)
    page = table.seat(device())
    click(page, "alone")
    expect(page.locator(".log")).to_contain_text("stays aboard")
    assert table.record["actions"][2] == "pass"


@pytest.mark.both_hosts
def test_real_dice_are_entered_and_a_mistyped_roll_is_taken_back(site, device):
    table = FormTable(site, "entengruetze", [{"kind": "human"}, {"kind": "easy"}], own_dice=True)
    page = table.seat(device(**PHONE))

    def enter(*faces):
        for face in faces:
            page.locator(f'[data-face="{face}"]').tap()

    enter(6)
    page.get_by_label("Take back").tap()
    enter(3, 4)
    expect(page.locator(".log")).to_contain_text("red duckweed on 3/4")
    page.get_by_label("Take back").tap()
    expect(page.locator(".log")).not_to_contain_text("3/4")
    enter(3, 5)
    expect(page.locator(".log")).to_contain_text("red duckweed on 3/5")
    enter(3, 5)
    expect(page.locator('.caption[data-tone="clash"]')).to_contain_text("again")
    assert table.record["actions"] == ["red@d6"]


def test_with_real_dice_nobody_has_to_press_roll(site, device):
    table = FormTable(site, "meeresart", [{"kind": "human"}], own_dice=True)
    table.seat(device()).locator('[data-face="3"]').click()
    assert wait_for(lambda: table.record["actions"][1:]) == ["roll:3"]


@pytest.mark.both_hosts
def test_undo_takes_back_my_move_and_the_bots_answer(site, device):
    table = pond(site, seats=("human", "easy"))
    page = table.seat(device())
    start = table.view["position"]
    table.move(page, "a3-b3")
    settled(page)
    page.get_by_label("Take back").click()
    expect(page.locator(".log li")).to_have_text(["Mutz takes a move back."])
    assert table.view["position"] == start
    table.move(page, "a3-a4")


@pytest.mark.both_hosts
def test_dice_and_trail_are_still_there_after_a_reload(site, device):
    table = Table(site, "meeresart", ["human"])
    page = table.seat(device())
    table.move(page, "alone")
    table.move(page)
    face = int(table.record["actions"][1][-1])
    for _ in range(2):
        settled(page)
        expect(page.locator(".route.last")).to_have_count(1)
        expect(page.locator(".turn-panel .dice circle")).to_have_count(face)
        page.reload()


@pytest.mark.parametrize(("wish", "glides"), [("no-preference", True), ("reduce", False)])
def test_a_move_is_shown_at_the_viewers_speed_and_glides_only_if_motion_is_welcome(site, device, wish, glides):
    table = pond(site)
    page = device(reduced_motion=wish)
    page.clock.install(time=0)
    table.seat(page)
    page.locator('[data-dialog="menu"]').click()
    expect(page.get_by_label("Sounds")).not_to_be_checked()
    page.get_by_label("Slow").check()
    page.reload()
    frog = page.locator("#" + page.locator(".controls [data-piece]").first.get_attribute("data-piece"))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)
    table.act("a3-b3")
    expect(page.locator(".log li")).to_have_count(1)
    places = []
    for _ in range(3):
        page.clock.run_for(200)
        places.append(frog.get_attribute("transform"))
    assert len(set(places)) == (3 if glides else 1)
    assert page.locator(".stage").get_attribute("data-state") == "busy"
    page.clock.resume()
    assert settled(page) == "deciding"


@pytest.mark.both_hosts
def test_names_stay_text(site, device):
    name = '<img src=x onerror="alert(1)">&{name}'
    table = FormTable(site, "entengruetze", [{"kind": "human", "name": name}, {"kind": "human"}])
    page = table.seat(device())
    table.move(page)
    open_menu(page, "At this table")
    for part in (".seat .name", ".log ol", ".people", ".description"):
        expect(page.locator(part).first).to_contain_text(name)
    assert page.locator('img[src="x"]').count() == 0


def test_strengths_can_be_hidden(site, device):
    page = pond(site).seat(device())
    page.locator('[data-dialog="menu"]').click()
    layer = page.get_by_label("strengths")
    strength = page.locator(f".picture .{layer.get_attribute('value')}").first
    expect(strength).to_be_visible()
    layer.uncheck()
    page.reload()
    expect(strength).to_be_hidden()


def test_a_table_of_bots_plays_for_whoever_watches(site, device):
    table = Table(site, "entengruetze", ["easy", "easy"], options={"goal": 10})
    page = visit(device(), table.url)
    assert settled(page) == "over"
    assert wait_for(lambda: table.view["winners"])
    expect(page.locator(".requests")).to_contain_text("You are watching.")
