"""Reading aloud on the pages. tests/scripts/speech.test.js has the timing, and the voices' faults."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, small_buttons
from tests.support.playing import Table, centre, click, settled, visit
from tests.support.servers import wait_for
from tests.support.voices import ANNA, DANIEL, REMOTE, Voices
from wasserspiele.games import GAMES
from wasserspiele.locales import words
from wasserspiele.puzzles.collection import puzzles_of

LESSONS = "/games/entengruetze/tutorial"


def table_at(site, game, lesson):
    """A table for two people, in the position of a lesson."""
    return Table(site, game, ["human", "human"], start=GAMES[game].tutorial(words("en"))[lesson - 1].state.position())


@pytest.mark.both_hosts
def test_a_lesson_is_read_once_the_switch_is_on_and_falls_silent_when_it_is_left(site, device):
    page = device(lang="de", **PHONE)
    voices = Voices(page, on=False, ends=False)
    visit(page, LESSONS)
    expect(page.locator(".stage")).to_have_attribute("data-speech", "off")
    assert voices.said == []
    page.get_by_role("button", name="Vorlesen").tap()
    voices.hear("Hallo, Mutz! Deine vier Frösche")
    assert (barriers(page), small_buttons(page)) == ([], [])
    page.get_by_role("link", name="Aufgabe überspringen").tap()
    page.wait_for_url("**lesson=2")
    voices.hear("Folge den Streifen. ")
    assert voices.saying.startswith("Folge den Streifen. ")
    page.get_by_role("link", name="Zur Startseite").tap()
    page.locator(".offers").wait_for()
    assert voices.saying is None
    assert {(each["voice"], each["overlaps"]) for each in voices.said} == {("Anna", False)}


@pytest.mark.both_hosts
def test_a_table_reads_its_prompt_and_big_moments_and_a_takeback_cuts_them_off(site, device):
    page = device()
    voices = Voices(page, ends=False)
    table = table_at(site, "entengruetze", 3)
    table.seat(page)
    prompt = page.locator(".prompt").text_content()
    voices.hear(prompt)
    voices.finish()
    page.get_by_role("button", name="Hear it again").click()
    wait_for(lambda: voices.texts == [prompt, prompt], "the prompt again")
    table.move(page, "c3-d3")
    voices.hear("The red frog eats: red 18 minus green 10 makes plus 8.")
    voices.finish()
    voices.hear(page.locator(".prompt").text_content())
    page.get_by_role("button", name="Take back").click()
    voices.hear(prompt)
    assert len(voices.texts) == 5
    assert {(each["voice"], each["overlaps"]) for each in voices.said} == {("Daniel", False)}


def test_the_ending_is_read(site, device):
    page = device()
    voices = Voices(page)
    table_at(site, "meeresart", 12).seat(page)
    click(page, "B1>boat")
    voices.hear(page.locator(".ending h2").text_content())


def test_a_puzzle_reads_its_task_and_its_help(site, device):
    page = device()
    voices = Voices(page)
    visit(page, f"/games/meeresart/puzzles/{next(iter(puzzles_of(GAMES['meeresart'])))}")
    voices.hear(page.locator(".puzzle h2").evaluate("(heading) => heading.firstChild.data.trim()"))
    page.get_by_role("button", name="Help me").click()
    voices.hear(page.locator('.caption[data-tone="advice"]').text_content()[:12])


def test_without_a_local_voice_the_switch_says_so_and_a_late_voice_catches_up(site, device):
    page = device()
    voices = Voices(page, [*REMOTE, ANNA])
    visit(page, LESSONS)
    page.get_by_role("button", name="Read aloud").click()
    note = page.locator("#menu").get_by_text("This device has no English voice of its own")
    expect(note).to_be_visible()
    assert voices.said == []
    voices.change_to(DANIEL)
    voices.hear("Hello, Mutz!")
    expect(note).to_be_hidden()
    page.get_by_role("checkbox", name="Read aloud").uncheck()
    voices.change_to(*REMOTE)
    expect(page.get_by_role("checkbox", name="Read aloud")).to_be_disabled()
    expect(note).to_be_visible()


def test_a_browser_without_speech_plays_on_and_says_so(site, device):
    page = device()
    page.add_init_script("delete window.speechSynthesis; localStorage.speech = 'true'")
    visit(page, LESSONS)
    expect(page.locator(".stage")).to_have_attribute("data-speech", "no-voice")
    click(page, "a3-b3")
    assert settled(page) == "over"


@pytest.mark.both_hosts
def test_a_browser_that_waits_for_a_tap_has_the_hand_point_at_the_speaker_first(site, device):
    page = device(**PHONE)
    voices = Voices(page, needs_tap=True)
    visit(page, LESSONS)
    expect(page.locator(".stage")).to_have_attribute("data-speech", "unheard")
    page.touchscreen.tap(*centre(page.locator(".guide.at-button")))
    voices.hear("Hello, Mutz!")
    expect(page.locator(".guide:not(.at-button) .arm")).to_be_visible()


def test_the_hand_points_to_the_next_lesson_only_when_this_one_has_been_read(site, device):
    page = device()
    voices = Voices(page, ends=False)
    visit(page, LESSONS)
    click(page, "a3-b3")
    voices.hear("Look at your disc")
    assert settled(page) == "over"
    expect(page.locator(".guide .arm")).to_be_hidden()
    voices.finish()
    expect(page.locator(".guide .arm")).to_be_visible()


def test_live_regions_are_silent_while_we_read_and_a_key_or_another_tab_silences_us(site, device):
    page = device()
    voices = Voices(page, ends=False)
    table_at(site, "entengruetze", 1).seat(page)
    live = page.locator('.stage :is([role="log"], [role="status"], [role="alert"], [aria-live]):not([aria-live="off"])')
    expect(live).to_have_count(0)
    hide = "Object.defineProperty(document, 'hidden', { value: true, configurable: true })"
    for silence in (
        lambda: page.keyboard.press("Control"),
        lambda: page.evaluate(f"{hide}; document.dispatchEvent(new Event('visibilitychange')); delete document.hidden"),
    ):
        page.get_by_role("button", name="Hear it again").click()
        wait_for(lambda: voices.saying, "the prompt")
        silence()
        assert voices.saying is None
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("checkbox", name="Read aloud").uncheck()
    expect(live).to_have_count(4)


def test_what_a_live_region_would_have_announced_is_read_instead(site, device):
    page = device(tolerate=("Failed to load resource", "WebSocket"))
    voices = Voices(page)
    table_at(site, "entengruetze", 1).seat(page)
    page.context.set_offline(True)
    click(page, "a3-b3")
    wait_for(lambda: any(text.startswith("No connection.") for text in voices.texts), "word of the lost connection")
