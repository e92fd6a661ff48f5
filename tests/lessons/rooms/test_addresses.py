import re

import numpy as np
import pytest
import zxingcpp

from lessons.rooms.addresses import qr_code


@pytest.mark.parametrize(
    "url", ["http://192.168.1.10:8000/join/aB3dEf6hIj9lMn-_/", f"https://{'school.' * 20}org/join/?code=CFHJ"]
)
def test_a_qr_code_scans_as_its_address(url):
    markup = qr_code(url, "A code")
    size = int(re.search(r'viewBox="0 0 (\d+) \1"', markup)[1])
    picture = np.full((size, size), 255, np.uint8)
    for box in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", markup):
        x, y, width, height = map(int, box)
        picture[y : y + height, x : x + width] = 0
    assert [code.text for code in zxingcpp.read_barcodes(picture.repeat(4, 0).repeat(4, 1))] == [url]
