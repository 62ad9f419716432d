"""Drawing a picture with Pillow. Imported only when a mail has one."""

import io
import json
import math
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from pbm.render.pictures import BACKGROUND, DASH, GAP

_SCALE = 4  # Pillow doesn't antialias shapes, so they are drawn at 4x and reduced to 2x
_ANCHORS = {"start": "lm", "middle": "mm", "end": "rm"}
_STAND_INS = str.maketrans("–—−×→←øØłŁđĐıßæÆ", "---x><oOlLdDisaA")

Point = tuple[float, float]
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


@lru_cache(maxsize=16)
def as_png(picture_json: str) -> bytes:
    picture = json.loads(picture_json)
    image = Image.new("RGB", (picture["width"] * _SCALE, picture["height"] * _SCALE), BACKGROUND)
    pen = ImageDraw.Draw(image)
    for shape in picture["shapes"]:
        _draw(pen, shape)
    png = io.BytesIO()
    image.reduce(2).save(png, "PNG")
    return png.getvalue()


def _draw(pen: ImageDraw.ImageDraw, shape: list[Any]) -> None:
    match shape:
        case ["box", x, y, width, height, fill, edge] if fill or edge:
            pen.rectangle(_bounds(x, y, x + width, y + height, edge), fill, edge, _SCALE)
        case ["dot", x, y, r, fill, edge] if fill or edge:
            pen.ellipse(_bounds(x - r, y - r, x + r, y + r, edge), fill, edge, _SCALE)
        case ["stroke", points, colour, width, dashed]:
            for part in _dashes(points) if dashed else [points]:
                line = [(x * _SCALE, y * _SCALE) for x, y in part]
                if len(line) > 1:
                    pen.line(line, colour, round(width * _SCALE), "curve")
        case ["label", x, y, text, colour, size, align]:
            text, font = _legible(text, size * _SCALE)
            pen.text((x * _SCALE, y * _SCALE), text, colour, font, _ANCHORS[align])


def _bounds(left: float, top: float, right: float, bottom: float, edge: str | None) -> list[float]:
    """An edge straddles the outline, as it does in SVG."""
    out = 0.5 if edge else 0
    return [_SCALE * n for n in (left - out, top - out, right + out, bottom + out)]


def _dashes(points: list[Point]) -> Iterator[list[Point]]:
    start = 0.0  # of the next dash, along this leg; below 0 if it began on the last
    for (x0, y0), (x1, y1) in pairwise(points):
        length = math.hypot(x1 - x0, y1 - y0)
        while length and start < length:
            ends = (max(start, 0) / length, min(start + DASH, length) / length)
            yield [(x0 + (x1 - x0) * end, y0 + (y1 - y0) * end) for end in ends]
            if start + DASH > length:
                break
            start += DASH + GAP
        start -= length


def _legible(text: str, size: float) -> tuple[str, Font]:
    """Pillow's own font has no accents. Use the machine's DejaVu for them, or else drop them."""
    if not text.isascii() and (wider := _wide_font(size)):
        return text, wider
    letters = unicodedata.normalize("NFKD", text).translate(_STAND_INS)
    return "".join(c for c in letters if not unicodedata.combining(c)), _own_font(size)


@cache
def _own_font(size: float) -> Font:
    return ImageFont.load_default(size)


@cache
def _wide_font(size: float) -> Font | None:
    try:
        return ImageFont.truetype("DejaVuSans.ttf", size * 0.92)  # it runs larger
    except OSError:
        return None
