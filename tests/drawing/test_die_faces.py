from xml.etree import ElementTree

import pytest

from wasserspiele.drawing.dice import die


@pytest.mark.parametrize("face", range(7))
def test_a_face_has_as_many_separate_pips_as_its_number(face):
    pips = {(pip.get("cx"), pip.get("cy")) for pip in ElementTree.fromstring(die(face)).iter("circle")}
    assert len(pips) == face


def test_there_is_no_seventh_face():
    with pytest.raises(ValueError, match="face"):
        die(7)
