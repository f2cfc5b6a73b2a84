import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.support.forms import open_form, record_at
from wasserspiele.games.meeresart.rules.board import shipped

REFUSED = "Failed to load resource"
OWN_SEA = shipped("lagoon").data() | {"name": "Omas <Meer>", "spots": ["a3", "a5"]}


def seat(page, number):
    return page.get_by_role("group", name=f"Seat {number}")


def question(page, title):
    return page.get_by_role("group", name=title, exact=True)


def begin(page):
    page.locator("#begin").click()
    return record_at(page)


@pytest.mark.both_hosts
def test_the_pond_is_set_up_with_names_species_a_head_start_and_variants(device):
    page = open_form(device(), "entengruetze")
    page.get_by_label("3 players").check()
    seat(page, 1).get_by_label("Name").fill("Kim <3")
    seat(page, 1).get_by_label("duck").check()
    expect(seat(page, 2).get_by_label("frog")).to_be_checked()
    seat(page, 2).get_by_role("combobox").select_option("human")
    seat(page, 3).get_by_role("combobox").select_option("bot")
    seat(page, 3).get_by_role("slider", name="How strong the bot is").press("End")
    usual = page.locator("#length").text_content()
    page.get_by_label("Long").check()
    expect(page.locator("#length")).not_to_have_text(usual)
    page.get_by_role("slider", name="Vorsprung Kim <3").fill("39")
    question(page, "Vorsprung").get_by_label("One more").first.click()
    page.get_by_role("switch", name="Gegenstrom").check()
    page.get_by_role("switch", name="Vertriebene fressen nicht").check()
    page.get_by_role("switch", name="Our own dice").check()
    record = begin(page)
    assert record["options"] == {"players": 3, "goal": [60, 100, 100], "each_step": "marker", "driven_eats": False}
    seats = [(each["kind"], each.get("name", ""), each["look"]) for each in record["seats"]]
    assert seats == [("human", "Kim <3", "duck"), ("human", "", "frog"), ("level8", "", "stork")]
    assert record["dice"]["source"] == "entered"


@pytest.mark.both_hosts
def test_two_players_get_a_fair_start_with_one_tap(device):
    page = open_form(device(**PHONE), "entengruetze")
    fair = page.get_by_role("button", name="Fair start")
    page.get_by_label("3 players").check()
    expect(fair).to_be_disabled()
    page.get_by_label("2 players").check()
    page.get_by_role("switch", name="Gegenstrom").check()
    fair.tap()
    expect(fair).to_have_attribute("aria-pressed", "true")
    assert begin(page)["options"] == {"players": 2, "goal": [60, 57], "each_step": "goal", "driven_eats": True}


@pytest.mark.both_hosts
def test_the_sea_is_set_up_on_a_phone_with_presets_variants_and_own_obstacles(device):
    page = open_form(device(**PHONE), "meeresart")
    expect(page.locator("#begin")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Mit kleinen Kindern").tap()
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Mit kleinen Kindern")
    expect(page.get_by_label("Lagoon")).to_be_checked()
    question(page, "Rescuers per player").get_by_label("1").check()
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)
    page.get_by_role("switch", name="Rettungsring!").check()
    page.get_by_role("switch", name="Ich habe nur einen Würfel!").check()
    page.get_by_label("unlucky 7").check()
    page.get_by_label("Frontex").uncheck()
    own = page.get_by_label("An obstacle of your own")
    own.fill("<i>Quallen</i>")
    own.press("Enter")
    expect(page.get_by_label("<i>Quallen</i>")).to_be_checked()
    own.fill("Typed only")
    record = begin(page)
    chosen = {"board": "lagoon", "launch": 1, "figures": 1, "lifebuoy": True, "one_die": True, "obstacles": "hard"}
    assert record["options"] == {"players": 2, "swimmers": 5, **chosen}
    assert record["scenery"][-2:] == ["<i>Quallen</i>", "Typed only"]
    assert "swans" in record["scenery"]
    assert "frontex" not in record["scenery"]


@pytest.mark.parametrize(("button", "board"), [("Mit kleinen Kindern", "lagoon"), ("Back to the basic", "open-sea")])
def test_a_preset_and_the_usual_game_replace_all_but_the_people(device, button, board):
    page = open_form(device(), "meeresart")
    page.get_by_label("3 players").check()
    seat(page, 1).get_by_label("Name").fill("Kim")
    question(page, "Rescuers per player").get_by_label("5").check()
    page.get_by_label("unlucky 7").check()
    page.get_by_label("Frontex").uncheck()
    page.get_by_label("An obstacle of your own").fill("Quallen")
    page.get_by_label("Add it").click()
    page.get_by_role("button", name=button).click()
    expect(page.get_by_label("Without")).to_be_checked()
    page.get_by_label("unlucky 8").check()
    expect(page.get_by_label("Frontex")).to_be_checked()
    record = begin(page)
    assert [record["options"][key] for key in ("players", "figures", "board")] == [3, 2, board]
    assert record["seats"][0]["name"] == "Kim"
    assert ("frontex" in record["scenery"], "Quallen" in record["scenery"]) == (True, False)


def test_a_tablet_shows_seats_presets_and_the_start_at_once_and_the_rest_unfolds(device):
    page = device(viewport={"width": 768, "height": 1024})
    page.goto("/games/meeresart")
    expect(page.locator("#differences li")).to_have_text(["The basic game"])
    for part in (seat(page, 2), page.locator(".presets"), page.locator("#fold-table"), page.locator("#begin")):
        expect(part).to_be_in_viewport(ratio=1)
    page.get_by_role("heading", name="Variants").click()
    page.get_by_role("switch", name="Rettungsring!").check()
    expect(page.locator("#differences li")).to_have_text(["Rettungsring!"])
    expect(page.locator("#differences")).to_be_in_viewport(ratio=1)


def test_what_was_not_answered_follows_the_players(device):
    page = open_form(device(), "entengruetze")
    hints, dice = page.get_by_role("switch", name="Allow hints"), page.get_by_role("switch", name="Our own dice")
    expect(hints).to_be_checked()
    seat(page, 2).get_by_role("combobox").select_option("open")
    expect(hints).not_to_be_checked()
    expect(dice).to_be_disabled()
    hints.check()
    seat(page, 2).get_by_role("combobox").select_option("human")
    expect(dice).to_be_enabled()
    expect(hints).to_be_checked()

    open_form(page, "meeresart").get_by_label("1 player").check()
    expect(question(page, "Rescuers per player").get_by_label("5")).to_be_checked()
    expect(page.get_by_label("4–6")).to_be_disabled()
    expect(page.get_by_text("On your own, any roll will do.")).to_be_visible()


def test_a_refusal_names_its_cause_and_nothing_entered_is_lost(device):
    page = open_form(device(tolerate=REFUSED), "meeresart")
    name, problem = seat(page, 2).get_by_label("Name"), page.locator("#problem")
    name.fill("Kim\u202e")
    expect(problem).to_contain_text("The name for seat 2 must not contain control characters")
    name.fill("Kim")
    page.get_by_label("unlucky 8").check()
    expect(page.locator("#scenery")).to_be_visible()
    for tick in page.locator("#scenery").get_by_role("checkbox").all():
        tick.uncheck()
    with page.expect_response("**/tables") as refused:
        page.locator("#begin").click()
    assert refused.value.status == 422
    expect(problem).to_contain_text("Tick at least one obstacle")

    page.get_by_role("link", name="Deutsch").click()
    expect(problem).to_contain_text("mindestens ein Hindernis")
    page.locator("[data-scenery=swans]").check()
    expect(problem).to_be_hidden()
    page.context.set_offline(True)
    page.locator("#begin").click()
    expect(problem).to_contain_text("Server")
    page.context.set_offline(False)
    record = begin(page)
    assert (record["seats"][1]["name"], record["scenery"]) == ("Kim", ["swans"])


@pytest.mark.parametrize("kept", ["{", '{"seats": [1, 2, 3, 4]}', '{"seats": [SEATS], "answers": 7}'])
def test_a_damaged_memory_of_the_form_gives_a_blank_one(device, kept):
    page = device(tolerate=REFUSED)
    seats = ", ".join(f'{{"kind": "human", "name": "Old", "look": "{look}"}}' for look in "abcd")
    page.add_init_script(f"localStorage.setItem('wish:entengruetze', '{kept.replace('SEATS', seats)}')")
    expect(seat(open_form(page, "entengruetze"), 1).get_by_label("Name")).to_have_value("")


@pytest.mark.both_hosts
def test_a_sea_from_the_editor_is_printed_and_played(device):
    page = open_form(device(), "meeresart", {"game": "meeresart", "options": {"board": OWN_SEA}})
    expect(page.get_by_role("radio", name="Your own sea")).to_be_checked()
    page.get_by_label("Letter").check()
    seat(page, 1).get_by_label("Purple").check()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download the PDF").click()
    assert saved.value.suggested_filename == "meeresart-en-letter.pdf"
    text = " ".join(each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(saved.value.path()))
    assert "Omas <Meer>" in text
    assert "Ready for Purple and Yellow" in text
    page.get_by_label("3 players").check()
    page.reload()
    options = begin(page)["options"]
    assert (options["board"], options["players"], options["swimmers"]) == (OWN_SEA, 3, 2)


def test_a_set_up_from_the_editor_is_played_with_its_options(device):
    start = {"game": "entengruetze", "options": {"players": 2, "goal": 37}, "animals": [{"red": "b2"}, {}]}
    page = open_form(device(), "entengruetze", start)
    expect(page.get_by_label("3 players")).to_be_disabled()
    record = begin(page)
    assert (record["options"]["goal"], record["start"]["animals"][0]["red"]) == (37, "b2")


@pytest.mark.both_hosts
def test_an_unplayable_hand_over_is_explained_and_the_form_still_works(device):
    start = {"game": "meeresart", "options": {"board": OWN_SEA | {"spots": []}}}
    page = open_form(device(tolerate=REFUSED), "meeresart", start)
    expect(page.locator("#load-error")).to_contain_text("spots: needs at least one field")
    assert begin(page)["options"]["board"] == "open-sea"


def test_the_form_is_filled_in_by_keyboard_and_can_be_reset(device):
    page = open_form(device(), "meeresart")
    page.get_by_label("2 players").press("ArrowRight")
    page.get_by_role("button", name="Je mehr, desto besser!").press("Space")
    expect(question(page, "Rescuers per player").get_by_label("5")).to_be_checked()
    page.get_by_role("button", name="Back to the basic game").press("Enter")
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)
    page.get_by_role("slider").press("ArrowLeft")
    seat(page, 3).get_by_label("Name").press("Enter")
    options = record_at(page)["options"]
    assert (options["players"], options["figures"], options["swimmers"]) == (3, 2, 9)
