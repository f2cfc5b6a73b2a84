from xml.etree import ElementTree

from wasserspiele.drawing.craft import INK, PAPER
from wasserspiele.kit.outline import PEN, outline


def line_art(shapes):
    """One unit is one millimetre."""
    picture = ElementTree.fromstring(f'<svg viewBox="0 0 100 100">{shapes}</svg>')
    outline(picture, 100)
    return [each.attrib for each in picture.iter() if each.tag not in ("svg", "g")]


def test_a_coloured_shape_turns_white_and_gets_the_same_outline_at_any_scale():
    small, large = line_art('<circle r="9" fill="#e00"/><g transform="scale(4)" fill="#0e0"><circle r="9"/></g>')
    assert small["fill"] == large["fill"] == PAPER
    assert small["stroke"] == large["stroke"] == INK
    assert float(small["stroke-width"]) == 4 * float(large["stroke-width"]) == PEN


def test_light_and_shadow_are_left_out():
    assert line_art('<g class="shade"><circle r="9"/></g><circle r="9" fill="#fff" opacity="0.3"/>') == []


def test_pupils_and_symbols_stay_dark():
    pupil, symbol = line_art('<circle r="1" fill="#222"/><g class="solid"><path d="M0 0h9v9z" fill="#e00"/></g>')
    assert pupil["fill"] == symbol["fill"] == INK


def test_white_writing_on_a_dark_plate_becomes_dark_writing_on_a_white_one():
    plate, writing = line_art('<rect width="9" height="6" fill="#222"/><text fill="#fff">7</text>')
    assert (plate["fill"], writing["fill"]) == (PAPER, INK)


def test_a_wide_coloured_line_becomes_a_band_to_colour_in():
    edges, inside = line_art('<path d="M0 0h9" fill="none" stroke="#e00" stroke-width="3"/>')
    assert (edges["stroke"], inside["stroke"]) == (INK, PAPER)
    assert float(edges["stroke-width"]) > 3 > float(inside["stroke-width"])


def test_a_glue_tab_stays_grey():
    assert line_art('<path class="craft" d="M0 0h9v9z" fill="#ddd"/>')[0]["fill"] == "#ddd"
