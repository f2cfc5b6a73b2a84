"""Making shared links and opening them, on hosts that are no server."""

import json
import re
from io import BytesIO
from urllib.parse import quote

import pytest
import typst
from PIL import Image, ImageFilter

from tests.support.device import ADDRESS, AppTab
from tests.support.memory import MemoryHost, finished
from tests.support.servers import ROOT, SAMPLES
from tests.support.sharing import LINKS, link_in, scanned
from tests.support.tables import GUEST, HOST, STRANGER, plan
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.packing import pack, unpack
from wasserspiele.drawing.qr import qr_code
from wasserspiele.games import GAMES
from wasserspiele.games.replay import replay
from wasserspiele.games.shared import read_link, shared_start
from wasserspiele.locales import words
from wasserspiele.play.commands import Act, Claim
from wasserspiele.play.visitors import Visitor, hashed

SEA = GAMES["meeresart"]
FINISHED = json.loads((SAMPLES / "record-pond-finished.json").read_bytes())


@pytest.fixture
def host():
    return MemoryHost()


def opened(host, link, lang="en"):
    return json.loads(host.ask(STRANGER, "/ui/shared/open", {"link": link}, lang))


def table_from(host, path, body):
    table_id = json.loads(host.ask(STRANGER, path, body))["path"].removeprefix("/tables/")
    return host.tables.keeper.tables[table_id]


def essence(table):
    seats = [(table.kind(number), seat.look) for number, seat in enumerate(table.seats)]
    return table.start, seats, table.hints, table.own_dice, table.scenery


def kinds_in(dialog):
    return re.findall(r'name="shared-kind" value="([^"]+)"', dialog)


@pytest.mark.parametrize("name", LINKS)
def test_every_sample_opens_and_stores_nothing_until_it_is_played(host, name):
    sample = LINKS[name]
    shared = read_link(sample["link"])
    seats = shared.record.seats and [[seat.kind, seat.look] for seat in shared.record.seats]
    assert (shared.kind, shared.title, seats) == (sample["kind"], sample["title"], sample["seats"])
    assert replay(shared.record).last.position() == sample["position"]
    for lang in ("de", "en"):
        assert not re.search(r">[^<]*(\bNone\b|\{\w+\})", opened(host, sample["link"], lang)["markup"])
    assert (host.tables.keeper.tables, host.tables.keeper.texts) == ({}, {})
    table = table_from(host, "/ui/shared/tables", {"link": sample["link"]})
    assert table.start == replay(shared.record).waypoints[0]


@pytest.mark.parametrize(
    ("name", "buttons"),
    [
        ("set-up of a lagoon with obstacles", ["play", "form"]),
        ("board of a sea", ["play", "form", "edit", "shelve"]),
        ("board of a pond", ["play", "form", "edit", "shelve"]),
        ("position at sea", ["play", "watch"]),
        ("position in a pond", ["play"]),
        ("game at sea", ["watch", "play"]),
    ],
)
def test_a_link_offers_what_fits_it(host, name, buttons):
    assert re.findall(r'data-do="(\w+)"', opened(host, LINKS[name]["link"])["markup"]) == buttons


def test_the_summary_names_what_differs_from_the_basic_game(host):
    markup = opened(host, LINKS["set-up of a pond with a head start"]["link"])["markup"]
    assert re.findall("<li>([^<]+)</li>", markup.partition('class="details"')[2].partition("</ul>")[0]) == [
        "Length of the game: 40",
        "Vorsprung for Wattnu: 15",
        "Gegenstrom",
        "With hints",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_each_preset_makes_the_same_table_by_link_and_again_from_the_form_that_the_link_fills(host, game):
    kinds = ["human", "open", "easy"]
    seats = [{"kind": kind, "look": look} for kind, look in zip(kinds, GAMES[game].looks[::-1], strict=False)]
    for preset in GAMES[game].form(words("en")).presets:
        entered = {"seats": seats, "answers": {**preset.answers, "players": 3, "hints": False, "obstacles": "on"}}
        entered["own_scenery"] = ["Möwe"]
        link = link_in(host.ask(HOST, f"/ui/forms/{game}/shared", entered))
        wanted = essence(table_from(host, f"/ui/forms/{game}/tables", entered))
        assert essence(table_from(host, "/ui/shared/tables", {"link": link})) == wanted
        assert essence(table_from(host, f"/ui/forms/{game}/tables", opened(host, link)["entered"])) == wanted


def test_a_running_table_shares_its_position_and_set_up_without_names_keys_or_dice(host):
    view = finished(host.tables.create(Visitor(HOST), plan("human", "open", "open", game="entengruetze")))
    finished(host.tables.send(view.id, Visitor(GUEST), Claim(key=view.invitation, name="Jürgen")))
    view = finished(host.tables.send(view.id, Visitor(HOST), Act(version=view.version, action=view.legal_actions[0])))
    dialog = host.ask(HOST, f"/ui/tables/{view.id}/shared?kind=game")
    assert kinds_in(dialog) == ["position", "set-up"]
    data = unpack(link_in(dialog).partition("#")[2])
    assert data.keys() == {"kind", "game", "options", "start", "seats"}
    assert data["seats"] == [{"kind": "human", "name": "", "look": seat.look} for seat in view.seats]
    copy = table_from(host, "/ui/shared/tables", {"link": link_in(dialog)})
    assert copy.state == view.state
    assert copy.secret != host.tables.keeper.tables[view.id].secret


def test_a_finished_game_keeps_its_moves_and_loses_its_names_and_secret(host):
    dialog = host.ask(HOST, "/ui/records/shared", {"record": FINISHED, "ply": 9})
    assert kinds_in(dialog) == ["game", "position", "set-up"]
    data = unpack(link_in(dialog).partition("#")[2])
    assert (data["actions"], data["result"]) == (FINISHED["actions"], FINISHED["result"])
    assert not any(word in str(data) for word in ("Jürgen", FINISHED["dice"]["secret"], FINISHED["dice"]["hash"]))


def test_a_link_that_is_sent_twice_under_one_id_makes_one_table(host):
    asked = {"link": LINKS["board of a sea"]["link"], "id": "once"}
    assert table_from(host, "/ui/shared/tables", asked).id == table_from(host, "/ui/shared/tables", asked).id


def test_what_mail_and_chats_do_to_a_link_does_no_harm():
    link = LINKS["board of a sea"]["link"]
    text = link.partition("#")[2]
    wrapped = "\r\n".join(re.findall(".{1,72}", link))
    for pasted in (text, link.lower(), wrapped, f"Look: <{link}>.\n", f"{ADDRESS}#/shared%23{text}", quote(wrapped)):
        assert read_link(pasted) == read_link(link)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "film"}, "kind"),
        ({"game": "chess"}, "game"),
        ({"options": {"players": 9}}, "players"),
        ({"seats": [{"kind": "human"}]}, "one entry per player"),
        ({"seats": []}, "one entry per player"),
        ({"start": {"turn": "mine"}}, "start"),
        ({"title": "x" * 81}, "title"),
    ],
)
@pytest.mark.parametrize("path", ["/ui/shared/open", "/ui/shared/tables"])
def test_a_sound_link_with_impossible_contents_names_the_cause(host, path, change, message):
    with pytest.raises(InvalidInput, match=message):
        host.ask(STRANGER, path, {"link": pack({"kind": "set-up", "game": "meeresart", "options": {}} | change)})


def test_a_name_in_a_link_stays_text(host):
    board = SEA.editor.shipped()["lagoon"] | {"name": "<script>Kim"}
    markup = opened(host, shared_start("board", SEA.editor.start(board)).packed())["markup"]
    assert "&lt;script&gt;Kim" in markup and "<script>" not in markup


def test_a_large_board_gets_a_link_but_no_code(host):
    names = [hashed(str(number))[:16] for number in range(250)]
    fields = [{"id": name, "x": 10 + 12 * (n % 16), "y": 70 + 13 * (n // 16)} for n, name in enumerate(names)]
    board = {"boat": {"x": 105, "y": 40}, "fields": fields, "paths": [["boat", *names]], "spots": names[:1]}
    dialog = host.ask(HOST, "/ui/editors/meeresart/shared", {"start": SEA.editor.start(board)})
    assert "too much for a QR code" in dialog
    assert read_link(link_in(dialog)).record.options["board"]["fields"] == fields


def test_a_game_that_is_too_large_for_a_link_says_so_and_still_offers_its_set_up(host):
    seat = {"substitutes": [{"kind": hashed(str(n)), "first": 0, "last": 0} for n in range(400)]}
    dialog = host.ask(HOST, "/ui/records/shared", {"record": FINISHED | {"seats": [seat, {}, {}]}})
    assert "Pass it on as a file" in dialog and "readonly" not in dialog
    assert kinds_in(dialog) == ["game", "set-up"]


@pytest.mark.anyio
async def test_the_app_makes_links_to_itself_and_plays_a_servers_open_seat_at_its_screen():
    app = AppTab()
    body = json.dumps({"record": FINISHED}).encode()
    dialog = await app.host.answer("POST", "/ui/records/shared", body, "en", as_page=False)
    assert link_in(dialog.body.decode()).startswith(f"{ADDRESS}#W1X")
    _, answer = await app.ask("/ui/shared/tables", {"link": LINKS["set-up of a pond with a head start"]["link"]})
    table = await app.table(answer["path"].removeprefix("/tables/"))
    assert [table.kind(seat) for seat in range(3)] == ["human", "human", "level3"]
    assert (await app.ask("/ui/codes", {"code": "K7M2X9FW4"}))[1]["error"] == "no_codes"


@pytest.mark.parametrize("name", SEA.editor.shipped())
def test_a_usual_sea_is_read_from_a_poor_picture_of_its_code_which_is_no_larger_than_stated(name):
    board = SEA.editor.shipped()[name]
    link = "http://192.168.178.20:8000/shared#" + shared_start("board", SEA.editor.start(board)).packed()
    code = qr_code(link)
    modules = int(re.search(r'viewBox="0 0 (\d+)', code)[1])
    manual = (ROOT / "docs" / "sharing.md").read_text(encoding="utf-8")
    assert modules <= int(
        re.search(rf"\| {len(board['fields'])} fields.*?\| \d+ \| (\d+)", manual.replace(",", " |"))[1]
    )
    page = b'#set page(width: 1in, height: 1in, margin: 0pt)\n#image(bytes(sys.inputs.svg), format: "svg", width: 1in)'
    sharp = Image.open(BytesIO(typst.compile(page, format="png", ppi=3 * modules, sys_inputs={"svg": str(code)})))
    poor = (
        sharp.convert("L").rotate(9, Image.BILINEAR, expand=True, fillcolor=255).filter(ImageFilter.GaussianBlur(0.6))
    )
    assert scanned(poor) == [link]
    assert SEA.editor.draft_of(replay(read_link(link).record).last) == board
