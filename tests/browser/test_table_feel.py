"""Dragging, arrow keys, zooming, and what the table does for a phone."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.support import seas
from tests.support.browsers import PHONE, scrolls_sideways, small_print
from tests.support.playing import FormTable, Table, centre, click, easy_choice, reveal, settled, tap

FOOD = {"red": "d4", "green": "e7", "blue": "c2", "yellow": "b6"}
FROG = "#pond-animal-0-red"
LARGE_SEA = {"board": seas.board(seas.grid(15, 8), range(100, 110)), "launch": 1}
COUNT_LOCKS = """
    window.locks = [];
    WakeLock.prototype.request = async () => {
        const lock = Object.assign(new EventTarget(), { held: true });
        lock.release = async () => { lock.held = false; lock.dispatchEvent(new Event("release")); };
        locks.push(lock);
        return lock;
    };
"""


def pond(site, **more):
    return Table(site, "entengruetze", ["human", "human"], start={"food": FOOD}, **more)


def homeward(site):
    """A rescuer with someone is one field from the boat, and has rolled enough to reach it."""
    start = {"turn": 0, "waiting": ["a9"], "figures": {"A1": {"at": "d1", "from": "d2", "escorts": 1}}}
    table = Table(site, "meeresart", ["human"], start=start)
    table.act("together")
    return table


def touch(page, *moments):
    """Put fingers down and move them: each moment has a point for each finger. Returns how to lift them."""
    session = page.context.new_cdp_session(page)

    def send(kind, points):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    for number, points in enumerate(moments):
        send("touchMove" if number else "touchStart", points)
    return lambda: send("touchEnd", [])


def hold(page, pointer, start, *way):
    """Press, and move along a way. Returns how to let go."""
    if pointer == "touch":
        return touch(page, *([point] for point in (start, *way)))
    session = page.context.new_cdp_session(page)

    def send(kind, point, buttons=1):
        pressed = {"button": "left", "buttons": buttons, "clickCount": 1, "pointerType": pointer}
        session.send("Input.dispatchMouseEvent", {"type": kind, "x": point[0], "y": point[1], **pressed})

    send("mousePressed", start)
    for point in way:
        send("mouseMoved", point)
    return lambda: send("mouseReleased", way[-1], buttons=0)


def on_board(page, x, y):
    return page.locator(".overlay").evaluate(
        "(svg, [x, y]) => { const at = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [at.x, at.y] }",
        [x, y],
    )


def scale(page):
    return page.locator(".picture > svg").evaluate("(board) => board.getScreenCTM().a")


def is_in_sight(page, locator):
    (x, y), box = centre(locator), page.locator(".board").bounding_box()
    return box["x"] < x < box["x"] + box["width"] and box["y"] < y < box["y"] + box["height"]


@pytest.mark.parametrize("pointer", ["mouse", "pen", "touch"])
def test_a_piece_is_dragged_to_its_field_while_the_page_stays_still(site, device, pointer):
    table = pond(site)
    table.act("a3-b3")
    table.act()
    page = table.seat(device(**PHONE))
    settled(page)
    resting = page.locator(FROG).get_attribute("transform")
    b3, b4, far = (on_board(page, 150, y) for y in (550, 450, 150))
    hold(page, pointer, b3, b4, far)()
    expect(page.locator(FROG)).to_have_attribute("transform", resting)
    let_go = hold(page, pointer, b3, far, b4)
    expect(page.locator(".caption")).to_contain_text("14 → 15")
    assert centre(page.locator(FROG)) == pytest.approx(b4, abs=10)
    assert (page.evaluate("scrollY"), len(table.record["actions"])) == (0, 2)
    let_go()
    expect(page.locator(".log li")).to_have_count(3)
    assert table.record["actions"][2:] == ["b3-b4"]


def test_escape_puts_a_dragged_piece_back(site, device):
    table = pond(site)
    page = table.seat(device())
    settled(page)
    resting = page.locator(FROG).get_attribute("transform")
    let_go = hold(page, "mouse", on_board(page, 50, 550), on_board(page, 150, 550))
    expect(page.locator(".ring.previewed")).to_have_count(1)
    page.keyboard.press("Escape")
    let_go()
    expect(page.locator(FROG)).to_have_attribute("transform", resting)
    table.move(page, "a3-a4")
    assert table.record["actions"] == ["a3-a4"]


@pytest.mark.both_hosts
def test_arrow_keys_go_where_they_point(site, device):
    page = pond(site).seat(device())
    page.locator(".controls [data-piece]").first.press("Enter")
    for key, action in (("Up", "a3-a4"), ("Right", "a3-b3"), ("Down", "a3-a2"), ("Left", "a3-a2"), ("Up", "a3-a4")):
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator(f'[data-action="{action}"]')).to_be_focused()


def test_after_a_hint_enter_makes_its_move(site, device):
    table = pond(site)
    page = device()
    page.route("**/hint?*", lambda route: route.fulfill(json={"action": "a3-a4", "reason": "Upwards."}))
    settled(table.seat(page))
    # This server has no coach, so the button is hidden.
    page.locator('[data-tool="hint"]').dispatch_event("click")
    expect(page.locator("[data-confirm]")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".log li")).to_have_count(1)
    assert table.record["actions"] == ["a3-a4"]


def test_the_whole_boat_is_a_target(site, device):
    table = homeward(site)
    page = table.seat(device(**PHONE))
    settled(page)
    frame = page.locator(".ring.large").bounding_box()
    assert frame["width"] > 200
    for across, down in ((0.06, 0.8), (0.94, 0.4)):
        page.touchscreen.tap(frame["x"] + across * frame["width"], frame["y"] + down * frame["height"])
    expect(page.locator(".log")).to_contain_text("safe")
    assert "A1>boat" in table.record["actions"]


def test_a_large_sea_is_zoomed_by_buttons_keys_wheel_and_pinch_and_is_panned(site, device):
    page = Table(site, "meeresart", ["human"], options=LARGE_SEA).seat(device(**PHONE))
    settled(page)
    whole, (x, y) = scale(page), centre(page.locator(".board"))
    for zoom in (
        page.get_by_label("Zoom in").tap,
        lambda: page.keyboard.press("+"),
        lambda: (page.mouse.move(x, y), page.mouse.wheel(0, -200)),
        lambda: touch(page, *([(x - gap, y), (x + gap, y)] for gap in (20, 40, 60)))(),
    ):
        page.keyboard.press("0")
        assert scale(page) == whole
        zoom()
        expect(page.locator(".board.zoomed")).to_be_visible()
        assert scale(page) > 1.4 * whole
    before = on_board(page, 0, 0)
    hold(page, "touch", (x, y), (x - 20, y - 20), (x - 40, y - 30))()
    page.keyboard.press("Shift+ArrowLeft")
    assert on_board(page, 0, 0) == pytest.approx([before[0] - 40 + 80, before[1] - 30], abs=1)
    assert page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]


def test_a_zoomed_sea_follows_the_move_and_shows_all_that_can_be_picked(site, device):
    table = Table(site, "meeresart", ["human"], options={**LARGE_SEA, "figures": 1})
    page = table.seat(device(**PHONE))
    settled(page)
    whole = scale(page)
    for _ in range(4):
        page.keyboard.press("+")
    closest, followed = scale(page), []
    for _ in range(4):
        reveal(page, easy_choice(table.view), lambda chip: chip.tap())
        assert all(is_in_sight(page, target) for target in page.locator(".target").all())
        table.move(page, choose=click)
        settled(page)
        assert is_in_sight(page, page.locator("#sea-rescuer-A1"))
        followed.append(scale(page))
    assert whole < min(followed) < max(followed) <= closest


@pytest.mark.parametrize(
    ("game", "seats", "least_widths"),
    [("entengruetze", 4, (280, 370, 260, 640)), ("meeresart", 5, (245, 305, 195, 500))],
)
def test_the_board_is_large_and_a_long_name_hides_no_role(site, device, game, seats, least_widths):
    others = [{"kind": "easy", "name": "Maximiliane-Friederike"}] * (seats - 1)
    page = FormTable(site, game, [{"kind": "human"}, *others]).seat(device(lang="de", **PHONE))
    settled(page)
    for (width, height), least in zip(((320, 568), (390, 664), (568, 320), (768, 1024)), least_widths, strict=True):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        assert scale(page) * page.locator(".picture > svg").evaluate("(board) => board.viewBox.baseVal.width") > least
        assert (small_print(page), scrolls_sideways(page)) == ([], False)
        for part in (*page.locator(".role").all(), page.locator(".controls")):
            expect(part).to_be_in_viewport(ratio=0.99)
            assert part.evaluate("(part) => part.scrollWidth <= part.clientWidth")


def test_the_screen_stays_awake_until_the_game_is_over(site, device):
    table = Table(site, "meeresart", ["human"], options={"board": "lagoon", "swimmers": 1, "launch": 1})
    page = device()
    page.add_init_script(COUNT_LOCKS)
    settled(table.seat(page))
    # A browser takes the lock from a page that it hides.
    page.evaluate("locks[0].release().then(() => document.dispatchEvent(new Event('visibilitychange')))")
    assert page.evaluate("locks.map((lock) => lock.held)") == [False, True]
    while table.view["status"] != "over":
        table.act()
    expect(page.locator(".stage")).to_have_attribute("data-state", "over")
    assert page.evaluate("locks.map((lock) => lock.held)") == [False, False]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_browser_that_forces_pages_dark_changes_no_piece_die_or_disc(site, device, scheme):
    page = device(color_scheme=scheme, **PHONE)
    session = page.context.new_cdp_session(page)
    for table, parts in ((homeward(site), (".dice svg", ".portrait svg")), (pond(site), (".pond-window", FROG))):
        settled(table.seat(page))
        middles = [centre(page.locator(part).first) for part in parts]
        pictures = []
        for forced in (False, True):
            session.send("Emulation.setAutoDarkModeOverride", {"enabled": forced})
            whole = Image.open(BytesIO(page.screenshot())).convert("RGB")
            pictures.append([whole.crop((x - 3, y - 3, x + 3, y + 3)) for x, y in middles])
        for one, other in zip(*pictures, strict=True):
            assert max(ImageStat.Stat(ImageChops.difference(one, other)).mean) < 12
        session.send("Emulation.setAutoDarkModeOverride", {"enabled": False})


def test_after_a_takeback_the_roll_to_be_played_is_in_the_tray(site, device):
    table = homeward(site)
    page = table.seat(device(**PHONE))
    settled(page)
    tray = page.locator(".turn-panel .dice")
    rolled = tray.inner_html()
    assert tray.locator("svg").count() == 2
    for _ in ("preview", "move"):
        tap(page, "A1>boat")
    expect(page.locator(".turn-panel .dice.spent")).to_be_visible()
    page.get_by_label("Take back").tap()
    for _ in ("at once", "after a reload"):
        expect(page.locator('[data-action="A1>boat"]')).to_be_attached()
        assert (tray.inner_html(), tray.get_attribute("class")) == (rolled, "dice")
        page.reload()


def test_each_seat_shows_its_roll_for_the_first_turn_until_it_rolls_again(site, device):
    table = Table(site, "meeresart", ["human", "human"])
    page = table.seat(device())
    settled(page)
    for seat, roll in zip(page.locator(".kept-dice").all(), table.record["actions"][-2:], strict=True):
        expect(seat.locator("circle")).to_have_count(int(roll[-1]))
    table.move(page, "alone")
    expect(page.locator(".kept-dice svg")).to_have_count(1)


def test_the_numbers_around_the_pond_have_12_px_on_the_smallest_phone(site, device):
    page = device(**{**PHONE, "viewport": {"width": 320, "height": 568}})
    Table(site, "entengruetze", ["human"] * 4, options={"goal": 120}).seat(page)
    sizes = page.locator(".board text").evaluate_all(
        "(texts) => texts.map((text) => text.getAttribute('font-size') * text.getScreenCTM().a)"
    )
    assert len(sizes) > 8
    assert min(sizes) > 11.9
