"""Looking into SVG."""

from xml.etree import ElementTree


def ids_in(picture):
    return [each.get("id") for each in ElementTree.fromstring(picture).iter() if each.get("id")]
