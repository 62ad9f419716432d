"""A ruleset's shapes, as JSON for a Page and as SVG for the web. raster.py makes the PNG."""

import re
from collections.abc import Callable
from typing import Any

from pbm.api import Box, Dot, Label, Picture, Stroke
from pbm.render.layout import STYLES
from pbm.render.page import one_line

BACKGROUND = "#ffffff"
DASH, GAP = 4, 3


def as_json(picture: Picture) -> dict[str, Any]:
    if picture.width < 1 or picture.height < 1:
        raise ValueError("A picture needs a width and a height.")
    shapes = [_shape(shape) for shape in picture.shapes]
    size = {"width": round(picture.width), "height": round(picture.height)}
    return {**size, "alt": one_line(picture.alt), "shapes": shapes}


def _shape(shape: Box | Stroke | Dot | Label) -> list[Any]:
    match shape:
        case Box(x, y, width, height, fill, edge):
            return ["box", x, y, max(width, 0), max(height, 0), _colour(fill), _colour(edge)]
        case Dot(x, y, radius, fill, edge):
            return ["dot", x, y, max(radius, 0), _colour(fill), _colour(edge)]
        case Stroke(points, colour, width, dashed):
            return ["stroke", points, _colour(colour), width, dashed]
        case Label(x, y, text, colour, size, "start" | "middle" | "end" as align):
            return ["label", x, y, one_line(text), _colour(colour), max(size, 1), align]
    raise ValueError("A shape is a Box, Dot, Stroke, or Label aligned start, middle or end.")


def _colour(colour: str | None) -> str | None:
    if colour is not None and not re.fullmatch("#(?:[0-9a-fA-F]{3}){1,2}", colour):
        raise ValueError('A colour is written "#rrggbb".')
    return colour


def as_svg(picture: dict[str, Any], escape: Callable[[str], str]) -> str:
    width, height = picture["width"], picture["height"]
    shapes = "\n".join(_element(shape, escape) for shape in picture["shapes"])
    return (
        f'<svg {STYLES["picture"]} width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' role="img" aria-label="{escape(picture["alt"])}" stroke-linejoin="round">\n'
        f"{shapes}</svg>"
    )


def _element(shape: list[Any], escape: Callable[[str], str]) -> str:
    match shape:
        case ["box", x, y, width, height, fill, edge]:
            place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
            return f"<rect {place} {_paint(fill, edge)}/>"
        case ["dot", x, y, radius, fill, edge]:
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" {_paint(fill, edge)}/>'
        case ["stroke", points, colour, width, dashed]:
            path = " ".join(f"{x:g},{y:g}" for x, y in points)
            dashes = f' stroke-dasharray="{DASH} {GAP}"' if dashed else ""
            pen = f'{_paint(None, colour)} stroke-width="{width:g}"{dashes}'
            return f'<polyline points="{path}" {pen}/>'
    _, x, y, text, colour, size, align = shape
    font = f'font-size="{size:g}" text-anchor="{align}" dominant-baseline="central"'
    return f'<text x="{x:g}" y="{y:g}" fill="{colour}" {font}>{escape(text)}</text>'


def _paint(fill: str | None, edge: str | None) -> str:
    return f'fill="{fill or "none"}" stroke="{edge or "none"}"'
