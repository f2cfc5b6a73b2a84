"""Shared links: the samples, the link in a dialog, and a real reader of QR codes."""

import json
import re

import zxingcpp

from tests.support.servers import SAMPLES

LINKS = {
    name: each for path in sorted(SAMPLES.glob("links-*.json")) for name, each in json.loads(path.read_bytes()).items()
}


def link_in(dialog):
    return re.search(r'readonly value="([^"]+)"', dialog)[1]


def scanned(image):
    """The texts of all QR codes in a picture."""
    return [code.text for code in zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCode)]
